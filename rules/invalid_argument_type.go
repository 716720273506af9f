package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var invalidArgumentType = &lint.Rule{
	ID: "invalid-argument-type", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An argument's `type` that is not one of the five",
		Why: "The types are `boolean`, `float`, `integer`, `list` and `string`. " +
			"JSON Schema's `number` and `array` belong only in `inputs_schema`.",
		Bad:  "arguments:\n  - name: ratio\n    type: number",
		Good: "arguments:\n  - name: ratio\n    type: float",
		Fix:  "Unsafe: replaces the type with the nearest in spelling or meaning.",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.Malformed) {
			if v.Key == format.ArgumentType {
				p.Report(badChoice(p, v, "Invalid argument type %s. Allowed types: %s"))
			}
		}
	},
}

// badChoice returns the finding for a value that is none of its key's choices.
// cause is a format that takes the value and the choices.
func badChoice(p *lint.Pass, v *loader.Value, cause string) lint.Problem {
	values := v.Key.Values()
	cause = fmt.Sprintf(cause, message.Quote(v.Text), strings.Join(values, ", "))
	d := lint.Problem{Span: v.Span(), Subject: v.Text, Cause: cause, Help: "Use one of them"}
	meant, ok := message.Meant(v.Text, values)
	for _, choice := range v.Key.Choices {
		if slices.Contains(choice.Synonyms, strings.ToLower(v.Text)) {
			meant, ok = choice.Value, true
		}
	}
	if ok {
		d.Help = message.DidYouMean(meant)
		d.Fixes = replaceWith(p, v, meant)
	}
	return d
}
