// Package order sorts by a key.
package order

import (
	"cmp"
	"sort"
)

// By sorts items by their keys. Those with equal keys keep their order.
//
// It uses package sort, because slices.SortFunc adds a whole sort to the program for each type of item.
func By[Item any, Key cmp.Ordered](items []Item, key func(Item) Key) {
	sort.SliceStable(items, func(i, j int) bool { return key(items[i]) < key(items[j]) })
}
