package compat

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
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
func keysOf[V any](mappings ...map[string]V) (keys []string) {
	for _, mapping := range mappings {
		keys = slices.AppendSeq(keys, maps.Keys(mapping))
	}
	return order.Unique(keys)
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

// placedEdits are edits of plain data, each with the path that leads to it.
type placedEdits []placedEdit

type placedEdit struct {
	Edit
	path []any
}

// dataEdits returns an edit for each place where two values differ.
func dataEdits(before, after value) placedEdits {
	return each(differences(before.data, after.data), func(path []any) placedEdit {
		edit := Edit{Key: secret.Mask(dotted(path))}
		edit.Label = quoteEnd(secret.Mask(dotted(byNames(path, before.shown, after.shown))))
		edit.Before = shownAt(before.shown, path)
		edit.After = shownAt(after.shown, path)
		edit.IsProse = isSentence(edit.Before) && isSentence(edit.After)
		return placedEdit{edit, path}
	})
}

// shownAt is dataAt for an edit, in which nil stands for a key that is absent.
func shownAt(data any, path []any) any {
	if len(path) > 0 {
		entries, _ := dataAt(data, path[:len(path)-1]...).(map[string]any)
		key, _ := path[len(path)-1].(string)
		if value, isThere := entries[key]; isThere && value == nil {
			return null{}
		}
	}
	return dataAt(data, path...)
}

// null is the value of a key that is there and has none.
type null struct{}

func (null) MarshalJSON() ([]byte, error) { return []byte("null"), nil }

// byNames returns a path with each index replaced by its item's name, where that is the same on both sides.
func byNames(path []any, before, after any) []any {
	named := slices.Clone(path)
	for i, step := range path {
		before = dataAt(before, step)
		after = dataAt(after, step)
		name, _ := dataAt(after, "name").(string)
		if _, isIndex := step.(int); isIndex && name != "" && dataAt(before, "name") == name {
			named[i] = name
		}
	}
	return named
}

func isSentence(data any) bool {
	text, _ := data.(string)
	return strings.Contains(text, " ")
}

func (edits placedEdits) list() []Edit {
	return each(edits, func(edit placedEdit) Edit { return edit.Edit })
}

// attach adds a concern to the edit whose path is nearest to its own. There must be an edit.
func (edits placedEdits) attach(concern Concern) {
	nearest := &edits[0]
	for i, edit := range edits {
		if sharedSteps(edit.path, concern.Path) > sharedSteps(nearest.path, concern.Path) {
			nearest = &edits[i]
		}
	}
	concern.IsElsewhere = sharedSteps(nearest.path, concern.Path) < min(len(nearest.path), len(concern.Path))
	nearest.Concerns = append(nearest.Concerns, concern)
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
