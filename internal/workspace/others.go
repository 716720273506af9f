package workspace

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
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
	open := w.openIdentities()
	for _, e := range w.index.byName[name] {
		if !open[e.identity] && precedes(e.action) {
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

// usedBeside returns the actors and the profiles of the other actions, the most used first.
func (w *Workspace) usedBeside(b *Buffer) (actors, profiles []string) {
	actorUses, profileUses := map[string]int{}, map[string]int{}
	for a := range w.actions() {
		if a == b.action {
			continue
		}
		for _, actor := range a.actors {
			actorUses[actor]++
		}
		if a.profile != "" {
			profileUses[a.profile]++
		}
	}
	return byUse(actorUses), byUse(profileUses)
}

func byUse(uses map[string]int) []string {
	return slices.SortedFunc(maps.Keys(uses), func(a, b string) int { return cmp.Or(uses[b]-uses[a], strings.Compare(a, b)) })
}
