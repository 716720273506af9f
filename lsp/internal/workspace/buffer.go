package workspace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
)

// buffer is a document that is open in the editor.
type buffer struct {
	uri string
	// path is "" if the document is not a local file. real is the path with its links followed.
	path, real string
	entry      *entry
	latest     *Snapshot
	linted     *version // nil until the first snapshot is linted
	saved      savedFile
	// isGone says that the file has vanished since the last edit.
	isGone bool

	queue     []func()
	isRunning bool
	// guess belongs to the goroutine that runs the queue.
	guess *guess
}

// isUntitled reports whether a buffer has never been given a name. Neovim's has an empty path.
func isUntitled(uri string) bool { return strings.HasPrefix(uri, "untitled:") || uri == "file://" }

// keyOf is the same for every way to escape a URI.
func (w *Workspace) keyOf(uri string) string { return cmp.Or(pathOf(w.system, uri), uri) }

// Open adds a buffer, in place of any with that URI.
func (w *Workspace) Open(uri, text string, number int) {
	b := &buffer{uri: uri, path: pathOf(w.system, uri)}
	id := uri
	if b.path != "" {
		b.real = w.saved.Real(b.path)
		b.saved = w.lookAt(b.path, savedFile{})
		id = w.system.ID(b.real)
	}
	var replaced *buffer
	w.locked(func() {
		replaced = w.buffers[w.keyOf(uri)]
		w.buffers[w.keyOf(uri)] = b
		b.entry = w.entryOf(id)
		b.entry.buffers = append(b.entry.buffers, b)
		if b.path == "" {
			b.entry.isPathless = true
			w.unlisted[b.entry] = true
		}
		w.setText(b, text, number)
	})
	if replaced != nil {
		w.withdraw(replaced)
	}
}

// Edit gives a buffer the text that change makes of its present one.
func (w *Workspace) Edit(uri string, number int, change func(*source.NamedText) string) {
	if before := w.Latest(uri); before != nil {
		text := change(before.NamedText)
		w.locked(func() { w.setText(before.buffer, text, number) })
	}
}

// setText makes a new snapshot. A buffer whose file had vanished counts again, as a new file.
// The mutex must be held.
func (w *Workspace) setText(b *buffer, text string, number int) {
	document := Document{b.uri, number, &source.NamedText{Path: b.path, Text: text}}
	b.latest = &Snapshot{Document: document, workspace: w, buffer: b}
	b.isGone = false
	w.shareText(b)
	w.refresh(b)
}

// shareText shows other files the text that counts for a buffer's file. The mutex must be held.
func (w *Workspace) shareText(b *buffer) {
	if b.path == "" {
		return
	}
	for _, open := range b.entry.buffers {
		if !open.isGone {
			w.unsaved.Set(b.real, open.latest.Text)
			return
		}
	}
	w.unsaved.Drop(b.real)
}

// refresh has the newest snapshot linted, unless a later one replaces it first. The mutex must be held.
func (w *Workspace) refresh(b *buffer) {
	snapshot := b.latest
	w.enqueue(b, func() {
		if w.Latest(b.uri) == snapshot {
			snapshot.lint()
		}
	})
}

// refreshAll has each buffer linted again if its place has changed.
func (w *Workspace) refreshAll() {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, b := range w.buffers {
		w.refresh(b)
	}
}

// Close removes a buffer, so that its saved file counts again.
func (w *Workspace) Close(uri string) {
	var b *buffer
	w.locked(func() {
		b = w.buffers[w.keyOf(uri)]
		delete(w.buffers, w.keyOf(uri))
	})
	if b != nil {
		w.withdraw(b)
	}
}

// withdraw takes a closed buffer out of the project.
func (w *Workspace) withdraw(b *buffer) {
	e := b.entry
	changed := w.alter(e, func() {
		e.buffers = slices.DeleteFunc(e.buffers, func(other *buffer) bool { return other == b })
		w.shareText(b)
		w.recheck(e)
	})
	w.propagate(e, changed)
}

// checkBuffers looks at the files that the buffers' diagnostics depend on.
func (w *Workspace) checkBuffers() {
	var buffers []*buffer
	w.locked(func() { buffers = slices.Collect(maps.Values(w.buffers)) })
	for _, b := range buffers {
		w.checkSaved(b)
	}
	w.refreshAll()
}

// checkSaved looks at a buffer's file. It keeps the buffer of a deleted or renamed one out of the project:
// an editor may leave it open for long, and it would be a duplicate of the renamed file.
func (w *Workspace) checkSaved(b *buffer) {
	if b.path == "" {
		return
	}
	var last savedFile
	w.locked(func() { last = b.saved })
	now := w.lookAt(b.path, last)
	hasChanged := false
	changed := w.alter(b.entry, func() {
		wasGone := b.isGone
		if now.stamp.exists {
			b.isGone = false
		} else if b.saved.stamp.exists {
			b.isGone = true
		}
		b.saved = now
		hasChanged = b.isGone != wasGone
		if hasChanged {
			w.shareText(b)
			w.recheck(b.entry)
		}
	})
	if hasChanged || changed != nil {
		w.propagate(b.entry, changed)
	}
	if now.isNotUTF8 != last.isNotUTF8 {
		w.locked(func() { w.enqueue(b, func() { w.publish(b.entry) }) })
	}
}

// Latest returns the newest snapshot of a buffer, or nil if it is not open. Only its text is ready.
func (w *Workspace) Latest(uri string) *Snapshot {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if b := w.buffers[w.keyOf(uri)]; b != nil {
		return b.latest
	}
	return nil
}

// With calls do with a buffer as it is now, once that is linted and its diagnostics are published.
// Calls for one buffer are in order. If no such buffer is open, it calls do with nil at once.
func (w *Workspace) With(uri string, do func(*Snapshot)) {
	var b *buffer
	w.locked(func() { // in one step, or an edit could get its snapshot into the queue ahead of this older one
		if b = w.buffers[w.keyOf(uri)]; b != nil {
			snapshot := b.latest
			w.enqueue(b, snapshot.lint)
			w.enqueue(b, func() { do(snapshot) })
		}
	})
	if b == nil {
		do(nil)
	}
}

// enqueue adds a task to a buffer's queue. The mutex must be held.
func (w *Workspace) enqueue(b *buffer, task func()) {
	b.queue = append(b.queue, task)
	if b.isRunning {
		return
	}
	b.isRunning = true
	w.start(Buffers, func() (func(), string) {
		if len(b.queue) == 0 {
			b.queue = nil
			b.isRunning = false
			return nil, ""
		}
		next := b.queue[0]
		b.queue = b.queue[1:]
		return next, b.uri
	})
}
