// Package validate validates a value against a JSON Schema that package inputschema has read,
// and says in plain words what is wrong with it and where.
//
// jsonschema/v5 evaluates the keywords, one subschema at a time (compile.go). The validator
// steps between subschemas itself, within a budget of work (validator.go), collects the
// keywords that failed (fault.go), and words those that count in the end (wording.go).
package validate

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Inputs returns the problems of a document of inputs, in file order. `format` is never enforced.
// The error says why there is no verdict: the schema is not valid, needs another
// document or a variable, or takes too much work.
func Inputs(schema *inputschema.Schema, inputs *yamltree.Node) ([]source.Problem, error) {
	if schema.Refusal != "" {
		return nil, fmt.Errorf("%w: %s", errFaulty, Clause(schema.Refusal))
	}
	if address := foreignAddress(schema.Root, map[*inputschema.Part]bool{}); address != "" {
		return nil, needsDocument(address)
	}
	problems, err := New(schema).run(schema.Root, &value{node: inputs, name: "The input"}, loader.KeyText)
	if slow, ok := errors.AsType[*SlowPattern](err); ok {
		return []source.Problem{slow.Problem}, nil
	}
	return problems, err
}

// Default validates a value from the schema's own file against a part of the schema. Each text is
// expanded, and then goes through tidy. The problems call the value "it". There are none wherever
// the verdict is in doubt.
func (v *Validator) Default(part *inputschema.Part, node *yamltree.Node, tidy func(string) string) ([]source.Problem, *SlowPattern) {
	isDoubtful := func(node *yamltree.Node) bool {
		return v.schema.IsUnknown(node) || node.Kind == yamltree.Float && math.IsNaN(node.Float())
	}
	if node.Any(isDoubtful) {
		return nil, nil
	}
	v.cautious = true
	problems, err := v.run(part, &value{node: node, name: "it"}, func(node *yamltree.Node) string { return tidy(v.schema.Text(node)) })
	slow, _ := errors.AsType[*SlowPattern](err)
	return problems, slow
}

// PlainlyFits decides the most common case without compiling anything: a scalar, and a part that has only a
// type and an enum. False means that it does not know. The node is taken to fit the keyword that holds it.
func (v *Validator) PlainlyFits(part *inputschema.Part, node *yamltree.Node, holder string) bool {
	if len(part.Edges) > 0 || !node.IsScalar() {
		return false
	}
	for _, pair := range part.Node.Entries() {
		keyword, _ := inputschema.Lookup(pair.Key.Text)
		isSame := func(item *yamltree.Node) bool { return item.Kind == node.Kind && item.Text == node.Text }
		isType := func(name *yamltree.Node) bool { return hasType(node, name.Text) }
		switch {
		case !keyword.IsAssertion() || keyword.Name == holder:
		case keyword.Name == "type" && (isType(pair.Value) || slices.ContainsFunc(pair.Value.Items, isType)):
		case keyword.Name == "enum" && slices.ContainsFunc(pair.Value.Items[:min(len(pair.Value.Items), manyChoices)], isSame):
		default:
			return false
		}
	}
	return true
}

func hasType(scalar *yamltree.Node, name string) bool {
	switch name {
	case "string":
		return scalar.Kind == yamltree.String
	case "integer":
		return scalar.Kind == yamltree.Int
	case "number":
		return scalar.IsNumber()
	}
	return name == "boolean" && scalar.Kind == yamltree.Bool
}

// SlowPattern is the error of a pattern that takes too many steps on a value, which may yet be right.
type SlowPattern struct{ source.Problem }

func (e *SlowPattern) Error() string { return e.Cause }

// foreignAddress returns the first other document that some instance would need, so
// that a schema does not work for one input and fail for the next.
func foreignAddress(s *inputschema.Part, seen map[*inputschema.Part]bool) string {
	if seen[s] || s.Foreign != "" {
		return s.Foreign
	}
	seen[s] = true
	for _, e := range s.Edges {
		if address := foreignAddress(e.To, seen); address != "" {
			return address
		}
	}
	return ""
}
