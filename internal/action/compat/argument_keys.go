package compat

import (
	"math"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/schema"
)

// An argumentChange compares the keys of an argument with what they were.
type argumentChange struct{ was, is argument }

func (a argumentChange) edits() (edits []Edit) {
	name := message.Quote(a.is.name())
	for _, key := range a.was.differing(a.is) {
		c := a.change(key)
		edit := a.was.edit()
		if key != format.ArgumentName {
			edit.Key = a.is.edit().Key + "." + key.Name
			edit.Label = message.Quote(key.Name) + " of " + name
		}
		edit.Before = c.was.shown
		edit.After = c.is.shown
		if key == format.ArgumentDescription {
			edit.IsProse = !c.was.isBroken && !c.is.isBroken
		} else {
			edit.Concerns = a.judgeKey(key)
		}
		edits = append(edits, edit)
	}
	return edits
}

func (a argumentChange) change(key *format.Key) change {
	what := message.Quote(key.Name) + " of the argument " + message.Quote(a.is.name())
	return change{what, a.was.fields[key], a.is.fields[key]}
}

func (a argumentChange) judgeKey(key *format.Key) []Concern {
	return a.about(a.change(key).judge(a.ruleFor(key)), key)
}

// about places concerns at one of the argument's keys.
func (a argumentChange) about(concerns []Concern, key *format.Key) []Concern {
	for i := range concerns {
		concerns[i].Argument = a.was.name()
		if a.is.name() != a.was.name() {
			concerns[i].RenamedTo = a.is.name()
		}
	}
	subject := a.was.name() + "." + key.Name
	return about(concerns, subject, a.is.fields[key].data, format.Arguments.Name, a.is.index, key.Name)
}

func (a argumentChange) ruleFor(key *format.Key) func(change) []Concern {
	switch key {
	case format.ArgumentName:
		return judgeName
	case format.ArgumentType:
		return a.judgeType
	case format.Required:
		return a.judgeRequired
	case format.Default:
		return a.judgeDefault
	}
	return func(c change) []Concern { return a.judgeLimit(key, c) }
}

func judgeName(c change) []Concern {
	if c.was.mayEqual(c.is) {
		return c.unchecked()
	}
	cause := "The argument " + c.was.String() + " was renamed to " + c.is.String() + ", so a call that passes it fails"
	return concern(Breaking, cause, "Keep the old name, or update the calls")
}

func (a argumentChange) judgeRequired(c change) []Concern {
	switch {
	case c.was.data == true || c.is.data == false:
		return nil
	case c.hasUnsetVariable():
		return c.unchecked()
	}
	what := "The argument " + message.Quote(a.is.name())
	return concern(Breaking, what+" changed from optional to required, so a call that leaves it out fails",
		"Keep it optional, with a default")
}

func (a argumentChange) judgeDefault(c change) []Concern {
	isUnused := a.was.fields[format.Required].data == true || a.is.fields[format.Required].data == true
	switch {
	case isUnused || c.was.data == nil || isSameDefault(c.was.data, c.is.data):
		return nil
	case c.is.data == nil:
		cause := c.what + " was removed (it was " + c.was.String() + "), so a call that leaves it out gets no value"
		return concern(Breaking, cause, "Restore the default")
	case c.hasUnsetVariable() && c.was.mayEqual(c.is):
		return c.unchecked()
	}
	was := c.was.String()
	is := c.is.String()
	if c.was.shownText() != "" && c.is.shownText() != "" {
		was, is = fromDifference(c.was.shownText(), c.is.shownText())
	}
	return concern(Breaking, c.what+" changed from "+was+" to "+is+", so a call that leaves it out gets another value",
		"Keep the default, or pass the old value in the calls")
}

// isSameDefault takes 1 and 1.0 for one number, and otherwise compares what a template would show.
func isSameDefault(a, b any) bool {
	x, isNumber := number(a)
	y, isNumberToo := number(b)
	_, isFloat := a.(float64)
	_, isFloatToo := b.(float64)
	if isNumber && isNumberToo && isFloat != isFloatToo {
		return x == y
	}
	return b != nil && python.Str(a) == python.Str(b)
}

