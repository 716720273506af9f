package rules

import (
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var backspaceInPattern = &lint.Rule{
	ID: "backspace-in-pattern", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `\\b` in a pattern in double quotes",
		Why: "In double quotes YAML turns `\\b` into a backspace character before Python sees it, " +
			"so the pattern has no word boundary, and refuses every ordinary value.",
		Bad:  "arguments:\n  - name: branch\n    validation_pattern: \"\\bmain\\b\"",
		Good: "arguments:\n  - name: branch\n    validation_pattern: '\\bmain\\b'",
		Fix:  "Unsafe: doubles the backslash.",
	},
	Check: func(p *lint.Pass) {
		for pattern := range patterns(p) {
			reportBackspaces(p, pattern)
		}
	},
}

func reportBackspaces(p *lint.Pass, pattern *yamltree.Node) {
	for i, r := range pattern.Text {
		if r != '\b' {
			continue
		}
		if span := p.YAML.Locate(pattern, i, i+1); span.In(p.YAML.Source) == `\b` { // and not \x08
			p.Report(lint.Problem{
				Span:  span,
				Cause: `In double quotes \b is a backspace character, not a word boundary`,
				Help:  `Use single quotes, or write \\b`,
				Fixes: unsafeFix(`Write \\b`, p.Edit().Splice(pattern, i, i+1, `\b`)),
			})
		}
	}
}
