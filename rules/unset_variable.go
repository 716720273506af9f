package rules

import (
	"sync"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var unsetVariable = &lint.Rule{
	ID: "unset-variable", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `${VAR}` with no value that is nearly the name of one that has a value",
		Why: "The loader leaves an unset variable as it is written, " +
			"so a misspelt one goes unnoticed until a plan starts. Values come from `--env`, " +
			"`--env-file` and `env` in the config. With `--require-env`, every variable with no value is reported.",
		Config: "env: {DEPLOY_REGION: eu-west-1}",
		Bad:    "description: Deploy to ${DEPLOY_REGOIN}",
		Good:   "description: Deploy to ${DEPLOY_REGION}",
		Fix:    "Unsafe: replaces it with the variable that has a value.",
	},
	Check: func(p *lint.Pass) {
		if !p.RequireEnv && !p.HasEnv() {
			return
		}
		variables := sync.OnceValue(func() *speller { return newSpeller(p.EnvNames()) })
		for node, reference := range p.Variables() {
			name, at := reference.Name, reference.Span
			if _, isSet := p.Env(name); isSet {
				continue
			}
			d := lint.Problem{
				Span: p.YAML.Locate(node, at.Start, at.End), Subject: name,
				Cause: "The environment variable " + message.Quote(name) + " has no value",
				Help:  "Give it one with --env, --env-file or 'env' in the config",
			}
			if meant := misspeltVariable(variables(), name); meant != "" {
				d.Help = message.DidYouMean(meant)
				d.Fixes = replacement(meant, p.Edit().Splice(node, at.Start+len("${"), at.End-len("}"), meant))
				if p.IsSecret(meant) { // a batch run must not put a secret into the text
					d.Fixes = source.Manual(d.Fixes)
				}
			}
			if d.Fixes != nil || p.RequireEnv {
				p.Report(d)
			}
		}
	},
}

// misspeltVariable returns the variable with a value that name is a typo of, or "".
func misspeltVariable(variables *speller, name string) string {
	if meant, _ := variables.closest(name); message.IsTypo(name, meant) {
		return meant
	}
	return ""
}
