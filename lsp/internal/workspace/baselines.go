package workspace

import (
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/baseline"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/lint"
)

// loadedBaseline is a baseline as it was on the disk. It is nil if it could not be read.
type loadedBaseline struct {
	*baseline.Baseline
	stamp stamp
}

// loadBaseline reads a config's baseline if that has changed, and records that c depends on it.
func (w *Workspace) loadBaseline(c *configs, user *config.Config) {
	path := user.Baseline()
	if path == "" {
		return
	}
	real := w.files.Real(path)
	c.changed(real)
	now := stampOf(w.files, real)
	c.record(real, fmt.Sprint(now))
	if known, ok := w.baselines.Load(path); ok && known.(loadedBaseline).stamp == now {
		return
	}
	read, err := baseline.Read(w.files, path)
	known, ok := w.baselines.Swap(path, loadedBaseline{read, now})
	if err != nil && (!ok || known.(loadedBaseline).stamp != now) {
		w.listener.Warn(path + ": " + err.Error())
	}
}

// markBaselined returns the result with the findings marked that the file's baseline hides.
func (w *Workspace) markBaselined(v *version, result *lint.Result) *lint.Result {
	known, ok := w.baselines.Load(v.Place.Config.Baseline())
	if !ok || known.(loadedBaseline).Baseline == nil {
		return result
	}
	marked := *result
	marked.Diagnostics = slices.Clone(result.Diagnostics)
	known.(loadedBaseline).Matcher().Mark(baseline.Linted{Path: v.Place.Real, Facts: v.Facts, Result: &marked})
	return &marked
}
