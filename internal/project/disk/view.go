// Package disk is the only code that touches the file system. It has the view of it, and replaces
// files without losing a byte.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// View is the file system, from the process's working folder.
var View view.View = fileSystem{}

type fileSystem struct{}

func (fileSystem) Open(path string) (io.ReadCloser, error)   { return os.Open(path) }
func (fileSystem) Stat(path string) (fs.FileInfo, error)     { return os.Stat(path) }
func (fileSystem) List(folder string) ([]fs.DirEntry, error) { return os.ReadDir(folder) }
func (fileSystem) Link(path string) (string, error)          { return os.Readlink(path) }
func (fileSystem) System() view.System                       { return view.Host }

func (f fileSystem) Real(path string) string {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		path = absolute(path)
		parent := filepath.Dir(path)
		if !errors.Is(err, fs.ErrNotExist) || parent == path {
			return path
		}
		return filepath.Join(f.Real(parent), filepath.Base(path))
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

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// isRooted recognises the Windows paths that are neither absolute nor relative: \dir and C:dir.
func isRooted(path string) bool {
	return filepath.VolumeName(path) != "" || os.IsPathSeparator(path[0])
}

func (f fileSystem) Tracked(root string) (func(string) bool, error) {
	files, err := git.At(f, root).Tracked()
	tracked := make(map[string]bool, len(files))
	for _, path := range files {
		for ; len(path) > len(root) && !tracked[view.Host.ID(path)]; path = filepath.Dir(path) {
			tracked[view.Host.ID(path)] = true
		}
	}
	return func(path string) bool { return tracked[view.Host.ID(path)] }, err
}

func (f fileSystem) Ignored(root, path string) ([]string, error) {
	// An empty .git folder only marks the top of a project.
	if _, err := os.Stat(filepath.Join(root, ".git", "HEAD")); errors.Is(err, fs.ErrNotExist) {
		return nil, view.ErrNoGit
	}
	if view.IsFolder(f, path) {
		return git.At(f, root).IgnoredBelow(path)
	}
	return git.At(f, root).IgnoredAbove(path)
}

func (f fileSystem) NotCheckedOut(root string) ([]string, error) {
	files, submodules, err := git.At(f, root).NotCheckedOut()
	return append(files, submodules...), err
}
