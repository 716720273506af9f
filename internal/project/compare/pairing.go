package compare

import (
	"slices"
)

// pairing gives old things the new ones that took their place. Its keys go from the surest to the least sure.
type pairing[T comparable] struct {
	// olds and news have no partner yet.
	olds, news []T
	// pairs have the old thing first.
	pairs [][2]T
}

// by gives each old thing the first new one that has the same key. "" matches nothing.
func (p *pairing[T]) by(keyOf func(T) string) {
	if len(p.olds) == 0 || len(p.news) == 0 {
		return
	}
	waiting := map[string][]T{}
	for _, new := range p.news {
		key := keyOf(new)
		waiting[key] = append(waiting[key], new)
	}
	delete(waiting, "")
	isPaired := map[T]bool{}
	for _, old := range p.olds {
		if key := keyOf(old); len(waiting[key]) > 0 {
			new := waiting[key][0]
			waiting[key] = waiting[key][1:]
			isPaired[old] = true
			isPaired[new] = true
			p.pairs = append(p.pairs, [2]T{old, new})
		}
	}
	p.olds = slices.DeleteFunc(p.olds, func(old T) bool { return isPaired[old] })
	p.news = slices.DeleteFunc(p.news, func(new T) bool { return isPaired[new] })
}

// narrowed returns a key that has a detail added. What has no key keeps none.
func narrowed[T any](keyOf, detailOf func(T) string) func(T) string {
	return func(thing T) string {
		if key := keyOf(thing); key != "" {
			return key + "\x00" + detailOf(thing)
		}
		return ""
	}
}
