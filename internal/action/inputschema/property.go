package inputschema

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A Property is the schema of one property of the inputs.
type Property struct {
	// Key is where the property is named.
	Key  *yamltree.Node
	Part *Part

	schema *Schema
}

// Property returns the property of that name, from the top of the schema or from what
// its $ref and allOf bring in. It reports false if there is none, or it is faulty.
func (s *Schema) Property(name string) (Property, bool) {
	if s.properties == nil {
		s.properties = map[string]Edge{}
		for _, part := range s.conjuncts(s.Root) {
			for _, e := range part.Applied() {
				if _, taken := s.properties[e.label.Text]; e.Keyword.Name == "properties" && e.label.Kind == yamltree.String && !taken {
					s.properties[e.label.Text] = e
				}
			}
		}
	}
	e, found := s.properties[name]
	if !found || slices.ContainsFunc(s.conjuncts(e.To), func(part *Part) bool { return part.Faulty }) {
		return Property{}, false
	}
	return Property{e.label, e.To, s}, true
}

// conjuncts returns start and the nearest subschemas that a value must fit along with it.
func (s *Schema) conjuncts(start *Part) []*Part {
	const nearest = 32 // or many properties that share a long chain would take quadratic time
	parts := []*Part{start}
	for i := 0; i < len(parts); i++ {
		for _, inner := range s.summarize(parts[i]).conjuncts {
			if len(parts) == nearest {
				return parts
			}
			if !slices.Contains(parts, inner) {
				parts = append(parts, inner)
			}
		}
	}
	return parts
}

// summary is what properties need to know of a subschema, which many of them may share.
type summary struct {
	conjuncts []*Part
	types     Declaration
}

// A Declaration is the value of one `type` keyword.
type Declaration struct {
	Span  source.Span
	Names []string
}

func (s *Schema) summarize(sub *Part) summary {
	result, known := s.summaries[sub]
	if known {
		return result
	}
	for _, e := range sub.Applied() {
		if e.Keyword.Name == "$ref" || e.Keyword.Name == "allOf" {
			result.conjuncts = append(result.conjuncts, e.To)
		}
	}
	pair, found := sub.Node.Entry("type")
	if found && sub.Draft != unknownDraft && !sub.isOnlyReference() && !pair.Value.Any(s.IsUnknown) {
		result.types = Declaration{pair.Value.Span, Texts(ToData(pair.Value, s.Text))}
	}
	put(&s.summaries, sub, result)
	return result
}

// Excludes returns a `type` of the property that allows no value of the named JSON type.
func (p Property) Excludes(typeName string) (Declaration, bool) {
	for _, part := range p.schema.conjuncts(p.Part) {
		declared := p.schema.summarize(part).types
		allows := slices.Contains(declared.Names, typeName) || typeName == "integer" && slices.Contains(declared.Names, "number")
		if declared.Names != nil && !allows {
			return declared, true
		}
	}
	return Declaration{}, false
}
