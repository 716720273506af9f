package inputschema

import (
	"fmt"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Validate holds an instance against a schema, and returns its problems in the order
// of their places. Expand applies to the schema alone, and a nil instance is null.
//
// The error says why there is no verdict: the schema is not valid, needs another
// document or a variable, or takes too much work. `format` is never enforced.
func Validate(schema *yamltree.Node, expand func(string) string, instance *yamltree.Node) ([]Problem, error) {
	return validate(Read(schema, expand), yamlReader(loader.KeyText), instance)
}

// ValidateJSON is Validate for an instance from a JSON file, in which 1e3 is a number.
func ValidateJSON(schema *yamltree.Node, expand func(string) string, instance *yamltree.Node) ([]Problem, error) {
	return validate(Read(schema, expand), jsonReader(), instance)
}

func validate(schema *Schema, reader *instanceReader, instance *yamltree.Node) ([]Problem, error) {
	if schema.refusal != "" {
		return nil, fmt.Errorf("%w: %s", errFaulty, lowerFirst(schema.refusal))
	}
	if address := foreignAddress(schema.root, map[*subschema]bool{}); address != "" {
		return nil, needsDocument(address)
	}
	if instance == nil {
		instance = &yamltree.Node{Kind: yamltree.Null}
	}
	return newValidator(schema).run(schema.root, reader, instance, "The input")
}

// foreignAddress returns the first other document that some instance would need, so
// that a schema does not work for one input and fail for the next.
func foreignAddress(s *subschema, seen map[*subschema]bool) string {
	if seen[s] || s.foreign != "" {
		return s.foreign
	}
	seen[s] = true
	for _, e := range s.applied() {
		if address := foreignAddress(e.to, seen); address != "" {
			return address
		}
	}
	return ""
}
