package workspace

import (
	"path/filepath"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// Snapshot is one version of a buffer. Its methods may be called only inside [Workspace.With].
type Snapshot struct {
	Document
	Kind ide.Kind

	workspace *Workspace
	buffer    *buffer
	linted    *version
	tree      *loader.File
	fixed     *string
}

// lint runs both stages on the snapshot, once, and publishes the result.
func (s *Snapshot) lint() {
	if s.linted != nil {
		return
	}
	w, b := s.workspace, s.buffer
	w.locate(b)
	file := w.lintText(b.place.found, s.Text)
	if kindOf(file) == ide.Action {
		s.tree = file.File
	}
	v := newVersion(file, s.URI, b.entry.identity)
	v.number, v.text, v.project = s.Version, s.NamedText, b.place.project
	if part := w.configPart(b); part != nil || filepath.Base(b.path) == config.FileName {
		v.kind = ide.Config
		// The Finder has a later text if the user has typed on, and then a later snapshot is on its way.
		if part != nil && part.Text == s.Text {
			v.Member = &project.Member{Result: configResult(part), Place: file.Place}
		}
	} else if v.kind == ide.Other && isUntitled(s.URI) {
		v.kind = ide.Untitled
	}
	s.linted, s.Kind = v, v.kind
	w.commit(b, v)
}

// commit makes a version the one that counts for its buffer.
func (w *Workspace) commit(b *buffer, v *version) {
	var changed []*version
	w.locked(func() {
		if b.entry.disk != nil { // a project may reach beyond the folders
			v.project = b.entry.disk.project
		}
		if b.linted == nil {
			w.checkRenamedFrom(v)
		}
		b.linted = v
		if b.gone {
			b.linted = nil
		}
		if !b.isClosed {
			changed = w.reindex(b.entry)
		}
	})
	w.publish(b.entry) // first, since the user is looking at this file
	w.locked(func() { w.recheckAffected(changed) })
}

// configPart returns the buffer as a config, or nil if no config is it or extends it.
func (w *Workspace) configPart(b *buffer) *config.Part {
	var scanned *configs
	w.locked(func() { scanned = w.scanner.last })
	if scanned != nil && scanned.hasRead(b.real) { // the config that extends it may be in any folder
		for _, user := range scanned.Configs() {
			if part := w.partAt(b.place.configs.ConfigAt(user.Path), b.real); part != nil {
				return part
			}
		}
	}
	if b.place.configs.hasRead(b.real) {
		return w.partAt(b.place.found.Config, b.real)
	}
	return nil
}

func (w *Workspace) lintText(found *discover.Place, text string) *project.Member {
	return (&project.Reader{Linter: w.linter, Files: w.unsaved}).LintText(found, text)
}

// Result returns the findings of both stages, or nil if the document is not linted.
func (s *Snapshot) Result() *lint.Result {
	if s.linted == nil || !s.linted.isReported() {
		return nil
	}
	var result lint.Result
	s.workspace.locked(func() { result = *s.workspace.check(s.linted) })
	result.Text, result.File = s.Text, s.tree
	return &result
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

// fixed applies the fixes of both stages, as the command does. It lints the text
// again, because fixing needs the tree that a version has freed.
func (w *Workspace) fixed(v *version, text string) string {
	file := w.lintText(v.Place, text)
	if file.Result == nil || v.Facts == nil {
		return text
	}
	file.Facts.ID = v.Facts.ID
	result, _ := file.Fix(false)
	w.locked(func() {
		if fixed, count := file.FixInProject(result.Text, file.Check(v.project), v.project, false); count > 0 {
			result = fixed
		}
	})
	return result.Text
}

// IDE returns the snapshot as completion, hover and rename see it.
func (s *Snapshot) IDE() *ide.Document { return s.describe(s.linted, s.Text, s.tree) }

// describe returns a text of the file that v is a version of. tree may be nil.
func (s *Snapshot) describe(v *version, text string, tree *loader.File) *ide.Document {
	d := &ide.Document{Kind: v.kind, Path: v.Place.Path, Text: text, File: tree, Linter: s.workspace.linter, Settings: v.Place.Settings(), Project: s}
	if d.File == nil && d.Kind == ide.Action {
		d.File = d.Linter.Load(text, d.Settings)
	} else if d.File == nil {
		d.File = d.Linter.Load("", d.Settings)
	}
	return d
}
