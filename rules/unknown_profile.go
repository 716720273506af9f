package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lint"
)

var unknownProfile = &lint.Rule{
	ID: "unknown-profile", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An `automation_profile` that is neither built in nor your own",
		Why: "The profile is looked up only when a plan starts, and an unknown one fails then. A name with no namespace must be built in, and any other must be `namespace/name`. " +
			"Where the config lists `profiles`, it must be among them. Otherwise a near miss of a profile file in the project is reported.",
		Bad:  "automation_profile: trustd",
		Good: "automation_profile: trusted",
		Fix:  "Unsafe: replaces it with the nearest known profile.",
	},
	CheckProject: nearMissOfFile(index.Profile),
	Check: func(p *lint.Pass) {
		v := p.Top.Loaded(format.AutomationProfile)
		if v == nil || v.Text == "" || strings.Contains(v.Text, "${") {
			return
		}
		listed := p.Settings.Profiles
		if _, isBuiltIn := v.Key.Choice(v.Text); isBuiltIn || config.Allows(listed, v.Text) || len(listed) == 0 && format.IsNamespaced(v.Text) {
			return
		}
		d := lint.Problem{
			Span: v.Span(), Subject: v.Text,
			Cause: "Unknown automation profile " + message.Quote(v.Text) + ". The built-in ones are " + message.And(v.Key.Values()),
			Help:  "Use one of them, or your own as namespace/name",
		}
		if strings.Contains(v.Text, "/") && !format.IsNamespaced(v.Text) {
			d.Cause = "No automation profile can be called " + message.Quote(v.Text) + ": the name " + nameMistakes(v.Text)
			d.Help = "Write your own profile's name as namespace/name, in lower case"
			if corrected := correctName(v.Text); format.IsNamespaced(corrected) && len(listed) == 0 && secret.Find(v.Text) == nil {
				d.Help, d.Fixes = message.DidYouMean(corrected), replaceWith(p, v, corrected)
				if corrected != strings.ToLower(v.Text) { // that profile may not exist either
					d.Fixes = manual(d.Fixes)
				}
			}
		} else if strings.Contains(v.Text, "/") {
			d.Cause, d.Help = "The automation profile "+message.Quote(v.Text)+" is not among the config's 'profiles'", useListed(listed)
		}
		p.Report(withSuggestion(p, d, v, append(config.Literals(listed), v.Key.Values()...)))
	},
}
