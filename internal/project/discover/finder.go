// Package discover decides which files of a view are actions or callers, and which config applies to each.
//
// [Finder.Walk] finds the files of a run. [Finder.Within] takes the same steps down to one file,
// for the language server. In a repository both ask git what it ignores; elsewhere, or without
// git, they read the .gitignore files themselves.
package discover

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// Options say which files count.
type Options struct {
	// RuleIDs are the built-in rules, which a config may name.
	RuleIDs []string
	// Tracked keeps to the files in git's index, configs included.
	Tracked bool
	// ForceExclude judges a named file as a walk would.
	ForceExclude bool
	// Callers are files and folders whose calls are checked, beside those that the configs name.
	Callers []string
}

// Finder looks at each folder once, so a changed config or .gitignore needs a new Finder.
// It is safe for concurrent use.
type Finder struct {
	Options
	Files view.View

	system  view.System
	working string                    // the real path of the working folder
	fixed   *config.Config            // applies to every file, if set
	earlier map[string]*config.Config // what an earlier Finder had for each folder

	mutex   sync.Mutex
	folders map[string]*folder
	used    map[*config.Config]bool
}

// folder is what a directory passes on to everything below it.
type folder struct {
	path       string
	parent     *folder
	config     *config.Config
	repository *repository // nil outside a git repository
	ignores    func() []ignoreRule
}

// NewFinder returns a Finder of the files in a view.
func NewFinder(files view.View, options Options) *Finder {
	return &Finder{
		Options: options,
		Files:   files,
		system:  files.System(),
		working: files.Real("."),
		folders: map[string]*folder{},
		used:    map[*config.Config]bool{},
	}
}

// UseConfig makes the file at path, which has that text, the config of every file. Call it before any other method.
func (f *Finder) UseConfig(path, text string) {
	path = join(f.Files.Real(parentOf(path)), filepath.Base(path))
	f.fixed = config.Parse(path, text, f.RuleIDs, f.readBase)
	f.used[f.fixed] = true
}

// KeepConfigs makes f use the configs of an earlier Finder where they have not changed, so that the two
// give equal places. Call it before any other method.
func (f *Finder) KeepConfigs(earlier *Finder) {
	earlier.mutex.Lock()
	defer earlier.mutex.Unlock()
	f.earlier = make(map[string]*config.Config, len(earlier.folders))
	for path, d := range earlier.folders {
		f.earlier[path] = d.config
	}
}

// FixedConfig returns the config from UseConfig, or nil.
func (f *Finder) FixedConfig() *config.Config { return f.fixed }

// ConfigAt returns the config of the files in the folder at path, or nil.
func (f *Finder) ConfigAt(path string) *config.Config { return f.folderAround(path).config }

// Configs returns the configs that have applied to a file or folder so far, in the order of their paths.
func (f *Finder) Configs() []*config.Config {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.SortedFunc(maps.Keys(f.used), func(a, b *config.Config) int {
		return strings.Compare(a.Path, b.Path)
	})
}

// ConfigFailures returns the mistakes in those configs. One in a shared base is listed once.
func (f *Finder) ConfigFailures() (failures []source.Note) {
	seen := map[source.Note]bool{}
	for _, used := range f.Configs() {
		for _, failure := range used.Failures() {
			if !seen[failure] {
				seen[failure] = true
				failure.Path = f.Short(failure.Path)
				failures = append(failures, failure)
			}
		}
	}
	return failures
}

// Short returns an absolute path relative to the working folder, if that is shorter.
func (f *Finder) Short(path string) string {
	if relative, err := filepath.Rel(f.working, path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}

func (f *Finder) use(c *config.Config) {
	if c != nil {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.used[c] = true
	}
}

// folderAround returns the folder at path, or else the one that holds path.
func (f *Finder) folderAround(path string) *folder {
	if !view.IsFolder(f.Files, path) {
		path = parentOf(path)
	}
	return f.folderAt(f.Files.Real(path))
}

// folderAt returns the folder at an absolute path. It need not exist.
func (f *Finder) folderAt(path string) *folder {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.load(path)
}

func (f *Finder) load(path string) *folder {
	if known := f.folders[path]; known != nil {
		return known
	}
	d := &folder{path: path, config: f.fixed}
	if parent := filepath.Dir(path); parent != path {
		d.parent = f.load(parent)
		d.config = d.parent.config
		d.repository = d.parent.repository
	}
	if view.Exists(f.Files, join(path, ".git")) {
		d.repository = newRepository(f.Files, d)
	}
	d.ignores = sync.OnceValue(func() []ignoreRule { return d.readIgnoreFiles(f.Files) })
	f.folders[path] = d
	if file := join(path, config.FileName); f.fixed == nil && f.hasConfig(d, file) {
		d.config = f.readConfig(file)
		if d.config.Equal(f.earlier[path]) {
			d.config = f.earlier[path]
		}
	}
	return d
}

func (f *Finder) hasConfig(in *folder, file string) bool {
	return view.Exists(f.Files, file) && (!f.Tracked || in.repository.tracks(file))
}

func (f *Finder) readConfig(file string) *config.Config {
	text, err := view.ReadRegular(f.Files, f.Files.Real(file))
	if err != nil {
		return config.Unreadable(file, view.Cause(err))
	}
	return config.Parse(file, text, f.RuleIDs, f.readBase)
}

// readBase runs while a folder is being loaded, or before any is, so it must not take the lock.
func (f *Finder) readBase(path string) (*source.NamedText, error) {
	path = f.Files.Real(path)
	text, err := view.ReadRegular(f.Files, path)
	if err != nil {
		return nil, view.Cause(err)
	}
	if f.Tracked {
		root := f.folders[view.RepositoryRoot(f.Files, filepath.Dir(path))]
		if root != nil && !root.repository.tracks(path) {
			return nil, errors.New(notTracked)
		}
	}
	return &source.NamedText{Path: path, Text: text}, nil
}

// isRoot reports whether the folder is the top of a repository or a worktree.
func (d *folder) isRoot() bool { return d.repository != nil && d.repository.root == d }
