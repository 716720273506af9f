package workspace

import (
	"cmp"
	"context"
	"errors"

	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/review"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// Review returns what `actionlint --against REF --format markdown .` would print if every buffer were saved.
// It runs in the repository's outermost folder that holds the file at uri, or else in the first one.
//
// It is a run of its own, since a review is rare, and must be whole even if closed files are not linted.
func (w *Workspace) Review(ctx context.Context, uri string) (string, error) {
	w.Await(ctx, Buffers)
	w.AwaitScan(ctx)
	var now state
	var last *scan
	w.locked(func() {
		now = w.state()
		last = w.lastScan
	})
	if !now.settings.Compare {
		return "", errors.New("the setting 'against' is empty, so there is nothing to compare with")
	}
	if len(now.folders) == 0 {
		return "", errors.New("no folder is open")
	}
	nearest := cmp.Or(w.rootOf(now.folders, pathOf(w.system, uri)), now.folders[0].real)
	root := view.RepositoryRoot(w.unsaved, nearest)
	if root == "" {
		return "", errNoRepository
	}
	folder := nearest
	for _, open := range now.folders {
		if w.system.Holds(root, open.real) && w.system.Holds(open.real, folder) {
			folder = open.real
		}
	}
	files := workingIn{w.unsaved, folder}
	ref, err := refOf(git.At(files, root), now.settings.Against)
	if err != nil {
		return "", err
	}

	finder := w.newFinder(files)
	paths := []string{"."} // a walk does not meet a hidden folder, or a new file that is not saved
	if nearest != folder {
		paths = append(paths, finder.Short(nearest))
	}
	for id, v := range now.open {
		isLinted := v.kind == ide.Action || v.kind == ide.Caller
		if isLinted && last.unwalked[id] && w.system.Holds(folder, v.Place.Real) {
			paths = append(paths, finder.Short(v.Place.Real))
		}
	}
	outcome := run.Run(ctx, run.Options{Linter: w.linter, Finder: finder, Paths: paths, Against: ref})
	page := review.Review{Report: outcome.Report()}
	page.Path = func(path string) string {
		return view.Relative(root, files.Real(path))
	}
	return page.Markdown(), cmp.Or(ctx.Err(), outcome.Err)
}
