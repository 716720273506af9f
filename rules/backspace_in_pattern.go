package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/lint"
)

var backspaceInPattern = &lint.Rule{
	ID: "backspace-in-pattern", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `\\b` in a `validation_pattern` in double quotes",
		Why: "In double quotes YAML turns `\\b` into a backspace character before Python sees it, " +
			"so the pattern has no word boundary, and refuses every ordinary value.",
		Bad:  "arguments:\n  - name: branch\n    validation_pattern: \"\\bmain\\b\"",
		Good: "arguments:\n  - name: branch\n    validation_pattern: '\\bmain\\b'",
		Fix:  "Unsafe: doubles the backslash.",
	},
	Check: func(p *lint.Pass) {
		for _, v := range p.Texts() {
			if v.Key != format.ValidationPattern {
				continue
			}
			node := v.Node.Target()
			for i, r := range node.Text {
				if r != '\b' {
					continue
				}
				if span := p.YAML.Locate(node, i, i+1); span.In(p.YAML.Source) == `\b` { // and not \x08
					p.Report(lint.Problem{
						Span:  span,
						Cause: `In double quotes \b is a backspace character, not a word boundary`,
						Help:  `Use single quotes, or write \\b`,
						Fixes: unsafeFix(`Write \\b`, p.Edit().Splice(node, i, i+1, `\b`)),
					})
				}
			}
		}
	},
}
