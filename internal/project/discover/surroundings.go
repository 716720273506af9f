package discover

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// surroundings is a second walk, around the paths given. It finds the callers, the actions that
// they may call, and for a comparison the files that an action may use or have moved to.
// Nobody asked for these to be readable, so it makes no notes.
type surroundings struct {
	*walker
	known map[string]*Place // by ID
	// These name callers: the command line, the configs in use, and the configs above those.
	given, configured, above config.Globs
	// isDistant says that the walk has left the project.
	isDistant bool
	// hasMetCaller says that the walk has come to a file whose calls are checked.
	hasMetCaller bool
}

// surround adds the callers and the rest of the project, if the run needs them.
func (w *walker) surround() {
	a := &surroundings{walker: w, given: w.givenCallers()}
	roots := w.projectRoots()
	for _, c := range w.Configs() {
		for _, glob := range c.Callers() {
			a.configured = append(a.configured, glob)
			roots = append(roots, glob.Root())
		}
	}
	if !a.hasCallers() && !w.Request.ForComparison {
		return
	}
	a.known = make(map[string]*Place, len(w.Places))
	for _, place := range w.Places {
		a.known[place.ID] = place
	}
	callerFolders := a.addGivenFiles()
	slices.Sort(roots)
	for i, root := range roots {
		if !a.Finder.system.AnyHolds(roots[:i], root) {
			a.start(root, w.Spell(w.Request, root), false)
		}
	}
	for _, path := range callerFolders { // one may be outside the project, or ignored
		a.hasMetCaller = false
		a.start(w.Files.Real(path), w.tidy(path), true)
		if !a.hasMetCaller {
			a.note(path, "no calls were checked here: it has no file, or none that the config and git leave in")
		}
	}
	if w.Request.ForComparison {
		a.walkRepository(roots)
	}
}

// hasCallers reports whether the run has to check any calls.
func (a *surroundings) hasCallers() bool {
	if len(a.Callers) > 0 || len(a.configured) > 0 && len(a.Folders) > 0 {
		return true
	}
	return slices.ContainsFunc(a.Places, func(place *Place) bool { return place.Calls != Nothing })
}

// projectRoots returns the project of each path given: the folder of its config, else its
// repository's root, else the working folder.
func (w *walker) projectRoots() (roots []string) {
	for _, in := range w.origins {
		root := w.topFor(in).path
		if in.repository != nil {
			root = in.repository.root.path
		}
		if in.config != nil && w.fixed == nil {
			root = filepath.Dir(in.config.Path)
		}
		if !slices.Contains(roots, root) {
			roots = append(roots, root)
		}
	}
	return roots
}

// addGivenFiles adds the files among the Finder's Callers, and returns the folders.
func (a *surroundings) addGivenFiles() (folders []string) {
	for _, path := range a.Callers {
		switch info, err := a.Files.Stat(path); {
		case err != nil:
			a.fail(path, err)
		case info.IsDir():
			folders = append(folders, path)
		default:
			place := a.named(a.tidy(path))
			if place.Skipped != "" {
				a.note(path, "its calls were not checked: "+place.Skipped)
			}
			a.add(place)
		}
	}
	return folders
}

// walkRepository adds what is outside the project's roots, and the callers that the configs above it name.
func (a *surroundings) walkRepository(roots []string) {
	if len(a.origins) == 0 {
		return
	}
	repository := a.repositoryOf(a.origins[0])
	if repository == nil {
		return
	}
	top := repository.root
	seen := map[*config.Config]bool{}
	for _, c := range a.Configs() {
		seen[c] = true
	}
	for _, d := range a.origins {
		for ; d != nil && d != top.parent; d = d.parent {
			if !seen[d.config] {
				seen[d.config] = true
				a.above = append(a.above, d.config.Callers()...)
			}
		}
	}
	if len(a.above) > 0 || !a.Finder.system.AnyHolds(roots, top.path) {
		a.isDistant = true
		a.start(top.path, a.Spell(a.Request, top.path), false)
	}
}

func (a *surroundings) start(real, path string, onlyCallers bool) {
	in := a.folderAt(real)
	s := scope{folder: in, top: in, callers: slices.Concat(a.given, a.configured, a.above), onlyCallers: onlyCallers}
	if !a.isDone(s) {
		a.walk(a.askGit(s), path)
	}
}

// isDone reports whether the first walk found all that there is in the scope's folder.
func (a *surroundings) isDone(s scope) bool { return a.walked[s.folder] && len(s.callers) == 0 }

func (a *surroundings) walk(s scope, path string) {
	entries, err := a.Files.List(path)
	if err != nil && !a.walked[s.folder] { // or else the first walk has reported it
		if a.given.Match(s.path) {
			a.fail(path, err)
		} else if a.interestIn(s.path) == Findings {
			a.note(path, "its calls were not checked: "+view.Cause(err).Error())
		}
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			a.meet(s, path, entry)
		} else if below, refusal := a.descend(s, entry.Name()); refusal == "" && !a.isDone(below) {
			a.walk(below, join(path, entry.Name()))
		}
	}
}

func (a *surroundings) meet(s scope, folderPath string, entry fs.DirEntry) {
	met := join(s.path, entry.Name())
	calls := a.interestIn(met)
	mayBeNewAction := IsYAML(entry.Name()) && !s.onlyCallers && !a.walked[s.folder]
	if calls == Nothing && !mayBeNewAction {
		return
	}
	path := join(folderPath, entry.Name())
	mayBeLink := !entry.Type().IsRegular()
	place := a.place(s, path, mayBeLink)
	// With a glob for every file, a link is as likely to be an image or a folder.
	isNamedBy := func(glob config.Glob) bool { return glob.Pattern != "**" && glob.Matches(met) }
	if mayBeLink && calls == Findings && slices.ContainsFunc(s.callers, isNamedBy) {
		a.noteBadLink(place, path)
	}
	if place.Skipped != "" || mayBeLink && !view.IsRegular(a.Files, path) {
		return
	}
	place.Calls = calls
	place.Distant = a.isDistant
	if calls == Findings {
		a.use(place.Config)
		a.hasMetCaller = true
	}
	a.add(place)
}

// noteBadLink notes a caller that is a link to nothing, or to a file outside the repository or git's index.
func (a *surroundings) noteBadLink(place *Place, path string) {
	_, err := a.Files.Stat(path)
	isDangling := err != nil
	switch {
	case place.Skipped == leavesRepository, place.Skipped == leavesIndex:
		a.note(path, "skipped: "+place.Skipped)
	case place.Skipped == "" && isDangling:
		a.note(path, "its calls were not checked: the link leads nowhere")
	}
}

// interestIn says what is wanted of the calls in the file at an absolute path.
func (a *surroundings) interestIn(path string) Interest {
	isConfigured := a.configured.Match(path)
	switch {
	case a.given.Match(path), isConfigured && len(a.Folders) > 0:
		return Findings
	case isConfigured:
		return OnlyFacts
	case a.above.Match(path):
		return OfChanged
	}
	return Nothing
}

// add adds a file, or if the run has it already, what is wanted of its calls.
func (a *surroundings) add(place *Place) {
	if known := a.known[place.ID]; known != nil {
		known.Calls = max(known.Calls, place.Calls)
		return
	}
	place.Context = true
	a.known[place.ID] = place
	a.Places = append(a.Places, place)
}
