// Package discover decides which files are actions or callers, and which config applies to each.
//
// [Finder.Walk] finds the files of a run. [Finder.Within] judges one file as such a walk would, for
// the language server. In a repository both ask git what it ignores; elsewhere, or without git,
// they read the .gitignore files themselves.
package discover

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/source"
)

// Finder looks at the disk once for each folder, so a changed config or .gitignore
// needs a new Finder. Once its fields are set, it is safe for concurrent use.
type Finder struct {
	// Tracked keeps to the files in git's index, configs included.
	Tracked bool
	// ForceExclude judges a named file as a walk would.
	ForceExclude bool
	// Callers are files and folders whose calls are checked, beside those that the configs name.
	Callers []string
	// ReadConfig returns a config's text. NewFinder makes it read the disk.
	ReadConfig func(path string) (string, error)

	ruleIDs []string
	fixed   *config.Config    // applies to every file, if set
	deleted map[string]string // the texts of configs that count although they are gone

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

// NewFinder returns a Finder for configs that may name the given rules.
func NewFinder(ruleIDs []string) *Finder {
	return &Finder{ReadConfig: disk.ReadRegular, ruleIDs: ruleIDs, folders: map[string]*folder{}, used: map[*config.Config]bool{}}
}

// UseConfig makes the file at path the config of every file. Call it before any other method.
func (f *Finder) UseConfig(path string) error {
	text, err := disk.Read(path)
	if err != nil {
		return err
	}
	path = absolute(path)
	f.fixed = config.Parse(filepath.Join(RealPath(filepath.Dir(path)), filepath.Base(path)), text, f.ruleIDs, f.readBase)
	f.used[f.fixed] = true
	return nil
}

// ConfigAt returns the config of the files in the folder at path, or nil.
func (f *Finder) ConfigAt(path string) *config.Config { return f.folderAround(path).config }

// Configs returns the configs that have applied to a file or folder so far, in the order of their paths.
func (f *Finder) Configs() []*config.Config {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return slices.SortedFunc(maps.Keys(f.used), func(a, b *config.Config) int { return strings.Compare(a.Path, b.Path) })
}

// ConfigFailures returns the mistakes in those configs. One in a shared base is listed once.
func (f *Finder) ConfigFailures() (failures []source.Remark) {
	seen := map[source.Remark]bool{}
	for _, used := range f.Configs() {
		for _, failure := range used.Failures() {
			if !seen[failure] {
				seen[failure] = true
				failure.Path = ShortPath(failure.Path)
				failures = append(failures, failure)
			}
		}
	}
	return failures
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
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		path = parentOf(path)
	}
	return f.folderAt(RealPath(path))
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
		d.config, d.repository = d.parent.config, d.parent.repository
	}
	if exists(filepath.Join(path, ".git")) {
		d.repository = newRepository(d)
	}
	d.ignores = sync.OnceValue(d.readIgnoreFiles)
	f.folders[path] = d
	if file := filepath.Join(path, config.FileName); f.fixed == nil && f.hasConfig(d, file) {
		d.config = f.readConfig(file)
	}
	return d
}

func (f *Finder) hasConfig(in *folder, file string) bool {
	_, wasDeleted := f.deleted[file]
	return wasDeleted || exists(file) && (!f.Tracked || in.repository.tracks(file))
}

// WithDeleted returns a Finder for the files of a commit. A config that has been deleted or moved
// since still applies to them, with the text that deleted has for its absolute path.
func (f *Finder) WithDeleted(deleted map[string]string) *Finder {
	earlier := NewFinder(f.ruleIDs)
	earlier.Tracked, earlier.fixed, earlier.deleted = f.Tracked, f.fixed, deleted
	earlier.ReadConfig = func(path string) (string, error) {
		if text, wasDeleted := deleted[path]; wasDeleted {
			return text, nil
		}
		return f.ReadConfig(path)
	}
	return earlier
}

func (f *Finder) readConfig(file string) *config.Config {
	text, err := f.ReadConfig(file)
	if err != nil {
		return config.Unreadable(file, disk.Cause(err))
	}
	return config.Parse(file, text, f.ruleIDs, f.readBase)
}

// readBase runs while a folder is being loaded, or before any is, so it must not take the lock.
func (f *Finder) readBase(path string) (*source.File, error) {
	path = RealPath(path)
	text, err := f.ReadConfig(path)
	if err != nil {
		return nil, disk.Cause(err)
	}
	if _, wasDeleted := f.deleted[path]; f.Tracked && !wasDeleted {
		if root := f.folders[RepositoryRoot(filepath.Dir(path))]; root != nil && !root.repository.tracks(path) {
			return nil, errors.New(notTracked)
		}
	}
	return &source.File{Path: path, Text: text}, nil
}

// holds reports whether other is d or lies below it.
func (d *folder) holds(other *folder) bool { return Holds(d.path, other.path) }

// isRoot reports whether the folder is the top of a repository or a worktree.
func (d *folder) isRoot() bool { return d.repository != nil && d.repository.root == d }
