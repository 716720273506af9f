// Package order sorts and searches by a key.
package order

import (
	"cmp"
	"slices"
	"sort"
)

// By sorts items by their keys. Those with equal keys keep their order.
//
// It uses package sort, because slices.SortFunc adds a whole sort to the program for each type of item.
func By[Item any, Key cmp.Ordered](items []Item, key func(Item) Key) {
	sort.SliceStable(items, func(i, j int) bool { return key(items[i]) < key(items[j]) })
}

// Unique sorts texts in place, and returns each once.
func Unique(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}

// Find returns the item with a key, among items that By has sorted, or nil. Of several it returns the last.
func Find[Item any, Key cmp.Ordered](items []Item, wanted Key, key func(Item) Key) *Item {
	next := sort.Search(len(items), func(i int) bool { return key(items[i]) > wanted })
	if next == 0 || key(items[next-1]) != wanted {
		return nil
	}
	return &items[next-1]
}
