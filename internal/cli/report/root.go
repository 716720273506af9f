package report

import (
	"cmp"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
)

// root is the folder that a CI service takes paths from: the repository's, else the working folder.
type root struct {
	folder string
	real   map[string]string // the real path of each path met, so that each costs one look at the disk
}

// rootOf returns the root of a run: the repository of the working folder, unless the files are all in another.
func rootOf(run *Run) *root {
	r := &root{real: map[string]string{}}
	repository := view.RepositoryRoot(disk.View, ".")
	r.folder = cmp.Or(repository, r.resolve("."))
	if len(run.Results) == 0 {
		return r
	}
	first := run.Results[0].Path
	if _, held := r.within(first); held && repository != "" {
		return r
	}
	other := &root{view.RepositoryRoot(disk.View, filepath.Dir(r.resolve(first))), r.real}
	isOutside := func(result *lint.Result) bool {
		_, held := other.within(result.Path)
		return !held
	}
	if other.folder == "" || slices.ContainsFunc(run.Results, isOutside) {
		return r
	}
	return other
}

// relative returns path from the root. The result is absolute only for another Windows drive.
func (r *root) relative(path string) string {
	relative, _ := r.within(path)
	return relative
}

// slashed is relative with forward slashes.
func (r *root) slashed(path string) string { return filepath.ToSlash(r.relative(path)) }

// withFindings yields each file that has findings, with its slashed path.
func (r *root) withFindings(run *Run) iter.Seq2[*lint.Result, string] {
	return func(yield func(*lint.Result, string) bool) {
		for _, result := range run.Results {
			if len(result.Diagnostics) > 0 && !yield(result, r.slashed(result.Path)) {
				return
			}
		}
	}
}

// within returns path from the root, and whether the root holds it. It follows links, since a
// finding's lines are those of the target, but none that leads out of the root.
func (r *root) within(path string) (relative string, held bool) {
	real := r.resolve(path)
	relative, err := filepath.Rel(r.folder, real)
	if err != nil {
		relative = real
	} else if relative != ".." && !strings.HasPrefix(relative, ".."+string(filepath.Separator)) {
		return relative, true
	}
	if parent, name := splitPath(path); name != "" && name != ".." {
		if above, held := r.within(parent); held {
			return filepath.Join(above, name), true
		}
	}
	return relative, false
}

// resolve returns the real path, with each answer kept.
func (r *root) resolve(path string) string {
	if _, known := r.real[path]; !known {
		r.real[path] = disk.View.Real(cmp.Or(path, "."))
	}
	return r.real[path]
}

// splitPath splits off the last element of a path. It does not clean the path, which would misread
// link/../name. The name is empty for a file system's root and for "".
func splitPath(path string) (parent, name string) {
	return filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
}
