package validate

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// word puts faults into words.
func (v *Validator) word(faults []fault) []source.Problem {
	var problems []source.Problem
	seen := make(map[fault]bool, len(faults))
	for _, f := range faults {
		if !seen[f] && f.value.node.Kind != yamltree.Invalid {
			seen[f] = true
			problems = append(problems, v.wordFault(f)...)
		}
	}
	return problems
}

func (v *Validator) wordFault(f fault) []source.Problem {
	say := func(predicate, help string) []source.Problem {
		return []source.Problem{f.value.problem(predicate, help)}
	}
	switch f.keyword {
	case "type", "enum", "const", noChoice:
		return []source.Problem{v.wrongChoice(f)}
	case "required", "dependentRequired", "dependencies":
		return missingProperties(f)
	case "additionalProperties", "unevaluatedProperties":
		return []source.Problem{v.unknownProperty(f)}
	case "uniqueItems":
		return repeatedItems(f.value)
	case "pattern":
		return say("must match "+inputschema.Show(f.in.assertions["pattern"])+", and "+inputschema.Show(f.value.data)+" does not", "Change it to match the pattern")
	case never:
		problems := say("is not allowed", "Remove it")
		if f.value.key != nil {
			problems[0].Span = f.value.key.Span
		}
		return problems
	case "not":
		return say("is something that the schema rules out with 'not'", "Change it so that it no longer fits that schema")
	case severalFit:
		return say("fits more than one of the alternatives of 'oneOf'", "Change it to fit exactly one")
	case noneRequired:
		var options []string
		for _, alternative := range *f.among {
			options = append(options, strings.Join(inputschema.QuoteEach(missing(alternative.value, alternative.in.assertions["required"])), " with "))
		}
		return []source.Problem{{Span: firstKey(f.value), Subject: f.value.name, Cause: f.value.subject() + " needs " + someOf(options), Help: "Add one of them"}}
	case noneFits:
		nearest := *f.among
		for nearest[0].keyword == noneFits {
			nearest = *nearest[0].among
		}
		help := "Change it to fit one of them"
		if problems := inputschema.InOrder(v.word(nearest)); len(problems) > 0 {
			help = "For the nearest, " + Clause(problems[0].Cause)
		}
		return say("fits none of the alternatives that the schema allows", help)
	}
	return say(outOfBounds(f))
}

func outOfBounds(f fault) (predicate, help string) {
	bound := "1" // minContains by default
	if data, given := f.in.assertions[f.keyword]; given {
		bound = inputschema.Show(data)
	}
	if bound == "true" { // in draft 4 the bound has a keyword of its own
		bound = inputschema.Show(f.in.assertions[strings.ToLower(strings.TrimPrefix(f.keyword, "exclusive"))])
	}
	actual := ", not " + message.Brief(f.value.node.Text)
	switch f.keyword {
	case "minimum":
		return "must be at least " + bound + actual, "Raise it"
	case "maximum":
		return "must be at most " + bound + actual, "Lower it"
	case "exclusiveMinimum":
		return "must be above " + bound + actual, "Raise it"
	case "exclusiveMaximum":
		return "must be below " + bound + actual, "Lower it"
	case "multipleOf":
		return "must be a multiple of " + bound + actual, "Round it to one"
	}
	limit, help := "at most ", "Shorten it"
	if strings.HasPrefix(f.keyword, "min") {
		limit, help = "at least ", "Add what is missing"
	}
	count := func(one, many string) string {
		if bound == "1" {
			return "must have " + limit + "1 " + one
		}
		return "must have " + limit + bound + " " + many
	}
	switch text, isText := f.value.data.(string); {
	case isText:
		return count("character", "characters") + ", not " + strconv.Itoa(utf8.RuneCountInString(text)), help
	case strings.HasSuffix(f.keyword, "Contains"):
		return count("item that fits", "items that fit") + " the schema under 'contains'", help
	case f.value.fields != nil:
		return count("property", "properties") + ", not " + strconv.Itoa(len(f.value.fields)), help
	}
	return count("item", "items") + ", not " + strconv.Itoa(len(f.value.items)), help
}

// choices are what a value could have been.
type choices struct {
	types  []string
	values []any
}

func (c *choices) add(f fault) {
	switch f.keyword {
	case noChoice:
		for _, alternative := range *f.among {
			c.add(alternative)
		}
	case "const":
		c.values = append(c.values, f.in.assertions["const"])
	case "enum":
		c.values = append(c.values, f.in.assertions["enum"].([]any)...)
	default:
		c.types = append(c.types, inputschema.Texts(f.in.assertions["type"])...)
	}
}

