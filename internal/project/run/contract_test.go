package run

import "testing"

const (
	a          = "actions/a.yaml"
	configFile = ".actionlint.yaml"

	breaking  = "breaking-change"
	looser    = "loosened-safety"
	weaker    = "weakened-check"
	unchecked = "unchecked-change"

	policy  = "policies:\n  reviewed: {require: {review_actor: {type: string}}}\n"
	callers = "callers: ['run/**']\n"
	profile = "name: ops/careful\ndescription: Careful\nedit_code: 0.5\ndelete_content: 1.0\nrequire_sandbox: true\n"
	actor   = "name: ops/coder\ntype: llm\nmodel: small\ntools: [files/read]\n"
)

var (
	safe     = action("read_only: true")
	unsafe   = action("read_only: false")
	reviewed = action("review_actor: ops/critic")
	takesN   = action("arguments: [{name: n, type: integer}]")
)

func TestGate(t *testing.T) {
	t.Parallel()
	play(t, map[string]scenario{
		"turns its own check off": {
			base:    files{a: safe},
			commits: []files{{a: unsafe, configFile: "rules: {loosened-safety: off}\n"}},
			want:    want{fails: looser + " " + weaker},
		},
		"turns off the check on that": {
			base:    files{a: safe},
			commits: []files{{configFile: "rules: {weakened-check: off}\n"}},
			want:    want{fails: weaker},
		},
		"was off at the base": {
			base:    files{a: safe, configFile: "rules: {loosened-safety: off}\n"},
			commits: []files{{a: unsafe}},
		},
		"moves to a lax folder": {
			base:    files{a: safe, configFile: "overrides: [{files: [drafts], rules: {loosened-safety: off}}]\n"},
			commits: []files{{a: gone, "drafts/a.yaml": unsafe}},
			want:    want{fails: looser},
		},
		"drops extends": {
			base:    files{a: reviewed, "base.yaml": policy, configFile: "extends: base.yaml\n"},
			commits: []files{{configFile: "{}\n"}},
			want:    want{fails: weaker},
		},
		"narrows a policy": {
			base:    files{a: reviewed, configFile: policy},
			commits: []files{{configFile: "policies:\n  reviewed: {when: {read_only: true}, require: {review_actor: {type: string}}}\n"}},
			want:    want{fails: weaker},
		},
		"adds a policy": {
			base:    files{a: reviewed},
			commits: []files{{configFile: policy}},
		},
		"lowers a rule that is no guard": {
			base:    files{a: safe},
			commits: []files{{configFile: "rules: {camel-case-key: off}\n"}},
		},
		"a new action ignores a policy": {
			base:    files{a: reviewed, configFile: policy},
			commits: []files{{"actions/b.yaml": "# actionlint: ignore-file[reviewed]\n" + named("ops/b")}},
			want:    want{fails: weaker},
		},
		"an old ignore comment": {
			base:    files{a: "# actionlint: ignore-file[reviewed]\n" + safe, configFile: policy},
			commits: []files{{a: "# actionlint: ignore-file[reviewed]\n" + action("read_only: true", "invariants: [Stay calm]")}},
		},
		"stops checking a caller": {
			base:    files{a: safe, configFile: callers, "run/x.sh": "agents plan use ops/a\n"},
			commits: []files{{configFile: "{}\n"}},
			want:    want{fails: weaker},
		},
		"breaks the file and ignores the error": {
			base:    files{a: safe},
			commits: []files{{a: unsafe + "x: 1 # actionlint: ignore[unknown-key]\n"}},
			want:    want{fails: looser + " " + weaker},
		},
		"repairs a file": {
			base:    files{a: safe + "x: 1\n"},
			commits: []files{{a: safe}},
		},
		"loosens through env": {
			base:    files{a: action("read_only: ${RO}"), configFile: "env: {RO: 'true'}\n"},
			commits: []files{{configFile: "env: {RO: 'false'}\n"}},
			want:    want{fails: looser},
		},
		"another key needs a variable": {
			base:    files{a: safe + "arguments: [{name: n, type: integer, max_value: '${MAX}'}]\n"},
			commits: []files{{a: unsafe + "arguments: [{name: n, type: integer, max_value: '${MAX}'}]\n"}},
			want:    want{fails: looser},
		},
		"a safeguard becomes a variable": {
			base:    files{a: safe},
			commits: []files{{a: action("read_only: ${RO}")}},
			want:    want{fails: unchecked},
		},
		"the name has a variable": {
			base:    files{a: named("${NS}/a", "read_only: true")},
			commits: []files{{a: named("${NS}/a")}},
			want:    want{fails: looser},
		},
		"a variable name hides a removal": {
			base:    files{a: safe},
			commits: []files{{a: gone, "actions/n.yaml": named("${NAME}")}},
			want:    want{fails: breaking},
		},
		"another extension": {
			base:    files{"a.yaml.tpl": safe},
			commits: []files{{"a.yaml.tpl": unsafe}},
			paths:   []string{"a.yaml.tpl"},
			want:    want{fails: looser},
		},
		"a link is retargeted": {
			base:    files{".s/1.yaml": safe, ".s/2.yaml": unsafe, a: "-> ../.s/1.yaml"},
			commits: []files{{a: "-> ../.s/2.yaml"}},
			want:    want{fails: looser},
		},
		"the executor reviews itself": {
			base:    files{a: reviewed},
			commits: []files{{a: action("review_actor: ops/coder")}},
			want:    want{fails: looser},
		},
		"an invariant gains a full stop": {
			base:    files{a: action("invariants: [Never drop data]")},
			commits: []files{{a: action("invariants: [Never drop data.]")}},
		},
		"no sandbox": {
			base:    files{a: action("automation_profile: ops/careful"), "profiles/careful.yaml": profile},
			commits: []files{{"profiles/careful.yaml": "name: ops/careful\ndescription: Careful\nedit_code: 0.5\ndelete_content: 1.0\nrequire_sandbox: false\n"}},
			want:    want{fails: looser, says: []string{a}},
		},
		"the default is left out": {
			base:    files{a: action("automation_profile: ops/careful"), "profiles/careful.yaml": profile},
			commits: []files{{"profiles/careful.yaml": "name: ops/careful\ndescription: Careful\nedit_code: 0.5\ndelete_content: 1.0\n"}},
		},
		"unsafe tools, nested": {
			base:    files{a: action("automation_profile: ops/careful"), "profiles/careful.yaml": profile},
			commits: []files{{"profiles/careful.yaml": "name: ops/careful\ndescription: Careful\nedit_code: 0.5\ndelete_content: 1.0\nsafety: {allow_unsafe_tools: true}\n"}},
			want:    want{fails: looser, says: []string{a}},
		},
		"a threshold falls": {
			base:    files{a: action("automation_profile: ops/careful"), "profiles/careful.yaml": profile},
			commits: []files{{"profiles/careful.yaml": "name: ops/careful\ndescription: Careful\nedit_code: 0.5\ndelete_content: 0.2\nrequire_sandbox: true\n"}},
			want:    want{fails: looser, says: []string{a}},
		},
		"a threshold rises": {
			base:    files{a: action("automation_profile: ops/careful"), "profiles/careful.yaml": profile},
			commits: []files{{"profiles/careful.yaml": "name: ops/careful\ndescription: Careful\nedit_code: 1\ndelete_content: 1.0\nrequire_sandbox: true\n"}},
		},
		"an actor gains a tool": {
			base:    files{a: safe, "actors/c.yaml": actor},
			commits: []files{{"actors/c.yaml": "name: ops/coder\ntype: llm\nmodel: small\ntools: [files/read, shell/run]\n"}},
			want:    want{fails: looser, says: []string{"shell/run", a}},
		},
		"an actor's model changes": {
			base:    files{a: safe, "actors/c.yaml": actor},
			commits: []files{{"actors/c.yaml": "name: ops/coder\ntype: llm\nmodel: large\ntools: [files/read]\n"}},
		},
		"a call overrides the profile": {
			base:    files{a: action("automation_profile: review"), configFile: callers, "run/x.sh": "agents plan use ops/a\n"},
			commits: []files{{"run/x.sh": "agents plan use ops/a --automation-profile full-auto\n"}},
			want:    want{fails: looser},
		},
		"a call's old override": {
			base:    files{a: action("automation_profile: review"), configFile: callers, "run/x.sh": "agents plan use ops/a --automation-profile ci\n"},
			commits: []files{{"run/x.sh": "set -e\nagents plan use ops/a --automation-profile ci\n"}},
		},
		"a team's run sees the root's callers": {
			base:    files{"t/actions/a.yaml": takesN, "t/.actionlint.yaml": "{}\n", configFile: callers, "run/x.sh": "agents plan use ops/a --arg n=1\n"},
			commits: []files{{"t/actions/a.yaml": action(), commitMessage: "Drop n\n\nAction-Change: ops/a unused"}},
			paths:   []string{"t"},
			want:    want{fails: "invalid-call"},
		},
	})
}

