package rules

import (
	"github.com/cleveragents/actionlint/internal/lint"
	"github.com/cleveragents/actionlint/internal/phrase"
)

var camelCaseKey = &lint.Rule{
	ID: "camel-case-key", Severity: lint.Warning, Traits: lint.Deprecation,
	Doc: lint.Doc{
		Summary: "A deprecated camelCase key",
		Why:     "The loader still converts 15 old spellings, and logs a warning for each. Keys inside `inputs_schema` are yours, and are left alone.",
		Bad:     "readOnly: true",
		Good:    "read_only: true",
		Fix:     "Safe: renames the key.",
	},
	Check: func(p *lint.Pass) {
		for o := range p.Objects() {
			for _, v := range o.Fields {
				if v.KeyNode.Text == v.Key.Name || isDuplicate(o, v) {
					continue
				}
				rename := "Rename it to " + phrase.Quote(v.Key.Name)
				p.Report(lint.Diagnostic{
					Span: v.KeyNode.Span, Cause: "The key " + phrase.Quote(v.Key.Alias) + " is deprecated", Help: rename,
					Fixes: safeFix(p, v.KeyNode, "Rename to "+phrase.Quote(v.Key.Name), p.Edit().SetText(v.KeyNode, v.Key.Name)),
				})
			}
		}
	},
}
