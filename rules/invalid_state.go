package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var invalidState = &lint.Rule{
	ID: "invalid-state", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A `state` other than `available` or `archived`",
		Why:     "An action has only these two states. There is no draft: it can be used as soon as it is created.",
		Bad:     "state: draft",
		Good:    "state: available",
		Fix: "Unsafe: replaces a misspelt state, or a word that means one of the two. " +
			"For any other the editor offers both.",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.Malformed) {
			if v.Key != format.State {
				continue
			}
			d := badChoice(p, v, "Invalid state %s. Allowed states: %s")
			if d.Fixes == nil {
				d.Help = "Write 'available' if plans may use the action, or 'archived' if not"
				d.Fixes = source.Manual(replaceWith(p, v, "available"), replaceWith(p, v, "archived"))
			}
			p.Report(d)
		}
	},
}
