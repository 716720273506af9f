package rules

import (
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/lint"
)

var invalidActor = &lint.Rule{
	ID: "invalid-actor", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An actor that is not `namespace/name`",
		Why: "The six actor keys take the same form as the action's name, " +
			"so a model's name with a dot in it is refused. To have no optional actor, leave its key out.",
		Bad:  "review_actor: reviewer",
		Good: "review_actor: local/reviewer",
		Fix: "Unsafe: corrects the name, in the namespace `local` if it has none. " +
			"A model's name is left alone, since that actor would not exist.",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.Malformed) {
			if v.Key.IsActor() {
				reportName(p, v, "Invalid actor name %s. "+
					"Actor names must follow the namespace/name format, and this one %s")
			}
		}
	},
}
