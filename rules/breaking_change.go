package rules

import "github.com/cleveragents/actionlint/lint"

// The four change rules have no check of their own: package compare makes their findings.

const howToAccept = "Accept an intended change with `--accept NAME`, " +
	"or with the line `Action-Change: NAME reason` in a commit message."

var breakingChange = &lint.Rule{
	ID: "breaking-change", Severity: lint.Warning, Traits: lint.AboutChange,
	Doc: lint.Doc{
		Summary: "With `--against`: a call that worked before now fails, or silently gets another value",
		Why: "Scripts, schedules and people start an action by its name and its arguments, " +
			"and nothing tells them when those change. " + howToAccept,
		Before: "arguments:\n  - name: region",
		Bad:    "arguments:\n  - name: region\n    required: true",
		Good:   "arguments:\n  - name: region\n  - name: zone",
	},
}
