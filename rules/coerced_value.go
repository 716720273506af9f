package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var coercedValue = &lint.Rule{
	ID: "coerced-value", Severity: lint.Info,
	Doc: lint.Doc{
		Summary: "A boolean or a bound that loads only by coercion",
		Why: "The loader converts `\"false\"` and `1` to booleans, and `\"10\"` to a number. " +
			"Other tools that read the file do not.",
		Bad:  `reusable: "false"`,
		Good: "reusable: false",
		Fix:  "Safe: writes the value that it loads as. A bound of `no` or `false` is left to you.",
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
			d := lint.Problem{
				Span: v.Span(), Subject: v.Key.Name,
				Cause: nameOf(v) + " is written as " + v.Node.Kind.String() + ", and loads as " + literal,
				Help:  "Write " + literal,
				Fixes: safeFix(p, v.Node, "Write "+literal, p.Edit().SetYAML(v.Node, literal)),
			}
			if v.Key.Type == format.Number && v.Node.Kind == yamltree.Bool && v.Number == 0 {
				d.Help = "For no bound, remove the key. Otherwise write " + literal
				d.Fixes = source.Manual(d.Fixes)
			}
			p.Report(d)
		}
	},
}
