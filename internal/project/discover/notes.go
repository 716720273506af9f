package discover

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// These notes are about settings that would otherwise have no effect, in silence.

const misnamedConfigNote = "not read: the config file is called " + config.FileName

// noteMisnamedConfigs looks where a config for the paths would be. A walk sees those below them.
func (w *walker) noteMisnamedConfigs() {
	seen := map[*folder]bool{}
	for _, d := range w.origins {
		for ; w.fixed == nil && d != nil && !seen[d]; d = d.parent {
			seen[d] = true
			if file := join(d.path, config.MisnamedFile); !w.walked[d] && view.Exists(w.Files, file) {
				w.note(w.Short(file), misnamedConfigNote)
			}
			if d.config != nil && filepath.Dir(d.config.Path) == d.path {
				break
			}
		}
	}
}

// noteConfigs adds the configs' own notes, and one for each glob that matches no file.
func (w *walker) noteConfigs() {
	for _, c := range w.Configs() {
		notes := slices.Clone(c.Notes())
		mayMatch := func(glob config.Glob) bool { return w.mayMatch(glob, c) }
		unmatched := slices.DeleteFunc(c.Selectors(), mayMatch)
		if !slices.ContainsFunc(c.Callers(), mayMatch) { // a list of the usual places is no mistake
			unmatched = append(unmatched, c.Callers()...)
		}
		for _, glob := range unmatched {
			text := "The glob " + message.Quote(glob.Pattern) + " matches no file that actionlint reads. " +
				"It starts from this file's folder, and only ** crosses folders"
			notes = append(notes, glob.In.Note(glob.Span, text))
		}
		for _, note := range notes {
			note.Path = w.Short(note.Path)
			w.Notes = appendOnce(w.Notes, note)
		}
	}
}

// mayMatch reports whether a config's glob matches a file. A walk of another part of the project takes that
// on trust.
func (w *walker) mayMatch(glob config.Glob, c *config.Config) bool {
	start := glob.Start()
	if !w.Covers(start) && !w.Covers(filepath.Dir(c.Path)) {
		return true
	}
	if w.Tracked && w.IsTracked(start) && !view.Exists(w.Files, start) { // as in a sparse checkout
		return true
	}
	if slices.ContainsFunc(w.Places, func(place *Place) bool { return glob.Matches(place.Located) }) {
		return true
	}
	sawAll := w.Covers(glob.Root())
	return !sawAll && w.hasMatch(glob, start) // a base's glob may be meant for another team's folder
}

// hasMatch reports whether the glob matches anything below a folder. It only lists folders, and stops at a match.
func (w *walker) hasMatch(glob config.Glob, folder string) bool {
	entries, _ := w.Files.List(folder)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		path := join(folder, entry.Name())
		return glob.Matches(path) || entry.IsDir() && whyHidden(entry.Name()) == "" && w.hasMatch(glob, path)
	})
}
