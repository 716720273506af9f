package run

import (
	"iter"
	"maps"
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// filesOutside yields the place and the text of each YAML file below a folder that the run did not cover.
func (r *runner) filesOutside(found *discover.Found, folder string) iter.Seq2[*discover.Place, string] {
	return func(yield func(*discover.Place, string) bool) {
		if found.Covers(folder) {
			return
		}
		// The run's own Finder would take the configs that it meets here for those of the run.
		finder := discover.NewFinder(r.Finder.Files, discover.Options{RuleIDs: r.Linter.RuleIDs()})
		request := discover.Request{Paths: []string{folder}, OnlyActions: true, Absolute: true}
		for _, place := range finder.Walk(request).Places {
			if place.Skipped != "" || found.Covers(place.Real) {
				continue
			}
			text, err := view.Read(finder.Files, place.Real)
			if err == nil && !yield(place, text) {
				return
			}
		}
	}
}

// whereActionsAre names the folders outside the run in which the repository around a path has tracked actions.
// It returns "" if there is none.
func (r *runner) whereActionsAre(found *discover.Found, path string) string {
	const mostFolders = 5
	isFolder := map[string]bool{}
	for place, text := range r.filesOutside(found, r.Finder.Repository(path)) {
		if place.WhyNoAction(text) == "" && r.Finder.IsTracked(place.Real) {
			isFolder[r.Finder.Short(filepath.Dir(place.Real))] = true
		}
	}
	folders := slices.Sorted(maps.Keys(isFolder))
	if len(folders) == 0 {
		return ""
	}
	if more := len(folders) - mostFolders; more > 0 {
		folders = append(folders[:mostFolders], message.Count(more, "more folder"))
	}
	return "the repository has actions in " + message.And(folders) + ". Name those, or '.', as in the hook's args: [.]"
}

// isLeftOut reports whether a sparse checkout lacks a YAML file below a path.
func (r *runner) isLeftOut(path string) bool {
	files := r.Finder.Files
	real := files.Real(path)
	absent, _ := files.NotCheckedOut(r.Finder.Repository(path)) // without git's answer, the path is only missing
	isBelow := func(file string) bool { return discover.IsYAML(file) && files.System().Holds(real, file) }
	return slices.ContainsFunc(absent, isBelow)
}
