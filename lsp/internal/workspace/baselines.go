package workspace

import (
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/baseline"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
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
	real := discover.RealPath(path)
	c.changed(real)
	now := stampOf(real)
	c.record(real, fmt.Sprint(now))
	if known, ok := w.baselines.Load(path); ok && known.(loadedBaseline).stamp == now {
		return
	}
	read, err := baseline.Read(path)
	known, ok := w.baselines.Swap(path, loadedBaseline{read, now})
	if err != nil && (!ok || known.(loadedBaseline).stamp != now) {
		w.listener.Warn(path + ": " + err.Error())
	}
}

// markBaselined returns the result with the findings marked that the file's baseline hides.
func (w *Workspace) markBaselined(v *version, result *lint.Result) *lint.Result {
	known, ok := w.baselines.Load(v.Found.Config.Baseline())
	if !ok || known.(loadedBaseline).Baseline == nil {
		return result
	}
	marked := *result
	marked.Diagnostics = slices.Clone(result.Diagnostics)
	known.(loadedBaseline).Matcher().Mark(v.ForBaseline(&marked))
	return &marked
}
