package workspace

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/format"
)

func (w *Workspace) openIdentities() map[string]bool {
	open := make(map[string]bool, len(w.buffers))
	for _, b := range w.buffers {
		open[b.identity] = true
	}
	return open
}

// twinOf returns the first other file, in the order of their paths, that defines the name, or nil.
// A file from outside the folders is compared only with its like, since it is usually another checkout's.
func (w *Workspace) twinOf(b *Buffer, name string) (twin *Action) {
	if b.path == "" && !b.IsUntitled() {
		return nil // such as an old revision of a file
	}
	precedes := func(a *Action) bool { return twin == nil || a.path < twin.path }
	for _, other := range w.buffers {
		if a := other.action; a != nil && a.Name == name && other.path != "" && other.identity != b.identity && other.inFolder == b.inFolder && precedes(a) {
			twin = a
		}
	}
	if !b.inFolder {
		return twin
	}
	open := sync.OnceValue(w.openIdentities) // seldom needed, and each open buffer comes here
	for _, e := range w.index.byName[name] {
		if e.identity != b.identity && precedes(e.action) && !open()[e.identity] {
			if a := w.current(e); a != nil && a.Name == name {
				twin = a
			}
		}
	}
	return twin
}

// current returns what an indexed file holds now.
func (w *Workspace) current(e *entry) *Action {
	if stampOf(e.file.Path) == e.stamp {
		return e.action
	}
	w.Rescan()
	return read(w.linter, e.file)
}

func locationOf(a *Action) Location {
	if a == nil {
		return Location{}
	}
	return a.Location
}

// actions yields every action once. An open buffer wins over its file.
func (w *Workspace) actions() iter.Seq[*Action] {
	return func(yield func(*Action) bool) {
		for _, b := range w.buffers {
			if b.action != nil && (b.path != "" || b.IsUntitled()) && !yield(b.action) {
				return
			}
		}
		open := w.openIdentities()
		for identity, e := range w.index.entries {
			if e.action != nil && !open[identity] && !yield(e.action) {
				return
			}
		}
	}
}

// Named returns the actions that have a name, in the order of their names.
func (w *Workspace) Named() []*Action {
	named := slices.DeleteFunc(slices.Collect(w.actions()), func(a *Action) bool { return a.Name == "" })
	slices.SortFunc(named, func(a, b *Action) int { return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.URI, b.URI)) })
	return named
}

// usedBeside returns the names that other actions give the key, the most used first, and then their other actors.
func (w *Workspace) usedBeside(b *Buffer, key *format.Key) []string {
	counts := map[string]int{}
	for a := range w.actions() {
		for _, use := range a.uses {
			switch {
			case a == b.action:
			case use.key == key:
				counts[use.name]++
			case use.key.IsActor() && key.IsActor():
				counts[use.name] += 0
			}
		}
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
}
