package inputschema

import (
	"math"
	"slices"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A Property is the schema of one property of the inputs.
type Property struct {
	// Key is where the property is named.
	Key *yamltree.Node

	schema *Schema
	sub    *subschema
}

// Property returns the property of that name, from the top of the schema or from what
// its $ref and allOf bring in. It reports false if there is none, or it is faulty.
func (s *Schema) Property(name string) (Property, bool) {
	if s.properties == nil {
		s.properties = map[string]edge{}
		for _, part := range s.conjuncts(s.root) {
			for _, e := range part.applied() {
				if _, taken := s.properties[e.label.Text]; e.keyword.Name == "properties" && e.label.Kind == yamltree.String && !taken {
					s.properties[e.label.Text] = e
				}
			}
		}
	}
	e, found := s.properties[name]
	if !found || slices.ContainsFunc(s.conjuncts(e.to), func(part *subschema) bool { return part.faulty }) {
		return Property{}, false
	}
	return Property{e.label, s, e.to}, true
}

// conjuncts returns start and the nearest subschemas that a value must fit along with it.
func (s *Schema) conjuncts(start *subschema) []*subschema {
	const nearest = 32 // or many properties that share a long chain would take the square of the time
	parts := []*subschema{start}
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
	conjuncts []*subschema
	types     Declaration
}

// A Declaration is the value of one `type` keyword.
type Declaration struct {
	Span  source.Span
	Names []string
}

func (s *Schema) summarize(sub *subschema) summary {
	result, known := s.summaries[sub]
	if known {
		return result
	}
	for _, e := range sub.applied() {
		if e.keyword.Name == "$ref" || e.keyword.Name == "allOf" {
			result.conjuncts = append(result.conjuncts, e.to)
		}
	}
	pair, found := sub.node.Entry("type")
	if found && sub.draft != unknownDraft && !sub.isOnlyReference() && !anyInside(pair.Value, s.isUnknown) {
		result.types = Declaration{pair.Value.Span, texts(toData(pair.Value, s.text))}
	}
	put(&s.summaries, sub, result)
	return result
}

// Excludes returns a `type` of the property that allows no value of the named JSON type.
func (p Property) Excludes(typeName string) (Declaration, bool) {
	for _, part := range p.schema.conjuncts(p.sub) {
		declared := p.schema.summarize(part).types
		allows := slices.Contains(declared.Names, typeName) || typeName == "integer" && slices.Contains(declared.Names, "number")
		if declared.Names != nil && !allows {
			return declared, true
		}
	}
	return Declaration{}, false
}

// Validate holds a value from the same file against the property. Each text is expanded, and
// then goes through tidy. The problems call the value by its name. There is none wherever the
// verdict is in doubt, and all calls for one Schema share one budget of work.
func (p Property) Validate(instance *yamltree.Node, name string, tidy func(string) string) []Problem {
	s := p.schema
	isDoubtful := func(node *yamltree.Node) bool {
		return s.isUnknown(node) || node.Kind == yamltree.Float && math.IsNaN(node.Float())
	}
	if anyInside(instance, isDoubtful) {
		return nil
	}
	if s.validator == nil {
		s.validator = newValidator(s)
		s.validator.cautious = true
	}
	reader := yamlReader(func(node *yamltree.Node) string { return tidy(s.text(node)) })
	problems, _ := s.validator.run(p.sub, reader, instance, name)
	return problems
}
