package run

import (
	"strings"
	"testing"
)

func TestAVariableCannotKeepAGuardFromJudging(t *testing.T) {
	t.Parallel()
	const (
		ourCoder = "policies: {p: {require: {execution_actor: ops/coder}}}\n"
		inProd   = "policies: {p: {when: {long_description: {pattern: prod}}, require: {apply_actor: {type: string}}}}\n"
		noTodo   = "policies: {p: {require: {long_description: {not: {type: string, pattern: TODO}}}}}\n"
		listed   = "actors: [ops/planner, ops/coder, 'lab/*']\n"
		where    = "long_description: In ${STAGE}"
	)
	runBy := func(actor string, lines ...string) string {
		return strings.Replace(action(lines...), "ops/coder", actor, 1)
	}
	edit := func(config, old, new string, want want) scenario {
		return scenario{base: files{a: old, configFile: config}, commits: []files{{a: new}}, want: want}
	}
	exempt := "# actionlint: ignore-file[p]"
	play(t, map[string]scenario{
		"an actor turns into a variable": edit(ourCoder, action(), runBy("${WHO}"), want{
			fails: unchecked, says: says("a.yaml:4: warning: 'execution_actor' can no longer be checked against the policy 'p'"),
		}),
		"the variable has a value":     edit(ourCoder+"env: {WHO: ops/coder}", action(), runBy("${WHO}"), want{}),
		"it was a variable already":    edit(ourCoder, runBy("${WHO}"), runBy("${WHO}", "reusable: true"), want{}),
		"the action was exempt":        edit(ourCoder, runBy("ops/x", exempt), runBy("${WHO}", exempt), want{}),
		"the policy only informs":      edit(ourCoder+"rules: {p: info}", action(), runBy("${WHO}"), want{}),
		"prose gains a variable":       edit(noTodo, action(), action(where), want{}),
		"the actors are listed":        edit(listed, action(), runBy("${WHO}"), want{fails: unchecked, says: says("the config's 'actors'")}),
		"the list takes its namespace": edit(listed, action(), runBy("lab/${WHO}"), want{}),
		"no list names the actors":     edit("{}", action(), runBy("${WHO}"), want{}),
		"it is met, if it applies":     edit(inProd, action("apply_actor: a/b"), action(where, "apply_actor: a/b"), want{}),
		"it is broken, if it applies":  edit(inProd, action(where, "apply_actor: a/b"), action(where), want{fails: unchecked}),
		"another rule says so already": edit("policies: {p: {require: {automation_profile: review}}}",
			action("automation_profile: review"), action("automation_profile: ${P}"),
			want{fails: unchecked, never: says("can no longer be checked")}),
		"the config loses the value that 'when' needs": {
			base:    files{a: action(where, "apply_actor: a/b"), configFile: inProd + "env: {STAGE: prod}"},
			commits: []files{{a: action(where), configFile: inProd}}, want: want{fails: unchecked},
		},
		"the config alone loses a value": {
			base:    files{a: runBy("${WHO}"), configFile: ourCoder + "env: {WHO: ops/coder}"},
			commits: []files{{configFile: ourCoder}}, want: want{fails: unchecked},
		},
		"the old value did not load":        edit(ourCoder, runBy("[x]"), runBy("${WHO}"), want{}),
		"the key was exempt":                edit(ourCoder, runBy("ops/x # actionlint: ignore[p]"), runBy("${WHO} # actionlint: ignore[p]"), want{}),
		"a comment comes with the variable": edit(ourCoder, action(), runBy("${WHO} # actionlint: ignore[p]"), want{fails: unchecked}),
		"the list takes any name":           edit("actors: ['*/*']", action(), runBy("${WHO}"), want{}),
		"a second default is a variable": edit(
			"policies: {p: {require: {arguments: {items: {properties: {default: {maximum: 5}}}}}}}",
			action("arguments: [{name: x, type: integer, default: '${N}'}]"),
			action("arguments: [{name: x, type: integer, default: '${N}'}, {name: y, type: integer, default: '${M}'}]"),
			want{fails: unchecked}),
		"a key that broke the policy is added": edit("policies: {p: {require: {apply_actor: {type: string}}}}", action(), action("apply_actor: ops/${WHO}"), want{fails: unchecked}),
		"the actor was not listed":             edit(listed, runBy("x/y"), runBy("${WHO}"), want{fails: unchecked}),
		"a repair leaves a doubt":              edit(inProd, action(where, "apply_actor: [x]"), action(where), want{}),
		"an earlier default turns into one": edit(
			"policies: {p: {require: {arguments: {items: {properties: {default: {maximum: 5}}}}}}}",
			action("arguments:", "- {name: x, type: integer, default: 1}", "- {name: y, type: integer, default: '${M}'}"),
			action("arguments:", "- {name: x, type: integer, default: '${N}'}", "- {name: y, type: integer, default: '${M}'}"),
			want{fails: unchecked, never: says("a.yaml:8: warning")}),
		"a first value makes the policy apply": {
			base:    files{a: runBy("${WHO}", where), configFile: strings.Replace(ourCoder, "{require", "{when: {long_description: In prod}, require", 1)},
			commits: []files{{configFile: strings.Replace(ourCoder, "{require", "{when: {long_description: In prod}, require", 1) + "env: {STAGE: prod}"}},
		},
		"quotes follow the line": {
			base:    files{a: action(), configFile: ourCoder},
			commits: []files{{a: runBy("${WHO}"), commitMessage: "Action-Change: ops/a"}, {a: runBy("'${WHO}'")}},
			want:    want{info: unchecked},
		},
		"the policy is new": {
			base: files{a: action()}, commits: []files{{a: runBy("${WHO}"), configFile: ourCoder}},
		},
		"it is accepted": {
			base:    files{a: action(), configFile: ourCoder},
			commits: []files{{a: runBy("${WHO}"), commitMessage: "Action-Change: ops/a"}}, want: want{info: unchecked},
		},
		"another variable follows the line": {
			base:    files{a: action(), configFile: ourCoder},
			commits: []files{{a: runBy("ops/${WHO}"), commitMessage: "Action-Change: ops/a"}, {a: runBy("${ANY}")}},
			want:    want{fails: unchecked},
		},
	})
}
