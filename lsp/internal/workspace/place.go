package workspace

import (
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
)

// guess is what a buffer's path says about it, without waiting for git or for a scan.
type guess struct {
	place   *discover.Place
	project *index.Index
	finder  *discover.Finder
	// The guess holds until the editor's folders change, or one of the files that the finder has seen.
	folders []folder
	seen    *footprint
	// isDoubted says that the editor has reported one of those files, which may have changed and kept its stamp.
	isDoubted bool
	// isAnnounced says that the listener has the config, so that a keystroke need not look at its files twice.
	isAnnounced bool
}

func (w *Workspace) newGuess(b *buffer, folders []folder) *guess {
	g := &guess{project: &w.outside, folders: folders, seen: newFootprint(w.unsaved)}
	g.finder = w.newFinder(withoutGit{g.seen})
	path := b.path
	if isUntitled(b.uri) && len(folders) > 0 {
		path = filepath.Join(folders[0].path, "untitled.yaml")
	}
	if path == "" { // such as an old revision of a file
		g.place = &discover.Place{ID: b.entry.id}
		g.project = &index.Index{}
		return g
	}
	root := w.rootOf(folders, path)
	g.place = g.finder.Within(root, path)
	if root != "" || w.rootOf(folders, g.place.Real) != "" {
		g.project = &w.inside
	}
	if b.path == "" {
		g.place = g.place.Untitled()
		g.place.ID = b.entry.id
	}
	if baseline := g.place.Config.Baseline(); baseline != "" {
		g.seen.add(w.saved.Real(baseline))
	}
	return g
}

// holdsFor reports whether a guess, which may be nil, is still right.
func (g *guess) holdsFor(folders []folder) bool {
	return g != nil && !g.isDoubted && slices.Equal(g.folders, folders) && !g.seen.hasChanged()
}

// doubtGuesses has each buffer drop its guess, if that depends on one of the paths.
func (w *Workspace) doubtGuesses(paths []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, b := range w.buffers {
		w.enqueue(b, func() {
			if b.guess != nil && slices.ContainsFunc(paths, b.guess.seen.has) {
				b.guess.isDoubted = true
			}
		})
	}
}

// basis is all that a buffer's version depends on, beside its text.
type basis struct {
	guess *guess
	scan  *scan
}

// basisOf returns a buffer's basis as it is now. Only the buffer's queue may call it.
func (w *Workspace) basisOf(b *buffer) basis {
	var folders []folder
	var last *scan
	w.locked(func() {
		folders = w.folders
		last = w.lastScan
	})
	old := b.guess
	if old.holdsFor(folders) {
		return basis{old, last}
	}
	b.guess = w.newGuess(b, folders)
	if old != nil && !old.place.Config.Equal(b.guess.place.Config) {
		w.listener.ConfigChanged()
		w.locked(func() { w.tellUpdater().needsScan = true })
	}
	return basis{b.guess, last}
}

// place returns the buffer's place. The scan's is better than the guess, since it
// has asked git and has seen the other folders' configs, unless its own config is out of date.
func (b basis) place() *discover.Place {
	scanned := b.scan.places[b.guess.place.ID]
	if scanned == nil || !scanned.Config.Equal(b.guess.place.Config) {
		return b.guess.place
	}
	open := *scanned
	open.Context = false // a file that the user opens is linted, also outside the folders
	return &open
}

// needsScan reports whether a scan should look at the buffer's file even if no walk meets it.
func (g *guess) needsScan() bool {
	return discover.IsYAML(g.place.Path) || g.place.Calls != discover.Nothing
}

// configPart returns the buffer as a config, or nil if no config is its file or extends it.
func (b basis) configPart() *config.Part {
	id := b.guess.place.ID
	finder := b.guess.finder
	user := b.guess.place.Config
	if path, isUsed := b.scan.configUsers[id]; isUsed { // the config that extends it may be in any folder
		user = finder.ConfigAt(path)
	}
	for _, part := range slices.Concat(user.Parts(), b.guess.place.Config.Parts()) {
		if finder.Files.System().ID(finder.Files.Real(part.Path)) == id {
			return part
		}
	}
	return nil
}
