package rules

import (
	"fmt"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var ignoredConstraint = &lint.Rule{
	ID: "ignored-constraint", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A range on an argument that is not a number, or a pattern on one that is not a string",
		Why: "The constraint is never applied, so values that it was meant to refuse get through. " +
			"Often the `type` is missing, which makes the argument a string.",
		Bad:  "arguments:\n  - name: retries\n    max_value: 5",
		Good: "arguments:\n  - name: retries\n    type: integer\n    max_value: 5",
		Fix:  "Unsafe: adds the missing type, or removes the constraint.",
	},
	Check: func(p *lint.Pass) {
		for _, o := range p.Arguments {
			for _, v := range o.Fields {
				if isIgnored(o, v) {
					p.Report(ignoredConstraintAt(p, o, v))
				}
			}
		}
	},
}

// isIgnored reports whether v is a bound or a pattern that does not apply to the argument's type.
func isIgnored(o *loader.Object, v *loader.Value) bool {
	isPattern := v.Key == format.ValidationPattern
	isConstraint := isPattern || v.Key.Type == format.Number
	if !isConstraint || o.Loaded(v.Key) == nil || !isOwn(o, v.Pair()) { // a merged one may apply where it is written
		return false
	}
	argumentType, settled := typeOf(o)
	if isPattern {
		return settled && argumentType != schema.String
	}
	return settled && !isNumeric(argumentType)
}

func ignoredConstraintAt(p *lint.Pass, o *loader.Object, v *loader.Value) lint.Problem {
	argumentType, _ := typeOf(o)
	applies := "integer and float"
	if v.Key == format.ValidationPattern {
		applies = "string"
	}
	d := lint.Problem{
		Span: v.KeyNode.Span, Subject: v.Key.Name,
		Cause: fmt.Sprintf("%s is ignored: it applies to %s arguments, and this one's type is %s",
			nameOf(v), applies, argumentType),
		Help:  "Remove it, or change the type",
		Fixes: removeKey(p, o, v.Pair()),
	}
	if written := o.Field(format.ArgumentType); written != nil {
		d.Related = relatedTo(written.Span(), "the type")
	} else if implied := impliedType(o); isNumeric(implied) {
		d.Help = "An argument with no type is a string: add 'type: " + string(implied) + "'"
		d.Fixes = append(declareType(p, o), source.Manual(d.Fixes)...)
	}
	return d
}
