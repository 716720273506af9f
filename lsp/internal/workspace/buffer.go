package workspace

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/source"
)

// buffer is a document that is open in the editor.
type buffer struct {
	uri      string
	path     string // "" if it is not a local file
	real     string // the path with links followed
	isClosed bool
	entry    *entry
	latest   *Snapshot
	linted   *version // nil until the first snapshot is linted, and while the file is gone
	// onDisk says that the file was there at the last look, and gone that it has vanished since the last edit.
	onDisk, gone bool

	queue     []func()
	isRunning bool
	// isMisplaced says that a scan has made place out of date.
	isMisplaced bool
	// place belongs to the goroutine that runs the queue.
	place place
}

// isUntitled reports whether a buffer has never been given a name. Neovim's has an empty path.
func isUntitled(uri string) bool { return strings.HasPrefix(uri, "untitled:") || uri == "file://" }

// keyOf is the same for every way to escape a URI.
func keyOf(uri string) string { return cmp.Or(host.pathOf(uri), uri) }

// Open adds a buffer, in place of any with that URI.
func (w *Workspace) Open(uri, text string, number int) {
	b := &buffer{uri: uri, path: host.pathOf(uri)}
	identity := uri
	if b.path != "" {
		b.real, b.onDisk = w.files.Real(b.path), stampOf(w.files, b.path).exists
		identity = w.system.ID(b.real)
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if old := w.buffers[keyOf(uri)]; old != nil {
		w.close(old)
		if old.entry.identity != identity { // a link now leads elsewhere
			w.recheckAffected(w.reindex(old.entry))
		}
	}
	b.entry, w.buffers[keyOf(uri)] = w.entry(identity), b
	b.entry.buffers = append(b.entry.buffers, b)
	if b.path == "" {
		w.untitled[b.entry] = true
	} else if b.entry.disk == nil && w.scanner.last != nil && discover.IsYAML(b.path) {
		w.rescan() // it is new, and so may others be
	}
	w.edit(b, text, number)
}

// Edit gives a buffer the text that change makes of its present one.
func (w *Workspace) Edit(uri string, number int, change func(*source.NamedText) string) {
	if before := w.Latest(uri); before != nil {
		text := change(before.NamedText)
		w.locked(func() { w.edit(before.buffer, text, number) })
	}
}

// edit makes a buffer whose file had vanished count again, as a new file.
func (w *Workspace) edit(b *buffer, text string, number int) {
	b.gone = false
	w.unsaved.Set(b.real, text)
	w.setText(b, &source.NamedText{Path: b.path, Text: text}, number)
	if w.isConfig(b) {
		w.reloadConfigs()
	}
}

func (w *Workspace) isConfig(b *buffer) bool {
	return filepath.Base(b.path) == config.FileName || w.configs.hasRead(b.real) || w.scanner.last != nil && w.scanner.last.hasRead(b.real)
}

// setText makes a new snapshot, and schedules it to be linted unless a later one replaces it first.
func (w *Workspace) setText(b *buffer, text *source.NamedText, number int) {
	snapshot := &Snapshot{Document: Document{b.uri, number, text}, workspace: w, buffer: b}
	b.latest = snapshot
	w.enqueue(b, func() {
		if w.Latest(b.uri) == snapshot {
			snapshot.lint()
		}
	})
}

// Close removes a buffer, so that its file on the disk counts again.
func (w *Workspace) Close(uri string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	b := w.buffers[keyOf(uri)]
	if b == nil {
		return
	}
	w.close(b)
	if w.isConfig(b) {
		w.reloadConfigs()
	}
	if disk := b.entry.disk; disk != nil && disk.stamp != stampOf(w.files, b.path) {
		b.entry.disk = nil // its diagnostics are out of date
		w.rescan()
	}
	w.recheckAffected(w.reindex(b.entry))
	w.recheck(b.entry)
}

func (w *Workspace) close(b *buffer) {
	delete(w.buffers, keyOf(b.uri))
	w.unsaved.Drop(b.real)
	b.isClosed, b.entry.buffers = true, slices.DeleteFunc(b.entry.buffers, func(other *buffer) bool { return other == b })
}

// Latest returns the newest snapshot of a buffer, or nil if it is not open. Only its text is ready.
func (w *Workspace) Latest(uri string) *Snapshot {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if b := w.buffers[keyOf(uri)]; b != nil {
		return b.latest
	}
	return nil
}

// With calls do with a buffer as it is now, once that is linted and its diagnostics are published.
// Calls for one buffer are in order. If no such buffer is open, it calls do with nil at once.
func (w *Workspace) With(uri string, do func(*Snapshot)) {
	snapshot := w.Latest(uri)
	if snapshot == nil {
		do(nil)
		return
	}
	w.locked(func() {
		w.enqueue(snapshot.buffer, snapshot.lint)
		w.enqueue(snapshot.buffer, func() { do(snapshot) })
	})
}

func (w *Workspace) enqueue(b *buffer, task func()) {
	b.queue = append(b.queue, task)
	if b.isRunning {
		return
	}
	b.isRunning = true
	w.start(Buffers, func() (func(), string) {
		if len(b.queue) == 0 {
			b.queue, b.isRunning = nil, false
			return nil, ""
		}
		task := b.queue[0]
		b.queue = b.queue[1:]
		return task, b.uri
	})
}
