package inputschema

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"testing"
)

var allDrafts = []Draft{draft4, draft6, draft7, draft2019, draft2020}

// generator makes random schemas and values.
type generator struct {
	*rand.Rand
	// mistakes is the chance that a keyword gets any value, and not one of its own kind.
	mistakes float64
	draft    Draft
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g generator) list(item func() any) []any {
	items := []any{}
	for range pick(g, 0, 1, 1, 2, 2, 2, 3) {
		items = append(items, item())
	}
	return items
}

func (g generator) mapping(value func() any) map[string]any {
	entries := map[string]any{}
	for range g.IntN(4) {
		entries[g.name().(string)] = value()
	}
	return entries
}

func (g generator) name() any { return pick(g, "a", "b", "ab", "a/b", "c~ %") }

func (g generator) value(depth int) any {
	inner := func() any { return g.value(depth - 1) }
	switch choice := g.IntN(4); {
	case depth > 0 && choice == 0:
		return g.list(inner)
	case depth > 0 && choice == 1:
		return g.mapping(inner)
	}
	return pick[any](g, nil, true, false, 0, 1, 2, -1, 1.5, "", "a", "ab", "string", "%")
}

func (g generator) schema(depth int) any {
	if g.IntN(8) == 0 {
		return g.IntN(3) > 0
	}
	schema := map[string]any{}
	for range g.IntN(depth + 3) {
		// The table has the most used first, and so do schemas.
		keyword := &keywords[g.IntN(pick(g, 8, len(keywords), len(keywords)))]
		switch {
		case keyword.Name == "$schema" || keyword.Holds != Data && depth == 0:
		case keyword.drafts == before2019 && g.draft == draft2020 && depth < 2:
			// The library resolves $dynamicRef wrongly below these two, and so misses faults that we find.
		case keyword.takes == aReference:
			if depth == 0 {
				schema["$ref"] = pick[any](g, "#/definitions/leaf", "#/definitions/leaf", "#/definitions/leaf", 1)
			}
		case g.Float64() < g.mistakes:
			schema[keyword.Name] = g.value(2)
		default:
			schema[keyword.Name] = g.fitting(keyword, func() any { return g.schema(depth - 1) })
		}
	}
	return schema
}

func (g generator) fitting(keyword *Keyword, subschema func() any) any {
	names := func() any { return g.list(g.name) }
	switch {
	case keyword.Name == "dependencies":
		return g.mapping(pick(g, subschema, names))
	case keyword.Holds == SchemaList || keyword.Name == "items" && g.IntN(4) == 0:
		return g.list(subschema)
	case keyword.Holds == Subschema:
		return subschema()
	case keyword.Holds == SchemaMap:
		return g.mapping(subschema)
	case isExclusiveBound(keyword):
		return pick[any](g, true, 1)
	}
	switch keyword.takes {
	case aTypeName:
		typeName := func() any { return pick(g, typeNames()...) }
		return pick[any](g, typeName(), typeName(), g.list(typeName))
	case aText, aPattern, anAnchor:
		return pick(g, "a", "b$", "_a")
	case anIdentifier:
		return pick(g, "#a", "#")
	case aFlag:
		return g.IntN(2) == 0
	case aNumber, aPositiveNumber, aCount:
		return g.IntN(3)
	case aList:
		return append(g.list(func() any { return g.value(1) }), "a")
	case aNameList:
		return names()
	case aNameListMap:
		return g.mapping(names)
	}
	return g.value(2)
}

// document returns a random schema of a draft as JSON, which is YAML too.
func (g generator) document(draft Draft) string {
	root := map[string]any{}
	if schema, isMapping := g.schema(2).(map[string]any); isMapping {
		maps.Copy(root, schema)
	}
	root["$schema"] = draft.library().URL()
	root["definitions"] = map[string]any{"leaf": map[string]any{"type": "string"}}
	return marshal(root)
}

func marshal(data any) string {
	text, _ := json.Marshal(data)
	return string(text)
}

func unmarshal(t *testing.T, text string) (data any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &data); err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCheckAgreesWithTheMetaschema(t *testing.T) {
	const rounds = 1000
	for _, draft := range allDrafts {
		g, refused := generator{rand.New(rand.NewPCG(1, uint64(draft))), 0.15, draft}, 0
		for range rounds {
			text := g.document(draft)
			err := draft.metaschema().Validate(unmarshal(t, text))
			if got := Read(parse(t, text), nil, nil).Refusal; (got != "") != (err != nil) {
				t.Fatalf("%s\nwe say %q, and the metaschema %v", text, got, err)
			} else if err != nil {
				refused++
			}
		}
		if refused < rounds/10 || refused > rounds*9/10 {
			t.Errorf("%v refuses %d of %d schemas, which tests too little", draft.library(), refused, rounds)
		}
	}
}
