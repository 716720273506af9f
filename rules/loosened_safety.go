package rules

import (
	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/lint"
)

var loosenedSafety = &lint.Rule{
	ID: "loosened-safety", Severity: lint.Warning, Traits: lint.AboutChange,
	Doc: lint.Doc{
		Summary: "With `--against`: the action may now do more, or with less oversight",
		Why: "Turning `read_only` off, dropping a reviewer or an invariant, or choosing a bolder profile is one line of a diff, and easy to miss. " +
			"Accept an intended change with `--accept NAME`, or with the commit trailer `Action-Change: NAME reason`.",
		Before: "automation_profile: supervised",
		Bad:    "automation_profile: full-auto",
		Good:   "automation_profile: review",
	},
	CheckProject: func(p *lint.ProjectPass) {
		before, after := versions(p)
		if before == nil {
			return
		}
		for _, change := range compat.Compare(before, after) {
			if change.Kind == compat.Loosened {
				reportChange(p, problemOf(p, change))
			}
		}
	},
}
