package cli

import (
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// printPatch prints the changes as one diff. Neither patch nor git applies a path that is
// absolute, has "..", or goes through a link, so each is the real path from one folder above them all.
func (a *app) printPatch(changes []*run.Rewrite) error {
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = disk.View.Real(change.Path)
	}
	working := disk.View.Real(".")
	base := patchBase(working, paths)
	style := a.style(a.stdout)
	for i, change := range changes {
		name, err := filepath.Rel(base, paths[i])
		if err != nil { // it is on another drive
			name = paths[i]
		}
		if err := a.print(report.Diff(name, change.Old, change.New, style, style.Width > 0)); err != nil {
			return err
		}
	}
	if base != working {
		a.note("note: Apply this diff in " + report.Path(base))
	}
	return nil
}

// patchBase returns the first of these that contains all the paths:
// the working folder, their repository, a folder above the working folder.
func patchBase(working string, paths []string) string {
	containsAll := func(folder string) bool {
		return !slices.ContainsFunc(paths, func(path string) bool {
			relative, err := filepath.Rel(folder, path)
			return err != nil || !filepath.IsLocal(relative)
		})
	}
	if containsAll(working) {
		return working
	}
	repository := view.RepositoryRoot(disk.View, filepath.Dir(paths[0]))
	if repository != "" && containsAll(repository) {
		return repository
	}
	base := working
	for !containsAll(base) && filepath.Dir(base) != base {
		base = filepath.Dir(base)
	}
	return base
}
