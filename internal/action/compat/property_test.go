package compat

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/inputschema/validate"
	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/schema"
)

type generator struct{ *rand.Rand }

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

var (
	argumentNames = []string{"a", "b", "c"}
	// Each pattern takes all that the one before it takes.
	patterns = []string{"^(x|y)$", "^(1|x|y)$", `^\w+$`, `^[\w.]`, ""}
	texts    = []string{"x", "y", "z", "", "0", "1", "2", "3", "-1", "1.5", "true", "x,y"}
)

func (g generator) bound() *float64 { return pick(g, nil, nil, new(0.0), new(1.0), new(1.5), new(2.0)) }

func (g generator) argument(name string) schema.Argument {
	return schema.Argument{
		Name: name, Type: pick(g, schema.String, schema.String, schema.Integer, schema.Integer, schema.Float, schema.Boolean, schema.List),
		Required: g.IntN(4) == 0, Default: pick[any](g, nil, nil, "x", int64(1)),
		ValidationPattern: pick(g, patterns...), MinValue: g.bound(), MaxValue: g.bound(),
	}
}

func (g generator) action() *schema.Action {
	action := &schema.Action{State: schema.Available, Reusable: true, Description: "A", DefinitionOfDone: pick(g, "Done", "Done", "$a", "${b}")}
	for _, name := range argumentNames[:g.IntN(len(argumentNames))] {
		action.Arguments = append(action.Arguments, g.argument(name))
	}
	return action
}

// edit changes one thing, in any direction.
func (g generator) edit(action schema.Action) *schema.Action {
	action.Arguments = slices.Clone(action.Arguments)
	other := g.argument(pick(g, argumentNames...))
	i := g.IntN(len(action.Arguments) + 1)
	if i == len(action.Arguments) {
		pick(g,
			func() { action.State = schema.Archived },
			func() { action.Description = pick(g, "$a", "${b}", "$c") },
			func() { action.Arguments = append(action.Arguments, other) },
		)()
		return &action
	}
	argument := &action.Arguments[i]
	pick(g,
		func() { action.Arguments = slices.Delete(action.Arguments, i, i+1) },
		func() { argument.Name = "c" },
		func() { argument.Type = other.Type },
		func() { argument.Required = !argument.Required },
		func() { argument.Default = other.Default },
		func() { argument.ValidationPattern = other.ValidationPattern },
		func() { argument.MinValue, argument.MaxValue = other.MinValue, other.MaxValue },
	)()
	return &action
}

// widen changes one thing so that every call still works as it did.
func (g generator) widen(action schema.Action) *schema.Action {
	action.Arguments = slices.Clone(action.Arguments)
	if len(action.Arguments) == 0 || g.IntN(6) == 0 {
		added := g.argument("new" + string(rune('a'+len(action.Arguments))))
		added.Required, action.Description = false, "Other prose"
		action.Arguments = slices.Insert(action.Arguments, 0, added)
		return &action
	}
	argument := &action.Arguments[g.IntN(len(action.Arguments))]
	switch choice := g.IntN(5); {
	case choice == 0 && argument.Type == schema.Integer:
		argument.Type = schema.Float
	case choice == 1 && argument.MaxValue != nil:
		argument.MinValue, argument.MaxValue = nil, new(*argument.MaxValue+0.5)
	case choice == 2 && argument.Default == nil:
		argument.Default = "y"
	case choice == 3:
		argument.Required = false
	default:
		argument.ValidationPattern = pick(g, patterns[slices.Index(patterns, argument.ValidationPattern):]...)
	}
	return &action
}

// brokenCall tries every call with the texts and the names of the old action's arguments.
func brokenCall(before, after *schema.Action, call plan.Call, rest []schema.Argument) *plan.Call {
	if len(rest) == 0 {
		if plan.New(before, call).Problems == nil && plan.New(after, call).Problems != nil {
			return &call
		}
		return nil
	}
	for _, text := range texts {
		longer := plan.Call{Args: append(slices.Clip(call.Args), plan.Arg{Name: rest[0].Name, Value: text})}
		if broken := brokenCall(before, after, longer, rest[1:]); broken != nil {
			return broken
		}
	}
	return brokenCall(before, after, call, rest[1:])
}

func TestEveryBrokenCallHasAChange(t *testing.T) {
	g, broken := generator{rand.New(rand.NewPCG(13, 1))}, 0
	const rounds = 800
	for range rounds {
		before := g.action()
		after := g.edit(*before)
		if g.IntN(2) == 0 {
			after = g.edit(*after)
		}
		if call := brokenCall(before, after, plan.Call{}, before.Arguments); call != nil {
			broken++
			if Compare(before, after) == nil {
				t.Fatalf("%+v breaks with no change, from\n%s to\n%s", call.Args, marshal(before), marshal(after))
			}
		}
	}
	if broken < rounds/5 {
		t.Errorf("only %d of %d changes broke a call, which tests too little", broken, rounds)
	}
}

