package actionlint

import (
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

// Rule is a check of your own.
type Rule struct {
	// ID is what configs and ignore comments call the rule: lower-case letters, digits, "-" and "_".
	ID       string
	Severity Severity
	// Check is called for each file that loads, and may be called for several files at once.
	Check func(*Pass)
}

// reservedIDs never grows. A program's rule takes the place of any other built-in rule with its ID,
// so that the program keeps working when a release adds that rule.
const reservedIDs = `
	backspace-in-pattern camel-case-key coerced-value domain-only-key duplicate-argument duplicate-key duplicate-name
	empty-range empty-value encoding env-shadows-argument exposed-secret fused-item ignored-constraint
	inert-placeholder invalid-actor invalid-argument-name invalid-argument-type invalid-default invalid-inputs-schema
	invalid-name invalid-pattern invalid-state invisible-character legacy-value missing-key multiline-description
	needs-env not-a-mapping not-an-action optional-placeholder redundant-invariant reserved-namespace schema-conflict
	surprising-scalar syntax too-large too-long truncated-value underscore-namespace unknown-actor unknown-key
	unknown-placeholder unknown-profile unknown-version unused-default unused-suppression wrong-type`

// Pass is a rule's view of one file.
type Pass struct {
	// File is the file's path.
	File string
	// Action is the rule's own copy of the loaded action. It has the real values of secret variables.
	// A message that repeats one whole is redacted, but not one that has only a part of it.
	Action *schema.Action

	pass *lint.Pass
}

// Report records a finding at the value that path leads to. A path is made of snake_case keys and
// list indexes, as in ("arguments", 0, "default"); it finds a key in either spelling, and the
// indexes are those of Action. Where the path ends early, as at a key that is absent, the
// finding is at the first key of the last mapping reached, or at the last value.
func (p *Pass) Report(message string, path ...any) {
	p.pass.Report(lint.Problem{Span: p.pass.SpanAt(path), Cause: message})
}

func (r Rule) compile(taken []*lint.Rule) (*lint.Rule, error) {
	severity, known := lint.ParseSeverity(string(r.Severity))
	switch {
	case !format.IsNamePart(r.ID):
		const form = "lower-case letters, digits, '-' and '_', and start with a letter or a digit"
		return nil, fmt.Errorf("the rule ID %q must be %s", r.ID, form)
	case lint.Find(taken, r.ID) != nil:
		return nil, fmt.Errorf("the rule ID %q is taken", r.ID)
	case !known || r.Check == nil:
		return nil, fmt.Errorf("the rule %q needs a Severity and a Check", r.ID)
	}
	return &lint.Rule{ID: r.ID, Severity: severity, Traits: lint.NeedsAction, Check: func(pass *lint.Pass) {
		if action := pass.Action(); action != nil {
			r.Check(&Pass{pass.Path, action, pass})
		} else if i := slices.IndexFunc(pass.Values, needsEnv); i >= 0 { // which is no error, so nothing else fails
			pass.Note(lint.Problem{
				Span:  pass.Values[i].Span(),
				Cause: "The rule " + message.Quote(r.ID) + " did not run, because of a variable with no value",
				Help:  "Give it one under 'env' in the config",
			})
		}
	}}, nil
}

func needsEnv(v *loader.Value) bool { return v.Verdict == loader.NeedsEnv }
