package compat

import (
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
)

// This file matches the old arguments with the new ones.

// renamedArguments returns the place of each renamed argument in the new version, by its place in the old one.
func (c *comparison) renamedArguments() map[int]int {
	before, after := c.before.arguments, c.after.arguments
	removed, added := removedAndAdded(each(before, argument.name), each(after, argument.name))
	return pair(removed, added, func(i, j int) float64 { return likeness(before[i], after[j]) })
}

// likeness is at least 0 for a removed and an added argument that are most likely one, renamed.
func likeness(before, after argument) float64 {
	score := -2.0
	add := func(points float64, evidence bool) {
		if evidence {
			score += points
		}
	}
	differing := before.differing(after)
	differs := func(key *format.Key) bool { return slices.Contains(differing, key) }
	affectsValues := func(key *format.Key) bool {
		return key != format.ArgumentName && key != format.ArgumentDescription
	}
	add(2, areAlike(message.Fold(before.name()), message.Fold(after.name())))
	add(2, before.fields[format.ArgumentDescription].data != nil && !differs(format.ArgumentDescription))
	add(-1, differs(format.ArgumentType))
	add(1, before.index == after.index)
	add(1, !slices.ContainsFunc(differing, affectsValues))
	return score
}

// areAlike reports whether one name is a misspelling or a part of the other.
func areAlike(a, b string) bool {
	const shortestPart = 3
	if _, isNear := message.Closest(a, []string{b}); isNear {
		return true
	}
	return min(len(a), len(b)) >= shortestPart && (strings.Contains(a, b) || strings.Contains(b, a))
}

// differing returns the keys whose values differ between two arguments.
func (a argument) differing(other argument) (keys []*format.Key) {
	for _, key := range format.ArgumentKeys {
		if !a.fields[key].equals(other.fields[key]) {
			keys = append(keys, key)
		}
	}
	return keys
}

// summary shows an argument that was added or removed: its type, and the keys that do not have their defaults.
func (a argument) summary() map[string]any {
	shown := map[string]any{}
	for key, v := range a.fields {
		if key == format.ArgumentType || key != format.ArgumentName && !v.equals(defaultOf(key)) {
			shown[key.Name] = v.shown
		}
	}
	return shown
}

func (a argument) edit() Edit {
	return Edit{Key: format.Arguments.Name + "." + a.name(), Label: "argument " + message.Quote(a.name())}
}

func (c *comparison) arguments(renamed map[int]int) {
	before, after := c.before.arguments, c.after.arguments
	origins := c.origins(renamed)
	hasSuccessor := setOf(slices.Collect(maps.Values(origins)))
	remaining := map[string]argument{}
	for _, current := range after {
		remaining[current.name()] = current
	}
	isReported := map[string]bool{} // a second declaration is no second concern
	for i, old := range before {
		if hasSuccessor[i] {
			continue
		}
		edit := old.edit()
		edit.Before = old.summary()
		if twin, isDeclared := remaining[old.name()]; isDeclared { // the default in use may have been this one's
			edit.Concerns = argumentChange{old, twin}.judgeKey(format.Default)
		} else if !isReported[old.name()] {
			edit.Concerns = c.judgeRemovedArgument(old.name())
			isReported[old.name()] = true
		}
		c.edits = append(c.edits, edit)
	}
	var order []int // the old places of the arguments that remain
	for j, current := range after {
		if i, found := origins[j]; found {
			c.edits = append(c.edits, argumentChange{before[i], current}.edits()...)
			order = append(order, i)
			continue
		}
		edit := current.edit()
		edit.After = current.summary()
		edit.Concerns = c.judgeAddedArgument(current)
		c.edits = append(c.edits, edit)
	}
	if !slices.IsSorted(order) || len(order) > len(hasSuccessor) {
		c.edits = append(c.edits, Edit{
			Key: format.Arguments.Name, Label: "order of the arguments",
			Before: each(before, argument.name), After: each(after, argument.name),
		})
	}
}

// origins returns the place that each argument had in the old version, by its place in the new one.
func (c *comparison) origins(renamed map[int]int) map[int]int {
	before, after := c.before.arguments, c.after.arguments
	declarations := map[string][]int{}
	for i, old := range before {
		declarations[old.name()] = append(declarations[old.name()], i)
	}
	for i, j := range renamed {
		declarations[after[j].name()] = declarations[before[i].name()]
	}
	origins := map[int]int{}
	for j, current := range after {
		// A name may be declared twice. The first is matched with the first, and any extra one with the last.
		waiting := declarations[current.name()]
		if len(waiting) > 0 {
			origins[j] = waiting[0]
		}
		if len(waiting) > 1 {
			declarations[current.name()] = waiting[1:]
		}
	}
	return origins
}

func (c *comparison) judgeRemovedArgument(name string) []Concern {
	what := "The argument " + message.Quote(name)
	concerns := concern(Breaking, what+" was removed, so a call that passes it fails",
		"Keep it as an optional argument, or update the calls")
	if c.after.brokenArguments > c.before.brokenArguments {
		concerns = noLongerLoads(what)
	}
	concerns[0].Argument = name
	return about(concerns, name, nil, format.Arguments.Name)
}

func (c *comparison) judgeAddedArgument(added argument) []Concern {
	required := added.fields[format.Required]
	isRepair := c.before.top[format.Arguments].isBroken || c.before.brokenArguments > c.after.brokenArguments
	if isRepair || required.isBroken || required.data == false {
		return nil
	}
	name := message.Quote(added.name())
	concerns := concern(Breaking, "The required argument "+name+" was added, so every existing call fails",
		"Make it optional, with a default")
	if required.unset != nil {
		concerns = needsVariables("'required' of the argument "+name, required.unset)
	}
	return argumentChange{added, added}.about(concerns, format.Required)
}