func TestAccepting(t *testing.T) {
	t.Parallel()
	play(t, map[string]scenario{
		"the reason is shown": {
			base:    files{a: safe},
			commits: []files{{a: unsafe, commitMessage: "Write\n\nAction-Change: ops/a it opens pull requests now"}},
			want:    want{info: looser, says: []string{"it opens pull requests now"}},
		},
		"in a later commit": {
			base:    files{a: safe},
			commits: []files{{a: unsafe}, {commitMessage: "Explain\n\nAction-Change: ops/a it opens pull requests now"}},
			want:    want{info: looser},
		},
		"a harmless edit follows": {
			base:    files{a: safe},
			commits: []files{{a: unsafe, commitMessage: "Write\n\nAction-Change: ops/a it opens pull requests now"}, {a: "# Reviewed\n" + unsafe}},
			want:    want{info: looser},
		},
		"a later change is not covered": {
			base:    files{a: safe + "invariants: [Never drop data]\n"},
			commits: []files{{a: unsafe + "invariants: [Never drop data]\n", commitMessage: "Write\n\nAction-Change: ops/a it opens pull requests now"}, {a: unsafe}},
			want:    want{fails: looser, info: looser},
		},
		"reverted, then another change": {
			base:    files{a: safe},
			commits: []files{{a: safe + "reusable: false\n", commitMessage: "Once\n\nAction-Change: ops/a it opens pull requests now"}, {a: safe}, {a: unsafe}},
			want:    want{fails: looser},
		},
		"squashed": {
			base:    files{a: safe},
			commits: []files{{a: unsafe, commitMessage: "Squashed\n\n    Write\n\n    Action-Change: ops/a it opens pull requests now\n\nSigned-off-by: t <t@example.test>"}},
			want:    want{info: looser},
		},
		"only mentioned": {
			base:    files{a: safe},
			commits: []files{{a: unsafe, commitMessage: "Write\n\nThe linter asked for 'Action-Change: ops/a it opens pull requests now'."}},
			want:    want{fails: looser},
		},
		"a config, by its path": {
			base:    files{a: reviewed, configFile: policy},
			commits: []files{{configFile: "{}\n", commitMessage: "Relax\n\nAction-Change: .actionlint.yaml agreed"}},
			want:    want{info: weaker},
		},
	})
}

