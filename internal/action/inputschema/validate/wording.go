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

func sentences(mismatches []Mismatch) []source.Problem {
	var problems []source.Problem
	for _, m := range mismatches {
		problems = append(problems, source.Problem{
			Span:    m.Span,
			Subject: m.value.name,
			Cause:   m.value.subject() + " " + m.Rule + m.Actual,
			Help:    m.Help,
		})
	}
	return inputschema.InOrder(problems)
}

// word puts mismatches into words. It drops those that depend on a value which could not be read.
func (v *Validator) word(mismatches []Mismatch) (worded []Mismatch) {
	seen := make(map[Mismatch]bool, len(mismatches))
	for _, m := range mismatches {
		if !seen[m] && (!v.hasInvalid || !m.value.node.Any(isInvalid)) {
			seen[m] = true
			worded = append(worded, v.wordOne(m)...)
		}
	}
	return worded
}

func isInvalid(node *yamltree.Node) bool { return node.Kind == yamltree.Invalid }

func (v *Validator) wordOne(m Mismatch) []Mismatch {
	m.Span = m.value.span()
	switch m.keyword {
	case "required", "dependentRequired", "dependencies":
		return missingProperties(m)
	case "uniqueItems":
		return repeatedItems(m.value)
	case "type", "enum", "const", noChoice:
		var allowed choices
		allowed.add(m)
		m.Rule = "must " + phraser{}.choice(allowed)
		m.Actual = ", not " + m.value.describe()
		m.Help = v.choiceHelp(m.value, allowed)
	case "additionalProperties", "unevaluatedProperties":
		m.Span = m.value.key.Span
		m.Rule = "is not one that the schema allows"
		m.Help = v.unknownPropertyHelp(m)
	case never:
		m.Rule = "is not allowed"
		m.Help = "Remove it"
		if m.value.key != nil {
			m.Span = m.value.key.Span
		}
	case notANumber:
		m.Rule = "is NaN, which JSON does not have"
		m.Help = "Write a number"
	case severalFit:
		m.Rule = "fits more than one of the alternatives of 'oneOf'"
		m.Help = "Change it to fit exactly one"
	case noneRequired:
		var options []string
		for _, alternative := range *m.among {
			names := missing(alternative.value, alternative.in.assertions["required"])
			options = append(options, strings.Join(message.QuoteEach(names), " with "))
		}
		m.Span = firstKey(m.value)
		m.Rule = "needs " + someOf(options)
		m.Help = "Add one of them"
	case noneFits:
		m.Rule = v.rule(m.in, m.alternatives)
		m.Help = "Change it to fit one of these"
	case "minContains", "maxContains":
		m.Rule = v.rule(m.in, "contains")
		m.Help = boundHelp(m.keyword)
		m.Sought = wordsOf(m.in.Value("contains"))
	default:
		m.Rule = v.rule(m.in, m.keyword)
		m.Actual, m.Help = actualAndHelp(m)
	}
	return []Mismatch{m}
}

// rule says what one keyword of a subschema asks for.
func (v *Validator) rule(in *compiled, name string) string {
	if in.rules[name] == "" {
		in.rules[name] = "must " + phraser{schema: v.schema}.keyword(in.Part, inputschema.Lookup(name))
	}
	return in.rules[name]
}

func actualAndHelp(m Mismatch) (actual, help string) {
	switch text, isText := m.value.data.(string); {
	case m.keyword == "pattern":
		return ", and " + message.Quote(text) + " does not", "Change it to match the pattern"
	case m.keyword == "not" && m.value.node.IsScalar():
		return ", but it is " + inputschema.Show(m.value.data), "Change the value"
	case m.keyword == "not" || m.keyword == "items" || m.keyword == "properties":
		return "", "Change the value"
	case m.keyword == "multipleOf":
		return ", not " + message.Brief(m.value.node.Text), "Round it to one"
	case isText:
		return ", not " + strconv.Itoa(utf8.RuneCountInString(text)), boundHelp(m.keyword)
	case !m.value.node.IsScalar():
		return ", not " + strconv.Itoa(len(m.value.fields)+len(m.value.items)), boundHelp(m.keyword)
	case strings.HasSuffix(m.keyword, "inimum"):
		return ", not " + message.Brief(m.value.node.Text), "Raise it"
	}
	return ", not " + message.Brief(m.value.node.Text), "Lower it"
}

