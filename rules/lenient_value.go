package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/lint"
)

var legacyValue = &lint.Rule{
	ID: "legacy-value", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A form that only the domain model is known to take",
		Why: "The domain model takes the types `str`, `int` and `bool`, a type or state in any letter case, and `invariants: null`. " +
			"The file loader's document does not list them, so they may be refused.",
		Bad:  "arguments:\n  - name: retries\n    type: int",
		Good: "arguments:\n  - name: retries\n    type: integer",
		Fix:  "Safe: writes the form that both take.",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.Legacy) {
			d := lint.Problem{Span: v.Span()}
			if v.Key == format.Invariants {
				d.Cause, d.Help = "'invariants' is null, which the loader may refuse", "Write [], or remove the key"
				d.Fixes = safeFix(p, v.Node, "Write []", p.Edit().SetYAML(v.Node, "[]"))
				p.Report(d)
				continue
			}
			d.Cause = message.Quote(strings.TrimSpace(p.Expand(v.Node.Text))) + " is a legacy spelling, which the loader may refuse"
			if d.Help = "Write " + message.Quote(v.Text); !v.Substituted() {
				d.Fixes = safeFix(p, v.Node, d.Help, p.Edit().SetText(v.Node, v.Text))
			}
			p.Report(d)
		}
	},
}

var coercedValue = &lint.Rule{
	ID: "coerced-value", Severity: lint.Info,
	Doc: lint.Doc{
		Summary: "A boolean or a bound that loads only by coercion",
		Why:     "The loader converts `\"false\"` and `1` to booleans, and `\"10\"` to a number. Other tools that read the file do not.",
		Bad:     `reusable: "false"`,
		Good:    "reusable: false",
		Fix:     "Safe: writes the value that it loads as.",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.Coerced) {
			if v.Substituted() {
				continue // the environment holds nothing but text
			}
			literal := yamledit.Literal(v.Bool)
			if v.Key.Type == format.Number {
				literal = numberLiteral(v.Number)
			}
			p.Report(lint.Problem{
				Span: v.Span(), Cause: subject(v) + " is written as " + v.Node.Kind.String() + ", and loads as " + literal, Help: "Write " + literal,
				Fixes: safeFix(p, v.Node, "Write "+literal, p.Edit().SetYAML(v.Node, literal)),
			})
		}
	},
}

// numberLiteral writes a whole bound without a fraction. Negative zero needs its fraction to keep its sign.
func numberLiteral(number float64) string {
	if literal := yamledit.Literal(number); literal != "-0.0" {
		return strings.TrimSuffix(literal, ".0")
	}
	return "-0.0"
}
