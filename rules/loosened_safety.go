package rules

import "github.com/cleveragents/actionlint/lint"

var loosenedSafety = &lint.Rule{
	ID: "loosened-safety", Severity: lint.Warning, Traits: lint.AboutChange,
	Doc: lint.Doc{
		Summary: "With `--against`: the agents may now do more, or with less oversight",
		Why: "Turning `read_only` off, dropping a reviewer or an invariant, giving an actor a tool, " +
			"or a bolder profile in an action, a call or the profile's own file is one line of a diff, " +
			"and easy to miss. " + howToAccept,
		Before: "automation_profile: supervised",
		Bad:    "automation_profile: full-auto",
		Good:   "automation_profile: review",
	},
}
