package compat

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
)

// The new inputs_schema takes what the old one took if each of its keywords follows from the old
// keywords for the same value. A keyword that cannot be shown to is a change.

func (c *comparison) inputsSchema() {
	key := format.InputsSchema
	wrapped := func(v value) value {
		return value{data: map[string]any{key.Name: v.data}, shown: map[string]any{key.Name: v.shown}}
	}
	before, after := wrapped(c.before.top[key]), wrapped(c.after.top[key])
	paths := differences(before.data, after.data)
	edits := each(paths, func(path []any) Edit { return editAt(before, after, path) })
	if paths != nil && c.after.inputs != nil && !c.before.top[key].isBroken {
		for _, concern := range compareSchemas(c.before.inputs, c.after.inputs) {
			concern.State = stateOf(concern.Risk, dataAt(after.data, concern.Path...))
			attach(concern, edits, paths)
		}
	}
	c.edits = append(c.edits, edits...)
}

func compareSchemas(before, after map[string]any) []Concern {
	if before == nil {
		before = map[string]any{"type": "object"}
	}
	d := schemaDiff{same: map[[2]uintptr]bool{}, done: map[string][]Concern{}}
	path := []any{format.InputsSchema.Name}
	changes := d.compare(conjunction{}.with(subschema{data: before, path: path, root: before}), subschema{data: after, path: path, root: after}, "")
	if d.steps > maxSteps {
		cause := "'inputs_schema' changed in more ways than can be compared, so it may refuse inputs that it took"
		return about(concern(Breaking, cause, keepInputs), format.InputsSchema.Name, nil, path...)
	}
	return changes
}

const (
	maxSteps   = 200_000 // references and alternatives can multiply
	keepInputs = "Make it take every input that it took before"
)

type schemaDiff struct {
	same  map[[2]uintptr]bool
	done  map[string][]Concern
	steps int
}

// A site is a subschema of the new version, with those of the old version for the same value.
type site struct {
	old  conjunction
	is   subschema
	name string // of the value, such as servers[].port; "" for the whole input
}

// owner names the value in a sentence.
func (s site) owner() string {
	if s.name == "" {
		return "'inputs_schema'"
	}
	// A quotation is cut short at its end, which says the most here.
	const longest = 55
	name := s.name
	for len(name) > longest && strings.Contains(name, ".") {
		_, name, _ = strings.Cut(name, ".")
		name = "…" + name
	}
	return message.Quote(name) + " in 'inputs_schema'"
}

// change reports what is at some steps from the site. What is a word that tells it from other changes there.
func (s site) change(what, cause string, steps ...any) []Concern {
	return []Concern{{
		Risk: Breaking, Path: s.is.at(steps...).path, Subject: "inputs_schema:" + s.name + ":" + what,
		Cause: cause, Help: keepInputs,
	}}
}

// compare does each comparison once, so a definition that several properties refer to changes only once.
func (d *schemaDiff) compare(old conjunction, is subschema, name string) []Concern {
	d.steps += 1 + len(old)
	if d.steps > maxSteps || len(old.types()) == 0 {
		return nil
	} else if is.data == false {
		return d.keywords(site{old, is, name})
	}
	key := fmt.Sprint(is.id())
	for _, s := range old {
		key += fmt.Sprint(",", s.id(), s.decided)
	}
	if _, started := d.done[key]; !started {
		d.done[key] = nil // for a recursive schema, which comes back here
		seen := map[string]bool{}
		d.done[key] = slices.DeleteFunc(d.compareOnce(old, is, name), func(change Concern) bool {
			identity := fmt.Sprint(change.Path, change.Subject[strings.LastIndexByte(change.Subject, ':'):])
			isRepeat := seen[identity]
			seen[identity] = true
			return isRepeat
		})
	}
	d.steps += len(d.done[key])
	return slices.Clone(d.done[key])
}

func (d *schemaDiff) compareOnce(old conjunction, is subschema, name string) (changes []Concern) {
	for _, s := range (conjunction{}).with(is) {
		if !slices.ContainsFunc(old, func(was subschema) bool { return d.isSame(was, s) }) {
			changes = append(changes, d.keywords(site{old, s, name})...)
		}
	}
	if changes == nil {
		return nil
	}
	// What does not follow from the old schema as a whole may follow from each of its alternatives.
	for i, was := range old {
		alternatives := was.at("anyOf").items()
		if alternatives == nil {
			alternatives = was.at("oneOf").items()
		}
		if was.decided || alternatives == nil {
			continue
		}
		rest := slices.Clone(old)
		rest[i].decided, changes = true, nil
		for _, alternative := range alternatives {
			changes = append(changes, d.compare(rest.with(alternative), is, name)...)
		}
		break
	}
	return changes
}

