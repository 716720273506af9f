package rules

import "github.com/cleveragents/actionlint/lint"

var weakenedCheck = &lint.Rule{
	ID: "weakened-check", Severity: lint.Warning, Traits: lint.AboutChange,
	Doc: lint.Doc{
		Summary: "With `--against`: a change makes actionlint check less",
		Why: "A change must not be able to excuse itself. This reports a guard whose level is lowered, " +
			"a policy that is removed or may accept more, a file that is no longer checked, " +
			"a longer list of `actors` or `profiles`, and a new ignore comment or baseline entry " +
			"that hides a guard's finding. " +
			"The guards are the change rules, the policies, the rules at level `error`, `exposed-secret`, " +
			"`invisible-character`, `duplicate-name` and `invalid-call`, and the rules that enforce a list of " +
			"`actors` or `profiles`. " + howToAccept,
		Before: "read_only: true",
		Bad:    "read_only: true\ntimeout: 60 # actionlint: ignore[unknown-key]",
		Good:   "read_only: true",
	},
}
