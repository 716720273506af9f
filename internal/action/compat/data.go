package compat

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
)

// This file compares plain data, for the parts that have no table of keys.

// dataAt returns what a path of keys and indexes leads to, or nil.
func dataAt(data any, path ...any) any {
	for _, step := range path {
		entries, _ := data.(map[string]any)
		items, _ := data.([]any)
		data = nil
		if key, isKey := step.(string); isKey {
			data = entries[key]
		} else if index := step.(int); index < len(items) {
			data = items[index]
		}
	}
	return data
}

// keysOf returns the keys of some mappings, in order and once each.
func keysOf(mappings ...map[string]any) (keys []string) {
	for _, mapping := range mappings {
		keys = slices.AppendSeq(keys, maps.Keys(mapping))
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// differences returns the paths at which two values differ. A list of scalars counts as one value.
func differences(before, after any, path ...any) (paths [][]any) {
	oldEntries, wasMapping := before.(map[string]any)
	newEntries, isMapping := after.(map[string]any)
	oldItems, _ := before.([]any)
	newItems, _ := after.([]any)
	switch path = slices.Clip(path); {
	case wasMapping && isMapping:
		for _, key := range keysOf(oldEntries, newEntries) {
			was, wasThere := oldEntries[key]
			is, isThere := newEntries[key]
			if wasThere != isThere {
				paths = append(paths, append(path, key))
			} else {
				paths = append(paths, differences(was, is, append(path, key)...)...)
			}
		}
	case len(oldItems) == len(newItems) && slices.ContainsFunc(newItems, isMappingData):
		for i := range newItems {
			paths = append(paths, differences(oldItems[i], newItems[i], append(path, i)...)...)
		}
	case identity(before) != identity(after):
		paths = append(paths, path)
	}
	return paths
}

func isMappingData(data any) bool {
	_, isMapping := data.(map[string]any)
	return isMapping
}

// dotted joins the steps of a path, as in "properties.tags.anyOf.0".
func dotted(path []any) string {
	return strings.Join(each(path, func(step any) string { return fmt.Sprint(step) }), ".")
}

// editAt returns the edit of what a path leads to in two values.
func editAt(before, after value, path []any) Edit {
	edit := Edit{Key: secret.Mask(dotted(path)), Before: dataAt(before.shown, path...), After: dataAt(after.shown, path...)}
	edit.Label = quoteEnd(edit.Key)
	was, _ := edit.Before.(string)
	is, _ := edit.After.(string)
	edit.IsProse = strings.Contains(was, " ") && strings.Contains(is, " ")
	return edit
}

// quoteEnd quotes a dotted name. A long one loses its start, since its end says the most.
func quoteEnd(name string) string {
	const longest = 55
	for len(name) > longest && strings.Contains(name, ".") {
		_, name, _ = strings.Cut(name, ".")
		name = "…" + name
	}
	return message.Quote(name)
}

// sharedSteps returns the length of the start that two paths share.
func sharedSteps(a, b []any) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

// attach adds a concern to the edit whose path is nearest to its own.
func attach(concern Concern, edits []Edit, paths [][]any) {
	nearest := 0
	for i, path := range paths {
		if sharedSteps(path, concern.Path) > sharedSteps(paths[nearest], concern.Path) {
			nearest = i
		}
	}
	edits[nearest].Concerns = append(edits[nearest].Concerns, concern)
}
