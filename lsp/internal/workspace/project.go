package workspace

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// versions returns the current version of every file.
func (w *Workspace) versions() (all []*version) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, e := range w.entries {
		if current := e.current(); len(current) > 0 && (!w.untitled[e] || isUntitled(current[0].URI)) {
			all = append(all, current[0])
		}
	}
	return all
}

// URIOf returns the URI of a file, as the editor spells it if the file is open.
func (w *Workspace) URIOf(path string) string {
	uri := host.uriOf(path)
	if open := w.Latest(uri); open != nil {
		return open.URI
	}
	return uri
}

// Actions returns the actions that have a name, in the order of their names.
func (w *Workspace) Actions() (actions []Definition) {
	for _, v := range w.versions() {
		if v.kind == ide.Action && v.Name != "" {
			actions = append(actions, v.Definition)
		}
	}
	slices.SortFunc(actions, func(a, b Definition) int {
		return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.URI, b.URI))
	})
	return actions
}

// Document is a text as the editor has it now, or as it is on the disk.
type Document struct {
	URI     string
	Version int
	*source.NamedText
}

// textOf returns the newest text of the file that v is a version of. The File is nil if it cannot be read.
func (w *Workspace) textOf(v *version) Document {
	if open := w.Latest(v.URI); open != nil {
		return open.Document
	}
	text := Document{URI: v.URI, Version: NoVersion}
	if read, err := readFromDisk(w.files, v.Place.Path); err == nil {
		text.NamedText = &source.NamedText{Path: v.Place.Path, Text: read}
	}
	return text
}

// Change is a document with the text that it should have.
type Change struct {
	Document
	New string
}

// FixAll returns what --fix would change in the workspace, and how many files it leaves out for a broken config.
func (w *Workspace) FixAll() (changes []Change, declined int) {
	for _, v := range w.versions() {
		if !w.mayHaveFix(v) {
			continue
		}
		if v.Place.Config.Broken() {
			declined++
		} else if text := w.textOf(v); text.NamedText != nil && utf8.ValidString(text.Text) { // an editor would decode it differently
			if fixed := w.fixed(v, text.Text); fixed != text.Text {
				changes = append(changes, Change{text, fixed})
			}
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.URI, b.URI) })
	return changes, declined
}

func (w *Workspace) mayHaveFix(v *version) bool {
	if v.kind != ide.Action && v.kind != ide.Caller || v.project != &w.inside || v.Place.Context {
		return false
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return v.silent || slices.ContainsFunc(w.check(v).Diagnostics, lint.Diagnostic.HasSafeFix) // a silent file has not been linted
}
