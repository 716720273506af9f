// Package validate validates a value against a JSON Schema that package inputschema has read,
// and says in plain words what is wrong with it and where.
//
// jsonschema/v5 evaluates the keywords, one subschema at a time (compile.go). The validator
// steps between subschemas itself, within a budget of work (validator.go), collects the
// keywords that failed (mismatch.go), and words those that count in the end (wording.go, phrase.go).
// The simplest cases never reach the library (quick.go).
package validate

import (
	"errors"
	"fmt"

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
		return nil, fmt.Errorf("%w: %s", errInvalidSchema, Clause(schema.Refusal))
	}
	if address := foreignAddress(schema.Root, map[*inputschema.Part]bool{}); address != "" {
		return nil, needsDocument(address)
	}
	v := New(schema)
	mismatches, err := v.run(schema.Root, &value{node: inputs, name: "The input"}, loader.KeyText)
	if slow, ok := errors.AsType[*SlowPattern](err); ok {
		return []source.Problem{slow.Problem}, nil
	}
	return sentences(v.word(mismatches)), err
}

// Default validates a value from the schema's own file against a part of the schema. Each text is
// expanded, and then goes through tidy. The problems call the value "it". There are none wherever
// the verdict is in doubt.
func (v *Validator) Default(
	part *inputschema.Part, node *yamltree.Node, tidy func(string) string,
) ([]source.Problem, *SlowPattern) {
	isDoubtful := func(node *yamltree.Node) bool { return v.schema.IsUnknown(node) || node.IsNaN() }
	if node.Any(isDoubtful) {
		return nil, nil
	}
	v.cautious = true
	text := func(node *yamltree.Node) string { return tidy(v.schema.Text(node)) }
	mismatches, err := v.run(part, &value{node: node, name: "it"}, text)
	slow, _ := errors.AsType[*SlowPattern](err)
	return sentences(v.word(mismatches)), slow
}

// Mismatches validates a value against the whole schema, with a budget of its own.
// The schema must have no problems. Texts are taken as they are.
// A node of the kind Invalid stands for a value that is not known.
func (v *Validator) Mismatches(node *yamltree.Node) ([]Mismatch, error) {
	v.reset()
	verdict := v.quick(v.schema.Root, node, "")
	switch {
	case verdict == fits:
		return nil, nil
	case verdict == refused && v.isAboutWholeValue():
		return v.wordRefusal(node), nil
	}
	mismatches, err := v.run(v.schema.Root, &value{node: node}, loader.KeyText)
	worded := v.word(mismatches)
	if verdict == refused && worded == nil && err == nil { // an unknown value in it cannot change that
		return v.wordRefusal(node), nil
	}
	return worded, err
}

// Fits reports whether a value is known to have no mismatch with a part of the schema.
func (v *Validator) Fits(part *inputschema.Part, node *yamltree.Node) (bool, error) {
	v.reset()
	if verdict := v.quick(part, node, ""); verdict != undecided || isInvalid(node) {
		return verdict == fits, nil
	}
	mismatches, err := v.run(part, &value{node: node}, loader.KeyText)
	return mismatches == nil && err == nil, err
}

func (v *Validator) reset() {
	v.steps = 0
	v.allowed = baseSteps + stepsPerPart*len(v.schema.Parts)
	v.searches = 0
	v.searcher.Reset()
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
