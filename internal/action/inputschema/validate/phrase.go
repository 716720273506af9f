package validate

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Must says what a part asks of a value, to follow the value's name: "must be a string and match '^a'".
func Must(schema *inputschema.Schema, part *inputschema.Part) string {
	return "must " + phraser{schema: schema}.part(part)
}

// Is says the same as a statement: "is a string and matches '^a'".
func Is(schema *inputschema.Schema, part *inputschema.Part) string {
	return phraser{schema: schema, finite: true}.part(part)
}

// A phraser puts the keywords of a schema into words, as phrases that start with a verb.
type phraser struct {
	schema *inputschema.Schema
	// finite makes the verbs those of a statement, such as "is" in place of "be".
	finite, negated bool
	depth           int
}

func (p phraser) verb(infinitive string) string {
	switch {
	case !p.finite && p.negated:
		return "not " + infinitive + " "
	case !p.finite:
		return infinitive + " "
	case infinitive == "be" && p.negated:
		return "is not "
	case p.negated:
		return "does not " + infinitive + " "
	}
	return map[string]string{
		"be":      "is ",
		"have":    "has ",
		"match":   "matches ",
		"include": "includes ",
		"fit":     "fits ",
	}[infinitive]
}

// join lists phrases that must all hold, or of which one must. Negation turns each into the other.
func (p phraser) join(phrases []string, all bool) string {
	if len(phrases) > inputschema.FewChoices {
		phrases = append(phrases[:inputschema.FewChoices], "so on")
	}
	if all != p.negated {
		return strings.Join(phrases, " and ")
	}
	return strings.Join(phrases, ", or ")
}

func (p phraser) part(part *inputschema.Part) string {
	const deepest = 5 // more cannot be followed as a sentence, and references may loop
	p.depth++
	if part.Node.IsFalse() {
		return p.verb("be") + "absent"
	} else if p.depth > deepest || part.HasProblem {
		return p.verb("fit") + "its schema"
	}
	var phrases []string
	for keyword, value := range part.Keywords() {
		// What does not match may be of any type.
		isImplied := p.negated && keyword.Name == "type" && value.Text == "string" && part.Value("pattern") != nil
		if !isImplied {
			phrases = append(phrases, p.keyword(part, keyword))
		}
	}
	phrases = slices.DeleteFunc(phrases, func(phrase string) bool { return phrase == "" })
	if len(phrases) == 0 {
		return p.verb("have") + "any value"
	}
	return p.join(phrases, true)
}

// keyword returns "" for a keyword that asks nothing by itself.
func (p phraser) keyword(part *inputschema.Part, keyword *inputschema.Keyword) string {
	if keyword.IsAssertion() {
		return p.assertion(part, keyword.Name)
	}
	inner := func(p phraser, lead func(inputschema.Edge) string) (phrases []string) {
		for _, e := range part.Edges {
			if e.Keyword.Name == keyword.Name && len(phrases) <= inputschema.FewChoices {
				phrases = append(phrases, lead(e)+p.part(e.To))
			}
		}
		return phrases
	}
	bare := func(inputschema.Edge) string { return "" }
	relative := phraser{schema: p.schema, finite: true, depth: p.depth}
	switch keyword.Name {
	case "not":
		p.negated = !p.negated
		return inner(p, bare)[0]
	case "allOf", "$ref", "$dynamicRef":
		return p.join(inner(p, bare), true)
	case "anyOf", "oneOf":
		return p.join(inner(p, bare), false)
	case "properties":
		named := func(e inputschema.Edge) string { return p.verb("have") + "a " + message.Quote(e.Name()) + " that " }
		return p.join(inner(relative, named), true)
	case "items":
		return p.verb("be") + "such that each item " + strings.Join(inner(relative, bare), ", and the next ")
	case "contains":
		item := inner(relative, bare)[0]
		if part.Value("minContains") != nil || part.Value("maxContains") != nil {
			return p.verb("have") + countOfContained(part) + " of which each " + item
		} else if constant, ok := strings.CutPrefix(item, "is '"); ok {
			return p.verb("include") + "'" + constant
		}
		return p.verb("have") + "an item that " + item
	}
	if !hasEdge(part, keyword.Name) || keyword.Name == "if" {
		return ""
	}
	return p.verb("fit") + "the schema under " + message.Quote(keyword.Name)
}

func countOfContained(part *inputschema.Part) string {
	limits := []string{"at least 1"}
	if least := part.Value("minContains"); least != nil {
		limits[0] = "at least " + message.Brief(least.Text)
	}
	if most := part.Value("maxContains"); most != nil {
		limits = append(limits, "at most "+message.Brief(most.Text))
	}
	return message.And(limits) + " items"
}

func (p phraser) assertion(part *inputschema.Part, keyword string) string {
	data := inputschema.ToData(part.Value(keyword), p.schema.Text)
	switch keyword {
	case "type":
		return p.choice(choices{types: inputschema.Texts(data)})
	case "enum":
		values, _ := data.([]any)
		return p.choice(choices{values: values})
	case "const":
		return p.choice(choices{values: []any{data}})
	case "pattern":
		return p.verb("match") + inputschema.Show(data)
	case "required":
		return p.verb("have") + message.And(message.QuoteEach(inputschema.Texts(data)))
	case "dependentRequired":
		return p.verb("have") + "the properties that depend on one another"
	case "minContains", "maxContains":
		return ""
	case "uniqueItems":
		if data == false {
			return ""
		}
		return p.verb("have") + "only distinct items"
	}
	if isExclusive, isFlag := data.(bool); isFlag { // in draft 4 the bound has a keyword of its own
		if !isExclusive {
			return ""
		}
		data = inputschema.ToData(part.Value(inputschema.PlainBound(keyword)), p.schema.Text)
	}
	return p.bound(keyword, inputschema.Show(data))
}

func (p phraser) choice(allowed choices) string {
	options := allowed.options()
	if slices.Equal(options, []string{"null"}) && p.negated {
		p.negated = false
		return p.verb("be") + "set"
	}
	return p.verb("be") + someOf(options)
}

func (p phraser) bound(keyword, bound string) string {
	relation, isOnNumber := map[string]string{
		"minimum":          "at least ",
		"maximum":          "at most ",
		"exclusiveMinimum": "above ",
		"exclusiveMaximum": "below ",
		"multipleOf":       "a multiple of ",
	}[keyword]
	if isOnNumber {
		return p.verb("be") + relation + bound
	}
	relation = "at most "
	if strings.HasPrefix(keyword, "min") {
		relation = "at least "
	}
	units := map[string][2]string{
		"Length":     {"character", "characters"},
		"Items":      {"item", "items"},
		"Properties": {"property", "properties"},
	}[keyword[len("min"):]]
	if bound == "1" {
		return p.verb("have") + relation + "1 " + units[0]
	}
	return p.verb("have") + relation + bound + " " + units[1]
}

func wordsOf(schema *yamltree.Node) string {
	var words []string
	for node := range schema.Target().All() {
		if node.IsScalar() {
			words = append(words, node.Text)
		}
	}
	return strings.Join(words, " ")
}
