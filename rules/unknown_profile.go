package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var unknownProfile = &lint.Rule{
	ID: "unknown-profile", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An automation profile that is neither built in nor your own",
		Why: "The profile is looked up only when a plan starts, and an unknown one fails then. " +
			"A name with no namespace must be built in, and any other must be `namespace/name`. " +
			"Where the config lists `profiles`, it must be among them. " +
			"Otherwise a near miss of a profile file in the project is reported. " +
			"The same holds for a call's `--automation-profile`.",
		Bad:  "automation_profile: trustd",
		Good: "automation_profile: trusted",
		Fix:  "Unsafe: replaces it with the nearest known profile.",
	},
	Check: func(p *lint.Pass) {
		v := p.Top.Loaded(format.AutomationProfile)
		if v == nil {
			return
		}
		problem := JudgeProfile(v.Text, p.Settings.Profiles, func(meant string) []lint.Fix {
			return replaceWith(p, v, meant)
		})
		if problem == nil {
			return
		}
		if p.IsPassword(v.Node) { // a correction would show it
			problem.Help = "Write a profile's name here"
			problem.Fixes = nil
		}
		problem.Span = v.Span()
		p.Report(*problem)
	},
	CheckProject: func(p *lint.ProjectPass) {
		if p.Facts.Script == nil {
			checkNearMissOfFile(p, index.Profile)
			return
		}
		for _, call := range p.Facts.Script.Calls {
			if call.Profile != nil {
				checkProfileOfCall(p, *call.Profile)
			}
		}
	},
}

func checkProfileOfCall(p *lint.ProjectPass, profile calls.Name) {
	replace := func(meant string) []lint.Fix { return replaceWord(profile, meant) }
	problem := JudgeProfile(profile.Text, p.Settings.Profiles, replace)
	if problem == nil && len(p.Settings.Profiles) == 0 && !p.Index.MayDefine(index.Profile, profile.Text) {
		if meant := p.Index.NearMiss(index.Profile, profile.Text); message.IsTypo(profile.Text, meant) {
			cause := "No file defines the automation profile " + message.Quote(profile.Text)
			problem = &lint.Problem{
				Subject: profile.Text, Cause: cause + ", but one defines " + message.Quote(meant),
				Help: message.DidYouMean(meant), Fixes: replace(meant),
			}
		}
	}
	if problem != nil {
		problem.Span = profile.Span
		p.Open().Report(*problem)
	}
}

// JudgeProfile says why no plan can start with an automation profile. It returns nil if the profile may exist, or is
// not known. listed are the config's `profiles`, and replace makes the fixes that write another name.
func JudgeProfile(name string, listed []string, replace func(meant string) []lint.Fix) *lint.Problem {
	builtIn := format.AutomationProfile.Values()
	_, isBuiltIn := format.AutomationProfile.Choice(name)
	isUnknown := name == "" || strings.Contains(name, "${")
	isAllowed := config.Allows(listed, name) || len(listed) == 0 && format.IsNamespaced(name)
	if isBuiltIn || isUnknown || isAllowed {
		return nil
	}
	problem := &lint.Problem{Subject: name}
	suggest := func(meant string, isCertain bool) {
		problem.Help = message.DidYouMean(meant)
		problem.Fixes = replace(meant)
		if !isCertain {
			problem.Fixes = source.Manual(problem.Fixes)
		}
	}
	switch quoted := message.Quote(name); {
	case !strings.Contains(name, "/"):
		problem.Cause = "Unknown automation profile " + quoted + ". The built-in ones are " + message.And(builtIn)
		problem.Help = "Use one of them, or your own as namespace/name"
	case format.IsNamespaced(name):
		problem.Cause = "The automation profile " + quoted + " is not among the config's 'profiles'"
		problem.Help = useListed(listed)
	default:
		problem.Cause = "No automation profile can be called " + quoted + ": the name " + nameMistakes(name)
		problem.Help = "Write your own profile's name as namespace/name, in lower case"
		corrected := correctName(name)
		if format.IsNamespaced(corrected) && len(listed) == 0 && secret.Find(name) == nil {
			suggest(corrected, corrected == strings.ToLower(name)) // any other may not exist either
		}
	}
	if meant, ok := message.Meant(name, append(config.Literals(listed), builtIn...)); ok {
		suggest(meant, !strings.Contains(meant, "/") || message.IsTypo(name, meant))
	}
	return problem
}
