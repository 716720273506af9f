package compat

import (
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
)

// A subschema is a place in one version of inputs_schema.
type subschema struct {
	data any
	path []any
	root map[string]any
	// decided says that one of its alternatives has been chosen, so they need no second look.
	decided bool
}

// at returns what keys and indexes lead to. Its data is nil if there is nothing.
func (s subschema) at(steps ...any) subschema {
	data := s.data
	for _, step := range steps {
		entries, _ := data.(map[string]any)
		items, _ := data.([]any)
		data = nil
		if key, isKey := step.(string); isKey {
			data = entries[key]
		} else if step.(int) < len(items) {
			data = items[step.(int)]
		}
	}
	return subschema{data: data, path: slices.Concat(s.path, steps), root: s.root}
}

func (s subschema) entries() map[string]any {
	entries, _ := s.data.(map[string]any)
	return entries
}

func (s subschema) items() (items []subschema) {
	list, _ := s.data.([]any)
	for i := range list {
		items = append(items, s.at(i))
	}
	return items
}

// id tells the subschemas of one version apart.
func (s subschema) id() uintptr { return reflect.ValueOf(s.entries()).Pointer() }

// target follows a $ref that is a pointer into the same document.
func (s subschema) target() (subschema, bool) {
	reference, _ := s.entries()["$ref"].(string)
	fragment, isLocal := strings.CutPrefix(reference, "#")
	target := subschema{data: s.root, path: []any{"inputs_schema"}, root: s.root}
	if decoded, err := url.PathUnescape(fragment); err == nil {
		fragment = decoded
	}
	if !isLocal || fragment == "" {
		return target, isLocal
	} else if fragment[0] != '/' {
		return target, false
	}
	for _, step := range inputschema.SplitPointer(fragment) {
		if index, err := strconv.Atoi(step); err == nil && index >= 0 && target.entries() == nil {
			target = target.at(index)
		} else {
			target = target.at(step)
		}
	}
	return target, target.data != nil
}

// A conjunction is subschemas that a value must all fit. With none, every value fits.
type conjunction []subschema

// with adds a subschema, and those that its $ref and allOf bring in.
func (c conjunction) with(s subschema) conjunction {
	// Before 2019-09 a $ref is all that counts. The limit ends a loop of them.
	if draft, _ := s.root["$schema"].(string); strings.Contains(draft, "/draft-0") {
		for range 100 {
			target, isReference := s.target()
			if !isReference {
				break
			}
			s = target
		}
	}
	if s.data == nil || s.data == true || s.data != false && slices.ContainsFunc(c, func(other subschema) bool { return other.id() == s.id() }) {
		return c
	}
	c = append(slices.Clip(c), s)
	if target, isReference := s.target(); isReference {
		c = c.with(target)
	}
	for _, item := range s.at("allOf").items() {
		c = c.with(item)
	}
	return c
}

// values returns what each subschema has for a keyword.
func (c conjunction) values(keyword string) (values []subschema) {
	for _, s := range c {
		if _, has := s.entries()[keyword]; has {
			values = append(values, s.at(keyword))
		}
	}
	return values
}

// inside returns the subschemas of a part of the value.
func (c conjunction) inside(part func(subschema) subschema) (inner conjunction) {
	for _, s := range c {
		inner = inner.with(part(s))
	}
	return inner
}

// choices returns the only values that are allowed, if they are listed.
func (c conjunction) choices() (values []any, listed bool) {
	for _, s := range c {
		if constant, has := s.entries()["const"]; has {
			return []any{constant}, true
		}
	}
	for _, enum := range c.values("enum") {
		values, listed = enum.data.([]any)
	}
	return values, listed
}

// types returns the types that a value may have. Here "number" is only the numbers that are not integers.
func (c conjunction) types() []string {
	types := []string{"string", "integer", "number", "boolean", "array", "object", "null"}
	if values, listed := c.choices(); listed {
		types = slices.DeleteFunc(types, func(name string) bool {
			return !slices.ContainsFunc(values, func(value any) bool { return typeOf(value) == name })
		})
	}
	for _, declared := range c.values("type") {
		types = slices.DeleteFunc(types, func(name string) bool { return !allowsType(declared, name) })
	}
	if slices.ContainsFunc(c, func(s subschema) bool { return s.data == false }) {
		return nil
	}
	return types
}

func allowsType(declared subschema, name string) bool {
	names := inputschema.Texts(declared.data)
	return slices.Contains(names, name) || name == "integer" && slices.Contains(names, "number")
}

func typeOf(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case bool:
		return "boolean"
	case string:
		return "string"
	case []any:
		return "array"
	case map[string]any:
		return "object"
	case float64:
		if value != float64(int64(value)) {
			return "number"
		}
	}
	return "integer"
}

// isSame reports whether two subschemas say the same, annotations aside. It follows their references.
func (d *schemaDiff) isSame(a, b subschema) bool {
	pair := [2]uintptr{a.id(), b.id()}
	if a.entries() == nil || b.entries() == nil {
		return reflect.DeepEqual(a.data, b.data)
	} else if same, known := d.same[pair]; known {
		return same
	}
	d.same[pair] = true // for a reference that leads back here
	for _, s := range [...]subschema{a, b} {
		for _, name := range slices.Sorted(maps.Keys(s.entries())) {
			if d.same[pair] && restricts(name) && !d.isSameKeyword(a, b, name) {
				d.same[pair] = false
			}
		}
	}
	return d.same[pair]
}

func (d *schemaDiff) isSameKeyword(a, b subschema, name string) bool {
	x, y := a.at(name), b.at(name)
	_, inA := a.entries()[name]
	_, inB := b.entries()[name]
	switch keyword, _ := inputschema.Lookup(name); {
	case inA != inB:
		return false
	case name == "$ref":
		from, isLocal := a.target()
		if to, isLocalToo := b.target(); isLocal && isLocalToo {
			return d.isSame(from, to)
		}
		return reflect.DeepEqual(x.data, y.data) && d.hasSameDefinitions(a, b)
	case keyword.Holds == inputschema.Data:
		return reflect.DeepEqual(x.data, y.data)
	case keyword.Holds == inputschema.SchemaMap:
		for _, key := range slices.Sorted(maps.Keys(x.entries())) {
			if !d.isSame(x.at(key), y.at(key)) {
				return false
			}
		}
		return len(x.entries()) == len(y.entries())
	case x.items() != nil:
		return slices.EqualFunc(x.items(), y.items(), d.isSame)
	}
	return d.isSame(x, y)
}

// hasSameDefinitions stands in for following a reference by anchor or address, which most likely leads to one of them.
func (d *schemaDiff) hasSameDefinitions(a, b subschema) bool {
	a, b = subschema{data: a.root, root: a.root}, subschema{data: b.root, root: b.root}
	return d.isSameKeyword(a, b, "$defs") && d.isSameKeyword(a, b, "definitions")
}

// restricts reports whether a key of a schema can refuse a value.
func restricts(name string) bool {
	keyword, _ := inputschema.Lookup(name)
	isContainer := name == "$defs" || name == "definitions" || name == "contentSchema"
	return keyword.IsAssertion() || keyword.IsReference() || keyword.Holds != inputschema.Data && !isContainer
}