func (v *Validator) wrongChoice(f fault) source.Problem {
	var allowed choices
	allowed.add(f)
	var options []string
	for _, name := range allowed.types {
		options = append(options, withArticle(name))
	}
	for _, data := range allowed.values[:min(len(allowed.values), 2*inputschema.FewChoices)] {
		options = append(options, inputschema.Show(data))
	}
	problem := f.value.problem("must be "+someOf(options)+", not "+f.value.describe(), "Change the value")
	if !v.maySearch(len(allowed.values)) {
		return problem
	}
	words := inputschema.Texts(allowed.values)
	switch text, isText := f.value.data.(string); {
	case isText:
		if meant, found := message.Closest(text, words); found {
			problem.Help = message.DidYouMean(meant)
		}
	case f.value.node.IsScalar() && f.value.data != nil && (slices.Contains(allowed.types, "string") || slices.Contains(words, f.value.node.Text)):
		problem.Help = "Put it in quotes"
	}
	return problem
}

func withArticle(typeName string) string {
	switch typeName {
	case "null":
		return typeName
	case "integer", "array", "object":
		return "an " + typeName
	}
	return "a " + typeName
}

// someOf lists the first few distinct options.
func someOf(options []string) string {
	var listed []string
	for _, option := range options {
		if slices.Contains(listed, option) {
			continue
		}
		if len(listed) == inputschema.FewChoices {
			return message.Or(append(listed, "another that the schema lists"))
		}
		listed = append(listed, option)
	}
	return message.Or(listed)
}

// A list of many choices is searched for only the first few typos, so that the work is not quadratic.
const manyChoices, fewSearches = 64, 20

func (v *Validator) maySearch(choices int) bool {
	if choices > manyChoices {
		v.searches++
	}
	return choices <= manyChoices || v.searches <= fewSearches
}

func firstKey(v *value) source.Span {
	if v.node.Alias == nil && len(v.node.Pairs) > 0 {
		return v.node.Pairs[0].Key.Span
	}
	return v.span()
}

func missing(from *value, names any) []string {
	return slices.DeleteFunc(inputschema.Texts(names), func(name string) bool { return from.fields[name] != nil })
}

func missingProperties(f fault) []source.Problem {
	var problems []source.Problem
	add := func(names any, reason string) {
		for _, name := range missing(f.value, names) {
			problems = append(problems, source.Problem{
				Span: firstKey(f.value), Subject: name, Cause: "The property " + message.Quote(name) + " is missing", Help: "Add it, since " + reason,
			})
		}
	}
	lists, dependent := f.in.assertions[f.keyword].(map[string]any)
	if !dependent {
		add(f.in.assertions[f.keyword], "the schema requires it")
	}
	for name, names := range lists {
		if f.value.fields[name] != nil {
			add(names, message.Quote(name)+" needs it")
		}
	}
	return problems
}

func (v *Validator) unknownProperty(f fault) source.Problem {
	problem := source.Problem{Span: f.value.key.Span, Subject: f.value.name, Cause: f.value.subject() + " is not one that the schema allows", Help: "Remove it"}
	if !v.maySearch(len(f.in.declared)) {
		return problem
	}
	declared := slices.Sorted(maps.Keys(f.in.declared))
	if meant, found := message.Closest(f.value.name, declared); found {
		problem.Help = message.DidYouMean(meant)
	} else if f.keyword == "additionalProperties" && 0 < len(declared) && len(declared) <= inputschema.FewChoices {
		problem.Help = "Remove it, or use " + message.Or(inputschema.QuoteEach(declared))
	}
	return problem
}

func repeatedItems(list *value) []source.Problem {
	var problems []source.Problem
	first := make(map[string]int, len(list.items))
	for i, item := range list.items {
		identity, _ := json.Marshal(item.data)
		if earlier, repeats := first[string(identity)]; repeats {
			problems = append(problems, item.problem("repeats item "+strconv.Itoa(earlier+1), "Remove it, since the items must all differ"))
		} else {
			first[string(identity)] = i
		}
	}
	return problems
}

// Clause makes a sentence fit into another.
func Clause(sentence string) string {
	if sentence == "" || strings.HasPrefix(sentence, "Python") || strings.HasPrefix(sentence, "YAML") || strings.HasPrefix(sentence, "JSON") {
		return sentence
	}
	return strings.ToLower(sentence[:1]) + sentence[1:]
}
