// Package workspace keeps the diagnostics of an editor's folders and buffers up to date.
//
// Every file, open or closed, is linted by a project.Reader, as in the command, and has an entry that
// puts its facts in the project index. An open buffer replaces its file on the disk. Three kinds
// of goroutine do the work, so that none of it blocks a keystroke in another file:
//
//   - Each buffer has a queue, which lints its snapshots and answers requests about them in order.
//   - A scan walks the folders and lints the closed files that have changed.
//   - A checker runs the project rules again on the files that a change affects.
//
// The package notices changes on the disk by itself, since not every editor reports them.
package workspace

import (
	"context"
	"fmt"
	"log"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lint"
)

// Workspace is safe for concurrent use.
type Workspace struct {
	linter   *lint.Linter
	listener Listener
	log      *log.Logger
	// files has the saved texts, and unsaved has the buffers over them.
	files   view.View
	unsaved *view.Buffers
	system  view.System
	// baselines has a loadedBaseline for each path. They are large, so they outlive a Finder.
	baselines sync.Map
	// placing limits how many buffers ask git about their file at once.
	placing chan struct{}

	// mutex guards all that follows. It is never held while a file is linted or a folder is walked.
	mutex   sync.Mutex
	folders []folder
	buffers map[string]*buffer // by path, or by URI if there is none
	entries map[string]*entry  // by identity
	// A file outside the folders is compared only with others like it, since it usually belongs to another checkout.
	inside, outside index.Index
	untitled        map[*entry]bool // these are checked against an index, but are not in it
	checkQueue      []*entry
	unchecked       map[*entry]bool // those in checkQueue
	configs         *configs
	scanner         scanner
	skipsClosed     bool
	// running counts the goroutines of each kind, and finished is signalled when one ends, or a scan starts.
	running  [3]int
	finished sync.Cond
}

// Listener receives what the editor must be told. Calls about one URI never overlap.
type Listener interface {
	// Publish replaces a document's diagnostics.
	Publish(*Report)
	// ConfigChanged says that answers about unchanged buffers may now be different.
	ConfigChanged()
	// Warn reports a problem that belongs to no document.
	Warn(text string)
}

type folder struct{ path, real string }

// New returns a workspace with no folder.
func New(files view.View, linter *lint.Linter, listener Listener, logger *log.Logger) *Workspace {
	w := &Workspace{
		files: files, unsaved: &view.Buffers{View: files}, system: files.System(),
		linter: linter, listener: listener, log: logger, placing: make(chan struct{}, 4),
		buffers: map[string]*buffer{}, entries: map[string]*entry{}, untitled: map[*entry]bool{}, unchecked: map[*entry]bool{},
	}
	w.finished.L, w.configs = &w.mutex, w.newConfigs()
	return w
}

// FileURI returns the URI of an absolute path.
func FileURI(path string) string { return host.uriOf(path) }

// ChangeFolders adds and removes the folders with those URIs.
func (w *Workspace) ChangeFolders(added, removed []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.folders = slices.Clone(w.folders) // a scan may be reading them
	for _, uri := range slices.Concat(removed, added) {
		w.folders = slices.DeleteFunc(w.folders, func(f folder) bool { return w.system.ID(f.path) == w.system.ID(host.pathOf(uri)) })
	}
	for _, uri := range added {
		if path := host.pathOf(uri); path != "" {
			w.folders = append(w.folders, folder{path, w.files.Real(path)})
		}
	}
	w.reloadConfigs()
}

// LintClosedFiles turns the diagnostics of closed files on or off. They start on.
func (w *Workspace) LintClosedFiles(on bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.skipsClosed == on {
		w.skipsClosed = !on
		w.rescan()
	}
}

// rootOf returns the innermost folder that contains a path whose links are followed, or "".
func rootOf(system view.System, folders []folder, real string) (root string) {
	for _, f := range folders {
		if system.Holds(f.real, real) && len(f.real) > len(root) {
			root = f.real
		}
	}
	return root
}

// Work is a kind of background work.
type Work uint8

// The kinds of work.
const (
	Buffers Work = iota
	Scans
	Checks
)

// Await returns once there is no work of those kinds left, or ctx is done.
// A function passed to [Workspace.With] must not wait for Buffers.
func (w *Workspace) Await(ctx context.Context, kinds ...Work) {
	w.await(ctx, func() bool {
		return !slices.ContainsFunc(kinds, func(kind Work) bool { return w.running[kind] > 0 })
	})
}

// AwaitScan returns once the changes that were noticed so far are indexed, or ctx is done.
// It does not wait for later ones, which may never end while a build is running.
func (w *Workspace) AwaitScan(ctx context.Context) {
	var due int
	w.locked(func() {
		due = w.scanner.started
		if w.scanner.wanted {
			due++
		}
	})
	w.await(ctx, func() bool { return w.running[Scans] == 0 || w.scanner.started > due })
}

func (w *Workspace) await(ctx context.Context, isDone func() bool) {
	defer context.AfterFunc(ctx, func() { w.locked(w.finished.Broadcast) })()
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for ctx.Err() == nil && !isDone() {
		w.finished.Wait()
	}
}

// start runs tasks on a new goroutine until next returns nil. It and next are called with the mutex held.
func (w *Workspace) start(kind Work, next func() (task func(), about string)) {
	w.running[kind]++
	go func() {
		w.mutex.Lock()
		defer w.mutex.Unlock()
		for task, about := next(); task != nil; task, about = next() {
			w.mutex.Unlock()
			w.guard(about, task)
			w.mutex.Lock()
		}
		w.running[kind]--
		w.finished.Broadcast()
	}()
}

// guard logs a panic in task, so that one file cannot end the server.
func (w *Workspace) guard(about string, task func()) {
	defer func() {
		if cause := recover(); cause != nil {
			w.log.Printf("%s: internal error: %s\n%s", about, secret.Mask(fmt.Sprint(cause)), debug.Stack())
		}
	}()
	task()
}

func (w *Workspace) locked(do func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	do()
}
