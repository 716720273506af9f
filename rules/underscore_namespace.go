package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var underscoreNamespace = &lint.Rule{
	ID: "underscore-namespace", Severity: lint.Info,
	Doc: lint.Doc{
		Summary: "An underscore in the action's namespace",
		Why: "The documented pattern allows it, but the domain model is reported to refuse it. " +
			"A hyphen works in both.",
		Bad:  "name: data_team/backfill",
		Good: "name: data-team/backfill",
	},
	Check: func(p *lint.Pass) {
		if v, namespace := ownNamespace(p); strings.Contains(namespace, "_") {
			p.Report(lint.Problem{
				Span: v.Span(),
				Cause: "An underscore in a namespace is documented as valid, " +
					"but is reported to fail in the domain model",
				Help: "Use " + message.Quote(strings.ReplaceAll(namespace, "_", "-")) + " to be sure",
			})
		}
	},
}
