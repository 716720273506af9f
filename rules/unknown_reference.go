package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/lint"
)

var unknownProfile = &lint.Rule{
	ID: "unknown-profile", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An `automation_profile` that is neither built in nor your own",
		Why: "The profile is looked up only when a plan starts, and an unknown one fails then. A name with no namespace must be built in. " +
			"Where the config lists `profiles`, any other must be among them.",
		Bad:  "automation_profile: trustd",
		Good: "automation_profile: trusted",
		Fix:  "Unsafe: replaces it with the nearest known profile.",
	},
	Check: func(p *lint.Pass) {
		v := p.Top.Loaded(format.AutomationProfile)
		if v == nil || v.Text == "" || strings.Contains(v.Text, "${") {
			return
		}
		listed := p.Settings.Profiles
		if _, isBuiltIn := v.Key.Choice(v.Text); isBuiltIn || config.Allows(listed, v.Text) || len(listed) == 0 && strings.Contains(v.Text, "/") {
			return
		}
		d := lint.Problem{
			Span:  v.Span(),
			Cause: "Unknown automation profile " + message.Quote(v.Text) + ". The built-in ones are " + message.And(v.Key.Values()),
			Help:  "Use one of them, or your own as namespace/name",
		}
		if strings.Contains(v.Text, "/") {
			d.Cause, d.Help = "The automation profile "+message.Quote(v.Text)+" is not among the config's 'profiles'", useListed(listed)
		}
		p.Report(withSuggestion(p, d, v, append(config.Literals(listed), v.Key.Values()...)))
	},
}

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
			if v.Key.IsActor() && !config.Allows(listed, v.Text) {
				d := lint.Problem{Span: v.Span(), Cause: "The actor " + message.Quote(v.Text) + " is not among the config's 'actors'", Help: useListed(listed)}
				p.Report(withSuggestion(p, d, v, config.Literals(listed)))
			}
		}
	},
}

var unknownVersion = &lint.Rule{
	ID: "unknown-version", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `schema_version` other than `\"1\"`",
		Why:     "The key names the version of the file format, not of your action, and there is only one so far. Another value loads today, and may mean something else later.",
		Bad:     `schema_version: "2.1"`,
		Good:    `schema_version: "1"`,
	},
	Check: func(p *lint.Pass) {
		v := p.Top.Loaded(format.SchemaVersion)
		if v == nil || strings.Contains(v.Text, "${") {
			return
		}
		if _, known := v.Key.Choice(v.Text); !known {
			p.Report(lint.Problem{
				Span: v.Span(), Cause: "Unknown schema version " + message.Quote(v.Text) + `: the format has only version "1"`,
				Help: `Write "1", or remove the key`,
			})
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
