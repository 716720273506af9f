package inputschema

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// word puts faults into words.
func (v *validator) word(faults []fault) []Problem {
	var problems []Problem
	told := make(map[fault]bool, len(faults))
	for _, f := range faults {
		if !told[f] && f.value.node.Kind != yamltree.Invalid {
			told[f] = true
			problems = append(problems, v.wordFault(f)...)
		}
	}
	return problems
}

func (v *validator) wordFault(f fault) []Problem {
	say := func(predicate, help string) []Problem {
		return []Problem{{Span: f.value.span(), Cause: f.value.subject() + " " + predicate, Help: help}}
	}
	switch f.keyword {
	case "type", "enum", "const", noChoice:
		return []Problem{v.wrongChoice(f)}
	case "required", "dependentRequired", "dependencies":
		return missingProperties(f)
	case "additionalProperties", "unevaluatedProperties":
		return []Problem{v.unknownProperty(f)}
	case "uniqueItems":
		return repeatedItems(f.value)
	case "pattern":
		return say("must match "+show(f.in.assertions["pattern"])+", and "+show(f.value.data)+" does not", "Change it to match the pattern")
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
			options = append(options, strings.Join(quoteEach(missing(alternative.value, alternative.in.assertions["required"])), " with "))
		}
		return []Problem{{Span: firstKey(f.value), Cause: f.value.subject() + " needs " + someOf(options), Help: "Add one of them"}}
	case noneFits:
		nearest := *f.among
		for nearest[0].keyword == noneFits {
			nearest = *nearest[0].among
		}
		help := "Change it to fit one of them"
		if problems := inOrder(v.word(nearest)); len(problems) > 0 {
			help = "For the nearest, " + lowerFirst(problems[0].Cause)
		}
		return say("fits none of the alternatives that the schema allows", help)
	}
	return say(outOfBounds(f))
}

func outOfBounds(f fault) (predicate, help string) {
	bound := "1" // minContains by default
	if data, given := f.in.assertions[f.keyword]; given {
		bound = show(data)
	}
	if bound == "true" { // in draft 4 the bound has a keyword of its own
		bound = show(f.in.assertions[plainBound(lookup(f.keyword))])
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
		c.types = append(c.types, texts(f.in.assertions["type"])...)
	}
}

// texts returns the text that data is, or those in the list that it is.
func texts(data any) []string {
	list, isList := data.([]any)
	if !isList {
		list = []any{data}
	}
	var found []string
	for _, item := range list {
		if text, ok := item.(string); ok {
			found = append(found, text)
		}
	}
	return found
}

func (v *validator) wrongChoice(f fault) Problem {
	var allowed choices
	allowed.add(f)
	var options []string
	for _, name := range allowed.types {
		options = append(options, withArticle(name))
	}
	for _, data := range allowed.values[:min(len(allowed.values), 2*fewChoices)] {
		options = append(options, show(data))
	}
	problem := Problem{
		Span:  f.value.span(),
		Cause: f.value.subject() + " must be " + someOf(options) + ", not " + f.value.describe(),
		Help:  "Change the value",
	}
	words := texts(allowed.values)
	switch text, isText := f.value.data.(string); {
	case isText:
		if meant, found := v.closest(text, words); found {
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
		if len(listed) == fewChoices {
			return message.Or(append(listed, "another that the schema lists"))
		}
		listed = append(listed, option)
	}
	return message.Or(listed)
}

func (v *validator) closest(word string, choices []string) (string, bool) {
	if v.compared += len(choices); v.compared > maxCompared {
		return "", false
	}
	return message.Closest(word, choices)
}

func firstKey(v *value) source.Span {
	if v.node.Alias == nil && len(v.node.Pairs) > 0 {
		return v.node.Pairs[0].Key.Span
	}
	return v.span()
}

func missing(from *value, names any) []string {
	return slices.DeleteFunc(texts(names), func(name string) bool { return from.fields[name] != nil })
}

func missingProperties(f fault) []Problem {
	var problems []Problem
	add := func(names any, reason string) {
		for _, name := range missing(f.value, names) {
			problems = append(problems, Problem{
				Span: firstKey(f.value), Cause: "The property " + message.Quote(name) + " is missing", Help: "Add it, since " + reason,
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

func (v *validator) unknownProperty(f fault) Problem {
	problem := Problem{Span: f.value.key.Span, Cause: f.value.subject() + " is not one that the schema allows", Help: "Remove it"}
	if v.compared > maxCompared {
		return problem
	}
	declared := slices.Sorted(maps.Keys(f.in.declared))
	if meant, found := v.closest(f.value.name, declared); found {
		problem.Help = message.DidYouMean(meant)
	} else if f.keyword == "additionalProperties" && 0 < len(declared) && len(declared) <= fewChoices {
		problem.Help = "Remove it, or use " + message.Or(quoteEach(declared))
	}
	return problem
}

func repeatedItems(list *value) []Problem {
	var problems []Problem
	first := make(map[string]int, len(list.items))
	for i, item := range list.items {
		identity, _ := json.Marshal(item.data)
		if earlier, repeats := first[string(identity)]; repeats {
			problems = append(problems, Problem{
				Span: item.span(), Cause: item.subject() + " repeats item " + strconv.Itoa(earlier+1), Help: "Remove it, since the items must all differ",
			})
		} else {
			first[string(identity)] = i
		}
	}
	return problems
}
