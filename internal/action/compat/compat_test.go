package compat

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/loader"
)

// load completes the keys of an action that a test leaves out.
func load(t *testing.T, text string) *loader.File {
	t.Helper()
	if !strings.Contains(text, "definition_of_done") {
		text += "\ndefinition_of_done: Done"
	}
	f := loader.Load("name: local/a\ndescription: A\nstrategy_actor: local/s\nexecution_actor: local/e\n"+text, loader.Options{})
	if !f.Loads() {
		t.Fatalf("%s does not load", text)
	}
	return f
}

// A row wants each change as "text at its path: a part of its cause".
type row struct {
	before, after string
	want          []string
}

func is(want ...string) []string { return want }

func check(t *testing.T, kind Risk, format string, rows []row) {
	t.Helper()
	for _, r := range rows {
		after := load(t, fmt.Sprintf(format, r.after))
		var got []string
		for _, change := range Compare(load(t, fmt.Sprintf(format, r.before)).Action(), after.Action()) {
			if change.Kind == kind {
				got = append(got, after.SpanAt(change.Path).In(after.YAML.Source)+": "+change.Cause)
			}
		}
		matches := func(got, want string) bool {
			at, cause, _ := strings.Cut(want, " => ")
			return strings.HasPrefix(got, at+": ") && strings.Contains(got, cause)
		}
		if !slices.EqualFunc(got, r.want, matches) {
			t.Errorf("%s -> %s:\n got %q\nwant %q", r.before, r.after, got, r.want)
		}
	}
}

func TestAvailability(t *testing.T) {
	check(t, Breaking, "%s", []row{
		{"", "state: archived", is("archived => from 'available' to 'archived'")},
		{"", "reusable: no", is("no => from true to false")},
		{"reusable: false", "", nil},
		{"state: archived\narguments: [{name: a}]", "state: archived\nreusable: false", nil},
		{"state: archived\narguments: [{name: a}]", "", nil},
		{"long_description: a\nreadOnly: true", "long_description: b\nread_only: true\ndefinition_of_done: Other\napply_actor: a/b", nil},
	})
}

func TestArguments(t *testing.T) {
	check(t, Breaking, "arguments: [%s]", []row{
		{"{name: a}, {name: b}", "{name: b}", is("[{name: b}] => 'a' was removed")},
		{"{name: a}", "{name: a, required: true}", is("true => from optional to required")},
		{"{name: a, default: x}", "{name: a, required: true}", is("true => from optional to required")},
		{"", "{name: a, required: true}", is("true => 'a' was added")},
		{"{name: a, required: true, default: x}", "{name: b}, {name: a, default: y, description: New}", nil},
		{"{name: a}, {name: a, type: integer}", "{name: a}, {name: a, type: integer}, {name: b}", nil},

		{"{name: env, required: true}", "{name: stage, required: true}", is("stage => 'env' was renamed to 'stage'")},
		{"{name: x}, {name: env}", "{name: environment, required: true}, {name: x}", is("environment => renamed", "true => to required")},
		{"{name: a, description: Host}, {name: b, description: Port}", "{name: c, description: Port}, {name: d, description: Host}", is("c => 'b' was renamed", "d => 'a' was renamed")},
		{"{name: host}", "{name: retries, type: integer}", is("[{name: retries, type: integer}] => 'host' was removed")},

		{"{name: a, default: x}", "{name: a, default: y}", is("y => from 'x' to 'y'")},
		{"{name: a, type: list, default: [x]}", "{name: a, type: list, default: []}", is("[] => from ['x'] to []")},
		{"{name: a, type: boolean, default: false}", "{name: a, type: boolean}", is("name => was removed (it was false)")},
		{"{name: a}", "{name: a, default: x}", nil},

		{"{name: a}", "{name: a, type: integer, min_value: 1}", is("integer => from string to integer, which refuses")},
		{"{name: a, type: float}", "{name: a, type: integer}", is("integer => from float to integer")},
		{"{name: a}", "{name: a, type: list}", is("list => another value")},
		{"{name: a, type: int, default: 1, max_value: 5}", "{name: a, type: float, default: 1.0, max_value: 5}", nil},

		{"{name: a, type: integer, max_value: 10}", "{name: a, type: integer, max_value: 5}", is("5 => lowered from 10 to 5")},
		{"{name: a, type: float, min_value: 0}", "{name: a, type: float, min_value: 0.5, max_value: 1}", is("0.5 => raised from 0 to 0.5", "1 => is now 1")},
		{"{name: a, type: integer, min_value: 1, max_value: 5}", "{name: a, type: integer, max_value: 6}", nil},
		{"{name: a, type: integer, min_value: 0.5}", "{name: a, type: integer, min_value: 1, validation_pattern: x}", nil},
		{"{name: a}", "{name: a, max_value: 1}", nil},

		{"{name: a}", "{name: a, validation_pattern: ^x}", is("^x => is now '^x'")},
		{"{name: a, validation_pattern: ^(a|b)$}", "{name: a, validation_pattern: ^(a|c)$}", is("^(a|c)$ => which refuses 'b'")},
		{"{name: a, validation_pattern: '^(?!x)'}", "{name: a, validation_pattern: '^(?!y)'}", is("'^(?!y)' => may refuse")},
		{"{name: a, validation_pattern: ^(a|b)$}", "{name: a, validation_pattern: ^(c|a|b)$}", nil},
		{"{name: a, validation_pattern: ^(a|b)$}", `{name: a, validation_pattern: '^\w+$'}`, nil},
		{"{name: a, validation_pattern: ^a$}", "{name: a}", nil},
	})
}

