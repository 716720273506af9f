package compat

import (
	"math/bits"
	"path"
	"slices"
	"strconv"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
)

// This file compares anyOf and oneOf.

// byAlternative compares each alternative of an old subschema by itself, since what does not follow from the old
// schema as a whole may follow from each. holder is the subschema with the alternatives. first is a narrowing
// from comparing the schema as a whole, and a removed alternative is reported there if the new one has none.
func (d *schemaDiff) byAlternative(old constraints, holder, is subschema, first narrowing) (found []narrowing) {
	keyword, alternatives := holder.alternatives()
	removal := narrowing{in: first.in, steps: first.steps, what: keyword, names: []string{""}, effect: refuses}
	successors := []subschema{is}
	if newHolder, hasAlternatives := anyValue.and(is).undecided(); hasAlternatives {
		var newKeyword string
		newKeyword, successors = newHolder.alternatives()
		removal.in = newHolder
		removal.steps = []any{newKeyword}
	}
	var removed, described []string
	for i := range alternatives {
		chosen := site{d, old.choose(holder, i), is}
		narrowings := d.compare(chosen.old, is)
		isOwn := func(successor subschema) bool { return chosen.isSuccessor(successor) && !chosen.excludes(successor) }
		if narrowings == nil || slices.ContainsFunc(successors, isOwn) {
			found = append(found, narrowings...)
			continue
		}
		removed = append(removed, strconv.Itoa(i+1))
		described = append(described, strconv.Itoa(i+1)+alternatives[i].gist())
		if all(successors, chosen.excludes) && !chosen.isIntricate() {
			removal.isCertain = true
		}
	}
	if removed == nil {
		return found
	}
	if len(removed) > 2 { // the message would be cut
		described = removed
	}
	which := message.Brief(message.And(described)) + " of " + message.Quote(keyword) + " of "
	removal.lead = "Alternative " + which
	removal.rest = " was removed"
	if len(removed) > 1 {
		removal.lead = "Alternatives " + which
		removal.rest = " were removed"
	}
	removal.state = removed
	return append(found, removal)
}

// gist returns an alternative's only value, its type or the name of its definition, in brackets after a space.
func (s subschema) gist() string {
	var gist string
	switch {
	case s.Applied("const") != nil:
		gist = s.value("const").String()
	case s.Applied("type") != nil && s.data("type") != "object": // which most of a union are
		gist = message.Or(inputschema.Texts(s.value("type").shown))
	case s.Applied("$ref") != nil:
		gist = path.Base(s.Applied("$ref").Text)
	default:
		return ""
	}
	return " (" + gist + ")"
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

// excludes reports whether no value that meets the old constraints can fit a subschema.
func (s site) excludes(other subschema) bool {
	return s.possibleTypes(s.old.and(other), maxSearchDepth) == 0
}

// mayOverlap reports whether the old schema may have refused a value for fitting a rejected subschema too.
func (s site) mayOverlap() bool { return !all(s.old.rejected, s.excludes) }

// rulesOut is like excludes, and also knows the subschemas that the value did not fit.
func (s site) rulesOut(other subschema) bool {
	if s.excludes(other) {
		return true
	}
	defer func(was bool) { s.isExact = was }(s.isExact)
	s.isExact = true
	return slices.ContainsFunc(s.old.rejected, func(rejected subschema) bool {
		narrower := anyValue.and(other)
		narrower.only = s.old.types()
		return s.compare(narrower, rejected) == nil
	})
}

// alternatives looks for the new alternative that takes what the old constraints took.
func (s site) alternatives(keyword string) []narrowing {
	if s.hasKept(keyword) {
		return nil
	}
	if _, hasAlternatives := s.old.undecided(); hasAlternatives {
		return s.changed(keyword) // this leads to byAlternative, which comes back here with each in turn
	}
	found := s.nearestAlternative(keyword)
	types := s.old.types()
	hasSeveralTypes := bits.OnesCount8(uint8(types)) > 1
	if found == nil || !hasSeveralTypes {
		return found
	}
	// A value of each type may have an alternative of its own.
	found = nil
	for only := stringType; only <= nullType; only <<= 1 {
		if types&only != 0 {
			s.old.only = only
			found = append(found, s.nearestAlternative(keyword)...)
		}
	}
	return found
}

func (s site) nearestAlternative(keyword string) []narrowing {
	if refused, isKnown := s.refusedChoices(); isKnown {
		return refused
	}
	// Most alternatives are unchanged, and it is quick to see that the value fits one of those or does not.
	digestOf := func(part subschema) string { return s.digest(part, "") }
	fitting := setOf(each(s.old.all, digestOf))
	rejected := setOf(each(s.old.rejected, digestOf))
	isFitting := func(alternative subschema) bool { return fitting[digestOf(alternative)] }
	if keyword == "anyOf" && slices.ContainsFunc(s.is.inner(keyword), isFitting) {
		return nil
	}
	possible := slices.DeleteFunc(s.is.inner(keyword), func(alternative subschema) bool {
		return rejected[digestOf(alternative)] || s.excludes(alternative)
	})
	var nearest []narrowing
	for i, alternative := range possible {
		found := s.compare(s.old, alternative)
		if found == nil {
			if keyword == "anyOf" || all(slices.Concat(possible[:i], possible[i+1:]), s.rulesOut) {
				return nil
			}
			return s.changed(keyword) // a value may now fit two alternatives
		}
		if s.isSuccessor(alternative) && (nearest == nil || len(found) < len(nearest)) {
			nearest = found
		}
	}
	switch {
	case nearest == nil:
		return s.changed(keyword)
	case len(possible) == 1:
		return nearest
	}
	for i := range nearest {
		nearest[i].isInAlternative = true
	}
	return doubted(nearest)
}

// isSuccessor reports whether a new alternative may stand for the old one that was chosen. One that the old
// version had too stands only for itself.
func (s site) isSuccessor(alternative subschema) bool {
	for _, holder := range s.old.decided {
		_, siblings := holder.alternatives()
		for _, sibling := range siblings {
			if !slices.Contains(s.old.all, sibling) && s.digest(sibling, "") == s.digest(alternative, "") {
				return false
			}
		}
	}
	return true
}
