package compat

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/secret"
)

// This file makes the edits of plain data, for the parts that have no table of keys.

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
	return each(differences(before.data, after.data, spot{}), func(at spot) placedEdit {
		edit := Edit{Before: shownAt(before.shown, at.before), After: shownAt(after.shown, at.after)}
		edit.Key = secret.Mask(dotted(at.after))
		if edit.After == nil {
			edit.Key = secret.Mask(dotted(at.before))
		}
		edit.Label = quoteEnd(secret.Mask(dotted(at.byNames(before.shown, after.shown))))
		edit.IsProse = isSentence(edit.Before) && isSentence(edit.After)
		if at.isOrder {
			edit.Key += " (order)"
			edit.Label = "order of " + edit.Label
			edit.Before = namesIn(edit.Before)
			edit.After = namesIn(edit.After)
		}
		return placedEdit{edit, at.after}
	})
}

func namesIn(list any) []string {
	items, _ := list.([]any)
	return each(items, nameOf)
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

// byNames returns the new path with each index replaced by its item's name, unless the item was renamed.
func (s spot) byNames(before, after any) []any {
	named := slices.Clone(s.after)
	for i, step := range s.after {
		before = dataAt(before, s.before[i])
		after = dataAt(after, step)
		name := cmp.Or(nameOf(after), nameOf(before))
		isRenamed := before != nil && after != nil && nameOf(before) != nameOf(after)
		if _, isIndex := step.(int); isIndex && name != "" && !isRenamed {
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
