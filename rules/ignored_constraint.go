package rules

import (
	"fmt"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var ignoredConstraint = &lint.Rule{
	ID: "ignored-constraint", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A range on an argument that is not a number, or a pattern on one that is not a string",
		Why:     "The constraint is never applied, so values that it was meant to refuse get through. Often the `type` is missing, which makes the argument a string.",
		Bad:     "arguments:\n  - name: retries\n    max_value: 5",
		Good:    "arguments:\n  - name: retries\n    type: integer\n    max_value: 5",
		Fix:     "Unsafe: adds the missing type, or removes the constraint.",
	},
	Check: func(p *lint.Pass) {
		for _, o := range p.Arguments {
			for _, v := range o.Fields {
				isPattern := v.Key == format.ValidationPattern
				if !isPattern && v.Key.Type != format.Number || o.Loaded(v.Key) == nil {
					continue
				}
				argumentType, settled := typeOf(o)
				if !settled || isPattern && argumentType == schema.String || !isPattern && isNumeric(argumentType) {
					continue
				}
				p.Report(ignoredConstraintAt(p, o, v, argumentType))
			}
		}
	},
}

func ignoredConstraintAt(p *lint.Pass, o *loader.Object, v *loader.Value, argumentType schema.Type) lint.Problem {
	applies := "integer and float"
	if v.Key == format.ValidationPattern {
		applies = "string"
	}
	d := lint.Problem{
		Span: v.KeyNode.Span, Subject: v.Key.Name,
		Cause: fmt.Sprintf("%s is ignored: it applies to %s arguments, and this one's type is %s", nameOf(v), applies, argumentType),
		Help:  "Remove it, or change the type",
		Fixes: removeKey(p, o, v.Pair()),
	}
	if written := o.Field(format.ArgumentType); written != nil {
		d.Related = relatedTo(written.Span(), "the type")
	} else if implied := impliedType(o); isNumeric(implied) {
		d.Help = "An argument with no type is a string: add 'type: " + string(implied) + "'"
		d.Fixes = append(declareType(p, o), d.Fixes...)
	}
	return d
}
