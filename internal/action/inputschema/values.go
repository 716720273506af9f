package inputschema

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// readData judges a keyword that holds no subschema. The metaschema decides, and we find the words.
func (r *reader) readData(s *subschema, keyword *Keyword, pair yamltree.Pair) {
	value := pair.Value
	switch {
	case keyword.takes == aText && isText(value):
	case r.isUnknown(value):
		if keyword.takes == anAnchor {
			s.resource.hasUnknownAnchor = true
		}
	case !isPlainlyRight(keyword, value, s.draft) && s.draft.refuses(keyword, toData(value, r.text)):
		r.explain(s, keyword, pair)
	case !keyword.isReadIn(s.draft):
	case keyword.takes == aPattern:
		r.checkPattern(s, value, r.text(value))
	case keyword.takes == aReference:
		r.references = append(r.references, reference{s, keyword, value})
	case s.draft == draft4 && isExclusiveBound(keyword) && !s.has(plainBound(keyword)):
		r.refuse(s, Problem{
			Span:  pair.Key.Span,
			Cause: "In draft 4, " + message.Quote(keyword.Name) + " needs " + message.Quote(plainBound(keyword)) + " beside it",
			Help:  "Add the bound, or remove the keyword",
		})
	}
}

func isExclusiveBound(keyword *Keyword) bool { return strings.HasPrefix(keyword.Name, "exclusive") }

func plainBound(exclusive *Keyword) string {
	return strings.ToLower(strings.TrimPrefix(exclusive.Name, "exclusive"))
}

// isPlainlyRight spares the library the values that most schemas are made of.
func isPlainlyRight(keyword *Keyword, value *yamltree.Node, draft drafts) bool {
	switch keyword.takes {
	case anything:
		return true
	case aPattern: // the library would ask RE2
		return isText(value)
	case aTypeName:
		return value.Kind == yamltree.String && isTypeName(value.Text)
	case aFlag:
		return value.Kind == yamltree.Bool && keyword.drafts&draft != 0
	case aNumber:
		return value.Kind == yamltree.Int && draft != draft4
	case aCount:
		return value.Kind == yamltree.Int && value.Int().Sign() >= 0
	case aList:
		return value.Kind == yamltree.Sequence && draft&since2019 != 0 || isFewDistinctWords(value)
	case aNameList:
		return isFewDistinctWords(value)
	}
	return false
}

func isFewDistinctWords(list *yamltree.Node) bool {
	const few = 16
	if list.Kind != yamltree.Sequence || len(list.Items) == 0 || len(list.Items) > few {
		return false
	}
	for i, item := range list.Items {
		repeats := func(earlier *yamltree.Node) bool { return earlier.Text == item.Text }
		if item.Kind != yamltree.String || strings.Contains(item.Text, "$") || slices.ContainsFunc(list.Items[:i], repeats) {
			return false
		}
	}
	return true
}

// explain reports each fault in a value that the metaschema refuses.
func (r *reader) explain(s *subschema, keyword *Keyword, pair yamltree.Pair) {
	s.markFaulty()
	switch value := pair.Value; {
	case keyword.drafts&s.draft == 0:
		r.refuse(s, Problem{
			Span: pair.Key.Span, Cause: "The keyword " + message.Quote(keyword.Name) + " belongs to draft 2019-09",
			Help: "Use '$dynamicAnchor' and '$dynamicRef', or name that draft in '$schema'",
		})
	case keyword.takes == aTypeName:
		r.checkTypes(s, pair)
	case keyword.takes == aNameList:
		r.checkNames(s, pair)
	case keyword.takes == aNameListMap && value.Kind == yamltree.Mapping:
		for _, entry := range value.Entries() {
			r.checkNames(s, entry)
		}
	case keyword.takes == aList && isList(value) && len(value.Items) == 0:
		r.refuse(s, emptyList(pair, "Add the values that are allowed, or remove the keyword"))
	case keyword.takes == aList && isList(value):
		r.checkItems(s, pair, func(*yamltree.Node) *Problem { return nil })
	case keyword.takes == aFlagMap && anyInside(value, r.isUnknown):
	default:
		r.refuse(s, r.wrongValue(s, keyword, pair))
	}
}

func (r *reader) checkTypes(s *subschema, pair yamltree.Pair) {
	check := func(name *yamltree.Node) *Problem { return r.wrongType(pair.Key, name) }
	switch {
	case !isList(pair.Value):
		r.refuse(s, *check(pair.Value))
	case len(pair.Value.Items) == 0:
		r.refuse(s, emptyList(pair, "Name a type, or remove the keyword to allow any"))
	default:
		r.checkItems(s, pair, check)
	}
}

