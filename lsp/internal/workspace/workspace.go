// Package workspace keeps the diagnostics of an editor's folders and buffers up to date.
//
// Every file, open or closed, is linted by a project.Reader, as in the command, and has an entry that
// puts its facts in the project index. An open buffer takes the place of its saved file. Three kinds
// of goroutine do the work, so that none of it blocks a keystroke in another file:
//
//   - Each buffer has a queue, which lints its snapshots and answers requests about them in order.
//   - The updater scans the folders when something has changed, and compares them with a git ref.
//     Only it and [Workspace.Review] run git.
//   - The checker runs the project rules again on the files that a change affects.
//
// The package notices changes on the disk by itself, since not every editor reports them.
package workspace

import (
	"log"
	"path/filepath"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Workspace is safe for concurrent use.
type Workspace struct {
	linter   *lint.Linter
	listener Listener
	log      *log.Logger
	// saved has the files as they were last saved, and unsaved has the buffers over them.
	saved   view.View
	unsaved *view.Buffers
	system  view.System
	// A file outside the folders is checked only against others like it, since it usually belongs to another checkout.
	inside, outside index.Index
	// baselines has a loadedBaseline for each path.
	baselines sync.Map
	// publishers has, for each URI with diagnostics, the entry that gave them. A link may pass from one to another.
	publishers sync.Map
	updater    updater
	// announcing keeps the configs in the order in which they were saved, when two buffers have one.
	announcing sync.Mutex

	// mutex guards the fields below, and those of the entries and the buffers.
	// Nothing is read, parsed or fixed while it is held.
	mutex    sync.Mutex
	settings Settings
	folders  []folder
	buffers  map[string]*buffer // by path, or by URI if there is none
	entries  map[string]*entry  // by ID
	lastScan *scan
	// unlisted has the entries that may depend on any file, without the index knowing it.
	unlisted map[*entry]bool
	// notes has what could not be judged in each file.
	notes      map[*entry][]source.Note
	checkQueue []*entry
	// news is nil while the updater has nothing to take up. told numbers each
	// piece of news. scanned is the last number that the index reflects, and compared the same for git.
	news                    *news
	told, scanned, compared int
	// running counts the goroutines of each kind. progress is signalled when one ends, or one of those numbers rises.
	running  [kindsOfWork]int
	progress sync.Cond
}

// Listener receives what the editor must be told. Calls about one URI never overlap.
type Listener interface {
	// Publish replaces a document's diagnostics.
	Publish(*Report)
	// ConfigChanged says that answers about unchanged buffers may now be different.
	ConfigChanged()
	// ConfigApplies gives the config of a buffer that has been linted, if it has one.
	ConfigApplies(*config.Config)
	// StatusChanged gives the first status, and each that differs from the one before.
	StatusChanged(Status)
	// Warn reports a problem that belongs to no document.
	Warn(text string)
}

// Settings are the user's choices.
type Settings struct {
	LintClosedFiles bool
	// Compare turns the change rules on. Against is the git ref to compare with, or "" for the usual one.
	Compare bool
	Against string
}

// folder is one of the editor's folders.
type folder struct{ path, real string }

// spell returns a real path as the editor has it, if it is in the folder.
func (f folder) spell(real string) string {
	if relative, err := filepath.Rel(f.real, real); err == nil && filepath.IsLocal(relative) {
		return filepath.Join(f.path, relative)
	}
	return real
}

// New returns a workspace with no folder, and with every setting on.
func New(files view.View, linter *lint.Linter, listener Listener, logger *log.Logger) *Workspace {
	saved := withoutBOM{files}
	w := &Workspace{
		linter:   linter,
		listener: listener,
		log:      logger,
		saved:    saved,
		unsaved:  &view.Buffers{View: saved},
		system:   files.System(),
		settings: Settings{LintClosedFiles: true, Compare: true},
		buffers:  map[string]*buffer{},
		entries:  map[string]*entry{},
		unlisted: map[*entry]bool{},
		notes:    map[*entry][]source.Note{},
	}
	w.progress.L = &w.mutex
	w.lastScan = w.newScan(w.settings)
	w.updater = updater{Workspace: w, scan: w.lastScan}
	return w
}

// Configure changes the settings.
func (w *Workspace) Configure(change func(*Settings)) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	old := w.settings
	change(&w.settings)
	if w.settings != old {
		w.tellUpdater().needsScan = true
	}
}

// ChangeFolders adds and removes the folders with those URIs.
func (w *Workspace) ChangeFolders(added, removed []string) {
	named := map[string]bool{}
	for _, uri := range slices.Concat(removed, added) {
		named[w.system.ID(pathOf(w.system, uri))] = true
	}
	var folders []folder
	for _, uri := range added {
		if path := pathOf(w.system, uri); path != "" {
			folders = append(folders, folder{path, w.saved.Real(path)})
		}
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	isNamed := func(f folder) bool { return named[w.system.ID(f.path)] }
	kept := slices.DeleteFunc(slices.Clone(w.folders), isNamed) // a scan may be reading the old list
	w.folders = slices.Concat(kept, folders)
	w.tellUpdater().needsScan = true
}

// rootOf returns the real path of the innermost folder that holds a file, or "". The file may be a link.
func (w *Workspace) rootOf(folders []folder, path string) (root string) {
	if path == "" {
		return ""
	}
	parent := w.saved.Real(filepath.Dir(path))
	for _, f := range folders {
		if w.system.Holds(f.real, parent) && len(f.real) > len(root) {
			root = f.real
		}
	}
	return root
}

func (w *Workspace) locked(do func()) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	do()
}