func boundHelp(keyword string) string {
	if strings.HasPrefix(keyword, "min") {
		return "Add what is missing"
	}
	return "Shorten it"
}

// choices are what a value could have been.
type choices struct {
	types  []string
	values []any
}

func (c *choices) add(m Mismatch) {
	switch m.keyword {
	case noChoice:
		for _, alternative := range *m.among {
			c.add(alternative)
		}
	case "const":
		c.values = append(c.values, m.in.assertions["const"])
	case "enum":
		c.values = append(c.values, m.in.assertions["enum"].([]any)...)
	default:
		c.types = append(c.types, inputschema.Texts(m.in.assertions["type"])...)
	}
}

func (c *choices) options() (options []string) {
	for _, name := range c.types {
		options = append(options, withArticle(name))
	}
	for _, data := range c.values[:min(len(c.values), 2*inputschema.FewChoices)] {
		options = append(options, inputschema.Show(data))
	}
	return options
}

func (v *Validator) choiceHelp(wrong *value, allowed choices) string {
	if v.maySearch(len(allowed.values)) {
		words := inputschema.Texts(allowed.values)
		wouldFitAsText := slices.Contains(allowed.types, "string") || slices.Contains(words, wrong.node.Text)
		switch text, isText := wrong.data.(string); {
		case isText:
			if meant, found := message.Closest(text, words); found {
				return message.DidYouMean(meant)
			}
		case wrong.node.IsScalar() && wrong.data != nil && wouldFitAsText:
			return "Put it in quotes"
		}
	}
	return "Change the value"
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

func missingProperties(m Mismatch) []Mismatch {
	var mismatches []Mismatch
	add := func(names any, reason string) {
		for _, name := range missing(m.value, names) {
			absent := &value{parent: m.value, key: &yamltree.Node{}, name: name}
			mismatches = append(mismatches, Mismatch{
				Span:  firstKey(m.value),
				Rule:  "is missing",
				Help:  "Add it, since " + reason,
				value: absent,
			})
		}
	}
	lists, dependent := m.in.assertions[m.keyword].(map[string]any)
	if !dependent {
		add(m.in.assertions[m.keyword], "the schema requires it")
	}
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		if m.value.fields[name] != nil {
			add(lists[name], message.Quote(name)+" needs it")
		}
	}
	return mismatches
}

func (v *Validator) unknownPropertyHelp(m Mismatch) string {
	if v.maySearch(len(m.in.declared)) {
		declared := slices.Sorted(maps.Keys(m.in.declared))
		if meant, found := message.Closest(m.value.name, declared); found {
			return message.DidYouMean(meant)
		} else if m.keyword == "additionalProperties" && 0 < len(declared) && len(declared) <= inputschema.FewChoices {
			return "Remove it, or use " + message.Or(message.QuoteEach(declared))
		}
	}
	return "Remove it"
}

func repeatedItems(list *value) []Mismatch {
	var mismatches []Mismatch
	first := make(map[string]int, len(list.items))
	for i, item := range list.items {
		identity, _ := json.Marshal(item.data)
		if earlier, repeats := first[string(identity)]; repeats {
			mismatches = append(mismatches, Mismatch{
				Span:  item.span(),
				Rule:  "repeats item " + strconv.Itoa(earlier+1),
				Help:  "Remove it, since the items must all differ",
				value: item,
			})
		} else {
			first[string(identity)] = i
		}
	}
	return mismatches
}

// Clause makes a sentence fit into another.
func Clause(sentence string) string {
	starts := func(name string) bool { return strings.HasPrefix(sentence, name) }
	if sentence == "" || starts("Python") || starts("YAML") || starts("JSON") {
		return sentence
	}
	return strings.ToLower(sentence[:1]) + sentence[1:]
}