func (d *schemaDiff) keywords(s site) (changes []Concern) {
	if s.is.data == false {
		return s.change("false", s.owner()+" is no longer allowed")
	}
	if changes := s.typeChange(); changes != nil {
		return changes // what else changed with the type is part of that change
	}
	types := s.old.types()
	for _, keyword := range slices.Sorted(maps.Keys(s.is.entries())) {
		if restricts(keyword) && appliesTo(keyword, types) {
			changes = append(changes, d.keyword(s, keyword)...)
		}
	}
	if slices.Contains(types, "object") {
		changes = append(changes, d.properties(s)...)
	}
	if slices.Contains(types, "array") {
		changes = append(changes, d.items(s)...)
	}
	return changes
}

func (d *schemaDiff) keyword(s site, keyword string) []Concern {
	switch keyword {
	case "type", "allOf", "properties", "additionalProperties", "items", "prefixItems", "additionalItems":
		return nil // compared elsewhere
	case "$ref":
		if _, followed := s.is.target(); followed {
			return nil
		}
	case "patternProperties":
		if changes, ok := d.patternProperties(s); ok {
			return changes
		}
	case "anyOf", "oneOf":
		return d.alternatives(s, keyword)
	}
	if changes, known := s.assertion(keyword); known {
		return changes
	}
	// These keywords depend on one another, so they must stay together.
	group := []string{keyword}
	switch keyword {
	case "if":
		return nil
	case "then", "else":
		group = append(group, "if")
	case "contains", "minContains", "maxContains":
		group = []string{"contains", "minContains", "maxContains"}
	}
	if d.hasKept(s, group...) {
		return nil
	}
	return s.change(group[0], message.Quote(group[0])+" of "+s.owner()+" was added or changed, so it may refuse inputs that it took", group[0])
}

func (d *schemaDiff) hasKept(s site, keywords ...string) bool {
	return slices.ContainsFunc(s.old, func(was subschema) bool {
		return !slices.ContainsFunc(keywords, func(keyword string) bool { return !d.isSameKeyword(was, s.is, keyword) })
	})
}

func (d *schemaDiff) alternatives(s site, keyword string) []Concern {
	if d.hasKept(s, keyword) {
		return nil
	}
	alternatives := s.is.at(keyword).items()
	if keyword == "oneOf" && !d.areDisjoint(alternatives) {
		return s.change(keyword, "'oneOf' of "+s.owner()+" was added or changed, so it may refuse inputs that it took", keyword)
	}
	// The changes of an alternative say more than that none fits, if it is the only one for such values.
	var nearest [][]Concern
	for _, alternative := range alternatives {
		changes := d.compare(s.old, alternative, s.name)
		if changes == nil {
			return nil
		} else if !d.excludes(s.old, conjunction{}.with(alternative)) {
			nearest = append(nearest, changes)
		}
	}
	if len(nearest) == 1 {
		return nearest[0]
	}
	return s.change(keyword, "The alternatives of "+message.Quote(keyword)+" of "+s.owner()+" changed, so it may refuse inputs that it took", keyword)
}

func (d *schemaDiff) areDisjoint(alternatives []subschema) bool {
	for i, a := range alternatives {
		for _, b := range alternatives[:i] {
			d.steps++
			if d.steps > maxSteps || !d.excludes(conjunction{}.with(a), conjunction{}.with(b)) {
				return false
			}
		}
	}
	return true
}

// excludes reports whether no value can fit both: by its type, its constant, or that of a required property.
func (d *schemaDiff) excludes(a, b conjunction) bool {
	differ := func(a, b conjunction) bool {
		x, listed := a.choices()
		y, listedToo := b.choices()
		return len(slices.Concat(a, b).types()) == 0 || listed && listedToo && len(lost(x, y)) == len(x)
	}
	if differ(a, b) {
		return true
	}
	both := slices.Concat(a, b)
	return slices.Equal(both.types(), []string{"object"}) && slices.ContainsFunc(both.required(), func(name string) bool {
		property := func(s subschema) subschema { return s.at("properties", name) }
		return differ(a.inside(property), b.inside(property))
	})
}