func (r *reader) wrongType(key, name *yamltree.Node) *Problem {
	problem := &Problem{
		Span: valueSpan(key, name), Cause: "A type must be a name, not " + describe(name), Help: "Use " + message.Or(typeNames()),
	}
	switch {
	case name.Kind == yamltree.Null && name.Text != "":
		problem.Cause, problem.Help = "YAML reads this as no value, not as the name of the type null", `Write "null" in quotes`
		problem.Fix = rewrite(name, `"null"`)
	case !isText(name):
	case isTypeName(r.text(name)):
		return nil
	default:
		problem.Cause = "JSON Schema has no type " + message.Quote(r.text(name))
		if meant, ok := closestType(r.text(name)); ok {
			problem.Help = message.DidYouMean(meant) + " The types are " + strings.Join(typeNames(), ", ")
			if r.isLiteral(name) {
				problem.Fix = respell(name, meant)
			}
		}
	}
	return problem
}

// closestType knows the names that Python and an action's arguments have for the types.
func closestType(name string) (string, bool) {
	switch strings.ToLower(name[:min(len(name), 16)]) {
	case "str", "text":
		return "string", true
	case "int", "long":
		return "integer", true
	case "float", "double", "decimal":
		return "number", true
	case "bool":
		return "boolean", true
	case "list", "tuple", "sequence":
		return "array", true
	case "dict", "map", "mapping":
		return "object", true
	case "none", "nil":
		return "null", true
	}
	return message.Closest(name, typeNames())
}

// checkNames judges a list of the names of properties.
func (r *reader) checkNames(s *subschema, pair yamltree.Pair) {
	switch value := pair.Value; {
	case r.isUnknown(value):
	case value.Kind == yamltree.Bool && pair.Key.Text == "required":
		r.refuse(s, mustBe(pair, "a list of property names", "Remove it here, and list what is required beside the enclosing 'properties'"))
	case !isList(value):
		problem := mustBe(pair, "a list of property names", "Put the names in brackets")
		if value.Kind == yamltree.String {
			problem.Fix = wrapInList(value)
		}
		r.refuse(s, problem)
	case len(value.Items) == 0 && s.draft == draft4:
		r.refuse(s, emptyList(pair, "Remove it, since draft 4 wants at least one name"))
	default:
		r.checkItems(s, pair, func(item *yamltree.Node) *Problem {
			if isText(item) {
				return nil
			}
			problem := &Problem{Span: valueSpan(pair.Key, item), Cause: "The name of a property must be text, not " + describe(item), Help: "Write only the name"}
			suggestQuotes(problem, item)
			return problem
		})
	}
}

// checkItems reports the items that check refuses, and those that repeat another.
func (r *reader) checkItems(s *subschema, pair yamltree.Pair, check func(*yamltree.Node) *Problem) {
	hasOwnRuleForWords := pair.Key.Text == "enum" || pair.Key.Text == "required"
	seen := make(map[string]bool, len(pair.Value.Items))
	for _, item := range pair.Value.Items {
		if anyInside(item, r.isUnknown) || hasOwnRuleForWords && isWordForBoolean(item) {
			continue
		}
		if problem := check(item); problem != nil {
			r.refuse(s, *problem)
			continue
		}
		identity, _ := json.Marshal(toData(item, r.text))
		if seen[string(identity)] {
			r.refuse(s, Problem{
				Span:  valueSpan(pair.Key, item),
				Cause: "The list of " + message.Quote(pair.Key.Text) + " already has " + show(toData(item, r.text)),
				Help:  "Remove the repeat",
			})
		}
		seen[string(identity)] = true
	}
}

