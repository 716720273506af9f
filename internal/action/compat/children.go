package compat

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
)

// This file compares what inputs_schema asks of the properties of an object and the items of an array.

func (d *schemaDiff) properties(s site) (changes []Concern) {
	child := func(name string) string { return strings.TrimPrefix(s.name+"."+name, ".") }
	declared := s.is.at("properties").entries()
	for _, name := range slices.Sorted(maps.Keys(declared)) {
		was := s.old.inside(propertyOf(name))
		isNew := was == nil && !slices.ContainsFunc(s.old, func(old subschema) bool { return old.at("properties", name).data != nil })
		if !isNew || declared[name] == false { // no input had a reason to hold a new property
			changes = append(changes, d.compare(was, s.is.at("properties", name), child(name))...)
		}
	}
	rest := s.is.at("additionalProperties")
	if rest.data != nil {
		closing := d.compare(s.old.inside(propertyOf("")), rest, child("*"))
		switch {
		case closing != nil && rest.data == false:
			closing = s.change("additionalProperties", s.owner()+" no longer allows properties that it does not list", "additionalProperties")
		case closing == nil && s.old.values("patternProperties") != nil && s.is.at("patternProperties").data == nil:
			closing = s.change("patternProperties", "'patternProperties' of "+s.owner()+" was removed, so it may refuse inputs that it took", "additionalProperties")
		}
		changes = append(changes, closing...)
	} else if s.is.at("allOf").data == nil && s.is.at("$ref").data == nil {
		rest = s.is.at("unevaluatedProperties")
	}
	for _, properties := range s.old.values("properties") {
		for _, name := range slices.Sorted(maps.Keys(properties.entries())) {
			if _, kept := declared[name]; kept || rest.data == nil {
				continue
			}
			refused := d.compare(s.old.inside(propertyOf(name)), rest, child(name))
			if refused != nil && rest.data == false {
				refused = s.change(name, "The property "+message.Quote(name)+" was removed from "+s.owner()+", which allows no others", "properties")
			}
			changes = append(changes, refused...)
		}
	}
	return changes
}

// patternProperties compares the schema of each pattern, if the patterns have stayed the same.
func (d *schemaDiff) patternProperties(s site) (changes []Concern, ok bool) {
	is := s.is.at("patternProperties")
	patterns := slices.Sorted(maps.Keys(is.entries()))
	for _, was := range s.old.values("patternProperties") {
		if slices.Equal(patterns, slices.Sorted(maps.Keys(was.entries()))) {
			for _, pattern := range patterns {
				changes = append(changes, d.compare(conjunction{}.with(was.at(pattern)), is.at(pattern), strings.TrimPrefix(s.name+".*", "."))...)
			}
			return changes, true
		}
	}
	return nil, false
}

// propertyOf finds the subschema of a property. It is that of all other properties for the name "".
func propertyOf(name string) func(subschema) subschema {
	return func(s subschema) subschema {
		if declared := s.at("properties", name); declared.data != nil {
			return declared
		} else if name != "" && s.at("patternProperties").data != nil {
			return subschema{}
		}
		return s.at("additionalProperties")
	}
}

func (d *schemaDiff) items(s site) (changes []Concern) {
	positions := 0
	for _, each := range append(slices.Clip(s.old), s.is) {
		positions = max(positions, len(each.at("prefixItems").items()), len(each.at("items").items()))
	}
	for i := range positions + 1 {
		name := s.name + "[]"
		if i < positions {
			name = fmt.Sprintf("%s[%d]", s.name, i)
		}
		if is := itemAt(i)(s.is); is.data != nil {
			changes = append(changes, d.compare(s.old.inside(itemAt(i)), is, name)...)
		}
	}
	return changes
}

func itemAt(index int) func(subschema) subschema {
	return func(s subschema) subschema {
		first, rest := "prefixItems", "items"
		if _, isList := s.entries()["items"].([]any); isList { // before 2020-12
			first, rest = "items", "additionalItems"
		}
		if item := s.at(first, index); item.data != nil {
			return item
		}
		return s.at(rest)
	}
}
