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

// A Mismatch is one way in which a value does not fit, in parts that the caller puts into a sentence.
type Mismatch struct {
	Span source.Span
	// Rule follows the name of the value, as in "must be at least 1". Actual follows the Rule, as in
	// ", not 0", and may be empty. Help is a sentence.
	Rule, Actual, Help string
	// Sought is the words of the schema of an item that a list lacks. It tells two such mismatches apart.
	Sought string

	value *value
}

// Path returns the keys and indexes that lead to the value.
func (m Mismatch) Path() (path []any) {
	for v := m.value; v.parent != nil; v = v.parent {
		if v.key != nil {
			path = append(path, v.name)
		} else {
			path = append(path, v.index)
		}
	}
	slices.Reverse(path)
	return path
}

func sentences(mismatches []Mismatch) []source.Problem {
	var problems []source.Problem
	for _, m := range mismatches {
		problems = append(problems, source.Problem{Span: m.Span, Subject: m.value.name, Cause: m.value.subject() + " " + m.Rule + m.Actual, Help: m.Help})
	}
	return inputschema.InOrder(problems)
}

// word puts faults into words. It drops those that depend on a value which could not be read.
func (v *Validator) word(faults []fault) []Mismatch {
	var mismatches []Mismatch
	seen := make(map[fault]bool, len(faults))
	for _, f := range faults {
		if !seen[f] && (!v.hasInvalid || !f.value.node.Any(isInvalid)) {
			seen[f] = true
			mismatches = append(mismatches, v.wordFault(f)...)
		}
	}
	return mismatches
}

func isInvalid(node *yamltree.Node) bool { return node.Kind == yamltree.Invalid }

func (v *Validator) wordFault(f fault) []Mismatch {
	m := Mismatch{Span: f.value.span(), value: f.value}
	switch f.keyword {
	case "required", "dependentRequired", "dependencies":
		return missingProperties(f)
	case "uniqueItems":
		return repeatedItems(f.value)
	case "type", "enum", "const", noChoice:
		var allowed choices
		allowed.add(f)
		m.Rule, m.Actual, m.Help = "must "+phraser{}.choice(allowed), ", not "+f.value.describe(), v.choiceHelp(f.value, allowed)
	case "additionalProperties", "unevaluatedProperties":
		m.Span, m.Rule, m.Help = f.value.key.Span, "is not one that the schema allows", v.unknownPropertyHelp(f)
	case never:
		m.Rule, m.Help = "is not allowed", "Remove it"
		if f.value.key != nil {
			m.Span = f.value.key.Span
		}
	case notANumber:
		m.Rule, m.Help = "is NaN, which JSON does not have", "Write a number"
	case severalFit:
		m.Rule, m.Help = "fits more than one of the alternatives of 'oneOf'", "Change it to fit exactly one"
	case noneRequired:
		var options []string
		for _, alternative := range *f.among {
			options = append(options, strings.Join(inputschema.QuoteEach(missing(alternative.value, alternative.in.assertions["required"])), " with "))
		}
		m.Span, m.Rule, m.Help = firstKey(f.value), "needs "+someOf(options), "Add one of them"
	case noneFits:
		m.Rule, m.Help = v.rule(f.in, f.alternatives), "Change it to fit one of these"
	case "minContains", "maxContains":
		m.Rule, m.Help = v.rule(f.in, "contains"), boundHelp(f.keyword)
		m.Sought = wordsOf(f.in.Value("contains"))
	default:
		m.Rule = v.rule(f.in, f.keyword)
		m.Actual, m.Help = actualAndHelp(f)
	}
	return []Mismatch{m}
}

// rule says what one keyword of a subschema asks for.
func (v *Validator) rule(in *compiled, name string) string {
	if in.rules[name] == "" {
		keyword, _ := inputschema.Lookup(name)
		in.rules[name] = "must " + phraser{schema: v.schema}.keyword(in.Part, &keyword)
	}
	return in.rules[name]
}

func actualAndHelp(f fault) (actual, help string) {
	switch text, isText := f.value.data.(string); {
	case f.keyword == "pattern":
		return ", and " + message.Quote(text) + " does not", "Change it to match the pattern"
	case f.keyword == "not" && f.value.node.IsScalar():
		return ", but it is " + inputschema.Show(f.value.data), "Change the value"
	case f.keyword == "not":
		return "", "Change the value"
	case f.keyword == "multipleOf":
		return ", not " + message.Brief(f.value.node.Text), "Round it to one"
	case isText:
		return ", not " + strconv.Itoa(utf8.RuneCountInString(text)), boundHelp(f.keyword)
	case !f.value.node.IsScalar():
		return ", not " + strconv.Itoa(len(f.value.fields)+len(f.value.items)), boundHelp(f.keyword)
	case strings.HasSuffix(f.keyword, "inimum"):
		return ", not " + message.Brief(f.value.node.Text), "Raise it"
	}
	return ", not " + message.Brief(f.value.node.Text), "Lower it"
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
		switch text, isText := wrong.data.(string); {
		case isText:
			if meant, found := message.Closest(text, words); found {
				return message.DidYouMean(meant)
			}
		case wrong.node.IsScalar() && wrong.data != nil && (slices.Contains(allowed.types, "string") || slices.Contains(words, wrong.node.Text)):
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

func missingProperties(f fault) []Mismatch {
	var mismatches []Mismatch
	add := func(names any, reason string) {
		for _, name := range missing(f.value, names) {
			absent := &value{parent: f.value, key: &yamltree.Node{}, name: name}
			mismatches = append(mismatches, Mismatch{Span: firstKey(f.value), Rule: "is missing", Help: "Add it, since " + reason, value: absent})
		}
	}
	lists, dependent := f.in.assertions[f.keyword].(map[string]any)
	if !dependent {
		add(f.in.assertions[f.keyword], "the schema requires it")
	}
	for _, name := range slices.Sorted(maps.Keys(lists)) {
		if f.value.fields[name] != nil {
			add(lists[name], message.Quote(name)+" needs it")
		}
	}
	return mismatches
}

func (v *Validator) unknownPropertyHelp(f fault) string {
	if v.maySearch(len(f.in.declared)) {
		declared := slices.Sorted(maps.Keys(f.in.declared))
		if meant, found := message.Closest(f.value.name, declared); found {
			return message.DidYouMean(meant)
		} else if f.keyword == "additionalProperties" && 0 < len(declared) && len(declared) <= inputschema.FewChoices {
			return "Remove it, or use " + message.Or(inputschema.QuoteEach(declared))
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
				Span: item.span(), Rule: "repeats item " + strconv.Itoa(earlier+1), Help: "Remove it, since the items must all differ", value: item,
			})
		} else {
			first[string(identity)] = i
		}
	}
	return mismatches
}

// Clause makes a sentence fit into another.
func Clause(sentence string) string {
	if sentence == "" || strings.HasPrefix(sentence, "Python") || strings.HasPrefix(sentence, "YAML") || strings.HasPrefix(sentence, "JSON") {
		return sentence
	}
	return strings.ToLower(sentence[:1]) + sentence[1:]
}
