package workspace

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// versions returns the version that stands for each file of a project, and for each untitled buffer.
func (w *Workspace) versions() (all []*version) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, e := range w.entries {
		if v := e.main(); v != nil && (!e.isPathless || isUntitled(v.URI)) {
			all = append(all, v)
		}
	}
	return all
}

// URIOf returns the URI of a file, as the editor spells it if the file is open.
func (w *Workspace) URIOf(path string) string {
	uri := uriOf(w.system, path)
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

// textOf returns the newest text of the file that v is a version of. It has no text if that cannot be read.
func (w *Workspace) textOf(v *version) Document {
	if open := w.Latest(v.URI); open != nil {
		return open.Document
	}
	document := Document{URI: v.URI, Version: NoVersion}
	if text, err := view.Read(w.saved, v.Place.Real); err == nil {
		document.NamedText = &source.NamedText{Path: v.Place.Path, Text: text}
	}
	return document
}

// Rewrite is a document with the text that it should have.
type Rewrite struct {
	Document
	New string
}

// FixAll returns what --fix would change in the workspace, and how many files it leaves out for each reason.
func (w *Workspace) FixAll() (rewrites []Rewrite, left map[string]int) {
	left = map[string]int{}
	for _, v := range w.versions() {
		if !w.mayHaveFix(v) {
			continue
		}
		if v.Place.Config.Broken() {
			left["a config has a mistake"]++
			continue
		}
		old := w.textOf(v)
		if old.NamedText == nil {
			continue
		}
		fixed := w.fixed(v, old.Text)
		if fixed == old.Text {
			continue
		}
		if reason := w.whyNotEditable(old); reason != "" {
			left[reason]++
			continue
		}
		rewrites = append(rewrites, Rewrite{old, fixed})
	}
	order.By(rewrites, func(r Rewrite) string { return r.URI })
	return rewrites, left
}

// IsEditable reports whether an editor can apply edits to a document.
// It always can if the document is open, since the text then came from the editor.
func (w *Workspace) IsEditable(document Document) bool {
	return document.Version != NoVersion || w.whyNotEditable(document) == ""
}

// whyNotEditable says why an editor could not apply edits to a text, or save it. It is "" if it can.
func (w *Workspace) whyNotEditable(document Document) string {
	const writable = 0o222
	text := document.Text
	info, err := w.saved.Stat(w.saved.Real(document.Path))
	hasPermissions := err == nil && info.Mode().Perm() != 0 // a file in memory has none
	hasLoneCR := strings.Count(text, "\r") > strings.Count(text, "\r\n")
	switch {
	case hasPermissions && info.Mode()&writable == 0:
		return "an editor cannot save a read-only file"
	case !utf8.ValidString(text) || hasLoneCR: // editors differ on where its characters and lines are
		return "only 'actionlint --fix' can edit a file that is not UTF-8, or has a CR with no LF"
	}
	return ""
}

func (w *Workspace) mayHaveFix(v *version) bool {
	switch {
	case v.Facts == nil || v.project != &w.inside:
		return false
	case v.isSilent && v.kind == ide.Action: // it has not been linted
		return !v.Place.Context
	}
	return v.IsReported() && slices.ContainsFunc(v.Check(v.project).Diagnostics, lint.Diagnostic.HasSafeFix)
}
