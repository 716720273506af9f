package workspace

import (
	"path/filepath"

	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// place is what follows from a buffer's path.
type place struct {
	configs   *configs // which said so
	found     *discover.Place
	project   *index.Index
	governing []string
}

// locate brings a buffer's place up to date.
func (w *Workspace) locate(b *buffer) {
	for {
		var configs *configs
		var folders []folder
		var isOutdated bool
		w.locked(func() {
			configs, folders = w.configs, w.folders
			isOutdated, b.isMisplaced = b.isMisplaced || b.place.configs != configs, false
		})
		if isOutdated {
			b.place = w.placeOf(b, configs, folders)
		}
		if !configs.changed(b.place.governing...) {
			return
		}
		w.replace(configs)
	}
}

// replace reloads the configs, unless another goroutine has already done so.
func (w *Workspace) replace(outdated *configs) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.configs == outdated {
		w.reloadConfigs()
	}
}

func (w *Workspace) placeOf(b *buffer, configs *configs, folders []folder) place {
	path := b.path
	if isUntitled(b.uri) && len(folders) > 0 {
		path = filepath.Join(folders[0].path, "untitled.yaml")
	}
	if path == "" { // such as an old revision of a file
		return place{configs: configs, found: &discover.Place{}, project: &index.Index{}}
	}
	inRealFolder := filepath.Join(w.files.Real(filepath.Dir(path)), filepath.Base(path))
	p := place{configs: configs, project: &w.outside, governing: governingAbove(inRealFolder)}
	if b.real != "" && b.real != inRealFolder {
		p.governing = append(p.governing, governingAbove(b.real)...)
	}
	configs.changed(p.governing...) // stamp them before the Finder reads them
	root := rootOf(w.system, folders, inRealFolder)
	p.found = w.find(b, configs, root, path)
	w.loadBaseline(configs, p.found.Config)
	if root != "" || rootOf(w.system, folders, p.found.Real) != "" {
		p.project = &w.inside
	}
	if b.path == "" {
		p.found = p.found.Untitled()
	}
	return p
}

// find returns the file as a walk would meet it. It takes that from the last scan
// if it can, because asking about an untracked file starts git.
func (w *Workspace) find(b *buffer, configs *configs, root, path string) *discover.Place {
	w.placing <- struct{}{}
	defer func() { <-w.placing }()
	var scanned *version
	w.locked(func() {
		if w.scanner.basis == configs {
			scanned = b.entry.disk
		}
	})
	if scanned == nil || scanned.kind == ide.Config || scanned.Place.Context || scanned.Place.Path != path || scanned.Place.Real != path {
		return configs.Within(root, path)
	}
	found := *scanned.Place
	found.Config = configs.ConfigAt(path)
	return &found
}
