package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var legacyValue = &lint.Rule{
	ID: "legacy-value", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A form that only the domain model is known to take",
		Why: "The domain model takes the types `str`, `int` and `bool`, a type or state in any letter case, " +
			"and `invariants: null`. The file loader's document does not list them, so they may be refused.",
		Bad:  "arguments:\n  - name: retries\n    type: int",
		Good: "arguments:\n  - name: retries\n    type: integer",
		Fix:  "Safe: writes the form that both take.",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.Legacy) {
			d := lint.Problem{Span: v.Span(), Subject: v.Key.Name}
			if v.Key == format.Invariants {
				d.Cause = "'invariants' is null, which the loader may refuse"
				d.Help = "Write [], or remove the key"
				d.Fixes = safeFix(p, v.Node, "Write []", p.Edit().SetYAML(v.Node, "[]"))
				p.Report(d)
				continue
			}
			d.Subject = strings.TrimSpace(p.Expand(v.Node.Text))
			d.Cause = message.Quote(d.Subject) + " is a legacy spelling, which the loader may refuse"
			d.Help = "Write " + message.Quote(v.Text)
			if !v.Substituted() {
				d.Fixes = safeFix(p, v.Node, d.Help, p.Edit().SetText(v.Node, v.Text))
			}
			p.Report(d)
		}
	},
}
