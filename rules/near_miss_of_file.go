package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

// nearMissOfFile returns the project check of unknown-actor or unknown-profile. Built-in actors have
// no file and others live in a store, so only a name that is close to one with a file is suspect.
func nearMissOfFile(kind index.Kind) func(*lint.ProjectPass) {
	return func(p *lint.ProjectPass) {
		listed := p.Settings.Actors
		if kind == index.Profile {
			listed = p.Settings.Profiles
		}
		for _, use := range p.Facts.Uses {
			if len(listed) > 0 || index.KindOf(use.Key) != kind { // a list in the config is the whole truth
				continue
			}
			meant := p.Index.NearMiss(kind, use.Name())
			if meant == "" || strings.Contains(use.Name(), "${") || p.Index.MayDefine(kind, use.Name()) || p.HasFound(use.Name()) {
				continue
			}
			file, definition := p.Open(), p.Index.Defining(kind, meant)[0].Definition()
			if v := file.Top.Loaded(use.Key); v != nil && definition != nil {
				file.Report(lint.Problem{
					Span: v.Span(), Subject: v.Text,
					Cause: "No file defines the " + kind.String() + " " + message.Quote(v.Text) + ", but one defines " + message.Quote(meant),
					Help:  message.DidYouMean(meant), Fixes: replaceWith(file, v, meant),
					Related: []lint.Related{{File: definition.File, Span: definition.Span, Message: "defined here"}},
				})
			}
		}
	}
}
