package compat

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/plan"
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
			if concernsOf(Actions(loadTyped(before), loadTyped(after))) == nil {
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
		changes := concernsOf(Actions(loadTyped(before), loadTyped(after)))
		if call := brokenCall(before, after, plan.Call{}, before.Arguments); call != nil || changes != nil {
			t.Fatalf("from\n%s to\n%s breaks %+v, with the changes %+v", marshal(before), marshal(after), call, changes)
		}
	}
}

func loadTyped(a *schema.Action) *loader.File {
	arguments := each(a.Arguments, func(a schema.Argument) any {
		return map[string]any{
			"name": a.Name, "type": a.Type, "required": a.Required, "description": a.Description, "default": a.Default,
			"validation_pattern": a.ValidationPattern, "min_value": a.MinValue, "max_value": a.MaxValue,
		}
	})
	const format = "description: %s\ndefinition_of_done: %s\nstate: %s\narguments: %s"
	return load(action(fmt.Sprintf(format, a.Description, a.DefinitionOfDone, a.State, marshal(arguments))))
}

func marshal(data any) string {
	text, _ := json.Marshal(data)
	return string(text)
}
