package workspace

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/baseline"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

// loadedBaseline is a baseline with the stamp that its file had. The baseline is nil if it could not be read.
type loadedBaseline struct {
	*baseline.Baseline
	stamp stamp
}

// baselineOf returns a config's baseline, or nil. It reads the file again only if that has changed.
func (w *Workspace) baselineOf(user *config.Config) *baseline.Baseline {
	path := user.Baseline()
	if path == "" {
		return nil
	}
	now := stampOf(w.unsaved, path)
	if known, ok := w.baselines.Load(path); ok && known.(loadedBaseline).stamp == now {
		return known.(loadedBaseline).Baseline
	}
	read, err := baseline.Read(w.unsaved, path)
	known, ok := w.baselines.Swap(path, loadedBaseline{read, now})
	isFirst := !ok || known.(loadedBaseline).stamp != now
	// A baseline that is being edited is broken at most keystrokes.
	if err != nil && isFirst && w.Latest(uriOf(w.system, path)) == nil {
		w.listener.Warn(path + ": " + err.Error())
	}
	return read
}

// markBaselined returns the result with the findings marked that the file's baseline hides.
func (w *Workspace) markBaselined(v *version, result *lint.Result) *lint.Result {
	if len(result.Diagnostics) == 0 {
		return result
	}
	stored := w.baselineOf(v.Place.Config)
	if stored == nil {
		return result
	}
	alone := stored.Matcher()
	marked := mark(alone, v, result)
	if !alone.FollowedAMove() {
		return marked
	}
	// The entry of a moved file hides one finding, also if the file was
	// then copied. As in the command, it goes to the first in the order of paths.
	matcher := stored.Matcher()
	for _, rival := range w.rivalsBefore(v) {
		mark(matcher, rival, rival.Recheck(w.linter, rival.Place.Settings(), rival.project))
	}
	return mark(matcher, v, result)
}

func mark(matcher *baseline.Matcher, v *version, result *lint.Result) *lint.Result {
	marked := *result
	marked.Diagnostics = slices.Clone(result.Diagnostics)
	matcher.Mark(baseline.Linted{Path: v.Place.Real, Facts: v.Facts, Result: &marked})
	return &marked
}

// rivalsBefore returns the files with an earlier path whose findings the same entries could hide.
func (w *Workspace) rivalsBefore(v *version) (rivals []*version) {
	for _, other := range w.namesakesOf(v) {
		if other == nil || other.Facts == nil || other.Place.Path >= v.Place.Path {
			continue
		}
		sharesBaseline := other.Place.Config.Baseline() == v.Place.Config.Baseline()
		sharesName := baseline.ActionOf(other.Facts) == baseline.ActionOf(v.Facts)
		isChecked := other.Is(index.Caller) || !other.Place.Context
		if sharesBaseline && sharesName && isChecked {
			rivals = append(rivals, other)
		}
	}
	order.By(rivals, func(v *version) string { return v.Place.Path })
	return rivals
}

// namesakesOf returns at least the files that a baseline knows by the same name.
func (w *Workspace) namesakesOf(v *version) (namesakes []*version) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if v.Facts.Name != "" && v.Facts.Pattern == "" {
		for _, facts := range v.project.Defining(index.Action, v.Facts.Name) {
			namesakes = append(namesakes, w.entryOf(facts.ID).main())
		}
		return namesakes
	}
	// The index does not list a caller by name, nor an action whose name has a variable.
	w.unlisted[w.entryOf(v.Place.ID)] = true
	for _, e := range w.entries {
		namesakes = append(namesakes, e.main())
	}
	return namesakes
}
