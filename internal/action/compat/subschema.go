package compat

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/python/re"
)

// A schemaVersion is one version of inputs_schema.
type schemaVersion struct {
	reader reader
	*inputschema.Schema
	validator *validate.Validator
	searcher  re.Searcher
	byName    map[place]map[string]subschema
}

// A subschema is a part of one version of inputs_schema.
type subschema struct {
	*inputschema.Part
	version *schemaVersion
}

func (s subschema) isFalse() bool { return s.Node.IsFalse() }

// keywords returns those of the subschema that can refuse a value, in alphabetical order.
func (s subschema) keywords() (names []string) {
	for keyword := range s.Keywords() {
		if keyword.CanRefuse() {
			names = append(names, keyword.Name)
		}
	}
	slices.Sort(names)
	return names
}

// data returns the value of a keyword as plain data, or nil.
func (s subschema) data(keyword string) any {
	if node := s.Applied(keyword); node != nil {
		return loader.Data(node, s.version.reader.ExpandAll)
	}
	return nil
}

// inner returns the subschemas that a keyword holds or refers to.
func (s subschema) inner(keyword string) (inner []subschema) {
	for _, e := range s.Edges {
		if e.Keyword.Name == keyword {
			inner = append(inner, subschema{e.To, s.version})
		}
	}
	return inner
}

// named returns the subschemas that a keyword such as properties holds by name.
func (s subschema) named(keyword string) map[string]subschema {
	key := place{s.Part, keyword}
	if s.version.byName[key] == nil {
		s.version.byName[key] = map[string]subschema{}
		for _, e := range s.Edges {
			if e.Keyword.Name == keyword {
				s.version.byName[key][e.Name()] = subschema{e.To, s.version}
			}
		}
	}
	return s.version.byName[key]
}

// alternatives returns the subschemas of anyOf, or else those of oneOf.
func (s subschema) alternatives() (keyword string, alternatives []subschema) {
	if alternatives := s.inner("anyOf"); alternatives != nil {
		return "anyOf", alternatives
	}
	return "oneOf", s.inner("oneOf")
}

// property returns the subschemas that apply to a property. A pattern that cannot be run counts as no match.
func (s subschema) property(name string) []subschema {
	return s.child("unevaluatedProperties", func(s subschema) []subschema {
		if found, _ := s.naming(name); found != nil {
			return found
		}
		return s.inner("additionalProperties")
	})
}

// naming returns the subschemas whose name or pattern matches a property, and those whose pattern cannot be run.
func (s subschema) naming(name string) (found, unknown []subschema) {
	if declared, isDeclared := s.named("properties")[name]; isDeclared {
		found = append(found, declared)
	}
	patterns := s.named("patternProperties")
	for _, pattern := range keysOf(patterns) {
		if matches, err := inputschema.Search(&s.version.searcher, pattern, name); matches {
			found = append(found, patterns[pattern])
		} else if err != nil {
			unknown = append(unknown, patterns[pattern])
		}
	}
	return found, unknown
}

// otherProperty returns the subschemas that apply to a property that no name or pattern covers.
func (s subschema) otherProperty() []subschema {
	return s.child("unevaluatedProperties", func(s subschema) []subschema { return s.inner("additionalProperties") })
}

// tuple returns the subschemas of an array's first items, and those of the rest.
func (s subschema) tuple() (first, rest []subschema) {
	if items := s.Applied("items"); items != nil && items.IsList() { // the form before 2020-12
		return s.inner("items"), s.inner("additionalItems")
	}
	return s.inner("prefixItems"), s.inner("items")
}

// item returns the subschemas that apply to an item of an array.
func (s subschema) item(index int) []subschema {
	return s.child("unevaluatedItems", func(s subschema) []subschema {
		first, rest := s.tuple()
		if index < len(first) {
			return first[index : index+1]
		}
		return rest
	})
}

// child returns the subschemas of a property or an item. own looks them up in one subschema.
// If no subschema covers it, unevaluatedProperties or unevaluatedItems does.
func (s subschema) child(unevaluated string, own func(subschema) []subschema) []subschema {
	rest := s.inner(unevaluated)
	evaluates := func(other subschema) bool {
		return own(other) != nil || other != s && other.Applied(unevaluated) != nil
	}
	if rest == nil || s.evaluatesByValue() || slices.ContainsFunc(anyValue.and(s).all, evaluates) {
		return own(s)
	}
	return rest
}

// evaluatesByValue reports whether it depends on the value which of its parts count as unevaluated.
func (s subschema) evaluatesByValue() bool {
	return anyValue.and(s).has(
		"anyOf", "oneOf", "if", "dependentSchemas", "dependencies", "contains", "patternProperties")
}

// value reads a keyword that holds no subschema, with its variables and secrets. Any other is absent.
func (s subschema) value(keyword string) value {
	node := s.Applied(keyword)
	if node == nil || s.inner(keyword) != nil {
		return value{}
	}
	return s.version.reader.node(node)
}

// A place is a keyword of a subschema, or the whole subschema if the keyword is "".
type place struct {
	part    *inputschema.Part
	keyword string
}
