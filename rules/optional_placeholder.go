package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var optionalPlaceholder = &lint.Rule{
	ID: "optional-placeholder", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A placeholder whose argument is optional and has no default",
		Why:     "A plan that leaves the argument out has no value for the placeholder, and rendering raises an error. An argument is optional unless it says `required: true`.",
		Bad:     "description: Fix ${ticket}\narguments:\n  - name: ticket",
		Good:    "description: Fix ${ticket}\narguments:\n  - name: ticket\n    required: true",
		Fix:     "Unsafe: makes the argument required.",
	},
	Check: func(p *lint.Pass) {
		var defaults map[string]map[string]bool
		for _, placeholder := range p.Placeholders() {
			o := p.Argument(placeholder.Name)
			if o == nil || isRequired(o) || o.Loaded(format.Default) != nil || len(o.Unknown) > 0 ||
				!isSettled(o, format.Required) || !isSettled(o, format.Default) {
				continue
			}
			if defaults == nil {
				defaults = inlineDefaults(p)
			}
			require := unsafeFix("Make "+message.Quote(placeholder.Name)+" required", setKey(p, o, format.Required, "true"))
			if defaults[placeholder.Name] != nil { // the fix of inert-placeholder gives the argument that default
				require = manual(require)
			}
			p.Report(lint.Problem{
				Span: p.Locate(placeholder.In, placeholder.Start, placeholder.End), Subject: placeholder.Name,
				Cause:   message.Quote(placeholder.Name) + " is optional and has no default, so rendering fails when it is left out",
				Help:    "Give the argument a default, or 'required: true'",
				Related: relatedTo(o.Field(format.ArgumentName).Span(), "declared here"),
				Fixes:   require,
			})
		}
	},
}
