package discover

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/git"
)

// repository is a git working tree.
type repository struct {
	git.Repository
	root *folder
	// tracked has the files in git's index, and the folders that hold them.
	tracked func() (pathSet, error)
}

func newRepository(root *folder) *repository {
	r := &repository{Repository: git.Repository{Root: root.path, IsCurrent: root.path == RepositoryRoot(".")}, root: root}
	r.tracked = sync.OnceValues(func() (pathSet, error) {
		files, err := r.Tracked()
		tracked := make(pathSet, len(files))
		for _, path := range files {
			for ; len(path) > len(r.Root) && !tracked.has(path); path = filepath.Dir(path) {
				tracked.add(path)
			}
		}
		return tracked, err
	})
	return r
}

// tracks reports whether the file at an absolute path, or something in the folder there, is in git's index.
func (r *repository) tracks(path string) bool {
	if r == nil {
		return false
	}
	tracked, _ := r.tracked() // a walk reports the error once
	return tracked.has(path)
}

// hasSubmodule reports whether the repository whose root is at an absolute path is part of this one.
func (r *repository) hasSubmodule(path string) bool {
	if tracked, err := r.tracked(); err == nil {
		return tracked.has(path)
	}
	link, _ := disk.ReadRegular(filepath.Join(path, ".git")) // a submodule's is a file that points into .git/modules
	return strings.Contains(link, "/modules/")
}

// RepositoryRoot returns the root of the git repository that holds the folder at path, or "".
func RepositoryRoot(path string) string {
	for path = RealPath(path); !exists(filepath.Join(path, ".git")); path = filepath.Dir(path) {
		if filepath.Dir(path) == path {
			return ""
		}
	}
	return path
}

// Repository returns the git repository that holds the file or folder at path, if there is one.
func (f *Finder) Repository(path string) (git.Repository, bool) {
	if r := f.folderAround(path).repository; r != nil {
		return r.Repository, true
	}
	return git.Repository{}, false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// pathSet holds absolute paths. Where file systems ignore case, git's spelling may not be the disk's.
type pathSet map[string]bool

func (s pathSet) add(path string)      { s[foldCase(path)] = true }
func (s pathSet) has(path string) bool { return s[foldCase(path)] }

func foldCase(path string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(path)
	}
	return path
}

// scope is what a walk knows as it goes through one repository, or through folders outside any.
type scope struct {
	// top is the highest folder whose name and .gitignore count, outside a repository.
	top *folder
	// ignored is what git ignores. It is nil if git was not asked or could not say.
	ignored pathSet
	// doubt says why git could not say, in a repository where it should have.
	doubt error
}

// ask fills in what git ignores, as question returns it.
func (s *scope) ask(r *repository, question func(git.Repository) ([]string, error)) {
	s.ignored, s.doubt = nil, nil
	if r == nil {
		return
	}
	// An empty .git folder only marks the top of a project.
	if _, err := os.Stat(filepath.Join(r.Root, ".git", "HEAD")); errors.Is(err, fs.ErrNotExist) {
		return
	}
	paths, err := question(r.Repository)
	if err != nil {
		s.doubt = fmt.Errorf("a .gitignore matches it, and whether it is tracked is not known: %w", err)
		return
	}
	s.ignored = pathSet{}
	for _, path := range paths {
		s.ignored.add(path)
	}
}

// Why a file is skipped or a folder is not entered.
const (
	ignoredByGit = "git ignores it"
	notTracked   = "git does not track it"
)

// hides returns why git's view of the folder leaves out its entry at an absolute path, or "".
func (f *Finder) hides(s scope, in *folder, path string, isFolder bool) string {
	switch {
	case f.Tracked && !in.repository.tracks(path):
		return notTracked
	case f.Tracked:
	case s.ignored.has(path), s.ignored == nil && in.isIgnored(path, isFolder, s.top):
		return ignoredByGit
	}
	return ""
}

// Sees reports whether the file at an absolute path counts: with Tracked, only if git tracks it.
func (f *Finder) Sees(path string) bool {
	return !f.Tracked || f.folderAt(filepath.Dir(path)).repository.tracks(path)
}
