package discover

import (
	"path/filepath"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// repository is a git working tree.
type repository struct {
	root *folder
	// tracked asks git once, and only if the answer is needed.
	tracked func() (func(path string) bool, error)
}

func newRepository(files view.View, root *folder) *repository {
	ask := func() (func(string) bool, error) { return files.Tracked(root.path) }
	return &repository{root: root, tracked: sync.OnceValues(ask)}
}

// tracks reports whether the file at an absolute path, or something in the folder there, is in git's index.
func (r *repository) tracks(path string) bool {
	if r == nil {
		return false
	}
	isTracked, err := r.tracked() // a walk reports the error once
	return err == nil && isTracked(path)
}

// isSubmodule reports whether the root of a repository is part of the repository around it.
func (f *Finder) isSubmodule(root *folder) bool {
	if root.parent == nil || root.parent.repository == nil {
		return false
	}
	if isTracked, err := root.parent.repository.tracked(); err == nil {
		return isTracked(root.path)
	}
	// Without git: a submodule's .git is a file that points into .git/modules.
	link, _ := view.ReadRegular(f.Files, join(root.path, ".git"))
	return strings.Contains(link, "/modules/")
}

// Repository returns the root of the git repository that holds the file or folder at path, or "".
// A submodule belongs to the repository around it, unless the working folder is inside it.
func (f *Finder) Repository(path string) string {
	if r := f.repositoryOf(f.folderAround(path)); r != nil {
		return r.root.path
	}
	return ""
}

func (f *Finder) repositoryOf(d *folder) *repository {
	r := d.repository
	for r != nil && !f.system.Holds(r.root.path, f.working) && f.isSubmodule(r.root) {
		r = r.root.parent.repository
	}
	return r
}

// IsTracked reports whether git tracks the file at an absolute path.
func (f *Finder) IsTracked(path string) bool {
	return f.folderAt(filepath.Dir(path)).repository.tracks(path)
}

// Sees reports whether the file at an absolute path counts: with Tracked, only if git tracks it.
func (f *Finder) Sees(path string) bool { return !f.Tracked || f.IsTracked(path) }
