package rules

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/lint"
)

var redundantInvariant = &lint.Rule{
	ID: "redundant-invariant", Severity: lint.Info,
	Doc: lint.Doc{
		Summary: "A blank or repeated invariant",
		Why:     "The loader drops it. A repeat is often a copy that was meant to be edited.",
		Bad:     "invariants:\n  - Tests pass\n  - Tests pass",
		Good:    "invariants:\n  - Tests pass",
		Fix:     "Safe: removes the item.",
	},
	Check: func(p *lint.Pass) {
		list := p.Top.Loaded(format.Invariants)
		if list == nil || !slices.ContainsFunc(list.Items, func(v *loader.Value) bool { return v.Dropped }) {
			return
		}
		// Texts are compared as written: what is redundant in one environment only is not a mistake.
		first := map[string]*loader.Value{}
		for _, v := range list.Items {
			text := python.Strip(v.Node.Text)
			d := lint.Problem{Span: v.Span(), Cause: "This invariant is blank, so the loader drops it", Help: "Remove it"}
			switch earlier := first[text]; {
			case !v.Loads():
				continue
			case text == "":
			case earlier == nil || !v.Dropped:
				first[text] = v
				continue
			default:
				d.Cause, d.Related = "This invariant repeats an earlier one, so the loader drops it", relatedTo(earlier.Span(), "first given here")
			}
			d.Fixes = []lint.Fix{{Title: "Remove the invariant", Safe: !v.Node.Shared && !list.Node.Target().Shared, Edits: p.Edit().RemoveItem(list.Node, v.Node)}}
			p.Report(d)
		}
	},
}
