package rules

import (
	"math"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var emptyRange = &lint.Rule{
	ID: "empty-range", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "No value fits between `min_value` and `max_value`",
		Why:     "Every value that a user gives is refused. For an integer, a range such as 0.2 to 0.8 is empty too.",
		Bad:     "arguments:\n  - name: retries\n    type: integer\n    min_value: 10\n    max_value: 1",
		Good:    "arguments:\n  - name: retries\n    type: integer\n    min_value: 1\n    max_value: 10",
	},
	Check: func(p *lint.Pass) {
		for _, o := range p.Arguments {
			if !isEmptyRange(o) || hasSurprisingBound(o) {
				continue
			}
			low := o.Field(format.MinValue)
			high := o.Field(format.MaxValue)
			from := numberLiteral(low.Number)
			to := numberLiteral(high.Number)
			d := lint.Problem{
				Span: low.Span(), Related: relatedTo(high.Span(), "max_value"),
				Cause: "No value fits: min_value " + from + " is above max_value " + to,
				Help:  "Swap the bounds, or correct one",
			}
			if low.Number <= high.Number {
				d.Cause = "No integer lies between " + from + " and " + to
				d.Help = "Widen the range, or write 'type: float'"
			}
			if !isOwn(o, low.Pair()) && isOwn(o, high.Pair()) { // the merged bound is right where it is written
				d.Span = high.Span()
				d.Related = relatedTo(low.Span(), "min_value")
			}
			p.Report(d)
		}
	},
}

// isEmptyRange reports whether no value of the argument's type lies between its bounds.
func isEmptyRange(o *loader.Object) bool {
	low := o.Loaded(format.MinValue)
	high := o.Loaded(format.MaxValue)
	if low == nil || high == nil || low.Secret || high.Secret {
		return false
	}
	argumentType, _ := typeOf(o)
	if argumentType == schema.Integer {
		return math.Ceil(low.Number) > math.Floor(high.Number)
	}
	return argumentType == schema.Float && low.Number > high.Number
}
