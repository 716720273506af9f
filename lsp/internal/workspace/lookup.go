package workspace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// This file has what a buffer can learn of the other files of its project. It implements ide.Project.

// Parsed is the newest text of a file, ready for questions.
type Parsed struct {
	Document
	IDE *ide.Document
}

// others returns the current versions of one kind in the snapshot's project.
func (s *Snapshot) others(kind ide.Kind) []*version {
	isUnwanted := func(v *version) bool { return v.kind != kind || v.project != s.linted.project }
	return slices.DeleteFunc(s.workspace.versions(), isUnwanted)
}

// files reads those of the others that match, in the order of their URIs.
func (s *Snapshot) files(kind ide.Kind, match func(*version) bool) (files []Parsed) {
	for _, v := range s.others(kind) {
		if !match(v) {
			continue
		}
		if v.URI == s.URI {
			files = append(files, Parsed{s.Document, s.IDE()})
		} else if document := s.workspace.textOf(v); document.NamedText != nil {
			files = append(files, Parsed{document, s.describe(v, document.Text, nil)})
		}
	}
	order.By(files, func(p Parsed) string { return p.URI })
	return files
}

// Defining returns the files that define an action, an actor or a profile, also while they do not parse.
func (s *Snapshot) Defining(kind ide.Kind, name string) []Parsed {
	return s.files(kind, func(v *version) bool { return v.Name == name && name != "" })
}

// Callers returns every caller. The index would miss a call that was just typed, or that a half-typed line hides.
func (s *Snapshot) Callers() []Parsed {
	return s.files(ide.Caller, func(*version) bool { return true })
}

// DistantCallers returns the texts of the callers outside the project that only the comparison reads.
func (s *Snapshot) DistantCallers() (texts []*source.NamedText) {
	var last *scan
	s.workspace.locked(func() { last = s.workspace.lastScan })
	isRead := map[string]bool{}
	for _, p := range last.projects {
		for _, place := range p.Callers() {
			if !place.Distant || last.versions[place.ID] != nil || isRead[place.ID] {
				continue
			}
			isRead[place.ID] = true
			if text, err := view.Read(s.workspace.unsaved, place.Real); err == nil {
				texts = append(texts, &source.NamedText{Path: place.Path, Text: text})
			}
		}
	}
	order.By(texts, func(text *source.NamedText) string { return text.Path })
	return texts
}

// Using returns the actions that name an actor or a profile, and those that may, since they do not parse.
func (s *Snapshot) Using(name string) []Parsed {
	return s.files(ide.Action, func(v *version) bool {
		isNamed := func(use index.Use) bool { return use.Name() == name }
		return len(v.Facts.Uses) == 0 || slices.ContainsFunc(v.Facts.Uses, isNamed)
	})
}

// Action implements [ide.Project].
func (s *Snapshot) Action(name string) *ide.Document {
	if files := s.Defining(ide.Action, name); len(files) > 0 {
		return files[0].IDE
	}
	return nil
}

// Defined implements [ide.Project].
func (s *Snapshot) Defined(kind ide.Kind) (names []string) {
	for _, v := range s.others(kind) {
		if v.Name != "" {
			names = append(names, v.Name)
		}
	}
	return order.Unique(names)
}

// Used implements [ide.Project].
func (s *Snapshot) Used(key *format.Key) []string {
	counts := map[string]int{}
	for _, v := range s.workspace.versions() {
		if v.kind != ide.Action || v.URI == s.URI {
			continue
		}
		for _, use := range v.Facts.Uses {
			if use.Key == key {
				counts[use.Name()]++
			} else if use.Key.IsActor() && key.IsActor() {
				counts[use.Name()] += 0 // an actor in another role is offered too, after the others
			}
		}
	}
	mostUsedFirst := func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) }
	return slices.SortedFunc(maps.Keys(counts), mostUsedFirst)
}
