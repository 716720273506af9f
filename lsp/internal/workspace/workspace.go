// Package workspace keeps an editor's folders and buffers: the config and the diagnostics of
// each buffer, and a small summary of every other action. It notices changes on the disk by
// itself, since not every editor reports them.
package workspace

import (
	"cmp"
	"log"
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Workspace belongs to one goroutine. Only its scans run beside that.
type Workspace struct {
	linter  *lint.Linter
	folders []folder
	buffers map[string]*Buffer // by path, or by URI if there is none
	scan    Scan
	scanner scanner
	onDisk  *run.Reader
	log     *log.Logger
	// listed has, by identity, what each file contributes to the index of those inside or outside the folders.
	listed          map[string]listing
	inside, outside index.Index
}

type folder struct{ path, real string }

// New returns a workspace with no folder.
func New(linter *lint.Linter, logger *log.Logger) *Workspace {
	return &Workspace{
		linter: linter, buffers: map[string]*Buffer{}, listed: map[string]listing{},
		onDisk: &run.Reader{Linter: linter, Source: readFromDisk}, log: logger,
		scanner: scanner{done: make(chan Scan, 1), touched: map[string]bool{}},
	}
}

// FileURI returns the URI of an absolute path.
func FileURI(path string) string { return host.uriOf(path) }

// ChangeFolders adds and removes the folders with those URIs.
func (w *Workspace) ChangeFolders(added, removed []string) {
	for _, uri := range slices.Concat(removed, added) {
		w.folders = slices.DeleteFunc(w.folders, func(f folder) bool { return host.identity(f.path) == host.identity(host.pathOf(uri)) })
	}
	for _, uri := range added {
		if path := host.pathOf(uri); path != "" {
			w.folders = append(w.folders, folder{path, discover.RealPath(path)})
		}
	}
	w.placeAll()
	w.Rescan()
}

// rootOf returns the innermost folder that holds a path whose links are followed, or "".
func (w *Workspace) rootOf(real string) (root string) {
	for _, f := range w.folders {
		if host.holds(f.real, real) && len(f.real) > len(root) {
			root = f.real
		}
	}
	return root
}

// Buffer returns the open buffer with that URI, however it is escaped, or nil.
func (w *Workspace) Buffer(uri string) *Buffer { return w.buffers[cmp.Or(host.pathOf(uri), uri)] }

// Open adds a buffer, in place of any with that URI.
func (w *Workspace) Open(uri, text string, version int) {
	if b := w.Buffer(uri); b != nil {
		w.Close(b)
	}
	b := &Buffer{URI: uri, Version: version, File: &source.File{Text: text}, path: host.pathOf(uri)}
	w.buffers[cmp.Or(b.path, uri)] = b
	w.place(b)
	w.Rescan()
}

// Close removes a buffer, so that its file on the disk counts again.
func (w *Workspace) Close(b *Buffer) {
	delete(w.buffers, cmp.Or(b.path, b.URI))
	w.relist(b.identity)
	w.Rescan()
}

// Notice records that the files or folders with those URIs were made, changed or deleted.
func (w *Workspace) Notice(uris []string) {
	governs := false
	for _, uri := range uris {
		path := host.pathOf(uri)
		if path == "" {
			continue
		}
		governs = governs || slices.Contains(governing[:], filepath.Base(path))
		if discover.IsYAML(path) {
			w.scanner.touched[host.identity(discover.RealPath(path))] = true
			w.Rescan()
		} else if now := stampOf(path); !now.exists || now.mode.IsDir() { // it is a folder, or may have been one
			w.Rescan()
		}
	}
	if governs {
		w.placeAll()
		w.Rescan()
	}
	w.Poll()
}

// Poll looks at the few files that the buffers' diagnostics depend on.
func (w *Workspace) Poll() {
	now := stamps{}
	for _, b := range w.buffers {
		w.checkPlace(b, now)
		w.checkExistence(b)
		w.rereadDuplicates(b)
	}
}

// Refresh brings each buffer's diagnostics up to date, and returns the buffers that it checked.
func (w *Workspace) Refresh() (checked []*Buffer) {
	for _, b := range w.buffers {
		if b.stale {
			w.lint(b)
		}
	}
	for _, b := range w.buffers {
		if b.unchecked {
			b.Result, b.unchecked = b.linted.Result, false
			if b.action != nil {
				b.Result = b.linted.Check(w.projectOf(b))
			}
			checked = append(checked, b)
		}
	}
	return checked
}
