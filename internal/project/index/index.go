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

// Index finds facts by name. Its zero value is empty. It may be read concurrently, but not while it changes.
type Index struct {
	definers   [Caller]byName // for each kind that defines a name; files without one are under ""
	nameless   [Caller]byName // those files again, by the shape of their names
	callers    byName
	namespaces map[string]int // how many actions each has

	// These are built on first use, under the mutex, so that a run which does not need them pays nothing.
	mutex    sync.Mutex
	spellers [Caller]*speller
	users    *[Caller]byName // the actions that name each actor and each profile
}

// byName lists the files for each name, in the order of their paths.
type byName map[string][]*Facts

func (m *byName) set(name string, facts *Facts, isListed bool) {
	if *m == nil {
		*m = byName{}
	}
	files := (*m)[name]
	first, _ := slices.BinarySearchFunc(files, facts, byPath)
	switch at := slices.Index(files[first:], facts); {
	case isListed && at < 0:
		(*m)[name] = slices.Insert(files, first, facts)
	case isListed || at < 0:
	case len(files) == 1:
		delete(*m, name)
	default:
		(*m)[name] = slices.Delete(files, first+at, first+at+1)
	}
}

func byPath(a, b *Facts) int { return strings.Compare(a.Path, b.Path) }

// Add puts a file's facts in the index. Nil facts add nothing.
func (x *Index) Add(facts *Facts) { x.update(facts, +1) }

// Remove takes out facts that were added.
func (x *Index) Remove(facts *Facts) { x.update(facts, -1) }

func (x *Index) update(facts *Facts, count int) {
	if facts == nil {
		return
	}
	if facts.Kind == Caller {
		for _, call := range facts.Script.Calls {
			for _, name := range call.Names {
				x.callers.set(name.Text, facts, count > 0)
			}
		}
		return
	}
	x.spellers[facts.Kind] = nil
	x.definers[facts.Kind].set(facts.Name, facts, count > 0)
	if facts.Name == "" && facts.Pattern != "" {
		x.nameless[facts.Kind].set(shapeOf(facts.Pattern), facts, count > 0)
	}
	if x.users != nil {
		for _, use := range facts.Uses {
			x.users[KindOf(use.Key)].set(use.Name(), facts, count > 0)
		}
	}
	if namespace, _, isNamed := strings.Cut(facts.Name, "/"); isNamed && facts.Kind == Action {
		if x.namespaces == nil {
			x.namespaces = map[string]int{}
		}
		x.namespaces[namespace] += count
	}
}

// Affected returns the files whose project findings may change when the facts are added or removed.
// It may return a file more than once.
func (x *Index) Affected(facts *Facts) (affected []*Facts) {
	switch {
	case facts == nil || facts.Kind == Caller:
	case facts.Kind == Action:
		affected = slices.Clone(x.Defining(Action, facts.Name))
		for name, callers := range x.callers {
			// The action may be the suggestion for an unknown name, or the first in its namespace.
			if name == facts.Name || x.Defining(Action, name) == nil {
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
	if name == "" {
		return nil
	}
	return x.definers[kind][name]
}

// MayDefine reports whether a file whose name does not load, for an error or an unset variable, is likely to have
// this one.
func (x *Index) MayDefine(kind Kind, name string) bool {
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

// Names returns the names that files of a kind define, in order.
func (x *Index) Names(kind Kind) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(x.definers[kind])), func(name string) bool { return name == "" })
}

// HasAction reports whether a file of the project defines the action.
func (x *Index) HasAction(name string) bool { return x.Defining(Action, name) != nil }

// HasNamespace reports whether the project has an action in the namespace.
func (x *Index) HasNamespace(namespace string) bool { return x.namespaces[namespace] > 0 }

// Calling returns the callers that may call the action, in the order of their paths.
func (x *Index) Calling(name string) []*Facts { return x.callers[name] }

// Using returns the actions that name an actor or a profile, in the order of their paths.
func (x *Index) Using(kind Kind, name string) []*Facts {
	x.mutex.Lock()
	defer x.mutex.Unlock()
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
	return slices.Clone(x.users[kind][name])
}
