package workspace

import (
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// Snapshot is one version of a buffer. Its methods may be called only inside [Workspace.With].
type Snapshot struct {
	Document
	Kind ide.Kind

	workspace *Workspace
	buffer    *buffer
	basis     basis
	linted    *version
	tree      *loader.File
	fixed     *string
}

// lint runs both stages on the snapshot and publishes the result, unless that is done and still holds.
func (s *Snapshot) lint() {
	w := s.workspace
	basis := w.basisOf(s.buffer)
	if s.linted != nil && basis == s.basis {
		return
	}
	v := newVersion(w.lintText(basis.place(), s.Text), s.URI)
	v.number = s.Version
	v.text = s.NamedText
	v.needsScan = basis.guess.needsScan()
	v.project = basis.guess.project
	if basis.scan.versions[v.Place.ID] != nil { // a project may reach beyond the folders
		v.project = &w.inside
	}
	s.tree = nil
	if v.kind == ide.Action {
		s.tree = v.File
	}
	if v.Result != nil { // other goroutines read the version, and a tree is not safe for that
		v.DropTree()
	}
	if part := basis.configPart(); part != nil || filepath.Base(s.Path) == config.FileName {
		v.kind = ide.Config
		// The part has a later text if the user has typed on, and then a later snapshot is on its way.
		if part != nil && part.Text == s.Text {
			v.Member = configMember(part, v.Place)
		}
	} else if v.kind == ide.Other && isUntitled(s.URI) {
		v.kind = ide.Untitled
	}
	s.basis = basis
	s.linted = v
	s.Kind = v.kind
	s.fixed = nil
	w.install(s.buffer, v)
}

func (w *Workspace) lintText(place *discover.Place, text string) *project.Member {
	reader := &project.Reader{Linter: w.linter, Files: w.unsaved}
	return reader.LintText(place, text)
}

// install makes a version the one that counts for its buffer.
func (w *Workspace) install(b *buffer, v *version) {
	w.checkRenamedFrom(b, v)
	changed := w.alter(b.entry, func() { b.linted = v })
	w.publish(b.entry) // first, since the user is looking at this file
	w.propagate(b.entry, changed)
	if v.getsDiagnostics() && v.Place.Config != nil && !b.guess.isAnnounced {
		w.announce(v.Place.Config, b.guess)
	}
}

// announce gives the listener a buffer's config, unless that has changed since it was read.
// Another buffer may have announced the newer one by now, and this buffer will be linted again.
func (w *Workspace) announce(c *config.Config, from *guess) {
	w.announcing.Lock()
	defer w.announcing.Unlock()
	if !from.seen.hasChanged() {
		w.listener.ConfigApplies(c)
		from.isAnnounced = true
	}
}

// checkRenamedFrom looks whether the open file that a new buffer would be a duplicate of is still there.
func (w *Workspace) checkRenamedFrom(b *buffer, v *version) {
	var suspects []*buffer
	w.locked(func() {
		others := v.project.Defining(index.Action, v.Name)
		if b.linted == nil && len(others) > 0 {
			suspects = slices.Clone(w.entryOf(others[0].ID).buffers)
		}
	})
	for _, suspect := range suspects {
		w.checkSaved(suspect)
	}
}

// Result returns the findings of both stages and of the change rules, or nil if the document has no such result.
func (s *Snapshot) Result() *lint.Result {
	if s.linted == nil {
		return nil
	}
	shared := withChanges(s.workspace.check(s.linted), s.changes(), s.NamedText)
	if shared == nil {
		return nil
	}
	result := *shared
	result.Text = s.Text
	result.File = s.tree
	return &result
}

func (s *Snapshot) changes() (changes []compare.Result) {
	s.workspace.locked(func() { changes = s.buffer.entry.changes })
	return changes
}

// ChangeOf returns the change that one of the result's findings is about, or nil.
func (s *Snapshot) ChangeOf(d *lint.Diagnostic) *compare.Change {
	isSame := func(other lint.Diagnostic) bool { return other.Rule == d.Rule && other.Cause == d.Cause }
	for _, result := range s.changes() {
		if slices.ContainsFunc(result.Diagnostics, isSame) {
			return result.Change
		}
	}
	return nil
}

// Config returns the config that applies, or nil.
func (s *Snapshot) Config() *config.Config { return s.linted.Place.Config }

// Fixed returns the text as --fix would leave it.
func (s *Snapshot) Fixed() string {
	if s.fixed == nil {
		s.fixed = new(s.workspace.fixed(s.linted, s.Text))
	}
	return *s.fixed
}

// fixed lints a text of a version's file again, because fixing needs the tree that a version has freed.
func (w *Workspace) fixed(v *version, text string) string {
	member := w.lintText(v.Place, text)
	if !member.IsReported() || v.Facts == nil {
		return text
	}
	return member.Fixed(v.project)
}

// IDE returns the snapshot as completion, hover and rename see it.
func (s *Snapshot) IDE() *ide.Document { return s.describe(s.linted, s.Text, s.tree) }

// describe returns a text of the file that v is a version of. tree may be nil.
func (s *Snapshot) describe(v *version, text string, tree *loader.File) *ide.Document {
	linter := s.workspace.linter
	settings := v.Place.Settings()
	if tree == nil && v.kind == ide.Action {
		tree = linter.Load(text, settings)
	} else if tree == nil {
		tree = linter.Load("", settings)
	}
	return &ide.Document{
		Kind: v.kind, Path: v.Place.Path, Text: text, File: tree,
		Linter: linter, Settings: settings, Project: s,
	}
}