func (a argument) kind() schema.Type { return schema.Type(a.fields[format.ArgumentType].text()) }

// keepsType reports whether the new type takes every value of the old one, as the same value.
func (a argumentChange) keepsType() bool {
	return a.was.kind() == a.is.kind() || a.was.kind() == schema.Integer && a.is.kind() == schema.Float
}

func (a argumentChange) judgeType(c change) []Concern {
	if a.keepsType() {
		return nil
	}
	if c.hasUnsetVariable() {
		return c.unchecked()
	}
	effect := "refuses values that it took"
	isLimited := func(key *format.Key) bool { return a.was.fields[key].data != nil }
	if slices.ContainsFunc(format.Table{format.ValidationPattern, format.MinValue, format.MaxValue}, isLimited) {
		effect = "may refuse values that it took, or read them as others"
	}
	takesAnyText := a.is.kind() == schema.String && a.is.fields[format.ValidationPattern].data == nil
	if takesAnyText || a.is.kind() == schema.List {
		effect = "reads the same text as another value"
	}
	return concern(Breaking, c.what+" changed from "+c.was.text()+" to "+c.is.text()+", which "+effect,
		"Keep the type, or add an argument with another name")
}

// judgeLimit judges a pattern or a bound.
func (a argumentChange) judgeLimit(key *format.Key, c change) []Concern {
	kind := a.is.fields[format.ArgumentType]
	applies := a.is.kind() == schema.String
	if key != format.ValidationPattern {
		applies = a.is.kind() == schema.Integer || a.is.kind() == schema.Float
	}
	var concerns []Concern
	switch {
	case c.is.data == nil || !a.keepsType(): // a new type is a concern by itself
	case !applies && kind.unset == nil:
	case c.hasUnsetVariable():
		return c.unchecked()
	case c.was.isSecret || c.is.isSecret:
		return concern(Unchecked, c.what+" changed, and cannot be compared because it holds a secret",
			"Use a variable that is not named like a secret")
	case key == format.ValidationPattern:
		concerns = judgePattern(c)
	default:
		concerns = a.judgeBound(key, c)
	}
	if concerns != nil && kind.unset != nil {
		return needsVariables(c.what, kind.unset)
	}
	return concerns
}

func judgePattern(c change) []Concern {
	before := c.was.text()
	after := c.is.text()
	if includes(after, before) || re.Check(before) != nil { // an argument's pattern is Python's alone
		return nil
	}
	cause, example := patternChange(before, after)
	switch {
	case before == "":
	case example == nil:
		cause += ", which may refuse a value that it took"
	default:
		cause += ", which refuses " + message.Quote(*example)
	}
	return concern(Breaking, c.what+" "+cause, "Make it take every value that it took before")
}

func (a argumentChange) judgeBound(key *format.Key, c change) []Concern {
	sign := 1.0
	verb := "lowered"
	side := "above"
	if key == format.MinValue {
		sign = -1
		verb = "raised"
		side = "below"
	}
	// reach is how far values of the old type may go, as if this were an upper bound.
	reach := func(bound float64, exists bool) float64 {
		switch {
		case !exists || math.IsNaN(bound):
			return math.Inf(1)
		case a.was.kind() == schema.Integer:
			return math.Floor(sign * bound)
		}
		return sign * bound
	}
	before, existed := number(c.was.data)
	after, _ := number(c.is.data)
	if reach(after, true) >= reach(before, existed) {
		return nil
	}
	words := " is now " + python.Number(after) + ", where there was none"
	if existed {
		words = " was " + verb + " from " + python.Number(before) + " to " + python.Number(after)
	}
	return concern(Breaking, c.what+words+", so a call with a value "+side+" that fails", "Keep the old range")
}
