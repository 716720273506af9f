package compat

import (
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
)

// This file compares what inputs_schema asks of the properties of an object and the items of an array.

func (s site) properties() []narrowing {
	found := slices.Concat(s.namedProperties(), s.patternProperties(), s.otherProperties())
	if s.old.has("maxProperties") || slices.ContainsFunc(s.old.all, hidesUnevaluated) {
		return doubted(found)
	}
	return found
}

// hidesUnevaluated reports whether a subschema has an unevaluated keyword that the comparison cannot use.
func hidesUnevaluated(s subschema) bool {
	return (s.Applied("unevaluatedProperties") != nil || s.Applied("unevaluatedItems") != nil) && s.evaluatesByValue()
}

// namedProperties compares each property that either version names.
func (s site) namedProperties() (found []narrowing) {
	declared := s.is.named("properties")
	earlier := each(s.old.all, func(was subschema) map[string]subschema { return was.named("properties") })
	var mentioned map[string]bool
	for _, name := range keysOf(append(earlier, declared)...) {
		old := s.old.property(name)
		is := s.is.property(name)
		if len(is) == 0 {
			continue
		}
		// A new optional property is no narrowing, since no input had a reason to hold it.
		if all(old.all, asksNothing) && !s.isExact && !is[0].isFalse() {
			if mentioned == nil {
				mentioned = s.old.mentioned()
			}
			if !mentioned[name] {
				continue
			}
		}
		narrowings := s.compareAll(old, is, "."+name)
		if _, isDeclared := declared[name]; narrowings != nil && !isDeclared && is[0].isFalse() {
			lead := "The property " + message.Quote(name) + " was removed from "
			n := s.narrowing("properties", lead, ", which allows no others")
			n.what = name
			n.effect = ", so an input that has it is refused"
			narrowings = []narrowing{n}
		}
		found = append(found, narrowings...)
	}
	return found
}

func asksNothing(s subschema) bool { return !s.isFalse() && s.keywords() == nil }

// mentioned returns the properties that an input had a reason to hold: those that its own subschemas declare
// or require, if only under a condition.
func (c constraints) mentioned() map[string]bool {
	for i := 0; i < len(c.all); i++ {
		s := c.all[i]
		for _, e := range s.Edges {
			isPassedOver := slices.Contains(c.decided, s) && (e.Keyword.Name == "anyOf" || e.Keyword.Name == "oneOf")
			if e.Keyword.AppliesInPlace() && e.Keyword.Name != "not" && !isPassedOver {
				c = c.and(subschema{e.To, s.version})
			}
		}
	}
	declared := each(c.all, func(s subschema) map[string]subschema { return s.named("properties") })
	names := append(keysOf(declared...), c.texts("required")...)
	for _, keyword := range dependencyKeywords {
		for _, value := range c.values(keyword) {
			dependents, _ := value.(map[string]any)
			for name, required := range dependents {
				names = append(names, name)
				names = append(names, inputschema.Texts(required)...)
			}
		}
	}
	return setOf(names)
}

func (s site) patternProperties() (found []narrowing) {
	patterns := s.is.named("patternProperties")
	for _, pattern := range keysOf(patterns) {
		isCovered := false
		old := s.old.inside(func(was subschema) (applying []subschema) {
			earlier := was.named("patternProperties")
			for _, wider := range keysOf(earlier) {
				if includes(wider, pattern) {
					applying = append(applying, earlier[wider])
					isCovered = true
				}
			}
			if len(earlier) == 0 {
				return was.otherProperty()
			}
			return applying
		})
		narrowings := s.compareAll(old, []subschema{patterns[pattern]}, ".*")
		if narrowings != nil && !isCovered {
			narrowings = s.changed("patternProperties")
		}
		found = append(found, narrowings...)
	}
	return found
}

// otherProperties compares the properties that the new version covers by neither name nor pattern.
func (s site) otherProperties() []narrowing {
	is := s.is.otherProperty()
	keyword := "additionalProperties"
	if s.is.Applied(keyword) == nil {
		keyword = "unevaluatedProperties"
	}
	found := s.compareAll(s.old.inside(subschema.otherProperty), is, ".*")
	if found != nil && is[0].isFalse() {
		return []narrowing{s.narrowing(keyword, "", " no longer allows properties that it does not list")}
	}
	patterns := keysOf(s.is.named("patternProperties"))
	for _, was := range s.old.all {
		earlier := was.named("patternProperties")
		for _, pattern := range keysOf(earlier) {
			covers := func(wider string) bool { return includes(wider, pattern) }
			if slices.ContainsFunc(patterns, covers) || s.compareAll(anyValue.and(earlier[pattern]), is, "") == nil {
				continue
			}
			lead := "The pattern " + message.Quote(pattern) + " was removed from 'patternProperties' of "
			n := s.narrowing(keyword, lead, "")
			n.what = "patternProperties"
			n.isCertain = false
			n.state = []string{pattern, s.digest(is[0], "")}
			found = append(found, n)
		}
	}
	return found
}

func (s site) items() (found []narrowing) {
	positions := 0
	for _, part := range slices.Concat(s.old.all, anyValue.and(s.is).all) {
		first, _ := part.tuple()
		positions = max(positions, len(first))
	}
	// The last round stands for all the items after those that have a schema of their own.
	for i := 0; i <= positions && float64(i) < s.old.reach("maxItems"); i++ {
		step := "[]"
		if i < positions {
			step = fmt.Sprintf("[%d]", i)
		}
		old := s.old.item(i)
		if old.types() == 0 {
			break // no array was so long
		}
		found = append(found, s.compareAll(old, s.is.item(i), step)...)
	}
	if slices.ContainsFunc(s.old.all, hidesUnevaluated) {
		return doubted(found)
	}
	return found
}
