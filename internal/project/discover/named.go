package discover

import (
	"path/filepath"

	"github.com/cleveragents/actionlint/internal/project/config"
)

// Stdin is the path of a text that has no name. It has the working folder's config, and is always an action.
const Stdin = "<stdin>"

// named returns a file that the user named. It need not exist, and is linted whatever it holds,
// unless it is a caller or an option says otherwise. The path "" is nowhere, and has no config of its own.
func (f *Finder) named(path string) *Place {
	if path == "" {
		return &Place{Config: f.fixed, claim: named, IsNamed: true}
	}
	in := f.folderAt(f.Files.Real(parentOf(path)))
	met := join(in.path, filepath.Base(path))
	place := f.locate(path, met, in, true)
	f.use(place.Config)
	place.claim = named
	place.IsNamed = true
	if path == Stdin {
		return place
	}
	given := f.givenCallers()
	if in.namesCaller(met) || given.Match(met) || given.Match(place.Real) {
		place.Calls = Findings
	}
	if f.ForceExclude || place.Calls == Findings {
		place.claim = in.claimOf(met, f.topFor(in))
	}
	switch {
	case f.Tracked && !in.repository.tracks(met):
		place.Skipped = notTracked
		place.IsOutOfGit = true
	case f.leadsOutOfIndex(place, met):
		place.Skipped = leavesIndex
	case f.ForceExclude:
		place.Skipped = whyExcluded(place, in, met)
	}
	return place
}

// namesCaller reports whether the folder's config has an absolute path among its callers. One further up counts
// only for a file that is not YAML, so that its wide glob cannot keep a draft of an action from being linted.
func (d *folder) namesCaller(path string) bool {
	if IsYAML(path) {
		return d.config.Callers().Match(path)
	}
	for ; d != nil; d = d.parent {
		if d.config.Callers().Match(path) {
			return true
		}
		if d.isRoot() {
			break
		}
	}
	return false
}

// At returns the place of a real path with nothing but its config, for a file that need not exist.
func (f *Finder) At(real string) *Place {
	return f.locate(real, real, f.folderAt(filepath.Dir(real)), false)
}

// givenCallers returns the Finder's Callers as globs.
func (f *Finder) givenCallers() (globs config.Globs) {
	for _, path := range f.Callers {
		globs = append(globs, config.PathGlob(f.Files.Real(path)))
	}
	return globs
}

// topFor returns the highest folder that counts for one outside a repository: the working
// folder if that holds it, and otherwise the folder itself.
func (f *Finder) topFor(d *folder) *folder {
	if working := f.folderAt(f.working); working.parent != nil && f.system.Holds(working.path, d.path) {
		return working
	}
	return d
}
