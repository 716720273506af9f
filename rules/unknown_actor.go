package rules

import (
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/lint"
)

var unknownActor = &lint.Rule{
	ID: "unknown-actor", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An actor that matches none of the config's `actors`",
		Why:     "The loader checks only the form of an actor's name, so a misspelt one fails when its phase starts. The rule is quiet unless the config lists `actors`.",
		Config:  `actors: ["local/strategist", "local/executor", "local/reviewer", "openai/*"]`,
		Bad:     "review_actor: local/reveiwer",
		Good:    "review_actor: local/reviewer",
		Fix:     "Unsafe: replaces it with the nearest listed actor.",
	},
	Check: func(p *lint.Pass) {
		listed := p.Settings.Actors
		if len(listed) == 0 {
			return
		}
		for v := range texts(p) {
			if v.Key.IsActor() && !v.Secret && !config.Allows(listed, v.Text) {
				cause := "The actor " + message.Quote(v.Text) + " is not among the config's 'actors'"
				d := lint.Problem{Span: v.Span(), Subject: v.Text, Cause: cause, Help: useListed(listed)}
				p.Report(withSuggestion(p, d, v, config.Literals(listed)))
			}
		}
	},
}

func useListed(listed []string) string {
	const few = 6
	if len(listed) > few {
		return "Correct it, or add it to " + config.FileName
	}
	return "Use " + message.Or(listed) + ", or add it to " + config.FileName
}

func withSuggestion(p *lint.Pass, d lint.Problem, v *loader.Value, known []string) lint.Problem {
	if meant, ok := message.Meant(v.Text, known); ok {
		d.Help, d.Fixes = message.DidYouMean(meant), replaceWith(p, v, meant)
	}
	return d
}
