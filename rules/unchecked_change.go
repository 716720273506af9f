package rules

import "github.com/cleveragents/actionlint/lint"

var uncheckedChange = &lint.Rule{
	ID: "unchecked-change", Severity: lint.Warning, Traits: lint.AboutChange,
	Doc: lint.Doc{
		Summary: "With `--against`: something changed, and could not be compared",
		Why: "Silence must mean that the change was checked. A safeguard may hold a variable that has no value, " +
			"or git may be unable to give a file or a submodule as it was. The message says what would cure it. " +
			howToAccept,
		Before: "automation_profile: review",
		Bad:    "automation_profile: ${PROFILE}",
		Good:   "automation_profile: manual",
	},
}
