package discover

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// This file has the two steps that every walk takes: descend into a folder, and place a file.

// Why a file is skipped or a folder is not entered.
const (
	ignoredByGit     = "git ignores it"
	notTracked       = "git does not track it"
	leavesRepository = "it is a link that leads out of the repository"
	leavesIndex      = "it is a link to a file that git does not track"
)

// scope is what a walk knows when it is in a folder.
type scope struct {
	*folder
	// top is the highest folder whose name and .gitignore count, outside a repository.
	top *folder
	// target is the one file that the walk is going to, or "" if it visits all.
	target string
	// callers are the files whose calls are wanted. onlyCallers says that the folder was entered
	// for their sake alone, so that nothing in it is an action.
	callers     config.Globs
	onlyCallers bool
	// entersTracked says that the walk enters a hidden folder if git tracks something in it.
	entersTracked bool
	// ignored has the IDs of what git ignores. It is nil if git was not asked or could not say.
	ignored map[string]bool
	// doubt says why git could not say, in a repository where it should have.
	doubt error
}

// askGit returns the scope with what git ignores in its folder.
func (f *Finder) askGit(s scope) scope {
	s.ignored, s.doubt = nil, nil
	if s.repository == nil || f.Tracked {
		return s
	}
	// One question about the index answers for most single files.
	if s.target != "" && s.repository.tracks(s.target) {
		s.ignored = map[string]bool{}
		return s
	}
	paths, err := f.Files.Ignored(s.repository.root.path, cmp.Or(s.target, s.path))
	if errors.Is(err, view.ErrNoGit) {
		return s
	}
	if err != nil {
		s.doubt = fmt.Errorf("a .gitignore matches it, and whether it is tracked is not known: %w", err)
		return s
	}
	s.ignored = map[string]bool{}
	for _, path := range paths {
		s.ignored[f.system.ID(path)] = true
	}
	return s
}

// descend returns the scope of a subfolder, or why a walk does not enter it.
func (f *Finder) descend(s scope, name string) (below scope, refusal string) {
	path := join(s.path, name)
	if refusal := f.whyPruned(s, path); refusal != "" {
		if whyHidden(name) == "" || !s.callers.SpellOut(path) {
			return s, refusal
		}
		s.onlyCallers = true
	}
	s.folder = f.folderAt(path)
	if s.isRoot() {
		s = f.askGit(s)
	}
	return s, ""
}

func (f *Finder) whyPruned(s scope, path string) string {
	if s.config.Include().SpellOut(path) {
		return ""
	}
	name := filepath.Base(path)
	hidden := whyHidden(name)
	if s.entersTracked && name[0] == '.' && s.repository.tracks(path) {
		hidden = ""
	}
	if reason := cmp.Or(hidden, f.whyGitHides(s, path, true)); reason != "" {
		return reason
	}
	if below := f.folderAt(path); s.repository != nil && below.isRoot() && !f.isSubmodule(below) {
		return "it is another repository or a worktree"
	}
	return ""
}

func whyHidden(folderName string) string {
	switch {
	case folderName[0] == '.':
		return "a walk skips hidden folders"
	case folderName == "node_modules":
		return "a walk skips node_modules"
	}
	return ""
}

// whyGitHides returns why git leaves out the scope's entry at an absolute path, or "".
func (f *Finder) whyGitHides(s scope, path string, isFolder bool) string {
	isIgnored := false
	switch {
	case f.Tracked && !s.repository.tracks(path):
		return notTracked
	case f.Tracked:
	case s.ignored != nil:
		isIgnored = s.ignored[f.system.ID(path)]
	default:
		isIgnored = s.isIgnored(path, isFolder, s.top)
	}
	if isIgnored {
		return ignoredByGit
	}
	return ""
}

// place judges the scope's file by where it stands. path is how the user would spell it.
func (f *Finder) place(s scope, path string, mayBeLink bool) *Place {
	met := join(s.path, filepath.Base(path))
	place := f.locate(path, met, s.folder, mayBeLink)
	if s.callers.Match(met) {
		place.Calls = Findings
	}
	place.claim = neverAction
	if !s.onlyCallers {
		place.claim = s.claimOf(met, s.top)
	}
	hidden := f.whyGitHides(s, met, false)
	place.IsOutOfGit = hidden != "" && s.doubt == nil // a .gitignore alone may match a tracked file
	place.Skipped = cmp.Or(whyExcluded(place, s.folder, met), hidden)
	if place.Skipped == "" && place.LeavesRepository {
		place.Skipped = leavesRepository
	}
	if place.Skipped == "" && f.leadsOutOfIndex(place, met) {
		place.Skipped = leavesIndex
	}
	return place
}

// leadsOutOfIndex reports whether a file that was met at a path is a link to one that Tracked rules out.
func (f *Finder) leadsOutOfIndex(place *Place, met string) bool {
	isLinkInside := place.Real != met && !place.LeavesRepository
	return isLinkInside && !f.Sees(place.Real) && view.IsRegular(f.Files, place.Real)
}

// locate finds the config of a file that was met at an absolute path in the folder. That of a
// link's target comes first, so that a file has one config however it is reached.
func (f *Finder) locate(path, met string, in *folder, mayBeLink bool) *Place {
	if strings.HasSuffix(met, path) { // one string serves both, since a project keeps them for every file
		path = met[len(met)-len(path):]
	}
	place := &Place{Path: path, Real: met, Config: in.config, Located: met}
	if mayBeLink {
		place.Real = f.Files.Real(met)
		place.LeavesRepository = in.repository != nil && !f.system.Holds(in.repository.root.path, place.Real)
		if target := f.folderAt(filepath.Dir(place.Real)); target.config != nil {
			place.Config = target.config
			place.Located = place.Real
		}
	}
	place.ID = f.system.ID(place.Real)
	return place
}

// whyExcluded returns why a file's name or its config rules it out, or "".
func whyExcluded(place *Place, in *folder, met string) string {
	switch {
	case place.claim == neverAction && place.Calls == Nothing:
		return notYAML
	case filepath.Base(met) == config.FileName:
		return "it is a config file"
	case in.config.Exclude().Match(met):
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

// Within returns the file at an absolute path as a walk of the folder root would meet it.
// The file need not exist. If root is "" or does not hold it, the walk starts at its
// repository, or else at its own folder.
func (f *Finder) Within(root, path string) *Place {
	in := f.folderAt(f.Files.Real(filepath.Dir(path)))
	top := in
	if root != "" && f.system.Holds(f.Files.Real(root), in.path) {
		top = f.folderAt(f.Files.Real(root))
	} else if in.repository != nil {
		top = in.repository.root
	}
	s := scope{folder: top, top: top, target: join(in.path, filepath.Base(path))}
	s.callers = slices.Clone(top.config.Callers())
	var steps []string
	for d := in; d.parent != nil && !f.system.Holds(d.path, top.path); d = d.parent {
		steps = append(steps, filepath.Base(d.path))
		s.callers = append(s.callers, d.config.Callers()...)
	}
	s = f.askGit(s)
	refusal := ""
	for _, name := range slices.Backward(steps) {
		if s, refusal = f.descend(s, name); refusal != "" {
			break
		}
	}
	s.folder = in
	place := f.place(s, path, true)
	place.Skipped = cmp.Or(place.Skipped, refusal)
	place.IsOutOfGit = place.IsOutOfGit || refusal == ignoredByGit || refusal == notTracked
	return place
}
