package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

// checkNearMissOfFile is the project check of unknown-actor or unknown-profile. Built-in actors have
// no file and others live in a store, so only a name that is close to one with a file is suspect.
func checkNearMissOfFile(p *lint.ProjectPass, kind index.Kind) {
	if p.Settings.Lists(kind) {
		return
	}
	for _, use := range p.Facts.Uses {
		if index.KindOf(use.Key) != kind {
			continue
		}
		name := use.Name()
		meant := p.Index.NearMiss(kind, name)
		if !message.IsTypo(name, meant) || strings.Contains(name, "${") {
			continue
		}
		if p.Index.MayDefine(kind, name) || p.HasFound(name) {
			continue
		}
		file := p.Open()
		definers := p.Index.Defining(kind, meant)
		if len(definers) == 0 { // in an editor, the file may just have changed
			continue
		}
		definition := definers[0].Definition()
		if v := file.Top.Loaded(use.Key); v != nil && definition != nil {
			file.Report(lint.Problem{
				Span: v.Span(), Subject: v.Text,
				Cause: "No file defines the " + kind.String() + " " + message.Quote(v.Text) +
					", but one defines " + message.Quote(meant),
				Help: message.DidYouMean(meant), Fixes: replaceWith(file, v, meant),
				Related: []lint.Related{{File: definition.File, Span: definition.Span, Message: "defined here"}},
			})
		}
	}
}

// dependsOnOtherFiles reports whether the rule may have a finding in the file in a run that sees more of the project.
func dependsOnOtherFiles(p *lint.Pass, rule *lint.Rule) bool {
	switch rule {
	case unknownActor:
		return !p.Settings.Lists(index.Actor)
	case unknownProfile:
		profile := p.Top.Loaded(format.AutomationProfile)
		return !p.Settings.Lists(index.Profile) && profile != nil && format.IsNamespaced(profile.Text)
	}
	return rule.Has(lint.AcrossFiles)
}
