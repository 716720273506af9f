package compat

import (
	"math"
	"math/big"
	"reflect"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/schema"
)

func names(arguments []schema.Argument) []string {
	all := make([]string, len(arguments))
	for i, argument := range arguments {
		all[i] = argument.Name
	}
	return all
}

func (c *comparison) arguments() {
	before, after := c.before.Arguments, c.after.Arguments
	removed, added := unmatched(names(before), names(after)), unmatched(names(after), names(before))
	renamed := pair(removed, added, func(i, j int) float64 { return likeness(before[i], after[j], i == j) })
	// A name may be declared twice, and then a value must fit both declarations.
	earlier := map[string][]schema.Argument{}
	for _, argument := range before {
		earlier[argument.Name] = append(earlier[argument.Name], argument)
	}
	for _, i := range removed {
		name := before[i].Name
		if j, found := renamed[i]; found {
			earlier[after[j].Name] = earlier[name]
			c.argument(name, j).report(format.ArgumentName, "The argument "+message.Quote(name)+" was renamed to "+message.Quote(after[j].Name)+", so a call that passes it fails",
				"Keep the old name, or update the calls")
			continue
		}
		c.changes = append(c.changes, Change{
			Kind: Breaking, Path: []any{format.Arguments.Name}, Subject: name, Argument: name,
			Cause: "The argument " + message.Quote(name) + " was removed, so a call that passes it fails", Help: "Keep it as an optional argument, or update the calls",
		})
	}
	for j, argument := range after {
		declarations := earlier[argument.Name]
		switch {
		case declarations == nil && argument.Required:
			c.argument(argument.Name, j).report(format.Required, "The required argument "+message.Quote(argument.Name)+" was added, so every existing call fails",
				"Make it optional, with a default")
		case declarations != nil && !slices.ContainsFunc(declarations, func(old schema.Argument) bool { return reflect.DeepEqual(old, argument) }):
			old := declarations[len(declarations)-1]
			c.argument(old.Name, j).compare(old)
		}
	}
}

// likeness is at least 0 for a removed and an added argument that are most likely one, renamed.
func likeness(before, after schema.Argument, samePlace bool) float64 {
	score := -2.0
	add := func(points float64, evidence bool) {
		if evidence {
			score += points
		}
	}
	was, is := message.Fold(before.Name), message.Fold(after.Name)
	_, isNear := message.Closest(was, []string{is})
	add(2, isNear || min(len(was), len(is)) >= 3 && (strings.Contains(was, is) || strings.Contains(is, was)))
	add(2, before.Description != "" && before.Description == after.Description)
	add(-1, before.Type != after.Type)
	add(1, samePlace)
	before.Name, before.Description = after.Name, after.Description
	add(1, reflect.DeepEqual(before, after))
	return score
}

// An argumentChange compares one argument of the new action with what it was.
type argumentChange struct {
	*comparison
	oldName string
	index   int
	is      schema.Argument
}

func (c *comparison) argument(oldName string, index int) argumentChange {
	return argumentChange{c, oldName, index, c.after.Arguments[index]}
}

func (a argumentChange) report(key *format.Key, cause, help string) {
	change := Change{
		Kind: Breaking, Path: []any{format.Arguments.Name, a.index, key.Name}, Subject: a.oldName + "." + key.Name,
		Argument: a.oldName, Cause: cause, Help: help,
	}
	if a.is.Name != a.oldName {
		change.RenamedTo = a.is.Name
	}
	a.changes = append(a.changes, change)
}

// of starts a sentence about one of the argument's keys.
func (a argumentChange) of(key *format.Key) string {
	return message.Quote(key.Name) + " of the argument " + message.Quote(a.is.Name) + " "
}

func (a argumentChange) compare(was schema.Argument) {
	switch is := a.is; {
	case was.Required:
	case is.Required:
		a.report(format.Required, "The argument "+message.Quote(is.Name)+" changed from optional to required, so a call that leaves it out fails",
			"Keep it optional, with a default")
	case was.Default != nil && is.Default == nil:
		a.report(format.Default, a.of(format.Default)+"was removed (it was "+showValue(was.Default)+"), so a call that leaves it out gets no value", "Restore the default")
	case was.Default != nil && !isSameValue(was.Default, is.Default):
		before, after := showValue(was.Default), showValue(is.Default)
		if old, isText := was.Default.(string); isText && reflect.TypeOf(is.Default).Kind() == reflect.String {
			before, after = fromDifference(old, python.Str(is.Default))
		}
		a.report(format.Default, a.of(format.Default)+"changed from "+before+" to "+after+", so a call that leaves it out gets another value",
			"Keep the default, or pass the old value in the calls")
	}
	a.compareValues(was)
}

// compareValues looks at what the argument takes. A limit counts only on the type that it applies to.
func (a argumentChange) compareValues(was schema.Argument) {
	switch is := a.is; {
	case was.Type != is.Type && (was.Type != schema.Integer || is.Type != schema.Float):
		effect := "refuses values that it took"
		if is.Type == schema.List || is.Type == schema.String && is.ValidationPattern == "" {
			effect = "reads the same text as another value"
		}
		a.report(format.ArgumentType, a.of(format.ArgumentType)+"changed from "+string(was.Type)+" to "+string(is.Type)+", which "+effect,
			"Keep the type, or add an argument with another name")
	case is.Type == schema.String:
		if change := narrowedPattern(was.ValidationPattern, is.ValidationPattern); change != "" {
			a.report(format.ValidationPattern, a.of(format.ValidationPattern)+change, "Make it take every value that it took before")
		}
	case is.Type == schema.Integer || is.Type == schema.Float:
		a.compareBound(format.MinValue, was.MinValue, is.MinValue, was.Type)
		a.compareBound(format.MaxValue, was.MaxValue, is.MaxValue, was.Type)
	}
}

func (a argumentChange) compareBound(key *format.Key, before, after *float64, oldType schema.Type) {
	sign, verb, side := 1.0, "lowered", "above"
	if key == format.MinValue {
		sign, verb, side = -1, "raised", "below"
	}
	// reach is how far the values that the old type has may go, as if this were an upper bound.
	reach := func(bound *float64) float64 {
		switch {
		case bound == nil || math.IsNaN(*bound):
			return math.Inf(1)
		case oldType == schema.Integer:
			return math.Floor(sign * *bound)
		}
		return sign * *bound
	}
	if reach(after) >= reach(before) {
		return
	}
	change := "is now " + python.Number(*after) + ", where there was none"
	if before != nil {
		change = "was " + verb + " from " + python.Number(*before) + " to " + python.Number(*after)
	}
	a.report(key, a.of(key)+change+", so a call with a value "+side+" that fails", "Keep the old range")
}

// isSameValue takes 1 and 1.0 for one number, and otherwise compares what a template would show.
func isSameValue(a, b any) bool {
	x, isNumber := number(a)
	y, isNumberToo := number(b)
	_, isFloat := a.(float64)
	_, isFloatToo := b.(float64)
	return python.Str(a) == python.Str(b) || isNumber && isNumberToo && isFloat != isFloatToo && x == y
}

func number(value any) (float64, bool) {
	switch value := value.(type) {
	case int64:
		return float64(value), true
	case *big.Int:
		rounded, _ := value.Float64()
		return rounded, true
	case float64:
		return value, true
	}
	return 0, false
}

func showValue(value any) string {
	switch value := value.(type) {
	case string:
		return message.Quote(value)
	case bool:
		return strings.ToLower(python.Str(value))
	case nil:
		return "null"
	}
	return message.Brief(python.Str(value))
}