func (r *reader) wrongValue(s *subschema, keyword *Keyword, pair yamltree.Pair) Problem {
	value := pair.Value
	switch {
	case isExclusiveBound(keyword) && s.draft == draft4:
		return mustBe(pair, "true or false in draft 4", "Put the bound in "+message.Quote(plainBound(keyword))+", and write true here")
	case isExclusiveBound(keyword) && value.Kind == yamltree.Bool:
		return mustBe(pair, "a number", "Put the bound here in place of "+message.Quote(plainBound(keyword))+", since only draft 4 takes a boolean")
	}
	switch keyword.takes {
	case aNumber:
		return r.wrongNumber(s, keyword, pair, "a number")
	case aPositiveNumber:
		return r.wrongNumber(s, keyword, pair, "a number above 0")
	case aCount:
		return r.wrongNumber(s, keyword, pair, "a whole number from 0 up")
	case aFlag:
		problem := mustBe(pair, "true or false", "Write one of the two, without quotes")
		if r.isLiteral(value) && (strings.EqualFold(value.Text, "true") || strings.EqualFold(value.Text, "false")) {
			problem.Fix = rewrite(value, strings.ToLower(value.Text))
		}
		return problem
	case aList:
		problem := mustBe(pair, "a list", "Put the values in brackets")
		problem.Fix = wrapInList(value)
		return problem
	case aNameListMap:
		return mustBe(pair, "a mapping of names to lists of names", "Write each entry like 'card: [address]'")
	case aFlagMap:
		return Problem{Span: valueSpan(pair.Key, value), Cause: "The value of '$vocabulary' must map URIs to true or false", Help: "Remove it, since only a metaschema needs it"}
	case aReference, anIdentifier, anAnchor:
		return r.wrongAddress(keyword, pair)
	}
	problem := mustBe(pair, "text", "Put the text in quotes")
	if value.Kind == yamltree.Null && value.Text == "" {
		problem.Help, problem.Fix = "Write the text, or remove the keyword", quoteComment(value)
	}
	suggestQuotes(&problem, value)
	return problem
}

func (r *reader) wrongNumber(s *subschema, keyword *Keyword, pair yamltree.Pair, wanted string) Problem {
	value := pair.Value
	problem := mustBe(pair, wanted, "Write such a number, or remove the keyword")
	if value.Kind != yamltree.String {
		return problem
	}
	if !r.isLiteral(value) {
		problem.Help = "Write the number itself, since a variable always gives text"
		return problem
	}
	const largestExact = 1 << 53
	number, err := strconv.ParseFloat(strings.TrimSpace(value.Text), 64)
	if err == nil && math.Abs(number) < largestExact && !s.draft.refuses(keyword, floatData(number)) {
		digits := strconv.FormatFloat(number, 'f', -1, 64)
		problem.Help, problem.Fix = "Write "+message.Brief(digits)+", without quotes", rewrite(value, digits)
		if value.Style == yamltree.Plain {
			problem.Help = "Write " + message.Brief(digits) + ", since YAML 1.1 reads this form as text"
		}
	}
	return problem
}

func (r *reader) wrongAddress(keyword *Keyword, pair yamltree.Pair) Problem {
	switch value := pair.Value; {
	case keyword.Name == "$schema":
		return mustBe(pair, "the address of a metaschema", "Write "+draft2020.library().URL()+", or that of another draft")
	case keyword.takes == anAnchor:
		return mustBe(pair, "a plain name", "Start with a letter, and go on with letters, digits, '-', '_' or '.'")
	case keyword.takes == aReference && value.Span.Empty():
		problem := mustBe(pair, "an address", "Write it in quotes, like '#/$defs/name', since a bare # starts a comment")
		problem.Fix = quoteComment(value)
		return problem
	case !isText(value):
		return mustBe(pair, "an address", "Write a URI as text")
	case keyword.takes == anIdentifier && strings.Contains(r.text(value), "#"):
		return mustBe(pair, "an address with no fragment", "Use '$anchor' to give the schema a name")
	}
	return mustBe(pair, "a valid URI", "Escape its special characters, such as % as %25")
}

func mustBe(pair yamltree.Pair, wanted, help string) Problem {
	return Problem{
		Span:  valueSpan(pair.Key, pair.Value),
		Cause: "The value of " + message.Quote(pair.Key.Text) + " must be " + wanted + ", not " + describe(pair.Value),
		Help:  help,
	}
}

func emptyList(pair yamltree.Pair, help string) Problem {
	return Problem{Span: pair.Value.Span, Cause: "The list of " + message.Quote(pair.Key.Text) + " is empty", Help: help}
}

func suggestQuotes(problem *Problem, node *yamltree.Node) {
	if node.IsScalar() && node.Text != "" {
		problem.Help, problem.Fix = "Put it in quotes", &Fix{"Put it in quotes", node, SetText, node.Text}
	}
}

func quoteComment(empty *yamltree.Node) *Fix {
	return &Fix{Title: "Put it in quotes", Node: empty, Change: QuoteComment}
}

func wrapInList(node *yamltree.Node) *Fix {
	if !node.IsScalar() || node.Kind == yamltree.Null || strings.Contains(node.Text, ",") { // a comma may part several items
		return nil
	}
	return &Fix{Title: "Make it a list", Node: node, Change: WrapInList}
}
