package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// Notice records that the files or folders with those URIs were made, changed or deleted.
func (w *Workspace) Notice(uris []string) {
	for _, uri := range uris {
		path := host.pathOf(uri)
		if path == "" {
			continue
		}
		real, now := w.files.Real(path), stampOf(w.files, path)
		w.locked(func() {
			identity := w.system.ID(real)
			if w.scanner.touched != nil && w.entries[identity] != nil {
				w.scanner.touched[identity] = true
			}
			switch {
			case slices.Contains(governing[:], filepath.Base(path)), w.configs.hasRead(real):
				w.reloadConfigs()
			case w.matters(real), !now.exists, now.mode.IsDir(): // a missing path may have been a folder
				w.rescan()
			}
		})
	}
	w.checkBuffers()
}

// matters reports whether a change to the file at a real path could change a diagnostic.
func (w *Workspace) matters(real string) bool {
	last := w.scanner.last
	// A scan that is under way may be the first with a config that names callers.
	return last == nil || w.running[Scans] > 0 || discover.IsYAML(real) || last.hasRead(real) ||
		slices.ContainsFunc(last.Configs(), func(c *config.Config) bool { return c.Callers().Match(real) })
}

// Poll looks for changes that nobody reported. It checks the few files that the buffers depend on,
// and scans the folders if the last scan was long enough ago.
func (w *Workspace) Poll(isWatched bool) {
	// The pause grows with the time that a walk takes, so that a huge folder cannot keep a core busy.
	shortest, factor := time.Duration(0), time.Duration(30)
	if isWatched {
		shortest, factor = 10*time.Second, 200
	}
	w.locked(func() {
		if w.running[Scans] == 0 && time.Since(w.scanner.ended) > max(shortest, factor*w.scanner.walkTime) {
			w.rescan()
		}
	})
	w.checkBuffers()
}

// checkBuffers looks at the files that the buffers' diagnostics depend on.
func (w *Workspace) checkBuffers() {
	var configs *configs
	var buffers []*buffer
	w.locked(func() { configs, buffers = w.configs, slices.Collect(maps.Values(w.buffers)) })
	if configs.changed(configs.stamped()...) {
		w.replace(configs)
	}
	for _, b := range buffers {
		w.locked(func() { w.checkExistence(b) })
	}
}

// checkExistence withdraws the buffer of a deleted or renamed file from the project. An editor may
// keep it open for long, and it would be a duplicate of the renamed file. The mutex must be held.
func (w *Workspace) checkExistence(b *buffer) {
	if b.path == "" || b.isClosed {
		return
	}
	exists := stampOf(w.files, b.path).exists
	wasGone := b.gone
	b.onDisk, b.gone = exists, !exists && (b.onDisk || b.gone)
	if b.gone == wasGone {
		return
	}
	if b.gone {
		b.linted = nil
		w.recheckAffected(w.reindex(b.entry))
	}
	w.setText(b, b.latest.NamedText, b.latest.Version)
	w.rescan()
}

// checkRenamedFrom looks at the open file that a new buffer would be reported as a duplicate of.
func (w *Workspace) checkRenamedFrom(v *version) {
	if v.kind == ide.Action {
		if others := v.project.Defining(index.Action, v.Name); len(others) > 0 {
			for _, b := range w.entries[others[0].ID].buffers {
				w.checkExistence(b)
			}
		}
	}
}