func TestWideningIsNoChange(t *testing.T) {
	g := generator{rand.New(rand.NewPCG(13, 2))}
	for range 300 {
		before := g.action()
		after := g.widen(*g.widen(*before))
		if call, changes := brokenCall(before, after, plan.Call{}, before.Arguments), Compare(before, after); call != nil || changes != nil {
			t.Fatalf("from\n%s to\n%s breaks %+v, with the changes %+v", marshal(before), marshal(after), call, changes)
		}
	}
}

func marshal(data any) string {
	text, _ := json.Marshal(data)
	return string(text)
}

// schema always declares its properties, since a new optional one is no change although it can refuse an input.
func (g generator) schema(depth int) map[string]any {
	s := map[string]any{}
	count := func() any { return int64(g.IntN(3)) }
	for range g.IntN(3) {
		maps.Copy(s, pick(g, []map[string]any{
			{"type": pick[any](g, "string", "integer", "number", "object", "array", []any{"string", "null"})},
			{"enum": []any{"x", pick[any](g, "y", int64(1), nil)}}, {"const": pick[any](g, "x", int64(1))}, {"pattern": pick(g, patterns...)},
			{pick(g, "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minLength", "maxLength", "minItems", "maxProperties"): count()},
			{"required": []any{pick(g, "a", "b")}}, {"uniqueItems": true}, {"multipleOf": int64(1 + g.IntN(2))},
		}...))
	}
	if depth == 0 {
		return s
	}
	inner := func() any { return g.schema(depth - 1) }
	maps.Copy(s, pick(g, []map[string]any{
		{"items": inner()}, {"prefixItems": []any{inner()}}, {pick(g, "anyOf", "oneOf", "allOf"): []any{inner(), inner()}},
		{pick(g, "not", "contains"): inner()}, {"if": inner(), "then": inner()}, {"$ref": "#/$defs/d"}, {},
	}...))
	return s
}

func (g generator) document() map[string]any {
	return map[string]any{
		"$defs": map[string]any{"d": g.schema(0)}, "properties": map[string]any{"a": g.schema(1), "b": g.schema(1)},
		"additionalProperties": pick[any](g, true, false, g.schema(0)),
	}
}

// mutate replaces, widens or narrows one subschema.
func (g generator) mutate(s map[string]any, depth int) map[string]any {
	s = maps.Clone(s)
	key := pick(g, append(slices.Sorted(maps.Keys(s)), "")...)
	inner, isSchema := s[key].(map[string]any)
	list, _ := s[key].([]any)
	switch {
	case isSchema:
		s[key] = g.mutate(inner, 0)
	case key == "anyOf" || key == "oneOf" || key == "allOf":
		s[key] = []any{list[0], g.mutate(list[1].(map[string]any), 0)}
	case g.IntN(2) == 0:
		delete(s, key)
	default:
		maps.Copy(s, g.schema(depth))
	}
	return s
}

func TestEveryRefusedInputHasAChange(t *testing.T) {
	g, broken := generator{rand.New(rand.NewPCG(13, 3))}, 0
	var inputs []*yamltree.Node
	for _, value := range []string{`null`, `0`, `1`, `2`, `3`, `1.5`, `""`, `"x"`, `"y"`, `"zzz"`, `[]`, `[1]`, `["x", "x"]`, `[null, 2]`, `{}`, `{"a": 1}`, `{"a": 1, "b": 1, "c": 1}`} {
		inputs = append(inputs, yamltree.ParseJSON(`{"a": `+value+`}`).Root, yamltree.ParseJSON(`{"c": `+value+`}`).Root)
	}
	const rounds = 300
	for range rounds {
		before, other := g.document(), g.document()
		after, properties := maps.Clone(before), before["properties"].(map[string]any)
		if key := pick(g, "$defs", "additionalProperties", "", "", "", ""); key != "" {
			after[key] = other[key]
		} else {
			after["properties"] = map[string]any{"a": g.mutate(properties["a"].(map[string]any), 1), "b": properties["b"]}
		}
		validator := func(document any) *validate.Validator {
			return validate.New(inputschema.Read(yamltree.ParseJSON(marshal(document)).Root, nil, nil))
		}
		was, is := validator(before), validator(after)
		refused := slices.IndexFunc(inputs, func(input *yamltree.Node) bool {
			took, _ := was.Fits(input)
			takes, _ := is.Fits(input)
			return took && !takes
		})
		if refused < 0 {
			continue
		}
		broken++
		if Compare(&schema.Action{InputsSchema: before}, &schema.Action{InputsSchema: after}) == nil {
			t.Fatalf("input %d is refused with no change, from\n%s to\n%s", refused, marshal(before), marshal(after))
		}
	}
	if broken < rounds/10 {
		t.Errorf("only %d of %d changes refused an input, which tests too little", broken, rounds)
	}
}
