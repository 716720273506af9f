package discover

import (
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// These notes are about settings that would otherwise have no effect, in silence.

const (
	misnamedConfig     = ".actionlint.yml"
	misnamedConfigNote = "not read: the config file is called " + config.FileName
)

// noteMisnamedConfigs looks where a config for the paths would be. A walk sees those below them.
func (w *walker) noteMisnamedConfigs() {
	seen := map[*folder]bool{}
	for _, d := range w.origins {
		for ; w.fixed == nil && d != nil && !seen[d]; d = d.parent {
			seen[d] = true
			if file := join(d.path, misnamedConfig); !w.walked[d] && view.Exists(w.Files, file) {
				w.note(w.Short(file), misnamedConfigNote)
			}
			if d.config != nil && filepath.Dir(d.config.Path) == d.path {
				break
			}
		}
	}
}

// noteUnmatchedGlobs notes each glob that matches no file, if the walk saw all that it could match.
func (w *walker) noteUnmatchedGlobs() {
	for _, c := range w.Configs() {
		unmatched := slices.DeleteFunc(c.Selectors(), w.mayMatch)
		if !slices.ContainsFunc(c.Callers(), w.mayMatch) { // a list of the usual places is no mistake
			unmatched = append(unmatched, c.Callers()...)
		}
		for _, glob := range unmatched {
			text := "The glob " + message.Quote(glob.Pattern) + " matches no file that actionlint reads. " +
				"It starts from this file's folder, and only ** crosses folders"
			note := glob.In.Note(glob.Span, text)
			note.Path = w.Short(note.Path)
			if !slices.Contains(w.Notes, note) {
				w.Notes = append(w.Notes, note)
			}
		}
	}
}

// mayMatch reports whether the glob matches a file, or could match one outside the folders that were walked.
func (w *walker) mayMatch(glob config.Glob) bool {
	if !w.Covers(glob.Root()) {
		return true
	}
	return slices.ContainsFunc(w.Places, func(place *Place) bool { return glob.Matches(place.Located) })
}
