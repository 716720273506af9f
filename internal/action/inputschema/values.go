package inputschema

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// readData checks a keyword that holds no subschema.
// The metaschema decides whether it is valid, and explain says why not.
func (r *reader) readData(s *Part, keyword *Keyword, pair yamltree.Pair) {
	value := pair.Value
	if keyword.takes == aTypeName && !s.onlyReference {
		s.types = value
	}
	switch {
	case keyword.takes == aText && isText(value):
	case r.IsUnknown(value):
		if keyword.takes == anAnchor {
			s.resource.hasUnknownAnchor = true
		}
	case !isPlainlyRight(keyword, value, s.Draft) && s.Draft.refuses(keyword, ToData(value, r.Text)):
		r.explain(s, keyword, pair)
	case !keyword.isReadIn(s.Draft):
	case keyword.takes == aPattern:
		r.checkPattern(s, value, r.Text(value))
	case keyword.IsReference():
		r.references = append(r.references, reference{s, keyword, value})
	case s.Draft == draft4 && isExclusiveBound(keyword) && !s.has(PlainBound(keyword.Name)):
		r.refuse(s, source.Problem{
			Span: pair.Key.Span, Subject: keyword.Name,
			Cause: "In draft 4, " + message.Quote(keyword.Name) +
				" needs " + message.Quote(PlainBound(keyword.Name)) + " beside it",
			Help: "Add the bound, or remove the keyword",
		})
	}
}

func isExclusiveBound(keyword *Keyword) bool { return strings.HasPrefix(keyword.Name, "exclusive") }

// PlainBound returns minimum for exclusiveMinimum, and maximum for exclusiveMaximum. Other names stay.
func PlainBound(name string) string { return strings.Replace(name, "exclusiveM", "m", 1) }

// isPlainlyRight skips the metaschema for the most common values, which saves a tenth of a run.
func isPlainlyRight(keyword *Keyword, value *yamltree.Node, draft Draft) bool {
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
		isWord := item.Kind == yamltree.String && !strings.Contains(item.Text, "$")
		if !isWord || slices.ContainsFunc(list.Items[:i], repeats) {
			return false
		}
	}
	return true
}

// explain reports each problem in a value that the metaschema refuses.
func (r *reader) explain(s *Part, keyword *Keyword, pair yamltree.Pair) {
	s.markProblem()
	switch value := pair.Value; {
	case keyword.drafts&s.Draft == 0:
		r.refuse(s, source.Problem{
			Span:    pair.Key.Span,
			Subject: keyword.Name,
			Cause:   "The keyword " + message.Quote(keyword.Name) + " belongs to draft 2019-09",
			Help:    "Use '$dynamicAnchor' and '$dynamicRef', or name that draft in '$schema'",
		})
	case keyword.takes == aTypeName:
		r.checkTypes(s, pair)
	case keyword.takes == aNameList:
		r.checkNames(s, pair)
	case keyword.takes == aNameListMap && value.Kind == yamltree.Mapping:
		for _, entry := range value.Entries() {
			r.checkNames(s, entry)
		}
	case keyword.takes == aList && value.IsList() && len(value.Items) == 0:
		r.refuse(s, emptyList(pair, "Add the values that are allowed, or remove the keyword"))
	case keyword.takes == aList && value.IsList():
		r.checkItems(s, pair, func(*yamltree.Node) *source.Problem { return nil })
	case keyword.takes == aFlagMap && value.Any(r.IsUnknown):
	default:
		r.refuse(s, r.wrongValue(s, keyword, pair))
	}
}

func (r *reader) checkTypes(s *Part, pair yamltree.Pair) {
	check := func(name *yamltree.Node) *source.Problem { return r.wrongType(pair.Key, name) }
	switch {
	case !pair.Value.IsList():
		r.refuse(s, *check(pair.Value))
	case len(pair.Value.Items) == 0:
		r.refuse(s, emptyList(pair, "Name a type, or remove the keyword to allow any"))
	default:
		r.checkItems(s, pair, check)
	}
}

func (r *reader) wrongType(key, name *yamltree.Node) *source.Problem {
	problem := &source.Problem{
		Span:  yamltree.Pair{Key: key, Value: name}.ValueSpan(),
		Cause: "A type must be a name, not " + Describe(name),
		Help:  "Use " + message.Or(typeNames()),
	}
	switch {
	case name.Kind == yamltree.Null && name.Text != "":
		problem.Cause = "YAML reads this as no value, not as the name of the type null"
		problem.Help = `Write "null" in quotes`
		problem.Fixes = r.rewrite(name, `"null"`)
	case !isText(name):
	case isTypeName(r.Text(name)):
		return nil
	default:
		problem.Subject = r.Text(name)
		problem.Cause = "JSON Schema has no type " + message.Quote(problem.Subject)
		if meant, ok := MeantType(r.Text(name)); ok {
			problem.Help = message.DidYouMean(meant) + " The types are " + strings.Join(typeNames(), ", ")
			if r.isLiteral(name) {
				problem.Fixes = r.respell(name, meant)
			}
		}
	}
	return problem
}

// MeantType is closestType, except for a name such as string[] or string?, which says more than that type does.
func MeantType(name string) (string, bool) {
	meant, isClose := closestType(name)
	return meant, isClose && !strings.ContainsAny(name, "[<(?|")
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

// checkNames checks a list of the names of properties.
func (r *reader) checkNames(s *Part, pair yamltree.Pair) {
	switch value := pair.Value; {
	case r.IsUnknown(value):
	case value.Kind == yamltree.Bool && pair.Key.Text == "required":
		r.refuse(s, mustBe(pair, "a list of property names",
			"Remove it here, and list what is required beside the enclosing 'properties'"))
	case !value.IsList():
		problem := mustBe(pair, "a list of property names", "Put the names in brackets")
		if value.Kind == yamltree.String {
			problem.Fixes = r.wrapInList(pair)
		}
		r.refuse(s, problem)
	case len(value.Items) == 0 && s.Draft == draft4:
		r.refuse(s, emptyList(pair, "Remove it, since draft 4 wants at least one name"))
	default:
		r.checkItems(s, pair, func(item *yamltree.Node) *source.Problem {
			if isText(item) {
				return nil
			}
			problem := &source.Problem{
				Span:  yamltree.Pair{Key: pair.Key, Value: item}.ValueSpan(),
				Cause: "The name of a property must be text, not " + Describe(item),
				Help:  "Write only the name",
			}
			r.suggestQuotes(problem, item)
			return problem
		})
	}
}

// checkItems reports the items that check refuses, and those that repeat another.
func (r *reader) checkItems(s *Part, pair yamltree.Pair, check func(*yamltree.Node) *source.Problem) {
	hasOwnRuleForWords := pair.Key.Text == "enum" || pair.Key.Text == "required"
	seen := make(map[string]bool, len(pair.Value.Items))
	for _, item := range pair.Value.Items {
		if item.Any(r.IsUnknown) || hasOwnRuleForWords && IsWordForBoolean(item) {
			continue
		}
		if problem := check(item); problem != nil {
			r.refuse(s, *problem)
			continue
		}
		identity, _ := json.Marshal(ToData(item, r.Text))
		if seen[string(identity)] {
			r.refuse(s, source.Problem{
				Span: yamltree.Pair{Key: pair.Key, Value: item}.ValueSpan(), Subject: pair.Key.Text,
				Cause: "The list of " + message.Quote(pair.Key.Text) + " already has " + Show(ToData(item, r.Text)),
				Help:  "Remove the duplicate",
			})
		}
		seen[string(identity)] = true
	}
}