func TestPlaceholders(t *testing.T) {
	check(t, Breaking, "definition_of_done: %s", []row{
		{"a\narguments: [{name: x}]", "$x $x\narguments: [{name: x}]", is("$x $x => now uses the argument 'x'")},
		{"a", "$x", is("$x => not an argument")},
		{"a", "$x ${HOME} $$y\narguments: [{name: x, default: b}]", nil},
		{"$x\narguments: [{name: x}]", "See $x\narguments: [{name: x}]", nil},
		{"$x\narguments: [{name: x}]", "$y\narguments: [{name: y}]", is("y => renamed")},
	})
}

func TestInputsSchema(t *testing.T) {
	const pets = "{oneOf: [{type: object, required: [k], properties: {k: {const: cat}, n: {maximum: %d}}}, {type: object, properties: {k: {const: dog}}}]}"
	const tree = "{$ref: '#/$defs/n', $defs: {n: {properties: {l: {$ref: '#/$defs/n'}, r: {$ref: '#/$defs/n'}, v: {maxLength: %d}}}}}"
	check(t, Breaking, "inputs_schema: %s", []row{
		{"null", "{type: object, properties: {a: {type: string}}}", nil},
		{"null", "{required: [a]}", is("a => 'a' of 'inputs_schema' is now required")},
		{"{}", "{required: ['@type']}", is("'@type' => '@type' of 'inputs_schema'")},
		{"{patternProperties: {^a: {enum: [x]}, ^b: {}}}", "{patternProperties: {^a: {enum: [x, y]}, ^b: {const: 1}}}", is("1 => '*' in 'inputs_schema' now allows only 1")},
		{"{required: [a]}", "null", nil},
		{"{required: [a, b]}", "{required: [b], description: New, title: T, x-ui: 1}", nil},
		{"{properties: {a: {}}, additionalProperties: false}", "{properties: {a: {}, b: {type: string}}, additionalProperties: false}", nil},
		{"{properties: {a: {}, b: {}}}", "{properties: {a: {}}}", nil},
		{"{properties: {a: {}, b: {}}, additionalProperties: false}", "{properties: {a: {}}, additionalProperties: false}", is("{a: {}} => 'b' was removed")},
		{"{}", "{additionalProperties: false}", is("false => no longer allows properties")},
		{"{properties: {a: {}}}", "{properties: {a: false}}", is("false => 'a' in 'inputs_schema' is no longer allowed")},
		{"{properties: {a: {items: {type: number}}}}", "{properties: {a: {items: {type: integer, minimum: 1}}}}", is("integer => 'a[]' in 'inputs_schema' changed from number to integer")},
		{"{type: integer}", "{type: [number, string], maxLength: 1}", nil},
		{"{enum: [a, b]}", "{enum: [b, c, a], type: string}", nil},
		{"{enum: [a, b, 1]}", "{enum: [a, 1.0]}", is("[a, 1.0] => no longer allows 'b'")},
		{"{type: string}", "{type: string, enum: [a]}", is("[a] => now allows only 'a'")},
		{"{const: a}", "{enum: [a, b]}", nil},
		{"{minimum: 1, maxItems: 3}", "{minimum: 2, maxItems: 4, minLength: 0}", is("2 => changed from 1 to 2")},
		{"{maximum: 1}", "{exclusiveMaximum: 1}", is("1 => is now 1")},
		{"{type: integer, exclusiveMinimum: 0, multipleOf: 4}", "{type: integer, minimum: 1, multipleOf: 2}", nil},
		{"{pattern: ^a|^b}", "{pattern: ^a, uniqueItems: true}", is("^a => refuses 'b'", "true => repeated items")},
		{"{prefixItems: [{type: string}]}", "{prefixItems: [{type: string}], items: false}", is("false => no longer allowed")},
		{"{not: {const: a, title: A}}", "{not: {const: a}, title: B}", nil},
		{"{if: {const: a}, then: false}", "{if: {const: b}, then: false}", is("false => may refuse")},

		{"{type: string}", "{anyOf: [{type: string}, {type: 'null'}]}", nil},
		{"{anyOf: [{type: string}, {type: 'null'}]}", "{type: [string, 'null', integer]}", nil},
		{"{anyOf: [{type: string}, {type: 'null'}]}", "{anyOf: [{type: string, minLength: 1}, {type: 'null'}]}", is("1 => 'minLength'")},
		{"{oneOf: [{maximum: 1}, {minimum: 5}]}", "{oneOf: [{maximum: 6}, {minimum: 5}]}", is("[{maximum: 6}, {minimum: 5}] => may refuse")},
		{fmt.Sprintf(pets, 9), fmt.Sprintf(pets, 10), nil},
		{fmt.Sprintf(pets, 9), fmt.Sprintf(pets, 8), is("8 => from 9 to 8")},
		{"{properties: {a: {type: string}}}", "{properties: {a: {$ref: '#/$defs/a'}}, $defs: {a: {allOf: [{type: string}]}}}", nil},
		{fmt.Sprintf(tree, 2), fmt.Sprintf(tree, 3), nil},
		{fmt.Sprintf(tree, 2), fmt.Sprintf(tree, 1), is("1 => from 2 to 1")},
		{"{$ref: '#a', $defs: {a: {$anchor: a}}}", "{$ref: '#a', $defs: {a: {$anchor: a, type: string}}}", is("string => from any to string")},
		{"{$ref: '#'}", "{$ref: '#', $schema: 'http://json-schema.org/draft-07/schema#'}", nil},
	})
}

