package workspace

import (
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
)

// configs is a Finder with a record of the files that it depends on. A Finder caches
// what it reads, so it is replaced when one of them changes.
type configs struct {
	*discover.Finder

	mutex  sync.Mutex
	texts  map[string]string // by real path: each config's text, and each baseline's stamp
	stamps map[string]stamp
}

// newConfigs returns a Finder that reads open buffers in place of their files.
func (w *Workspace) newConfigs() *configs {
	c := &configs{texts: map[string]string{}, stamps: map[string]stamp{}}
	onConfig := func(real string) {
		c.changed(real)
		text, _ := view.ReadRegular(c.Files, real)
		c.record(real, text)
	}
	c.Finder = discover.NewFinder(withoutBOM{w.unsaved}, discover.Options{RuleIDs: w.linter.RuleIDs(), OnConfig: onConfig})
	return c
}

func (c *configs) record(real, text string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.texts[real] = text
}

// reloadConfigs lints every buffer again with a new Finder. The mutex must be held.
func (w *Workspace) reloadConfigs() {
	w.configs = w.newConfigs()
	for _, b := range w.buffers {
		w.setText(b, b.latest.NamedText, b.latest.Version)
	}
	w.rescan()
	if len(w.buffers) > 0 {
		w.listener.ConfigChanged()
	}
}

// changed reports whether one of the files has changed since it was first asked about.
func (c *configs) changed(paths ...string) bool {
	for _, path := range paths {
		now := stampOf(c.Files, path)
		c.mutex.Lock()
		was, known := c.stamps[path]
		if !known {
			c.stamps[path] = now
		}
		c.mutex.Unlock()
		if known && was != now {
			return true
		}
	}
	return false
}

// stamped returns every file that changed was asked about.
func (c *configs) stamped() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	return slices.Collect(maps.Keys(c.stamps))
}

// hasRead reports whether the file at path is a config or a baseline in use.
func (c *configs) hasRead(path string) bool {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	_, read := c.texts[path]
	return read
}

// partsOf returns a config's own file and those that it extends.
func partsOf(c *config.Config) []*config.Part {
	if c == nil {
		return nil
	}
	return append([]*config.Part{&c.Part}, c.Bases...)
}

// partAt returns the part of a config that is the file at a real path, or nil.
func (w *Workspace) partAt(c *config.Config, real string) *config.Part {
	for _, part := range partsOf(c) {
		if w.files.Real(part.Path) == real {
			return part
		}
	}
	return nil
}

// governing are the files of a folder that decide how the files below it are linted.
var governing = [...]string{config.FileName, ".gitignore", filepath.Join(".git", "info", "exclude"), filepath.Join(".git", "index")}

// governingAbove returns the paths of all that could govern the file at path, whether they exist or not.
func governingAbove(path string) (paths []string) {
	for folder := filepath.Dir(path); folder != path; path, folder = folder, filepath.Dir(folder) {
		for _, name := range governing {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths
}

// configRule stands in for a rule in the diagnostics of a config. It cannot be ignored or turned off.
var configRule = &lint.Rule{ID: "config", Severity: lint.Error}

// configResult returns a config file's mistakes as diagnostics.
func configResult(c *config.Part) *lint.Result {
	result := &lint.Result{Path: c.Path, Text: c.Text}
	for _, problem := range c.Problems {
		result.Diagnostics = append(result.Diagnostics, lint.Diagnostic{Problem: problem, Rule: configRule, Severity: lint.Error})
	}
	return result
}
