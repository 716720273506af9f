package compat

import (
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/loader"
)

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
		{"{name: a, default: x}, {name: a, default: y}", "{name: a, default: x}", is("x => from 'y' to 'x'")},
		{"{name: a}, {name: a, default: y}", "{name: a}", is("name => was removed (it was 'y')")},
		{"{name: a, default: x}, {name: a, default: x}, {name: a}", "{name: a, default: x}", nil},
		{"{name: a, default: '${A}'}, {name: a, default: '${A}'}", "{name: a, default: '${A}'}", nil},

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
		{"{name: a, validation_pattern: (}", "{name: a, validation_pattern: ^a$}", nil},
		{"{name: a, validation_pattern: ^true$}", "{name: a, type: boolean}", is("boolean => may refuse")},
	})
}

func TestAPatternWithAVariableIsNotCompared(t *testing.T) {
	check(t, Unchecked, "arguments: [{name: a, validation_pattern: %s}]", []row{
		{"'^(${envs})$'", "^(dev)$", is("^(dev)$ => envs")},
	})
}

func TestPlaceholders(t *testing.T) {
	check(t, Breaking, "definition_of_done: %s", []row{
		{"a\narguments: [{name: x}]", "$x $x\narguments: [{name: x}]", is("$x $x => now uses the argument 'x'")},
		{"a", "$x", is("$x => not an argument")},
		{"In ${REGION}", "In $REGION", is("In $REGION => not an argument")},
		{"a", "$x ${HOME} $$y\narguments: [{name: x, default: b}]", nil},
		{"$x\narguments: [{name: x}]", "See $x\narguments: [{name: x}]", nil},
		{"$x\narguments: [{name: x}]", "$y\narguments: [{name: y}]", is("y => renamed")},
	})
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

func TestAutomationProfile(t *testing.T) {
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

func TestInvariantsDifferInMeaningOnly(t *testing.T) {
	check(t, Loosened, "invariants: [%s]", []row{
		{"Never drop data", "Never drop data.", nil},
		{"Never drop data!", "never  DROP data", nil},
		{"Never drop data", "Never drop data. Unless asked", is("Never drop data. Unless asked => was reworded")},
		{"Never drop data", "'Never drop, data'", is("'Never drop, data' => was reworded")},
		{"Keep 1.5 GB", "Keep 15 GB", is("Keep 15 GB => was reworded")},
	})
}

func TestSelfReview(t *testing.T) {
	check(t, Loosened, "%s", []row{
		{"review_actor: a/r", "review_actor: local/e", is("local/e => now reviews its own work")},
		{"review_actor: a/r", "review_actor: a/r\nexecution_actor: a/r", is("a/r => now reviews its own work")},
		{"review_actor: a/r", "review_actor: a/x\nexecution_actor: a/x", is("a/x => now reviews its own work")},
		{"review_actor: a/r", "review_actor: local/e\nexecution_actor: a/r", nil},
		{"", "review_actor: local/e", nil},
		{"review_actor: local/e", "review_actor: a/x\nexecution_actor: a/x", nil},
	})
}

func TestOneKeyHidesNoOther(t *testing.T) {
	for _, other := range []string{
		"x: 1",
		"state: asleep",
		"reusable: ${AGAIN}",
		"name: ${TEAM}/a",
		"arguments: 3",
		"arguments: [3, {name: 1 1}]",
		"arguments: [{name: n, type: integer, max_value: '${MAX}'}]",
		"invariants: [[a]]",
		"inputs_schema: 3",
		"inputs_schema: {type: '${TYPE}'}",
	} {
		want := is("false => from true to false")
		check(t, Loosened, "read_only: %s", []row{
			{"true", "false\n" + other, want},
			{"true\n" + other, "false", want},
			{"true\n" + other, "false\n" + other, want},
		})
		check(t, Unchecked, "read_only: %s\n"+other, []row{{"true", "false", nil}})
	}
}

func TestVariablesWithNoValue(t *testing.T) {
	const bounded = "arguments: [{name: n, type: integer, max_value: "
	check(t, Unchecked, "%s", []row{
		{"read_only: true", "read_only: ${RO}", is("${RO} => without a value for 'RO'")},
		{"read_only: ${RO}", "read_only: false", is("false => 'RO'")},
		{"read_only: ${RO}", "read_only: ${OTHER}", is("${OTHER} => 'OTHER' and 'RO'")},
		{"read_only: ${RO}", "read_only: true", nil},
		{"read_only: false", "read_only: ${RO}", nil},
		{"", "state: ${STATE}", is("${STATE} => 'STATE'")},
		{"automation_profile: review", "automation_profile: ${P}", is("${P} => 'P'")},
		{"automation_profile: ${P}", "automation_profile: manual", nil},
		{"review_actor: a/r", "review_actor: ${WHO}", is("${WHO} => 'WHO'")},
		{"review_actor: a/r", "review_actor: other/${WHO}", nil},
		{"invariants: [Keep main]", "invariants: ['${RULE}']", is("'${RULE}' => 'RULE'")},
		{"invariants: ['Stay in ${ZONE}']", "invariants: ['Stay in ${Zone}']", is("'Stay in ${Zone}' => 'ZONE'")},
		{"arguments: [{name: a}]", "arguments: [{name: '${A}'}]", is("'${A}' => 'A'")},
		{"arguments: [{name: a, type: integer}]", "arguments: [{name: a, type: '${T}'}]", is("'${T}' => 'T'")},
		{"arguments: [{name: a, required: false}]", "arguments: [{name: a, required: '${R}'}]", is("'${R}' => 'R'")},
		{"arguments: [{name: a, default: x}]", "arguments: [{name: a, default: '${D}'}]", is("'${D}' => 'D'")},
		{"arguments: [{name: a, type: '${T}', max_value: 5}]", "arguments: [{name: a, type: '${T}', max_value: 4}]", is("4 => 'T'")},
		{"inputs_schema: {properties: {a: {type: string}}}", "inputs_schema: {properties: {a: '${S}'}}", is("'${S}' => 'S'")},
		{bounded + "5}]", bounded + "'${MAX}'}]", is("'${MAX}' => 'MAX'")},
		{bounded + "'${MAX}'}]", bounded + "null}]", nil},
		{"", "arguments: [{name: a, required: '${R}'}]", is("'${R}' => 'R'")},
		{"inputs_schema: {enum: [a]}", "inputs_schema: {enum: ['${E}']}", is("['${E}'] => 'E'")},
		{"long_description: a", "long_description: ${TEXT}", nil},
	})
}

func TestVariablesAreComparedByValue(t *testing.T) {
	with := func(value string) *loader.File { return load(action("read_only: ${RO}"), "RO", value) }
	if got := concernsOf(Actions(with("true"), with("no"))); len(got) != 1 || got[0].Risk != Loosened {
		t.Errorf("got %+v, want a loosening", got)
	}
	if got := Actions(with("true"), with("yes")); got != nil {
		t.Errorf("got %+v, want no edit", got)
	}
}

func TestKeysThatDoNotLoad(t *testing.T) {
	for _, r := range []struct{ sound, broken string }{
		{"read_only: true", "read_only: perhaps"},
		{"read_only: true", "read_onyl: true"},
		{"read_only: true", "read_only: ["},
		{"review_actor: a/r", "review_actor: [a/r]"},
		{"invariants: [Keep main]", "invariants: Keep main"},
		{"invariants: [Keep main]", "invariants: [{Keep: main}]"},
		{"arguments: [{name: a}]", "arguments: [a]"},
		{"arguments: [{name: a}]", "arguments: [{name: a, required: perhaps}]"},
		{"inputs_schema: {}", "inputs_schema: 3"},
	} {
		sound, broken := load(action(r.sound)), load(action(r.broken))
		got := concernsOf(Actions(sound, broken))
		if len(got) != 1 || got[0].Risk != Unchecked || !got[0].IfSilenced {
			t.Errorf("%s: got %+v, want one concern for where the error is silenced", r.broken, got)
		}
		if got := concernsOf(Actions(broken, sound)); got != nil {
			t.Errorf("repairing %s: got %+v, want no concern", r.broken, got)
		}
	}
}

func TestNewActionListsItsSafeguards(t *testing.T) {
	edits := Actions(nil, load(action("read_only: true\ninvariants: ['Keep ${BRANCH}']\narguments: [{name: a, required: true}]")))
	got := each(edits, func(edit Edit) string { return edit.Key })
	want := []string{
		"description", "strategy_actor", "execution_actor", "definition_of_done", "reusable", "read_only",
		"arguments.a", "invariants", "variables.BRANCH",
	}
	if !slices.Equal(got, want) || concernsOf(edits) != nil {
		t.Errorf("got %q with %+v, want %q and no concern", got, concernsOf(edits), want)
	}
}

func TestStateTellsHowAChangeStands(t *testing.T) {
	stateAfter := func(text string) string {
		return concernsOf(Actions(load(action("automation_profile: review")), load(action(text))))[0].State
	}
	first := stateAfter("automation_profile: auto")
	if stateAfter("long_description: B\nautomationProfile: 'auto'") != first {
		t.Error("another edit changed the state")
	}
	if stateAfter("automation_profile: full-auto") == first {
		t.Error("a further loosening kept the state")
	}
}
