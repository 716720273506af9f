package workspace

import (
	"runtime"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/index"
)

// entry is all that is known about one file, however it is reached.
type entry struct {
	id      string
	saved   *version  // nil if the last scan did not read it
	buffers []*buffer // more than one only through links
	indexed *version  // whose facts are in an index
	// changes has the findings of the change rules. A deleted file can have some.
	changes []compare.Result
	// A buffer with no path is checked against an index, but is not in it.
	isPathless bool
	isQueued   bool // for the checker

	// publishing keeps the file's reports in order, and guards shown. It is locked before the workspace's mutex.
	publishing sync.Mutex
	// shown are the URIs that have diagnostics in the editor.
	shown []string
}

// entryOf returns the entry with an ID, which may be a new one. The mutex must be held.
func (w *Workspace) entryOf(id string) *entry {
	if w.entries[id] == nil {
		w.entries[id] = &entry{id: id}
	}
	return w.entries[id]
}

// current returns the versions that count: those of the buffers, or else the saved one.
func (e *entry) current() (versions []*version) {
	isGone := false
	for _, b := range e.buffers {
		if b.isGone {
			isGone = true
		} else if b.linted != nil {
			versions = append(versions, b.linted)
		}
	}
	if versions == nil && !isGone && e.saved != nil {
		return []*version{e.saved}
	}
	return versions
}

// main returns the version that stands for the file in its project, or nil.
func (e *entry) main() *version {
	if versions := e.current(); len(versions) > 0 {
		return versions[0]
	}
	return nil
}

// alter changes an entry under the mutex, and updates the index. It returns what reindex does.
func (w *Workspace) alter(e *entry, change func()) []*version {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	change()
	return w.reindex(e)
}

// reindex puts the current facts of some files in the indexes, all at once, so that no file is checked
// against half of a change. It returns the versions that it removed and added. The mutex must be held.
func (w *Workspace) reindex(entries ...*entry) (changed []*version) {
	removed := map[*index.Index][]*index.Facts{}
	added := map[*index.Index][]*index.Facts{}
	for _, e := range entries {
		old := e.indexed
		new := e.main()
		if new != nil && (new.Facts == nil || e.isPathless) {
			new = nil
		}
		if new == old {
			continue
		}
		e.indexed = new
		if old != nil {
			removed[old.project] = append(removed[old.project], old.Facts)
			changed = append(changed, old)
		}
		if new != nil {
			added[new.project] = append(added[new.project], new.Facts)
			changed = append(changed, new)
		}
	}
	for _, project := range []*index.Index{&w.inside, &w.outside} {
		if removed[project] != nil || added[project] != nil {
			project.Replace(removed[project], added[project])
		}
	}
	return changed
}

// propagate schedules all that follows from an edit of a buffer. changed is what reindex returned.
func (w *Workspace) propagate(e *entry, changed []*version) {
	var affected []*index.Facts
	for _, v := range changed {
		affected = append(affected, v.project.Affected(v.Facts)...)
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, facts := range affected {
		if other := w.entries[facts.ID]; other != nil && other != e {
			w.recheck(other)
		}
	}
	if e.isPathless {
		return
	}
	for other := range w.unlisted {
		w.recheck(other)
	}
	w.tellUpdater().edited[e.id] = true
}

// recheck schedules the second stage for a file. The mutex must be held.
func (w *Workspace) recheck(e *entry) {
	if e.isQueued {
		return
	}
	e.isQueued = true
	w.checkQueue = append(w.checkQueue, e)
	if w.running[Checks] == 0 {
		w.start(Checks, w.nextCheck)
	}
}

func (w *Workspace) nextCheck() (task func(), about string) {
	if len(w.checkQueue) == 0 {
		w.checkQueue = nil
		return nil, ""
	}
	e := w.checkQueue[0]
	w.checkQueue = w.checkQueue[1:]
	e.isQueued = false
	return func() {
		w.publish(e)
		runtime.Gosched() // on one core, a keystroke goes first
	}, e.id
}
