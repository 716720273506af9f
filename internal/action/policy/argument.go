package policy

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// checkArgument is checkAgainstKey for the parts about one item of `arguments`.
func (r *parser) checkArgument(part *inputschema.Part, seen map[*inputschema.Part]bool) {
	if seen[part] {
		return
	}
	seen[part] = true
	if required, found := part.Node.Entry("required"); found {
		const cause = "'required' would check nothing: " +
			"a policy sees every key of an argument, with its default or null if it is not set"
		const help = "Ask for a value under 'properties', " +
			"as in {description: {minLength: 1}} or {default: {not: {const: null}}}"
		r.report(required.Key.Span, cause, help)
	}
	for _, pair := range part.Node.Entries() {
		restricted := inputschema.RestrictedType(pair.Key.Text)
		isForOtherType := restricted != "" && restricted != "object"
		asksForWhole := pair.Key.Text == "const" || pair.Key.Text == "enum"
		if isForOtherType || asksForWhole {
			cause := message.Quote(pair.Key.Text) + " cannot tell arguments apart, since each is a mapping"
			r.note(pair.Key.Span, cause, oneArgumentHelp)
		} else if isArgumentKey(part, pair) {
			cause := "Here " + message.Quote(pair.Key.Text) + " is a keyword of JSON Schema, and not the argument's key"
			r.note(pair.Key.Span, cause, "Write {properties: {"+pair.Key.Text+": {const: …}}}")
		}
	}
	for _, e := range part.Edges {
		if e.Keyword.AppliesInPlace() {
			r.checkArgument(e.To, seen)
		} else if e.Keyword.Name == "properties" {
			if key := r.lookup(format.ArgumentKeys, e.Label, "An argument"); key != nil {
				r.checkAgainstKey(key, e.To, seen)
			}
		}
	}
}

const oneArgumentHelp = "To ask for one argument, write {contains: {properties: {name: {const: …}}}}"

// isArgumentKey reports whether a keyword is most likely meant as the key of an argument that has the same name.
func isArgumentKey(part *inputschema.Part, pair yamltree.Pair) bool {
	switch pair.Key.Text {
	case "type":
		isObject := func(name *yamltree.Node) bool { return name.Text == "object" }
		return !isObject(pair.Value) && !slices.ContainsFunc(pair.Value.Items, isObject)
	case "description":
		return len(part.Node.Entries()) == 1
	}
	return pair.Key.Text == "default"
}
