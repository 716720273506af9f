package rules

import (
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var needsEnv = &lint.Rule{
	ID: "needs-env", Severity: lint.Info, Traits: lint.RefusedUnlessSet,
	Doc: lint.Doc{
		Summary: "A value that loads only if `${VAR}` is set",
		Why: "The loader leaves an unset variable as it is written, which is not a valid name, state, " +
			"type, boolean or number. actionlint never reads its own environment: give it the value with `--env`, " +
			"`--env-file` or `env` in the config, and it checks the result.",
		Bad:  "review_actor: ${REVIEWER}",
		Good: "review_actor: local/reviewer",
	},
	Check: func(p *lint.Pass) {
		var variables *speller // nil unless unset-variable has findings, which are not repeated here
		if p.HasFound(unsetVariable.ID) {
			variables = newSpeller(p.EnvNames())
		}
		for v := range judged(p, loader.NeedsEnv) {
			for reference := range p.Unset(v) {
				if variables != nil && (p.RequireEnv || misspeltVariable(variables, reference.Name) != "") {
					continue
				}
				name := message.Brief(reference.Name)
				p.Report(lint.Problem{
					Span: p.YAML.Locate(v.Node, reference.Span.Start, reference.Span.End), Subject: v.Key.Name,
					Cause: nameOf(v) + " loads only if the environment variable " + name + " is set",
					Help:  "Set it where the action is created. To check its value here, pass --env " + name + "=VALUE",
				})
			}
		}
	},
}
