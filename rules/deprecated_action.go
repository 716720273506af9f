package rules

import (
	"cmp"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var deprecatedAction = &lint.Rule{
	ID: "deprecated-action", Severity: lint.Info, Traits: lint.Deprecation,
	Doc: lint.Doc{
		Summary: "A call of an action that is being retired",
		Why: "The config lists the action under `deprecated`, with advice for its callers. " +
			"The call still works, and will stop working when the action is archived or removed.",
		Script: true,
		Config: "deprecated: {ops/deploy: Use ops/release}",
		Bad:    "agents plan use ops/deploy",
		Good:   "agents plan use ops/release",
	},
	CheckProject: func(p *lint.ProjectPass) {
		for _, name := range namedCalls(p.Facts, p.Index) {
			if advice, isDeprecated := p.Settings.Deprecated[name.Text]; isDeprecated {
				p.Open().Report(lint.Problem{
					Span: name.Span, Subject: name.Text,
					Cause: "The action " + message.Quote(name.Text) + " is deprecated",
					Help:  cmp.Or(advice, "Use another action"),
				})
			}
		}
	},
}
