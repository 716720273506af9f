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
		mistake := JudgeProfile(v.Text, p.Settings.Profiles)
		if mistake == nil {
			return
		}
		if p.IsPassword(v.Node) { // a correction would show it
			mistake = &ProfileMistake{Cause: mistake.Cause, Help: "Write a profile's name here", name: v.Text}
		}
		p.Report(mistake.at(v.Span(), replaceWith(p, v, mistake.meant)))
	},
	CheckProject: func(p *lint.ProjectPass) {
		if p.Facts.Script == nil {
			nearMissOfFile(index.Profile)(p)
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
	mistake := JudgeProfile(profile.Text, p.Settings.Profiles)
	if mistake == nil && len(p.Settings.Profiles) == 0 && !p.Index.MayDefine(index.Profile, profile.Text) {
		if meant := p.Index.NearMiss(index.Profile, profile.Text); message.IsTypo(profile.Text, meant) {
			cause := "No file defines the automation profile " + message.Quote(profile.Text)
			mistake = &ProfileMistake{Cause: cause + ", but one defines " + message.Quote(meant), name: profile.Text}
			mistake.suggest(meant, true)
		}
	}
	if mistake != nil {
		p.Open().Report(mistake.at(profile.Span, replaceWord(profile, mistake.meant)))
	}
}

// ProfileMistake says why no plan can start with an automation profile.
type ProfileMistake struct {
	Cause, Help string

	name, meant string
	isCertain   bool // that meant is what was meant
}

// JudgeProfile returns nil if a profile may exist, or is not known. listed are the config's `profiles`.
func JudgeProfile(name string, listed []string) *ProfileMistake {
	builtIn := format.AutomationProfile.Values()
	_, isBuiltIn := format.AutomationProfile.Choice(name)
	isUnknown := name == "" || strings.Contains(name, "${")
	isAllowed := config.Allows(listed, name) || len(listed) == 0 && format.IsNamespaced(name)
	if isBuiltIn || isUnknown || isAllowed {
		return nil
	}
	m := &ProfileMistake{name: name}
	switch quoted := message.Quote(name); {
	case !strings.Contains(name, "/"):
		m.Cause = "Unknown automation profile " + quoted + ". The built-in ones are " + message.And(builtIn)
		m.Help = "Use one of them, or your own as namespace/name"
	case format.IsNamespaced(name):
		m.Cause = "The automation profile " + quoted + " is not among the config's 'profiles'"
		m.Help = useListed(listed)
	default:
		m.Cause = "No automation profile can be called " + quoted + ": the name " + nameMistakes(name)
		m.Help = "Write your own profile's name as namespace/name, in lower case"
		corrected := correctName(name)
		if format.IsNamespaced(corrected) && len(listed) == 0 && secret.Find(name) == nil {
			m.suggest(corrected, corrected == strings.ToLower(name)) // any other may not exist either
		}
	}
	if meant, ok := message.Meant(name, append(config.Literals(listed), builtIn...)); ok {
		m.suggest(meant, !strings.Contains(meant, "/") || message.IsTypo(name, meant))
	}
	return m
}

func (m *ProfileMistake) suggest(meant string, isCertain bool) {
	m.Help = message.DidYouMean(meant)
	m.meant = meant
	m.isCertain = isCertain
}

// at returns the mistake as a problem, given the fixes that would write what was meant.
func (m *ProfileMistake) at(span source.Span, fixes []lint.Fix) lint.Problem {
	problem := lint.Problem{Span: span, Subject: m.name, Cause: m.Cause, Help: m.Help}
	if m.isCertain {
		problem.Fixes = fixes
	} else if m.meant != "" {
		problem.Fixes = manual(fixes)
	}
	return problem
}