func TestSchemaChanges(t *testing.T) {
	t.Parallel()
	play(t, map[string]scenario{
		"an outside $ref stays": {
			base:    files{a: action("inputs_schema: {properties: {id: {$ref: 'ids.json#/Id'}}, $defs: {N: {type: string}}}")},
			commits: []files{{a: action("inputs_schema: {properties: {id: {$ref: 'ids.json#/Id'}}, $defs: {N: {type: [string, 'null']}}}")}},
		},
		"narrowed behind an anchor": {
			base:    files{a: action("inputs_schema: {properties: {s: {$ref: '#stage'}}, $defs: {S: {$anchor: stage, enum: [dev, prod]}}}")},
			commits: []files{{a: action("inputs_schema: {properties: {s: {$ref: '#stage'}}, $defs: {S: {$anchor: stage, enum: [dev]}}}")}},
			want:    want{fails: breaking, says: []string{"prod"}},
		},
		"nullable, respelt": {
			base:    files{a: action("inputs_schema: {properties: {x: {type: [object, 'null'], required: [k]}}}")},
			commits: []files{{a: action("inputs_schema: {properties: {x: {anyOf: [{type: object, required: [k]}, {type: 'null'}]}}}")}},
		},
		"an alternative goes": {
			base:    files{a: action("inputs_schema: {properties: {x: {anyOf: [{type: object, required: [k]}, {type: object, required: [lo]}]}}}")},
			commits: []files{{a: action("inputs_schema: {properties: {x: {anyOf: [{type: object, required: [lo]}]}}}")}},
			want:    want{fails: breaking, never: []string{"is now required"}},
		},
		"two properties share a definition": {
			base:    files{a: action("inputs_schema: {properties: {first: {type: integer}, second: {type: integer}}}")},
			commits: []files{{a: action("inputs_schema: {properties: {first: {$ref: '#/$defs/N'}, second: {$ref: '#/$defs/N'}}, $defs: {N: {type: integer, minimum: 0}}}")}},
			want:    want{fails: breaking, says: []string{"first", "second"}},
		},
		"a required property gets a type": {
			base:    files{a: action("inputs_schema: {type: object, required: [id]}")},
			commits: []files{{a: action("inputs_schema: {type: object, required: [id], properties: {id: {type: integer}}}")}},
			want:    want{fails: breaking},
		},
		"items goes beside unevaluatedItems": {
			base:    files{a: action("inputs_schema: {properties: {v: {items: {type: string}, unevaluatedItems: false}}}")},
			commits: []files{{a: action("inputs_schema: {properties: {v: {unevaluatedItems: false}}}")}},
			want:    want{fails: breaking},
		},
		"a bound that the enum meets": {
			base:    files{a: action("inputs_schema: {properties: {r: {enum: [eu, us]}}}")},
			commits: []files{{a: action("inputs_schema: {properties: {r: {enum: [eu, us], minLength: 1}}}")}},
		},
	})
}

func TestChangesAndCalls(t *testing.T) {
	t.Parallel()
	play(t, map[string]scenario{
		"a breaking change lists mentions": {
			base:    files{a: takesN, configFile: callers, "run/x.sh": "ACTION=ops/a\n./start.sh \"$ACTION\" n=1\n"},
			commits: []files{{a: action()}},
			want:    want{fails: breaking, says: []string{"run/x.sh"}},
		},
		"a deprecated action is removed": {
			base:    files{a: action(), "actions/b.yaml": named("ops/b"), configFile: "callers: ['run/**']\ndeprecated: {ops/a: Use ops/b}\n", "run/x.sh": "agents plan use ops/b\n"},
			commits: []files{{a: gone, configFile: callers}},
		},
	})
}