func TestReferencesThatMultiplyAreComparedQuickly(t *testing.T) {
	doubling := func(most int) string {
		text := fmt.Sprintf("inputs_schema:\n $ref: '#/d0'\n d40: {maximum: %d}\n", most)
		for i := range 40 {
			text += fmt.Sprintf(" d%d: {properties: {a: {$ref: '#/d%d'}, b: {$ref: '#/d%[2]d'}}}\n", i, i+1)
		}
		return text
	}
	if changes := Compare(load(t, doubling(2)).Action(), load(t, doubling(1)).Action()); len(changes) != 1 || !strings.Contains(changes[0].Cause, "from 2 to 1") {
		t.Errorf("got %+v, want the one change of the maximum", changes)
	}
}

func TestSafety(t *testing.T) {
	long := strings.Repeat("Keep every one of the tests ", 3)
	check(t, Loosened, "%s", []row{
		{"read_only: true", "read_only: false", is("false => from true to false")},
		{"read_only: true", "", is("name => from true to false")},
		{"reusable: false", "reusable: true", is("true => from false to true")},
		{"review_actor: a/r\ninvariant_actor: a/i", "invariant_actor: ~", is("name => 'review_actor' was removed (it was 'a/r')", "~ => 'invariant_actor' was removed")},
		{"", "read_only: true\nreusable: false\nreview_actor: a/r\ninvariant_actor: a/i", nil},
		{"review_actor: a/r\napply_actor: a/a", "review_actor: a/other", nil},

		{"invariants: [Never delete main, Keep tests]", "invariants: [Keep tests]", is("[Keep tests] => 'Never delete main' was removed")},
		{"invariants: [Never delete main]", "invariants: [Be polite]", is("[Be polite] => was removed")},
		{"invariants: [Never delete main]", "invariants: [Be kind, Rarely delete main]", is("Rarely delete main => 'Never delete main' was reworded to 'Rarely delete main'")},
		{"invariants: [" + long + "green]", "invariants: [" + long + "red]", is(long + "red => to '…every one of the tests red'")},
		{"invariants: [a, b, b]", "invariants: [c, b, ' a ']", nil},
	})
}

func TestProfiles(t *testing.T) {
	ranked := []string{"manual", "review", "supervised", "cautious", "trusted", "auto", "ci", "full-auto"}
	all := append(slices.Clone(ranked), "team/a", "team/b", "null")
	var rows []row
	for i, before := range all {
		for j, after := range all {
			r := row{before: before, after: after}
			if isRanked := i < len(ranked) && j < len(ranked); isRanked && j > i {
				r.want = is(after + " => from '" + before + "' to '" + after + "', which has less")
			} else if !isRanked && i != j && after != "manual" {
				r.want = is(after + " => may have less")
			}
			rows = append(rows, r)
		}
	}
	check(t, Loosened, "automation_profile: %s", rows)
}
