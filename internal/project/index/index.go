// Package index holds what the files of a project know about each other.
//
// Each file contributes its [Facts], and project rules look them up by name in the [Index].
// The command fills an index once. The language server replaces one file's facts after each
// edit, and asks which other files that affects.
package index

import (
	"slices"
	"strings"
)

// Index finds facts by name. Its zero value is empty. It may be read concurrently, but not while it changes.
type Index struct {
	definers byName
}

// byName lists the files for each name, in the order of their paths.
type byName map[string][]*Facts

func (m *byName) add(name string, facts *Facts) {
	if *m == nil {
		*m = byName{}
	}
	files := (*m)[name]
	at, _ := slices.BinarySearchFunc(files, facts, func(a, b *Facts) int { return strings.Compare(a.Path, b.Path) })
	(*m)[name] = slices.Insert(files, at, facts)
}

func (m byName) remove(name string, facts *Facts) {
	m[name] = slices.DeleteFunc(m[name], func(other *Facts) bool { return other == facts })
	if len(m[name]) == 0 {
		delete(m, name)
	}
}

// Add puts a file's facts in the index. Nil facts add nothing.
func (x *Index) Add(facts *Facts) {
	if facts != nil && facts.Name != "" {
		x.definers.add(facts.Name, facts)
	}
}

// Remove takes out facts that were added.
func (x *Index) Remove(facts *Facts) {
	if facts != nil && facts.Name != "" {
		x.definers.remove(facts.Name, facts)
	}
}

// Affected returns the files whose project findings may change when the facts are added or removed.
func (x *Index) Affected(facts *Facts) []*Facts {
	if facts == nil {
		return nil
	}
	return slices.Clone(x.Defining(facts.Name))
}

// Defining returns the files that define the action, in the order of their paths.
func (x *Index) Defining(name string) []*Facts { return x.definers[name] }
