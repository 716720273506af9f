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
			if !v.Loads() || isCutShort(p, v.Node) { // what was cut off may tell two apart
				continue
			}
			text := python.Strip(v.Node.Text)
			d := lint.Problem{
				Span:  v.Span(),
				Cause: "This invariant is blank, so the loader drops it",
				Help:  "Remove it",
			}
			if text != "" {
				earlier := first[text]
				if earlier == nil || !v.Dropped {
					first[text] = v
					continue
				}
				d.Cause = "This invariant repeats an earlier one, so the loader drops it"
				d.Related = relatedTo(earlier.Span(), "first given here")
			}
			d.Fixes = unsafeFix("Remove the invariant", p.Edit().RemoveItem(list.Node, v.Node))
			d.Fixes[0].Safe = !v.Node.Shared && !list.Node.Target().Shared
			p.Report(d)
		}
	},
}
