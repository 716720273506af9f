package inputschema

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Property returns the property of that name, from the top of the schema or from what
// its $ref and allOf bring in. It reports false if there is none, or it has a problem.
func (s *Schema) Property(name string) (Edge, bool) {
	if s.properties == nil {
		s.properties = map[string]Edge{}
		for _, part := range s.Root.conjuncts() {
			for _, e := range part.Edges {
				isProperty := e.Keyword.Name == "properties" && e.Label.Kind == yamltree.String
				if _, taken := s.properties[e.Label.Text]; isProperty && !taken {
					s.properties[e.Label.Text] = e
				}
			}
		}
	}
	e, found := s.properties[name]
	return e, found && !slices.ContainsFunc(e.To.conjuncts(), func(part *Part) bool { return part.HasProblem })
}

// conjuncts returns the part and the nearest subschemas that a value must fit along with it.
func (s *Part) conjuncts() []*Part {
	const nearest = 32 // or many properties that share a long chain would take quadratic time
	parts := []*Part{s}
	for i := 0; i < len(parts); i++ {
		for _, inner := range parts[i].always[:min(len(parts[i].always), nearest)] {
			if len(parts) < nearest && !slices.Contains(parts, inner) {
				parts = append(parts, inner)
			}
		}
	}
	return parts
}

// Excludes returns the place and the names of a `type` of the part that allows no value of the named JSON type.
func (s *Schema) Excludes(start *Part, typeName string) (at source.Span, declared []string) {
	for _, part := range start.conjuncts() {
		if part.types == nil || part.types.Any(s.IsUnknown) {
			continue
		}
		declared := Texts(ToData(part.types, s.Text))
		if !slices.Contains(declared, typeName) && (typeName != "integer" || !slices.Contains(declared, "number")) {
			return part.types.Span, declared
		}
	}
	return source.Span{}, nil
}
