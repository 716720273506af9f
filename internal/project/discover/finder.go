// Package discover decides which files are actions, and which config applies to each.
// The command and the language server both ask it.
package discover

import (
	"errors"
	"io/fs"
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
// needs a new Finder. It is safe for concurrent use.
type Finder struct {
	ruleIDs []string
	fixed   *config.Config // applies to every file, if set

	mutex   sync.Mutex
	folders map[string]*folder
	used    map[*config.Config]bool
}

// folder is what a directory passes on to everything below it.
type folder struct {
	path       string
	parent     *folder
	config     *config.Config
	repository *folder // nil outside a git repository
	ignores    []ignoreRule
}

// NewFinder returns a Finder for configs that may name the given rules.
func NewFinder(ruleIDs []string) *Finder {
	return &Finder{ruleIDs: ruleIDs, folders: map[string]*folder{}, used: map[*config.Config]bool{}}
}

// UseConfig makes the file at path the config of every file. Call it before anything else.
func (f *Finder) UseConfig(path string) error {
	text, err := disk.Read(path)
	if err != nil {
		return err
	}
	path = absolute(path)
	f.fixed = config.Parse(filepath.Join(RealPath(filepath.Dir(path)), filepath.Base(path)), text, f.ruleIDs)
	f.used[f.fixed] = true
	return nil
}

// ConfigFailures returns the mistakes in the configs that have applied to a file so far, by path.
func (f *Finder) ConfigFailures() (failures []source.Remark) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	for used := range f.used {
		for _, failure := range used.Failures() {
			failure.Path = shortPath(failure.Path)
			failures = append(failures, failure)
		}
	}
	slices.SortStableFunc(failures, func(a, b source.Remark) int { return strings.Compare(a.Path, b.Path) })
	return failures
}

// shortPath returns an absolute path relative to the working folder, if that is shorter.
func shortPath(path string) string {
	if relative, err := filepath.Rel(RealPath("."), path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}

func (f *Finder) use(c *config.Config) {
	if c.Broken() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.used[c] = true
	}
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
	if _, err := os.Lstat(filepath.Join(path, ".git")); err == nil {
		d.repository = d
		d.ignores = readIgnoreFile(filepath.Join(path, ".git", "info", "exclude"))
	}
	d.ignores = append(d.ignores, readIgnoreFile(filepath.Join(path, ".gitignore"))...)
	if file := filepath.Join(path, config.FileName); f.fixed == nil {
		if _, err := os.Lstat(file); err == nil {
			d.config = f.readConfig(file)
		}
	}
	f.folders[path] = d
	return d
}

func (f *Finder) readConfig(file string) *config.Config {
	text, err := disk.ReadRegular(file)
	if err != nil {
		return config.Unreadable(file, disk.Cause(err))
	}
	return config.Parse(file, text, f.ruleIDs)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// RealPath returns the absolute path with every link in it followed, as far as the path exists.
func RealPath(path string) string {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		path = absolute(path)
		if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
			return path
		}
		return filepath.Join(RealPath(filepath.Dir(path)), filepath.Base(path))
	}
	if filepath.IsAbs(real) {
		return real
	}
	// The working folder may itself be reached through a link, and ".." starts from where that leads.
	if working, err := filepath.EvalSymlinks(absolute(".")); err == nil && !isRooted(real) {
		return filepath.Join(working, real)
	}
	return absolute(real)
}

// isRooted recognises the Windows paths that are neither absolute nor relative: \dir and C:dir.
func isRooted(path string) bool {
	return filepath.VolumeName(path) != "" || os.IsPathSeparator(path[0])
}

// RepositoryRoot returns the root of the git repository that holds the folder at path, or "".
func RepositoryRoot(path string) string {
	if repository := NewFinder(nil).folderAt(RealPath(path)).repository; repository != nil {
		return repository.path
	}
	return ""
}

// holds reports whether other is d or lies below it.
func (d *folder) holds(other *folder) bool {
	return other == d || other != nil && d.holds(other.parent)
}
