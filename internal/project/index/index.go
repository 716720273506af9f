// Package index holds what the files of a project know about each other.
//
// Each file contributes its [Facts], and project rules look them up by name in the [Index].
// The command fills an index once. The language server replaces one file's facts after each
// edit, and asks which other files that affects.
package index

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Index finds facts by name. Its zero value is empty. It is safe for concurrent use, and a list
// that it has returned never changes, so the server runs the project rules with no lock of its own.
type Index struct {
	// mapsMutex guards the maps. It is held for one look-up or one change at a time.
	mapsMutex  sync.RWMutex
	definers   [Caller]byName // for each kind that defines a name; files without one are under ""
	nameless   [Caller]byName // those files again, by the shape of their names
	callers    byName
	namespaces map[string]int // how many actions each has

	// These are built on first use, so that a run which does not need them pays nothing.
	cachesMutex sync.Mutex
	spellers    [Caller]*speller
	users       *[Caller]byName // the actions that name each actor and each profile
}

// byName lists the files for each name, in the order of their paths.
type byName map[string][]*Facts

// set lists a file or takes it out. A reader may hold the old list, so any change but an append makes a new one.
func (m *byName) set(name string, facts *Facts, isListed bool) {
	if *m == nil {
		*m = byName{}
	}
	files := (*m)[name]
	first, _ := slices.BinarySearchFunc(files, facts, byPath)
	at := slices.Index(files[first:], facts)
	wasListed := at >= 0
	switch {
	case isListed == wasListed:
	case isListed && first == len(files):
		(*m)[name] = append(files, facts)
	case isListed:
		(*m)[name] = slices.Concat(files[:first], []*Facts{facts}, files[first:])
	case len(files) == 1:
		delete(*m, name)
	default:
		(*m)[name] = slices.Concat(files[:first+at], files[first+at+1:])
	}
}

func byPath(a, b *Facts) int { return strings.Compare(a.Path, b.Path) }

// Add puts a file's facts in the index. Nil facts add nothing.
func (x *Index) Add(facts *Facts) { x.Replace(nil, []*Facts{facts}) }

// Remove takes out facts that were added.
func (x *Index) Remove(facts *Facts) { x.Replace([]*Facts{facts}, nil) }

// Replace takes out some facts and adds others, so that no reader sees half of the change.
func (x *Index) Replace(old, new []*Facts) {
	x.mapsMutex.Lock()
	defer x.mapsMutex.Unlock()
	const many = 100
	if len(old)+len(new) > many { // building its long lists again costs less than copying them for each file
		x.users = nil
	}
	for _, facts := range old {
		x.update(facts, false)
	}
	for _, facts := range new {
		x.update(facts, true)
	}
}

// update puts a file in each of its lists, or takes it out of them.
func (x *Index) update(facts *Facts, isListed bool) {
	if facts == nil {
		return
	}
	if facts.Kind == Caller {
		for _, call := range facts.Script.Calls {
			for _, name := range call.Names {
				x.callers.set(name.Text, facts, isListed)
			}
		}
		return
	}
	x.spellers[facts.Kind] = nil
	x.definers[facts.Kind].set(facts.Name, facts, isListed)
	if facts.Name == "" && facts.Pattern != "" {
		x.nameless[facts.Kind].set(shapeOf(facts.Pattern), facts, isListed)
	}
	if x.users != nil {
		for _, use := range facts.Uses {
			x.users[KindOf(use.Key)].set(use.Name(), facts, isListed)
		}
	}
	if namespace, _, isNamed := strings.Cut(facts.Name, "/"); isNamed && facts.Kind == Action {
		if x.namespaces == nil {
			x.namespaces = map[string]int{}
		}
		if isListed {
			x.namespaces[namespace]++
		} else {
			x.namespaces[namespace]--
		}
	}
}

// Affected returns the files whose project findings may change when the facts are added or removed.
// It may return a file more than once.
func (x *Index) Affected(facts *Facts) (affected []*Facts) {
	x.mapsMutex.RLock()
	defer x.mapsMutex.RUnlock()
	switch {
	case facts == nil || facts.Kind == Caller:
	case facts.Kind == Action:
		affected = slices.Clone(x.defining(Action, facts.Name))
		for name, callers := range x.callers {
			// The action may be the suggestion for an unknown name, or the first in its namespace.
			if name == facts.Name || x.defining(Action, name) == nil {
				affected = append(affected, callers...)
			}
		}
	default: // any action's actor may be a near miss of this one
		for _, actions := range x.definers[Action] {
			affected = append(affected, actions...)
		}
		if facts.Kind == Profile { // and so may any call's profile
			for _, callers := range x.callers {
				affected = append(affected, callers...)
			}
		}
	}
	return affected
}

// Defining returns the files of a kind that define the name, in the order of their paths.
func (x *Index) Defining(kind Kind, name string) []*Facts {
	x.mapsMutex.RLock()
	defer x.mapsMutex.RUnlock()
	return x.defining(kind, name)
}

func (x *Index) defining(kind Kind, name string) []*Facts {
	if name == "" {
		return nil
	}
	return x.definers[kind][name]
}

// MayDefine reports whether a file whose name does not load, for an error or an unset variable, is likely to have
// this one.
func (x *Index) MayDefine(kind Kind, name string) bool {
	x.mapsMutex.RLock()
	defer x.mapsMutex.RUnlock()
	namespace, short, _ := strings.Cut(name, "/")
	for _, shape := range []string{namespace + "/" + short, namespace + "/*", "*/" + short, "*/*", "*/"} {
		if slices.ContainsFunc(x.nameless[kind][shape], func(facts *Facts) bool { return facts.MayDefine(name) }) {
			return true
		}
	}
	return false
}

// shapeOf returns the two halves of a name's pattern, with * for each that has a wildcard.
func shapeOf(pattern string) string {
	shape := func(half string) string {
		if strings.ContainsAny(half, `*?[\`) {
			return "*"
		}
		return half
	}
	namespace, short, _ := strings.Cut(pattern, "/")
	return shape(namespace) + "/" + shape(short)
}

// HasAction reports whether a file of the project defines the action.
func (x *Index) HasAction(name string) bool { return x.Defining(Action, name) != nil }

// HasNamespace reports whether the project has an action in the namespace.
func (x *Index) HasNamespace(namespace string) bool {
	x.mapsMutex.RLock()
	defer x.mapsMutex.RUnlock()
	return x.namespaces[namespace] > 0
}

// Calling returns the callers that may call the action, in the order of their paths.
func (x *Index) Calling(name string) []*Facts {
	x.mapsMutex.RLock()
	defer x.mapsMutex.RUnlock()
	return x.callers[name]
}

// Using returns the actions that name an actor or a profile, in the order of their paths.
func (x *Index) Using(kind Kind, name string) []*Facts {
	x.mapsMutex.RLock()
	defer x.mapsMutex.RUnlock()
	x.cachesMutex.Lock()
	defer x.cachesMutex.Unlock()
	if x.users == nil {
		x.users = &[Caller]byName{}
		actions := slices.Concat(slices.Collect(maps.Values(x.definers[Action]))...)
		slices.SortFunc(actions, byPath) // so that each goes to the end of its lists
		for _, action := range actions {
			for _, use := range action.Uses {
				x.users[KindOf(use.Key)].set(use.Name(), action, true)
			}
		}
	}
	return x.users[kind][name]
}
