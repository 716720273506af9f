package compat

import (
	"maps"
	"slices"
)

// This file finds where two versions of plain data differ.

// A spot is where two values differ, as the path to it in each. For an item that
// one of them lacks, that path ends just past its list.
type spot struct {
	before, after []any
	// isOrder says that the items of a list have changed places.
	isOrder bool
}

func (s spot) inside(before, after any) spot {
	return spot{before: append(slices.Clip(s.before), before), after: append(slices.Clip(s.after), after)}
}

// isEnum reports whether the spot is a schema's choices, which are a set: an item's place says nothing.
func (s spot) isEnum() bool { return len(s.after) > 0 && s.after[len(s.after)-1] == "enum" }

// differences returns the spots at which two values differ. A list of scalars or an enum counts as one value.
func differences(before, after any, at spot) (found []spot) {
	oldEntries, wasMapping := before.(map[string]any)
	newEntries, isMapping := after.(map[string]any)
	var oldItems, newItems []any
	if !at.isEnum() {
		oldItems, _ = before.([]any)
		newItems, _ = after.([]any)
	}
	oldIndexes := indexesByName(oldItems)
	newIndexes := indexesByName(newItems)
	switch {
	case wasMapping && isMapping:
		for _, key := range keysOf(oldEntries, newEntries) {
			was, wasThere := oldEntries[key]
			is, isThere := newEntries[key]
			if wasThere != isThere {
				found = append(found, at.inside(key, key))
			} else {
				found = append(found, differences(was, is, at.inside(key, key))...)
			}
		}
	case oldIndexes != nil && newIndexes != nil:
		return differencesByName(oldItems, newItems, oldIndexes, newIndexes, at)
	case len(oldItems) == len(newItems) && slices.ContainsFunc(newItems, isMappingData):
		for i := range newItems {
			found = append(found, differences(oldItems[i], newItems[i], at.inside(i, i))...)
		}
	case identity(before) != identity(after):
		found = append(found, at)
	}
	return found
}

// mostPaired is the longest list that is compared by name. Each item may make an edit, which each concern searches.
const mostPaired = 200

// indexesByName returns nil unless a list has items, each with a name of its own.
func indexesByName(items []any) map[string]int {
	if len(items) == 0 || len(items) > mostPaired {
		return nil
	}
	indexes := map[string]int{}
	for i, item := range items {
		indexes[nameOf(item)] = i
	}
	if _, hasNameless := indexes[""]; hasNameless || len(indexes) < len(items) {
		return nil
	}
	return indexes
}

// differencesByName compares each new item with the old one of its name. If there is none, and the list has kept
// its length, the old item at the same index counts as renamed, provided that its name is gone.
// unpaired and staying give the index of each name in before and in after. Each paired name is deleted from unpaired.
func differencesByName(before, after []any, unpaired, staying map[string]int, at spot) (found []spot) {
	var oldOrder []int
	for i, item := range after {
		old, isPaired := unpaired[nameOf(item)]
		if !isPaired && len(before) == len(after) {
			_, stays := staying[nameOf(before[i])]
			old = i
			isPaired = !stays
		}
		if !isPaired {
			found = append(found, at.inside(len(before), i))
			continue
		}
		delete(unpaired, nameOf(before[old]))
		oldOrder = append(oldOrder, old)
		found = append(found, differences(before[old], item, at.inside(old, i))...)
	}
	for _, old := range slices.Sorted(maps.Values(unpaired)) {
		found = append(found, at.inside(old, len(after)))
	}
	if !slices.IsSorted(oldOrder) {
		at.isOrder = true
		found = append(found, at)
	}
	return found
}
