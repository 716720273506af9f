package discover

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/git"
)

// Stdin is the path of a text that has no name. It has the working folder's config, and is always an action.
const Stdin = "<stdin>"

// Named returns a file that the user named. It need not exist, and is linted whatever it holds,
// unless it is a caller or an option says otherwise. The path "" is nowhere, and has no config of its own.
func (f *Finder) Named(path string) *File {
	if path == "" {
		return &File{Config: f.fixed, claim: named}
	}
	in := f.folderAt(RealPath(parentOf(path)))
	file, located := f.locate(path, in, true), join(in.path, filepath.Base(path))
	f.use(file.Config)
	file.claim = named
	if path == Stdin {
		return file
	}
	if in.config.Callers().Match(located) || f.callerGlobs().Match(located) {
		file.Calls = Findings
	}
	if f.ForceExclude || file.Calls == Findings {
		file.claim = in.claimOf(located, f.topFor(in))
	}
	switch {
	case f.Tracked && !in.repository.tracks(located):
		file.Skipped = notTracked
	case f.ForceExclude:
		file.Skipped = whyExcluded(file, in, located)
	}
	return file
}

// locate finds the config of a file in the folder. That of a link's target comes first,
// so that a file has one config however it is reached.
func (f *Finder) locate(path string, in *folder, mayBeLink bool) *File {
	located := join(in.path, filepath.Base(path))
	file := &File{Path: path, Real: located, Config: in.config, located: located}
	if mayBeLink {
		file.Real = RealPath(located)
		file.LeavesRepository = in.repository != nil && !Holds(in.repository.Root, file.Real)
		if target := f.folderAt(filepath.Dir(file.Real)); target.config != nil {
			file.Config, file.located = target.config, file.Real
		}
	}
	return file
}

// topFor returns the highest folder that counts for one outside a repository: the working
// folder if that holds it, and otherwise the folder itself.
func (f *Finder) topFor(d *folder) *folder {
	if working := f.folderAt(RealPath(".")); working.holds(d) && working.parent != nil {
		return working
	}
	return d
}

// Within returns the file at an absolute path as a walk of the folder root would meet it.
// The file need not exist. If root is "" or does not hold it, the walk starts at its
// repository, or else at its own folder.
func (f *Finder) Within(root, path string) *File {
	in := f.folderAt(RealPath(filepath.Dir(path)))
	s := scope{top: in}
	if root != "" && f.folderAt(RealPath(root)).holds(in) {
		s.top = f.folderAt(RealPath(root))
	} else if in.repository != nil {
		s.top = in.repository.root
	}
	located := join(in.path, filepath.Base(path))
	s.ask(in.repository, func(r git.Repository) ([]string, error) {
		if in.repository.tracks(located) { // one question answers for most files
			return nil, nil
		}
		return r.IgnoredAbove(located)
	})
	callers := in.config.Callers()
	for d := in; d != s.top; d = d.parent {
		callers = append(callers[:len(callers):len(callers)], d.parent.config.Callers()...)
	}
	file := f.place(s, path, in, true, callers)
	for d := in; d != s.top && file.Skipped == ""; d = d.parent {
		file.Skipped = f.prunes(s, d.parent, d.path)
		if file.Skipped != "" && file.Calls != Nothing && callers.SpellOut(d.path) && whyHidden(d.path) != "" {
			file.Skipped, file.claim = "", neverAction
		}
	}
	return file
}

// Former is Within for the absolute path of a file in a commit, which git therefore does not ignore.
// found is the walk that the file is compared with.
func (f *Finder) Former(path string, found *Found) *File {
	in := f.folderAt(filepath.Dir(path))
	file := f.locate(ShortPath(path), in, false)
	file.claim = in.claimOf(path, in)
	file.Skipped = whyExcluded(file, in, path)
	for d := in; !d.isRoot() && d.parent != nil && !slices.Contains(found.Folders, d.path) && file.Skipped == ""; d = d.parent {
		if !d.parent.config.Include().SpellOut(d.path) {
			file.Skipped = whyHidden(d.path)
		}
	}
	return file
}

// place judges a file in the folder by where it stands.
func (f *Finder) place(s scope, path string, in *folder, mayBeLink bool, callers config.Globs) *File {
	file := f.locate(path, in, mayBeLink)
	met := file.located
	if mayBeLink {
		met = join(in.path, filepath.Base(path))
	}
	if callers.Match(met) {
		file.Calls = Findings
	}
	file.claim = in.claimOf(met, s.top)
	file.Skipped = whyExcluded(file, in, met)
	if file.Skipped == "" {
		file.Skipped = f.hides(s, in, met, false)
	}
	if file.Skipped == "" && file.LeavesRepository {
		file.Skipped = leavesRepository
	}
	return file
}

const leavesRepository = "it is a link that leads out of the repository"

// whyExcluded returns why a file's name or its config rules it out, or "".
func whyExcluded(file *File, in *folder, located string) string {
	switch {
	case file.claim == neverAction && file.Calls == Nothing:
		return notYAML
	case filepath.Base(located) == config.FileName:
		return "it is a config file"
	case in.config.Exclude().Match(located):
		return "the config excludes it"
	}
	return ""
}

// claimOf returns the claim of the folder's file at an absolute path.
func (d *folder) claimOf(path string, top *folder) claim {
	switch {
	case !IsYAML(path):
		return neverAction
	case d.config.Include().Match(path):
		return included
	case !d.isBelowActions(top):
		return anywhere
	case filepath.Base(path)[0] == '.':
		return dotFile
	}
	return belowActions
}

func (d *folder) isBelowActions(top *folder) bool {
	if d.repository != nil {
		top = d.repository.root
	}
	for ; filepath.Base(d.path) != "actions"; d = d.parent {
		if d == top || d.parent == nil {
			return false
		}
	}
	return true
}

// prunes returns why a walk does not enter the folder's subfolder at an absolute path, or "".
func (f *Finder) prunes(s scope, in *folder, path string) string {
	if in.config.Include().SpellOut(path) {
		return ""
	}
	if reason := cmp.Or(whyHidden(path), f.hides(s, in, path, true)); reason != "" {
		return reason
	}
	if in.repository != nil && f.folderAt(path).isRoot() && !in.repository.hasSubmodule(path) {
		return "it is another repository or a worktree"
	}
	return ""
}

func whyHidden(folder string) string {
	switch name := filepath.Base(folder); {
	case name[0] == '.':
		return "a walk skips hidden folders"
	case name == "node_modules":
		return "a walk skips node_modules"
	}
	return ""
}
