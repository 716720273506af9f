package policy

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// notes says why a constraint could not be judged on its value. One that does not load has a finding, and gets none.
func (p *Policy) notes(s subject, c *constraint, node *yamltree.Node) (notes []source.Problem) {
	note := func(at source.Span, key *format.Key, because, help string) {
		cause := "The policy " + message.Quote(p.name) + " did not judge " + message.Quote(key.Name) +
			", because " + because
		notes = append(notes, source.Problem{Span: at, Subject: key.Name, Cause: cause, Help: help})
	}
	switch {
	case !node.Any(func(part *yamltree.Node) bool { return part.Kind == yamltree.Invalid }):
	case node == s.profile:
		note(node.Span, c.key, "it is not known until run time", "")
	case s.file == nil:
		note(node.Span, c.key, "the project does not have the action", "")
	default:
		for _, v := range c.valuesIn(s.file) {
			if v.Secret && isUnknown(s.file, v) {
				note(v.Span(), v.Key, "it holds a secret", "")
			} else if v.Verdict == loader.NeedsEnv || v.Loads() && isUnknown(s.file, v) {
				const help = "Give it one with --env, or under 'env' in the config"
				note(v.Span(), v.Key, "it has a variable with no value", help)
			}
		}
	}
	return notes
}

// valuesIn returns what the constraint is about: the value of its key, and those of the argument keys that it names.
func (c *constraint) valuesIn(f *loader.File) []*loader.Value {
	values := []*loader.Value{f.Top.Field(c.key)}
	for _, key := range format.ArgumentKeys {
		namesKey := func(node *yamltree.Node) bool {
			_, found := node.Entry(key.Name)
			return found
		}
		if c.key == format.Arguments && c.schema.Root.Node.Any(namesKey) {
			for _, argument := range f.Arguments {
				values = append(values, argument.Field(key))
			}
		}
	}
	return slices.DeleteFunc(values, func(v *loader.Value) bool { return v == nil })
}
