package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var unusedDefault = &lint.Rule{
	ID: "unused-default", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A default on a required argument",
		Why: "A required argument must always be given, so its default is never used, " +
			"and a user who relies on it gets an error.",
		Bad:  "arguments:\n  - name: branch\n    required: true\n    default: main",
		Good: "arguments:\n  - name: branch\n    default: main",
		Fix:  "Unsafe: removes the default, or makes the argument optional.",
	},
	Check: func(p *lint.Pass) {
		for _, o := range p.Arguments {
			// A merged default serves the argument that it is written in.
			v := o.Loaded(format.Default)
			if v == nil || !isRequired(o) || !isOwn(o, v.Pair()) {
				continue
			}
			makeOptional := unsafeFix("Make the argument optional", setKey(p, o, format.Required, "false"))
			fixes := append(removeKey(p, o, v.Pair()), makeOptional...)
			// The default may be there for an argument that merges this one. And if removing it is left to the
			// author, a run must not take the less likely fix.
			if o.Node.Shared || fixes[0].Manual {
				fixes = source.Manual(fixes)
			}
			p.Report(lint.Problem{
				Span:    v.KeyNode.Span,
				Cause:   "The argument is required, so its default is never used",
				Help:    "Remove the default, or write 'required: false'",
				Related: relatedTo(o.Field(format.Required).Pair().Span(), "made required here"),
				Fixes:   fixes,
			})
		}
	},
}
