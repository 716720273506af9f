package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var unknownActor = &lint.Rule{
	ID: "unknown-actor", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An actor that matches none of the config's `actors`, or is a near miss of a known one",
		Why: "The loader checks only the form of an actor's name, so a misspelt one fails when its phase starts. " +
			"If the config lists no `actors`, only a near miss is reported: of an actor file in the project, " +
			"or of a provider, as in `antropic/claude-sonnet-4`.",
		Config: `actors: ["local/strategist", "local/executor", "local/reviewer", "openai/*"]`,
		Bad:    "review_actor: local/reveiwer",
		Good:   "review_actor: local/reviewer",
		Fix:    "Unsafe: replaces it with the nearest listed actor, or corrects the provider.",
	},
	CheckProject: func(p *lint.ProjectPass) { checkNearMissOfFile(p, index.Actor) },
	Check: func(p *lint.Pass) {
		listed := p.Settings.Actors
		for _, v := range p.Texts() {
			switch {
			case !v.Key.IsActor() || v.Secret:
			case len(listed) == 0:
				checkProvider(p, v)
			case !config.Allows(listed, v.Text):
				cause := "The actor " + message.Quote(v.Text) + " is not among the config's 'actors'"
				d := lint.Problem{Span: v.Span(), Subject: v.Text, Cause: cause, Help: useListed(listed)}
				p.Report(withSuggestion(p, d, v, config.Literals(listed)))
			}
		}
	},
}

// checkProvider reports a misspelt provider before the name of one of its models.
func checkProvider(p *lint.Pass, v *loader.Value) {
	namespace, model, _ := strings.Cut(v.Text, "/")
	if namespace == "local" || isProvider(namespace) {
		return
	}
	for _, provider := range providers {
		if provider.makes(model) && message.IsTypo(namespace, provider.name) {
			meant := provider.name + "/" + model
			p.Report(lint.Problem{
				Span: v.Span(), Subject: v.Text,
				Cause: "The actor " + message.Quote(v.Text) + " has a misspelt provider",
				Help:  message.DidYouMean(meant), Fixes: replaceWith(p, v, meant),
			})
			return
		}
	}
}

// useListed returns the help for a name that the config does not list.
func useListed(listed []string) string {
	const few = 6
	if len(listed) > few {
		return "Correct it, or add it to " + config.FileName
	}
	return "Use " + message.Or(listed) + ", or add it to " + config.FileName
}

// withSuggestion gives d the help and the fix that offer the known name nearest to v, if one is near.
func withSuggestion(p *lint.Pass, d lint.Problem, v *loader.Value, known []string) lint.Problem {
	if meant, ok := message.Meant(v.Text, known); ok {
		d.Help = message.DidYouMean(meant)
		d.Fixes = replaceWith(p, v, meant)
		if strings.Contains(meant, "/") && !message.IsTypo(v.Text, meant) { // gpt-5 is near gpt-4, and is another actor
			d.Fixes = source.Manual(d.Fixes)
		}
	}
	return d
}
