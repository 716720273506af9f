package compat

import (
	"math"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
)

// Profiles returns the edits from one version of an automation profile to the next.
// If before is nil or does not parse, the edits list its keys and have no concerns.
func Profiles(before, after *loader.File) []Edit {
	return compareDocuments(before, after, func(before, after document) []Edit {
		edits := profileEdits(before, after)
		return append(edits, dataEdits(before.value, after.value).list()...)
	})
}

// profileEdits compares the keys of a profile, and takes them out of both documents.
func profileEdits(before, after document) (edits []Edit) {
	for _, key := range kind.ProfileKeys {
		edits = append(edits, profileKey(key).edits(before, after)...)
	}
	before.forgetProfileKeys()
	after.forgetProfileKeys()
	return edits
}

// A document is one version of a profile or an actor. We do not validate these, so it is plain data.
type document struct {
	reader
	value
}

// compareDocuments deals with versions that are missing or do not parse, and leaves the rest to compare.
func compareDocuments(before, after *loader.File, compare func(before, after document) []Edit) []Edit {
	parses := func(f *loader.File) bool { return f != nil && f.Top != nil && len(f.YAML.Problems) == 0 }
	read := func(r reader) document { return document{r, r.node(r.Top.Node)} }
	// A fault that the old version had too, such as a tag that we do not know, hides nothing else.
	isReadable := after.Top != nil && (parses(after) || !parses(before))
	switch isNew := before == nil || before.Top == nil; {
	case isNew && !isReadable:
		return nil
	case !isReadable:
		cause := "The file no longer parses, so it cannot be compared"
		help := "Make it a YAML mapping"
		if problems := after.YAML.Problems; len(problems) > 0 { // no other rule reports on such a file
			help = after.Mask(message.Sentences(problems[0].Cause, problems[0].Help))
		}
		return unparsedFile(after.YAML.Source, concern(Unchecked, cause, help))
	case isNew:
		empty := document{reader{after, nil}, known(map[string]any{})}
		edits := compare(empty, read(reader{after, before}))
		for i := range edits {
			edits[i].Concerns = nil
		}
		return edits
	}
	return compare(read(reader{before, after}), read(reader{after, before}))
}

// at returns the value that a path leads to.
func (d document) at(path ...any) value {
	v := value{data: dataAt(d.data, path...), shown: dataAt(d.shown, path...)}
	v.unset = d.unsetIn(identity(v.data), anyName)
	return v
}

const safetyKey = "safety"

// forgetProfileKeys removes the keys that have been compared, so that only the others are left.
func (d document) forgetProfileKeys() {
	for _, data := range []any{d.data, d.shown} {
		top, _ := data.(map[string]any)
		safety, isMapping := top[safetyKey].(map[string]any)
		for _, key := range kind.ProfileKeys {
			delete(top, key.Name)
			delete(safety, key.Name)
		}
		if isMapping && len(safety) == 0 {
			delete(top, safetyKey)
		}
	}
}

type profileKey kind.ProfileKey

// edits compares one key. It may be both at the top and under safety, and we do not know which wins.
// So it is compared both ways, and an edit with a concern is preferred.
func (k profileKey) edits(before, after document) (edits []Edit) {
	top, nested := []any{k.Name}, []any{safetyKey, k.Name}
	for _, places := range [][][]any{{top, nested}, {nested, top}} {
		was, oldPath := k.read(before, places)
		is, path := k.read(after, places)
		if was.equals(is) {
			continue
		}
		if path == nil {
			path = oldPath
		}
		c := change{message.Quote(k.Name), was, is}
		edit := Edit{Key: dotted(path), Label: c.what, Before: was.shown, After: is.shown}
		edit.Concerns = about(k.judge(c), k.Name, is.data, path...)
		if edits == nil || edit.Concerns != nil {
			edits = []Edit{edit}
		}
	}
	return edits
}

// read returns the key's value at the first of the places that has it. An absent key has its default, and no path.
func (k profileKey) read(d document, places [][]any) (value, []any) {
	for _, path := range places {
		holder, _ := dataAt(d.data, path[:len(path)-1]...).(map[string]any)
		if _, found := holder[k.Name]; found {
			return k.convert(d.at(path...)), path
		}
	}
	return known(k.Default), nil
}

// convert reads a value as pydantic would, which takes "no" for false and "0.5" for a number.
func (k profileKey) convert(v value) value {
	if v.data == nil {
		return v
	}
	switch k.Role {
	case kind.AllowList:
		_, isList := v.data.([]any)
		v.isBroken = !isList && v.unset == nil
		return v
	case kind.Requirement, kind.Permission:
		if truth, ok := asBool(v.data); ok {
			return known(truth)
		}
	default:
		if amount, ok := asNumber(v.data); ok && amount >= 0 {
			v.data = amount
			return v
		}
	}
	v.isBroken = v.unset == nil
	return v
}

func asBool(data any) (truth, ok bool) {
	if amount, isNumber := number(data); isNumber {
		return amount == 1, amount == 0 || amount == 1
	}
	return loader.LaxBool(python.Str(data))
}

func asNumber(data any) (float64, bool) {
	switch data {
	case true:
		return 1, true
	case false:
		return 0, true
	}
	return python.Float(python.Str(data))
}

func (k profileKey) judge(c change) []Concern {
	switch {
	case c.was.isBroken:
		return nil
	case c.is.isBroken:
		return unreadable(c)
	case k.Role == kind.AllowList:
		return judgeAllowList(c)
	}
	// A variable may hold anything, so the verdict is open if the worst case is looser.
	was := k.strictness(c.was, 1)
	is := k.strictness(c.is, math.Inf(-1))
	switch {
	case is >= was:
		return nil
	case c.hasUnsetVariable():
		return c.unchecked()
	}
	return concern(Loosened, c.fromTo()+", so "+k.Effect, "Restore it"+orReview)
}

func unreadable(c change) []Concern {
	return concern(Unchecked, c.fromTo()+", which cannot be read, so it cannot be compared", "Correct the value")
}

// strictness ranks a value from loose to strict. A null is the loosest, except that a null permission grants nothing.
func (k profileKey) strictness(v value, ifUnset float64) float64 {
	amount, isNumber := v.data.(float64)
	switch {
	case v.unset != nil:
		return ifUnset
	case k.Role == kind.Limit && isNumber:
		return -amount
	case k.Role == kind.Requirement && v.data == true, k.Role == kind.Permission && v.data != true:
		return 1
	case k.Role == kind.Threshold && amount > 0:
		return amount
	}
	return math.Inf(-1)
}

// judgeAllowList judges a list that allows everything when it is empty.
func judgeAllowList(c change) []Concern {
	before, _ := c.was.data.([]any)
	after, _ := c.is.data.([]any)
	gained := unmatched(each(after, identity), each(before, identity))
	switch {
	case len(before) == 0 && c.was.unset == nil, len(after) > 0 && gained == nil:
		return nil
	case c.hasUnsetVariable():
		return c.unchecked()
	case len(after) == 0:
		return concern(Loosened, c.what+" was emptied, so every category is allowed", "Restore it"+orReview)
	}
	names := each(gained, func(i int) string { return showData(dataAt(c.is.shown, i)) })
	slices.Sort(names)
	concerns := concern(Loosened, c.what+" now allows "+message.And(names), "Remove the entry"+orReview)
	concerns[0].Parts = each(gained, func(i int) string { return stateOf(Loosened, after[i]) })
	return concerns
}
