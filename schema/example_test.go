package schema_test

import (
	"fmt"

	"github.com/cleveragents/actionlint/schema"
)

func ExampleRender() {
	fmt.Println(schema.Render("Increase test coverage to ${target_coverage}%", map[string]any{"target_coverage": "90"}))
	fmt.Println(schema.Render("$dry, $ratio, $names, $$5", map[string]any{"dry": true, "ratio": 2.0, "names": []string{"a", "b"}}))
	_, err := schema.Render("In $HOME", nil)
	fmt.Println(err)
	// Output:
	// Increase test coverage to 90% <nil>
	// True, 2.0, ['a', 'b'], $5 <nil>
	// no value for ${HOME}
}

func ExampleParseArgument() {
	argument, _ := schema.ParseArgument("target:int:required:Coverage: lines, in percent")
	fmt.Println(argument.Name, argument.Type, argument.Required, argument.Description)
	_, err := schema.ParseArgument("target:int:maybe")
	fmt.Println(err)
	// Output:
	// target integer true Coverage: lines, in percent
	// 'maybe' is not required or optional
}

func ExampleArgument_Coerce() {
	fmt.Println(schema.Argument{Type: schema.Integer}.Coerce(" 9_0 "))
	fmt.Println(schema.Argument{Type: schema.List}.Coerce("a, b,,c"))
	fmt.Println(schema.Argument{Name: "ratio", Type: schema.Float}.Coerce("1,5"))
	// Output:
	// 90 <nil>
	// [a b c] <nil>
	// <nil> argument 'ratio' must be a float, not the text '1,5'
}

func ExampleAction_ValidateArguments() {
	action := schema.Action{Arguments: []schema.Argument{
		{Name: "package", Type: schema.String, Required: true},
		{Name: "target", Type: schema.Integer, MaxValue: new(100.0)},
		{Name: "level", Type: schema.String, ValidationPattern: "^(minor|major)$"},
		{Name: "dry", Type: schema.Boolean},
	}}
	for _, problem := range action.ValidateArguments(map[string]any{"target": 101, "level": "huge", "dry": 1, "colour": "red"}) {
		fmt.Println(problem)
	}
	// Output:
	// argument 'package' is required
	// argument 'target' must be at most 100, not 101
	// argument 'level' must match '^(minor|major)$', and 'huge' does not
	// argument 'dry' must be a boolean, not 1
	// argument 'colour' is not declared by the action
}
