package workspace

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

// Status is what the editor shows beside the diagnostics.
type Status struct {
	// Against is the git ref that the folders are compared with, or "". Folders with different ones give a list.
	Against string `json:"against"`
	// Notes are what the command would print beside its findings.
	Notes []string `json:"notes"`
}

// setNotes records what could not be judged in a file. The mutex must be held.
func (w *Workspace) setNotes(e *entry, notes []source.Note) {
	if slices.Equal(w.notes[e], notes) {
		return
	}
	if notes == nil {
		delete(w.notes, e)
	} else {
		w.notes[e] = notes
	}
	w.tellUpdater()
}

// reportStatus tells the listener the status, if that has changed.
func (u *updater) reportStatus() {
	notes := slices.Clone(u.scanNotes)
	u.locked(func() {
		for _, own := range u.notes {
			notes = append(notes, own...)
		}
	})
	var refs []string
	for _, f := range u.taken.folders {
		if now := u.scan.projects[f]; now != nil {
			notes = append(notes, now.StaleDeprecations()...)
		}
		switch c := u.comparisons[f]; {
		case c.isOn() && c.latest != nil:
			refs = append(refs, c.ref)
			notes = slices.Concat(notes, c.latest.Failures, c.latest.Notes)
		case c != nil && c.err != nil && c.setting != "": // whoever names a ref must not take silence for a pass
			notes = append(notes, source.Note{Text: "changes are not checked: " + c.err.Error()})
		}
	}
	status := &Status{Against: strings.Join(order.Unique(refs), ", "), Notes: []string{}}
	for _, note := range notes {
		note.Path = u.shorten(note.Path)
		status.Notes = append(status.Notes, secret.Mask(note.Error()))
	}
	status.Notes = order.Unique(status.Notes)
	if !reflect.DeepEqual(status, u.status) {
		u.status = status
		u.listener.StatusChanged(*status)
	}
}

// shorten returns a path from the editor's folder, if there is only one.
func (u *updater) shorten(path string) string {
	if folders := u.taken.folders; len(folders) == 1 {
		if relative, err := filepath.Rel(folders[0].path, path); err == nil {
			return relative
		}
	}
	return path
}
