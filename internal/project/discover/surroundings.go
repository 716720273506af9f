package discover

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/config"
)

// surroundings is the state of a second walk, over the whole project. It finds the callers, and
// the actions that they may call or that may have moved.
type surroundings struct {
	callers config.Globs
	// interest is what is wanted of the callers that a config names.
	interest Interest
	given    config.Globs     // the callers from the command line
	known    map[string]*File // by real path
}

// callerGlobs returns the Finder's Callers as globs.
func (f *Finder) callerGlobs() (globs config.Globs) {
	for _, path := range f.Callers {
		globs = append(globs, config.PathGlob(RealPath(path)))
	}
	return globs
}

// surround adds the callers and the rest of the project, if the run needs them.
func (w *walker) surround(wholeProject bool, spell func(string) string) {
	around := &surroundings{interest: OnlyFacts, given: w.callerGlobs(), known: map[string]*File{}}
	if len(w.Folders) > 0 {
		around.interest = Findings
	}
	roots := w.projectRoots()
	for _, c := range w.Configs() {
		for _, glob := range c.Callers() {
			around.callers, roots = append(around.callers, glob), append(roots, glob.Root())
		}
	}
	hasCallers := len(w.Callers) > 0 || around.callers != nil && around.interest == Findings ||
		slices.ContainsFunc(w.Files, func(file *File) bool { return file.Calls != Nothing })
	if !hasCallers && !wholeProject {
		return
	}
	for _, file := range w.Files {
		around.known[file.Real] = file
	}
	folders := w.addGivenCallers(around)
	around.callers = append(around.callers, around.given...)
	w.surroundings = around
	defer func() { w.surroundings = nil }()
	slices.Sort(roots)
	for i, root := range roots {
		if !slices.ContainsFunc(roots[:i], func(outer string) bool { return Holds(outer, root) }) {
			in := w.folderAt(root)
			w.walk(w.scopeAt(in, in), spell(root), in, false)
		}
	}
	for _, path := range folders { // one may be outside the project, or ignored
		in := w.folderAt(RealPath(path))
		w.walk(w.scopeAt(in, in), tidy(path), in, true)
	}
}

// projectRoots returns the project of each path given: the folder of its config, else its
// repository's root, else the working folder.
func (w *walker) projectRoots() (roots []string) {
	for _, in := range w.origins {
		root := w.topFor(in).path
		if in.repository != nil {
			root = in.repository.Root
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

// addGivenCallers adds the files among the Finder's Callers, and returns the folders.
func (w *walker) addGivenCallers(around *surroundings) (folders []string) {
	for _, path := range w.Callers {
		switch info, err := os.Stat(path); {
		case err != nil:
			w.fail(path, err)
		case info.IsDir():
			folders = append(folders, path)
		default:
			w.addAround(around, w.Named(tidy(path)))
		}
	}
	return folders
}

// addAround adds a file, or if the run has it already, what is wanted of its calls.
func (w *walker) addAround(around *surroundings, file *File) {
	if known := around.known[file.Real]; known != nil {
		known.Calls = max(known.Calls, file.Calls)
		return
	}
	file.Context = true
	around.known[file.Real] = file
	w.Files = append(w.Files, file)
}

func (w *walker) meetAround(s scope, folderPath string, entry fs.DirEntry, in *folder, onlyCallers bool) {
	around, located := w.surroundings, join(in.path, entry.Name())
	calls := Nothing
	if around.callers.Match(located) {
		calls = around.interest
	}
	if around.given.Match(located) {
		calls = Findings
	}
	mayBeNewAction := IsYAML(entry.Name()) && !onlyCallers && !w.walked[in]
	if calls == Nothing && !mayBeNewAction {
		return
	}
	path := join(folderPath, entry.Name())
	file := w.place(s, path, in, !entry.Type().IsRegular(), around.callers)
	if file.Skipped != "" || !entry.Type().IsRegular() && !isRegular(path) {
		return
	}
	file.Calls = calls
	if onlyCallers {
		file.claim = neverAction
	}
	if calls == Findings {
		w.use(file.Config)
	}
	w.addAround(around, file)
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
