package rules

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var optionalPlaceholder = &lint.Rule{
	ID: "optional-placeholder", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A placeholder whose argument is optional and has no default",
		Why: "A plan that leaves the argument out has no value for the placeholder, and rendering raises an error. " +
			"An argument is optional unless it says `required: true`.",
		Bad:  "description: Fix ${ticket}\narguments:\n  - name: ticket",
		Good: "description: Fix ${ticket}\narguments:\n  - name: ticket\n    required: true",
		Fix:  "Unsafe: makes the argument required.",
	},
	Check: func(p *lint.Pass) {
		var defaults map[string]map[string]bool
		for _, placeholder := range p.Placeholders() {
			o := p.Argument(placeholder.Name)
			if o == nil || !mayHaveNoValue(p, o) {
				continue
			}
			if defaults == nil {
				defaults = inlineDefaults(p)
			}
			name := message.Quote(placeholder.Name)
			require := unsafeFix("Make "+name+" required", setKey(p, o, format.Required, "true"))
			if defaults[placeholder.Name] != nil { // the fix of inert-placeholder gives the argument that default
				require = source.Manual(require)
			}
			p.Report(lint.Problem{
				Span: p.Locate(placeholder.In, placeholder.Start, placeholder.End), Subject: placeholder.Name,
				Cause:   name + " is optional and has no default, so rendering fails when it is left out",
				Help:    "Give the argument a default, or 'required: true'",
				Related: relatedTo(declarationOf(p, placeholder.Name), "declared here"),
				Fixes:   require,
			})
		}
	},
}

// mayHaveNoValue reports whether an argument is surely optional and without a default.
func mayHaveNoValue(p *lint.Pass, o *loader.Object) bool {
	if isRequired(o) || o.Loaded(format.Default) != nil {
		return false
	}
	isOutdented := func(pair yamltree.Pair) bool { return isOneOf(pair.Key.Text, "required", "default") }
	if o == p.Arguments[len(p.Arguments)-1] && slices.ContainsFunc(p.Top.Unknown, isOutdented) {
		return false
	}
	return len(o.Unknown) == 0 && isSettled(o, format.Required) && isSettled(o, format.Default)
}
