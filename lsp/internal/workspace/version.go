package workspace

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// version is one text of a file after the first stage, without its tree. It never changes once it is shared.
type version struct {
	*project.Member
	Definition
	kind ide.Kind
	// project is the index that the file is checked against.
	project *index.Index

	// These are for a buffer. needsScan is that of its guess.
	number    int
	text      *source.NamedText
	needsScan bool

	// These are for a saved file. A silent one gives its facts to other files, and gets no diagnostics.
	stamp     stamp
	isSilent  bool
	readError error
}

// NoVersion is the version of a document that is not open.
const NoVersion = -1

// Definition is the place where a file defines a name.
type Definition struct {
	URI, Name string
	// Start and End are the line and the UTF-16 column at each end of the name.
	Start, End [2]int
}

var kinds = [...]ide.Kind{
	index.Action: ide.Action, index.Caller: ide.Caller, index.Actor: ide.Actor, index.Profile: ide.Profile,
}

// newVersion notes what a file defines, while it still has its tree.
func newVersion(member *project.Member, uri string) *version {
	v := &version{Member: member, Definition: Definition{URI: uri}, kind: ide.Other, number: NoVersion}
	if member.Facts == nil {
		return v
	}
	v.kind = kinds[member.Facts.Kind]
	v.Name = member.Facts.Name
	if v.kind == ide.Action && member.File != nil {
		v.findName()
	} else if v.Name == "" && format.IsNamespaced(member.Facts.Pattern) { // it does not parse
		v.Name = member.Facts.Pattern
	}
	return v
}

func (v *version) findName() {
	var span source.Span
	if name := v.File.Top.Loaded(format.Name); name != nil {
		span = name.Span()
	} else { // a file that does not parse can still be navigated to
		document := &ide.Document{Text: v.Text, File: v.File}
		if name, found := document.OwnName(); found && format.IsNamespaced(name.Text) {
			v.Name = name.Text
			span = name.Span
		}
	}
	lines := source.NewIndex(v.Text[:span.End])
	v.Start[0], v.Start[1] = lines.UTF16(span.Start)
	v.End[0], v.End[1] = lines.UTF16(span.End)
}

// getsDiagnostics is false for an actor or a profile, and for a file that only gives its facts.
func (v *version) getsDiagnostics() bool {
	if v.Result == nil || v.isSilent {
		return false
	}
	return v.kind == ide.Config || v.IsReported()
}

// configRule stands in for a rule in the diagnostics of a config. It cannot be ignored or turned off.
var configRule = &lint.Rule{ID: "config", Severity: lint.Error}

// configMember returns a config file with its mistakes as diagnostics.
func configMember(part *config.Part, place *discover.Place) *project.Member {
	result := &lint.Result{Path: part.Path, Text: part.Text}
	for _, problem := range part.Problems {
		mistake := lint.Diagnostic{Problem: problem, Rule: configRule, Severity: lint.Error}
		result.Diagnostics = append(result.Diagnostics, mistake)
	}
	return &project.Member{Result: result, Place: place}
}
