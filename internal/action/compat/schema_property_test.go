package compat

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v5"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// schema keeps to a few names and small numbers, so that sampleValues can tell any two schemas apart.
func (g generator) schema(depth int) map[string]any {
	s := map[string]any{}
	for range g.IntN(3) {
		bound := pick(g, "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum",
			"minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")
		maps.Copy(s, pick(g, []map[string]any{
			{"type": pick[any](g, "string", "integer", "number", "object", "array", "boolean", []any{"string", "null"})},
			{"type": pick[any](g, "string", "integer", []any{"object", "null"}, []any{"array", "number"})},
			{"enum": []any{"x", pick[any](g, "y", 1, nil)}},
			{"const": pick[any](g, "x", 1)},
			{"pattern": pick(g, "^[xy]", "^x", "y", "")},
			{bound: g.IntN(3)},
			{bound: g.IntN(3)},
			{"required": []any{pick(g, "a", "b")}},
			{"uniqueItems": true},
			{"multipleOf": 1 + g.IntN(2)},
		}...))
	}
	if depth == 0 {
		return s
	}
	inner := func() any { return g.schema(depth - 1) }
	flat := func() any { return pick[any](g, false, g.schema(0), g.schema(0)) }
	for range 1 + g.IntN(2) {
		maps.Copy(s, pick(g, []map[string]any{
			{pick(g, "items", "contains", "unevaluatedItems"): flat()},
			{"contains": flat(), pick(g, "minContains", "maxContains"): g.IntN(3)},
			{"prefixItems": []any{flat()}},
			{pick(g, "additionalProperties", "unevaluatedProperties", "propertyNames"): flat()},
			// Only a required property, since a new optional one is no concern although it can refuse an input.
			{"properties": map[string]any{"a": flat()}, "required": []any{"a"}},
			{"patternProperties": map[string]any{"^a": flat()}},
			{"dependentRequired": map[string]any{"a": []any{"b"}}},
			{pick(g, "anyOf", "oneOf", "allOf"): []any{inner(), inner()}},
			{pick(g, "anyOf", "oneOf"): []any{inner(), inner(), inner()}},
			{"not": inner()},
			{"if": inner(), pick(g, "then", "else"): inner()},
			{"$ref": "#/$defs/d"},
		}...))
	}
	return s
}

// mutate removes a keyword or an alternative, or adds keywords, at any depth.
func (g generator) mutate(data any) any {
	s, isMapping := data.(map[string]any)
	if !isMapping {
		return g.schema(0)
	}
	s = maps.Clone(s)
	key := pick(g, append(keysOf(s), "")...)
	list, _ := s[key].([]any)
	switch choice := g.IntN(4); {
	case choice == 0:
		delete(s, key)
	case choice == 1 && len(list) > 1:
		s[key] = list[1:]
	case list != nil && strings.HasSuffix(key, "Of"):
		s[key] = append([]any{g.mutate(list[0])}, list[1:]...)
	case isMappingData(s[key]) && key != "properties" && key != "patternProperties" && key != "dependentRequired":
		s[key] = g.mutate(s[key])
	default:
		maps.Copy(s, g.schema(g.IntN(2)))
	}
	return s
}

// sampleValues returns scalars, and the short arrays and small objects of them.
func sampleValues() []any {
	var scalars []any
	const text = `[null, true, "x", 1, "y", -2, 0.5, {}, [], 4, "", "xyz", false, -1, 0, 2, 3, -0.5, 1.5, 2.5, "z", "xx", "xy",
		"yy", "zy", "zz", "yzz", "zzy", "zzz", "xzz", [1], [1, 1], [1, 2, 3], [1, 1, 1],
		{"a": 1}, {"b": 1}, {"c": 1}, {"a": 1, "b": 1}, {"a": 1, "b": 1, "c": 1}, {"c": 1, "d": 1, "e": 1}]`
	_ = json.Unmarshal([]byte(text), &scalars)
	values := slices.Clone(scalars)
	for _, x := range scalars {
		values = append(values, []any{x}, []any{x, x}, []any{x, x, x})
		for _, name := range []string{"a", "b", "c", "x", "y", "", "xyz"} {
			values = append(values, map[string]any{name: x})
		}
		values = append(values, map[string]any{"a": x, "b": x, "c": x}, map[string]any{"c": x, "d": x, "e": x})
		for _, y := range scalars[:7] {
			values = append(values, []any{x, y}, []any{y, x}, []any{y, x, x})
			values = append(values, map[string]any{"a": x, "b": y}, map[string]any{"a": y, "c": x}, map[string]any{"b": y, "c": x})
		}
	}
	return values
}

// TestVerdictsAgreeWithAValidator asks jsonschema/v5 whether the new schema refuses a value that the old one took.
func TestVerdictsAgreeWithAValidator(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(13, 3))}
	values := sampleValues()
	const rounds = 100
	certain := 0
	for range rounds {
		root := g.schema(1 + g.IntN(2))
		definitions := map[string]any{"d": g.schema(0)}
		before := marshal(map[string]any{"$ref": "#/$defs/root", "$defs": map[string]any{"root": root, "d": definitions["d"]}})
		definitions["root"] = root
		if g.IntN(5) == 0 {
			definitions["d"] = g.schema(0)
		} else {
			definitions["root"] = g.mutate(root)
		}
		after := marshal(map[string]any{"$ref": "#/$defs/root", "$defs": definitions})

		was, is := jsonschema.MustCompileString("a.json", before), jsonschema.MustCompileString("b.json", after)
		refused := slices.IndexFunc(values, func(v any) bool { return is.Validate(v) != nil && was.Validate(v) == nil })
		read := func(text string) *inputschema.Schema { return inputschema.Read(yamltree.Parse(text).Root, nil, nil) }
		if refused >= 0 && Implies(format.Default, read(before), read(after)) {
			t.Errorf("%s fits the first, which is said to imply the second:\n%s\n%s", marshal(values[refused]), before, after)
		}
		// Under a property the value may have any type. At the top it is taken to be an object.
		file := func(text string) string {
			return action("inputs_schema: " + strings.Replace(text, `"$ref":"#/$defs/root"`, `"properties":{"v":{"$ref":"#/$defs/root"}}`, 1) + "\n")
		}
		concerns := concernsOf(Actions(load(file(before)), load(file(after))))
		sure := slices.IndexFunc(concerns, func(c Concern) bool { return !strings.HasSuffix(c.Cause, mayRefuse) })
		switch {
		case refused >= 0 && concerns == nil:
			t.Errorf("%s is refused with no concern, from\n%s to\n%s", marshal(values[refused]), before, after)
		case refused < 0 && sure >= 0:
			t.Errorf("no value bears out %q, from\n%s to\n%s", concerns[sure].Cause, before, after)
		case sure >= 0:
			certain++
		}
	}
	if certain < rounds/10 {
		t.Errorf("only %d of %d changes were certain to refuse a value, which tests too little", certain, rounds)
	}
}
