package policy

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// notes says why a constraint could not be judged on its value. One that does not load has a finding, and gets none.
// textMatters says that the verdict could turn on a part of a text.
func (p *Policy) notes(s subject, c *constraint, node *yamltree.Node, textMatters bool) (notes []source.Problem) {
	note := func(at source.Span, key *format.Key, because, help string) {
		cause := "The policy " + message.Quote(p.name) + " did not judge " + message.Quote(key.Name) + because
		notes = append(notes, source.Problem{Span: at, Subject: key.Name, Cause: cause, Help: help})
	}
	const setIt = "Give it one with --env, or under 'env' in the config"
	switch {
	case node == s.profile && node.Kind == yamltree.Invalid:
		note(node.Span, c.key, ", because it is not known until run time", "")
	case node == s.profile:
	case s.file == nil:
		note(node.Span, c.key, ", because the project does not have the action", "")
	default:
		for _, v := range s.file.Values {
			if !c.isAbout(v) {
				continue
			}
			switch unknown := isUnknown(s.file, v); {
			case unknown && v.Secret:
				note(v.Span(), v.Key, ", because it holds a secret", "")
			case unknown && v.Loads(), v.Verdict == loader.NeedsEnv:
				note(v.Span(), v.Key, ", because it has a variable with no value", setIt)
			case textMatters && v.Loads() && keepsVariable(s.file, v):
				note(v.Span(), v.Key, " in full, because it has a variable that is secret or has no value", "")
			}
		}
	}
	return notes
}

// keepsVariable reports whether a policy sees a ${VAR} in prose or in inputs_schema, in place of its value.
func keepsVariable(f *loader.File, v *loader.Value) bool {
	hasVariable := func(node *yamltree.Node) bool {
		for reference := range loader.References(f.Expand(node.Text)) {
			if f.Argument(reference.Name) == nil { // and no placeholder
				return true
			}
		}
		return false
	}
	return hasVariable(v.Node) || v.Key == format.InputsSchema && v.Node.Any(hasVariable)
}

// isAbout reports whether a value, or an item, belongs to the constraint's key or to an argument key that it names.
func (c *constraint) isAbout(v *loader.Value) bool {
	return v.Key == c.key || slices.Contains(c.argumentKeys, v.Key)
}

// hasKeyword reports whether a schema uses one of the keywords.
func hasKeyword(schema *inputschema.Schema, keywords ...string) bool {
	return slices.ContainsFunc(schema.Parts, func(part *inputschema.Part) bool {
		return slices.ContainsFunc(keywords, func(keyword string) bool { return part.Value(keyword) != nil })
	})
}

// asksAbout reports whether a schema may judge a property by its value.
func asksAbout(schema *inputschema.Schema, name string) bool {
	for _, part := range schema.Parts {
		for _, e := range part.Edges {
			if e.Keyword.Name == "properties" && e.Name() == name {
				return true
			}
		}
	}
	return hasKeyword(schema, "patternProperties", "additionalProperties", "unevaluatedProperties")
}
