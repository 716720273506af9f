package run

import (
	"maps"
	"strings"
	"testing"
)

const (
	script     = "run/x.sh"
	callsA     = "agents plan use ops/a\n"
	noBaseline = `{"version": 1, "findings": []}`
)

func says(texts ...string) []string { return texts }

func baselineOf(file, action, rule string) string {
	return `{"version": 1, "findings": [{"file":"` + file + `","action":"` + action + `","rule":"` + rule + `","fingerprint":"00","count":1}]}`
}

func TestAConfigCannotExcuseAChange(t *testing.T) {
	t.Parallel()
	edit := func(old, new, fails string, texts ...string) scenario {
		base := files{a: reviewed, configFile: old}
		return scenario{base: base, commits: []files{{configFile: new}}, want: want{fails: fails, says: texts}}
	}
	limited := func(glob string) string { return strings.Replace(policy, "{require", "{files: ["+glob+"], require", 1) }
	requires := func(condition string) string { return "policies: {p: {require: {review_actor: " + condition + "}}}" }
	ofInvariants := func(schema string) string {
		return "policies: {p: {when: {name: x/y}, require: {invariants: " + schema + "}}}"
	}
	bounded := func(types string) string {
		return "policies: {p: {require: {arguments: {items: {if: {properties: {type: " + types + "}}, then: {properties: {max_value: {type: number}}}}}}}}"
	}
	offFor := func(glob string) string { return "overrides: [{files: [" + glob + "], rules: {reviewed: off}}]\n" }
	const noFullAuto = "policies: {p: {files: [actions], require: {automation_profile: {not: {const: full-auto}}}}}"
	play(t, map[string]scenario{
		"excludes the action": {
			base: files{a: safe, "actions/b.yaml": named("ops/b")}, commits: []files{{a: unsafe, configFile: "exclude: [actions/a.yaml]\n"}},
			want: want{fails: looser + " " + weaker, says: says(".actionlint.yaml:1: warning", "a.yaml' is no longer linted: the config excludes it")},
		},
		"moves a policy on profiles to where its files match nothing": {
			base:    files{a: safe, configFile: "extends: lint/base.yaml", "lint/base.yaml": strings.Replace(noFullAuto, "actions", "../actions", 1)},
			commits: []files{{configFile: "extends: x/y/base.yaml", "lint": gone, "x/y/base.yaml": strings.Replace(noFullAuto, "actions", "../actions", 1)}},
			want:    want{fails: weaker, says: says("'p' fell from warning to off for", "a.yaml")},
		},
		"moves a policy to a base before any action has it": {
			base:    files{a: safe, configFile: limited("actions/pci")},
			commits: []files{{configFile: "extends: lint/base.yaml", "lint/base.yaml": limited("actions/pci")}},
			want:    want{fails: weaker, says: says("has other 'files'")},
		},
		"moves that policy, and mends its files": {
			base:    files{a: safe, configFile: noFullAuto},
			commits: []files{{configFile: "extends: lint/base.yaml", "lint/base.yaml": strings.Replace(noFullAuto, "actions", "../actions", 1)}},
		},
		"excludes every action": {
			base: files{a: safe}, commits: []files{{configFile: "exclude: [actions]\n"}}, want: want{fails: weaker},
		},
		"excludes a profile": {
			base:    files{a: safe, "p/careful.yaml": profile},
			commits: []files{{configFile: "exclude: [p]\n", "p/careful.yaml": strings.Replace(profile, "true", "false", 1)}},
			want:    want{fails: looser + " " + weaker},
		},
		"a nearer config hides the root's": {
			base: files{a: reviewed, configFile: policy}, commits: []files{{"actions/" + configFile: "{}\n"}},
			want: want{fails: weaker, says: says("actions/.actionlint.yaml:1", "'reviewed' no longer applies", "add 'extends: ../.actionlint.yaml'")},
		},
		"a nearer config extends the root's": {
			base: files{a: reviewed, configFile: policy}, commits: []files{{"actions/" + configFile: "extends: ../" + configFile}},
		},
		"a base is edited": {
			base:    files{a: reviewed, "base.yaml": policy, configFile: "extends: base.yaml\n"},
			commits: []files{{"base.yaml": policy + "rules:\n  reviewed: info\n"}},
			want:    want{fails: weaker, says: says("base.yaml:4", "from warning to info")},
		},
		"a policy moves to a base": {
			base: files{a: reviewed, configFile: policy}, commits: []files{{"base.yaml": policy, configFile: "extends: base.yaml\n"}},
		},
		"a config moves up": {
			base:    files{"t/" + a: reviewed, "t/" + configFile: limited("actions")},
			commits: []files{{"t/" + configFile: gone, configFile: limited("t/actions")}},
		},
		"a project moves": {
			base:    files{"t/" + a: reviewed, "t/" + configFile: limited("actions")},
			commits: []files{{"t": gone, "u/" + a: reviewed, "u/" + configFile: limited("actions")}},
		},
		"a project moves to a name that is the start of its old one": {
			base:    files{"teams/" + a: reviewed, "teams/" + configFile: limited("actions")},
			commits: []files{{"teams": gone, "team/" + a: reviewed, "team/" + configFile: limited("actions")}},
		},
		"an action moves away from a list of profiles": {
			base:    files{"t/" + a: safe, "t/" + configFile: "profiles: [manual]\n", "u/actions/b.yaml": named("ops/b")},
			commits: []files{{"t/" + a: gone, "u/" + a: safe + "automation_profile: local/any\n"}},
			want:    want{fails: looser + " " + weaker, says: says("Moving the file hides this finding of 'unknown-profile'")},
		},
		"an action moves away from a list of actors": {
			base:    files{"t/" + a: safe, "t/" + configFile: "actors: ['ops/*']\n", "u/actions/b.yaml": named("ops/b")},
			commits: []files{{"t/" + a: gone, "u/" + a: safe + "apply_actor: local/any\n"}},
			want:    want{fails: weaker, says: says("Moving the file hides this finding of 'unknown-actor'")},
		},
		"a policy moves up, and its files do not follow": {
			base:    files{a: reviewed, configFile: "extends: t/base.yaml", "t/base.yaml": limited("prod")},
			commits: []files{{configFile: limited("prod"), "t": gone}},
			want:    want{fails: weaker, says: says("has other 'files'")},
		},
		"excludes a new action with the file name of an excluded one": {
			base:    files{a: safe, "old/b.yaml": named("ops/old"), configFile: "exclude: [old]"},
			commits: []files{{"actions/b.yaml": named("ops/b"), configFile: "exclude: [old, actions/b.yaml]"}},
			want:    want{fails: weaker, says: says("'actions/b.yaml' is new, and not checked")},
		},
		"a hidden folder is no longer included": {
			base:    files{a: safe, ".ops/b.yaml": named("ops/b"), configFile: "include: [.ops/*.yaml]\ncallers: [.ops/**]\n"},
			commits: []files{{configFile: "callers: [.ops/**]\n"}},
			want:    want{fails: weaker, says: says("'.ops/b.yaml' is no longer linted: it is in a hidden folder")},
		},
		"a new actor has a percent sign": edit("actors: ['*/*']", "actors: ['*/*', '%s*']", weaker, "now allows '%s*'"),
		"a new baseline entry has the fingerprint of another": {
			base: files{a: safe, configFile: policy + "baseline: b.json\n", "b.json": noBaseline},
			commits: []files{{"b.json": `{"version": 1, "findings": [
				{"file":"actions/a.yaml","action":"ops/a","rule":"camel-case-key","fingerprint":"00","count":1},
				{"file":"actions/a.yaml","action":"ops/a","rule":"reviewed","fingerprint":"00","count":1}]}`}},
			want: want{fails: "reviewed " + weaker, says: says("b.json:3: ")},
		},
		"a project moves, and drops its policy": {
			base:    files{"t/" + a: reviewed, "t/" + configFile: policy},
			commits: []files{{"t": gone, "u/" + a: reviewed, "u/" + configFile: "{}\n"}},
			want:    want{fails: weaker, says: says("u/.actionlint.yaml:1")},
		},
		"a project is removed": {
			base:    files{a: safe, "t/actions/b.yaml": named("ops/b", "review_actor: a/b"), "t/" + configFile: policy},
			commits: []files{{"t": gone}}, want: want{fails: breaking},
		},
		"the old config is broken": {
			base: files{a: reviewed, configFile: policy + "rule: {}\n"}, commits: []files{{configFile: "{}\n"}},
			want: want{fails: weaker, says: says("at main this config has a mistake")},
		},
		"the old config extends a file outside": {
			base: files{a: safe, configFile: "extends: /etc/hostname\n"}, commits: []files{{configFile: "{}\n"}},
			want: want{says: says("it is outside the repository")},
		},
		"an override for a new action": {
			base: files{a: reviewed, configFile: policy}, want: want{fails: weaker, says: says("'actions/b.yaml'")},
			commits: []files{{"actions/b.yaml": named("ops/b"), configFile: policy + offFor("actions/b.yaml")}},
		},
		"an override for a moved action": {
			base: files{a: reviewed, configFile: policy}, want: want{fails: weaker},
			commits: []files{{a: gone, "actions/b.yaml": reviewed, configFile: policy + offFor("actions/b.yaml")}},
		},
		"an override follows its action": {
			base:    files{a: safe, configFile: policy + offFor(a)},
			commits: []files{{a: gone, "actions/b.yaml": safe, configFile: policy + offFor("actions/b.yaml")}},
		},
		"a new action in a folder that was lax": {
			base: files{a: reviewed, configFile: policy + offFor("drafts")}, commits: []files{{"drafts/b.yaml": named("ops/b")}},
		},
		"excludes a new action": {
			base: files{a: safe}, commits: []files{{"actions/b.yaml": unsafe, configFile: "exclude: [actions/b.yaml]\n"}},
			want: want{fails: weaker, says: says("'actions/b.yaml' is new, and not checked")},
		},
		"excludes a file that git ignores": {
			base: files{a: safe, ".gitignore": "mine.yaml\n"}, commits: []files{{"actions/mine.yaml": unsafe, configFile: "exclude: [actions/mine.yaml]\n"}},
		},
		"a project moves with what it excludes": {
			base:    files{"t/" + a: safe, "t/old/b.yaml": unsafe, "t/" + configFile: "exclude: [old]"},
			commits: []files{{"t": gone, "u/" + a: safe, "u/old/b.yaml": unsafe, "u/" + configFile: "exclude: [old]"}},
		},
		"a config goes before any action has it": {base: files{configFile: policy}, commits: []files{{configFile: gone}}, want: want{fails: weaker}},
		"excludes other new files":               {base: files{a: safe}, commits: []files{{"k/b.yaml": "kind: Pod\n", configFile: "exclude: [k]\n"}}},
		"the root's project moves down": {
			base:    files{a: reviewed, configFile: policy},
			commits: []files{{a: gone, configFile: gone, "t/" + a: reviewed, "t/" + configFile: policy}},
		},
		"a policy applies to the folder above":    edit(limited("actions/prod/*.yaml"), limited("actions"), ""),
		"a policy's glob is widened":              edit(limited("actions/*.yaml"), limited("'actions/**/*.{yaml,yml}'"), ""),
		"a policy's glob is narrowed":             edit(limited("actions/**/*.yaml"), limited("actions/*.yaml"), weaker),
		"actors has a narrower glob":              edit("actors: ['ops/*', 'x/*']", "actors: ['ops/*', 'x/y-*']", ""),
		"actors has a wider glob":                 edit("actors: ['ops/*', 'x/y-*']", "actors: ['ops/*', 'x/*']", weaker),
		"a policy applies to a folder below":      edit(limited("actions"), limited("actions/prod"), weaker),
		"a policy gains a bound":                  edit(requires("{type: string}"), requires("{type: string, minLength: 1}"), ""),
		"a policy has fewer choices":              edit(requires("[ops/critic, a/b]"), requires("ops/critic"), ""),
		"a policy has more choices":               edit(requires("ops/critic"), requires("[ops/critic, a/b]"), weaker),
		"a policy drops a type that always holds": edit("policies: {p: {require: {name: {type: string, pattern: ^ops/}}}}", "policies: {p: {require: {name: {pattern: ^ops/}}}}", ""),
		"a policy takes null":                     edit(requires("{type: string}"), requires("{minLength: 1}"), weaker),
		"a policy's if is widened":                edit(bounded("{const: integer}"), bounded("{enum: [integer, float]}"), ""),
		"a policy's if is narrowed":               edit(bounded("{enum: [integer, float]}"), bounded("{const: integer}"), weaker),
		"a policy asks for one item":              edit(ofInvariants("{minItems: 1}"), ofInvariants("{contains: {const: a}}"), ""),
		"a policy asks for fewer items":           edit(ofInvariants("{minItems: 2}"), ofInvariants("{contains: {const: a}}"), weaker),
		"a policy refuses more":                   edit(requires("{not: {enum: [a/b]}}"), requires("{not: {enum: [c/d, a/b]}}"), ""),
		"a policy refuses less":                   edit(requires("{not: {enum: [c/d, a/b]}}"), requires("{not: {enum: [a/b]}}"), weaker),
		"a policy refuses less, by a bound":       edit(requires("{not: {enum: [a/b]}}"), requires("{not: {enum: [a/b], minLength: 9}}"), weaker),
		"the rule behind actors is turned off":    edit("actors: ['ops/*']", "actors: ['ops/*']\nrules: {unknown-actor: off}", weaker),
		"that rule is off, with no list":          edit("{}", "rules: {unknown-actor: off}", ""),
		"an override for the action":              edit("{}", "overrides: [{files: [actions], rules: {exposed-secret: off}}]", weaker, "a.yaml"),
		"an override for the config":              edit("{}", "overrides: [{files: [.actionlint.yaml], rules: {weakened-check: off}}]", weaker),
		"an override for no file":                 edit("{}", "overrides: [{files: [drafts], rules: {exposed-secret: off}}]", ""),
		"an error becomes a warning":              edit("{}", "rules: {unknown-key: warning}", weaker),
		"a raised rule is lowered":                edit("rules: {camel-case-key: error}", "{}", weaker),
		"a guard is raised":                       edit("{}", "rules: {invalid-call: error}", ""),
		"a policy takes a guard's name":           edit("{}", strings.Replace(policy, "reviewed", weaker, 1), weaker),
		"a policy is reformatted":                 edit(policy, "policies:\n  reviewed:\n    require:\n      review_actor:\n        type: 'string'\n", ""),
		"a policy gains a message":                edit(policy, strings.Replace(policy, "{require", "{message: Review it, require", 1), ""),
		"a policy requires more":                  edit(policy, strings.Replace(policy, "{review_actor", "{name: {type: string}, review_actor", 1), ""),
		"a policy requires another":               edit(policy, strings.Replace(policy, "review_actor", "name", 1), weaker),
		"a policy is limited to files":            edit(policy, limited("actions"), weaker),
		"a policy applies to more files":          edit(limited("actions"), policy, ""),
		"actors allows another":                   edit("actors: ['ops/*']", "actors: ['ops/*', x/y]", weaker, "now allows 'x/y'"),
		"actors allows any":                       edit("actors: ['ops/*']", "{}", weaker, "any name"),
		"actors allows a longer name":             edit("actors: ['ops/*', 'x/?']", "actors: ['ops/*', 'x/*']", weaker, "now allows 'x/*'"),
		"actors allows fewer":                     edit("actors: ['ops/*']", "actors: [ops/planner, ops/coder, ops/critic]", ""),
		"profiles is new":                         edit("{}", "profiles: [ops/careful]", ""),
	})
}

func TestAnExemptionCannotHideAGuard(t *testing.T) {
	t.Parallel()
	withBaseline := policy + "baseline: known.json\n"
	lax := policy + "overrides: [{files: [drafts], rules: {reviewed: off}}]\n"
	sleeping := "# actionlint: ignore-file[p, unused-suppression]\n"
	badCall := "agents plan use ops/a --arg n=x"
	play(t, map[string]scenario{
		"a comment for a rule that is no guard": {
			base: files{a: safe}, commits: []files{{a: action("readOnly: true # actionlint: ignore[camel-case-key]")}},
		},
		"a comment in a caller": {
			base:    files{a: takesN, configFile: callers, script: callsA},
			commits: []files{{script: badCall + " # actionlint: ignore[invalid-call]\n"}}, want: want{fails: weaker},
		},
		"an old comment in a caller that moves": {
			base:    files{a: takesN, configFile: callers, script: badCall + " # actionlint: ignore[invalid-call]\n"},
			commits: []files{{script: gone, "run/y.sh": badCall + " # actionlint: ignore[invalid-call]\n"}},
		},
		"a comment that hid nothing": {
			base:    files{a: sleeping + action("apply_actor: a/b"), configFile: "policies: {p: {require: {apply_actor: a/b}}}"},
			commits: []files{{a: sleeping + action()}}, want: want{fails: weaker},
		},
		"a second comment for a guard": {
			base: files{a: takesN, configFile: callers, script: badCall + " # actionlint: ignore[invalid-call]\n"},
			commits: []files{{
				script: badCall + " # actionlint: ignore[invalid-call]\nagents plan use ops/a --arg m=1 # actionlint: ignore[invalid-call]\n",
			}},
			want: want{fails: weaker, says: says("x.sh:2: ")},
		},
		"a comment comes with a move out of a lax folder": {
			base:    files{"drafts/a.yaml": safe, configFile: lax},
			commits: []files{{"drafts": gone, a: "# actionlint: ignore-file[reviewed]\n" + safe}},
			want:    want{fails: weaker, says: says("An ignore comment now hides")},
		},
		"a comment for a new policy": {
			base: files{a: safe}, commits: []files{{configFile: policy, a: "# actionlint: ignore-file[reviewed]\n" + safe}},
		},
		"a move that hides a finding": {
			base:    files{a: action("apply_actor: a/b"), configFile: lax},
			commits: []files{{a: gone, "drafts/a.yaml": action("apply_actor: a/b")}},
			want:    want{fails: weaker, says: says("Moving the file hides")},
		},
		"a move that hides nothing": {
			base: files{a: reviewed, configFile: lax}, commits: []files{{a: gone, "drafts/a.yaml": reviewed}},
		},
		"an entry for a guard": {
			base:    files{a: reviewed, configFile: withBaseline, "known.json": noBaseline},
			commits: []files{{"known.json": baselineOf(a, "ops/a", "reviewed")}}, want: want{fails: weaker, says: says("known.json:1")},
		},
		"an entry for a file that is not there": {
			base:    files{a: reviewed, configFile: lax + "baseline: known.json\n", "known.json": noBaseline},
			commits: []files{{"known.json": baselineOf("drafts/b.yaml", "ops/b", "reviewed")}}, want: want{fails: weaker},
		},
		"an entry for a built-in guard, and a file that is not there": {
			base:    files{a: safe, configFile: "overrides: [{files: [drafts], rules: {duplicate-name: off}}]\nbaseline: known.json", "known.json": noBaseline},
			commits: []files{{"known.json": baselineOf("drafts/b.yaml", "ops/b", "duplicate-name")}}, want: want{fails: weaker},
		},
		"an entry for a lax copy of a guarded action": {
			base:    files{a: reviewed, "drafts/a.yaml": safe, configFile: lax + "exclude: [drafts]\nbaseline: known.json", "known.json": noBaseline},
			commits: []files{{"known.json": baselineOf("drafts/a.yaml", "ops/a", "reviewed")}}, want: want{fails: weaker},
		},
		"an entry for a file that is not there, outside the paths": {
			base: files{a: reviewed, configFile: withBaseline, "known.json": noBaseline}, paths: []string{"actions"},
			commits: []files{{"known.json": baselineOf("other/b.yaml", "ops/b", "reviewed")}}, want: want{fails: weaker},
		},
		"an entry for an action in the paths, under a file outside them": {
			base: files{a: reviewed, "other/b.yaml": named("ops/b"), configFile: withBaseline, "known.json": noBaseline}, paths: []string{"actions"},
			commits: []files{{"known.json": baselineOf("other/b.yaml", "ops/a", "reviewed")}}, want: want{fails: weaker},
		},
		"an entry for a caller outside the paths": {
			base: files{a: takesN, script: callsA, configFile: callers + "baseline: known.json", "known.json": noBaseline}, paths: []string{"actions"},
			commits: []files{{"known.json": baselineOf(script, "", "invalid-call")}}, want: want{fails: weaker},
		},
		"an entry for a script that has no call yet": {
			base:    files{a: takesN, script: "make\n", configFile: callers + "baseline: known.json", "known.json": noBaseline},
			commits: []files{{"known.json": baselineOf(script, "", "invalid-call")}}, want: want{fails: weaker},
		},
		"a baseline that was not in use": {
			base:    files{a: reviewed, configFile: policy, "known.json": baselineOf(a, "ops/a", "reviewed")},
			commits: []files{{configFile: withBaseline}}, want: want{fails: weaker},
		},
		"an entry for a rule that is no guard": {
			base:    files{a: reviewed, configFile: withBaseline, "known.json": noBaseline},
			commits: []files{{"known.json": baselineOf(a, "ops/a", "camel-case-key")}},
		},
		"an entry for an action that was excluded": {
			base:    files{a: safe, "old/b.yaml": named("ops/b"), configFile: "exclude: [old]"},
			commits: []files{{configFile: "baseline: known.json", "known.json": baselineOf("old/b.yaml", "ops/b", "invalid-name")}},
		},
		"an entry for an action that was excluded, and is edited": {
			base: files{a: safe, "old/b.yaml": named("ops/b"), configFile: "exclude: [old]"}, want: want{fails: weaker},
			commits: []files{{
				configFile: "baseline: known.json", "old/b.yaml": named("ops/b", "reusable: false"),
				"known.json": baselineOf("old/b.yaml", "ops/b", "invalid-name"),
			}},
		},
		"an entry in a file that was excluded, for another action": {
			base: files{a: safe, "old/b.yaml": named("ops/b"), configFile: "exclude: [old]"}, want: want{fails: weaker},
			commits: []files{{configFile: "baseline: known.json", "known.json": baselineOf("old/b.yaml", "ops/a", "invalid-name")}},
		},
		"an excluded copy takes the place of an action, with an entry": {
			base: files{a: safe, "old/a.yaml": safe, configFile: "exclude: [old]"}, want: want{fails: weaker},
			commits: []files{{a: gone, configFile: "baseline: known.json", "known.json": baselineOf("old/a.yaml", "ops/a", "invalid-name")}},
		},
		"an old comment in a caller that is renamed, and gets another project": {
			base:    files{a: takesN, configFile: callers, script: badCall + " web # actionlint: ignore[invalid-call]\n"},
			commits: []files{{script: gone, "run/y.sh": badCall + " api # actionlint: ignore[invalid-call]\n"}},
		},
		"an entry for a new policy": {
			base: files{a: reviewed}, commits: []files{{configFile: withBaseline, "known.json": baselineOf(a, "ops/a", "reviewed")}},
		},
		"an entry moves with its action": {
			base:    files{a: reviewed, configFile: withBaseline, "known.json": baselineOf(a, "ops/a", "reviewed")},
			commits: []files{{a: gone, "actions/b.yaml": reviewed, "known.json": baselineOf("actions/b.yaml", "ops/a", "reviewed")}},
		},
	})
}

func TestAMoveOrANewFileCannotShedAGuard(t *testing.T) {
	t.Parallel()
	const (
		inProd     = "policies: {p: {files: [prod], require: {review_actor: {type: string}}}}\n"
		lax        = "overrides: [{files: [drafts], rules: {exposed-secret: off, loosened-safety: off}}]\n"
		team       = "extends: ../.actionlint.yaml\nrules: {camel-case-key: warning}\n"
		strict     = "rules: {camel-case-key: error}\n"
		hidden     = "long_description: ${API_TOKEN} # actionlint: ignore[exposed-secret]"
		baselined  = "callers: ['*.sh']\nbaseline: known.json\n"
		reviewedBy = "review_actor: ops/judge"
	)
	const (
		strictInProd = "overrides: [{files: [prod], rules: {camel-case-key: error}}]\n"
		onInProd     = "rules: {reviewed: off}\noverrides: [{files: [prod], rules: {reviewed: warning}}]\n"
	)
	other := named("ops/b", reviewedBy)
	entryFor := func(file string) string { return baselineOf(file, "", "invalid-call") }
	play(t, map[string]scenario{
		"a policy's folder is renamed": {
			base:    files{"prod/a.yaml": reviewed, "prod/b.yaml": other, configFile: inProd},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed, "live/b.yaml": other}},
			want:    want{fails: weaker, says: says("a.yaml:1: warning: After this move, the policy 'p'"), never: says("b.yaml")},
		},
		"that is accepted": {
			base:    files{"prod/a.yaml": reviewed, "prod/b.yaml": other, configFile: inProd},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed, "live/b.yaml": other, commitMessage: "Action-Change: ops/a"}},
			want:    want{info: weaker},
		},
		"the policy takes in the new path": {
			base:    files{"prod/a.yaml": reviewed, configFile: inProd},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed, configFile: strings.Replace(inProd, "prod", "prod, live", 1)}},
		},
		"an override's folder is renamed": {
			base:    files{"prod/a.yaml": reviewed, "prod/b.yaml": other, configFile: strictInProd},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed, "live/b.yaml": other}},
			want:    want{fails: weaker, says: says("the override that set 'camel-case-key' to error"), never: says("b.yaml")},
		},
		"that override turned a policy on": {
			base:    files{"prod/a.yaml": reviewed, configFile: policy + onInProd},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed}},
			want:    want{fails: weaker, says: says("the override that set 'reviewed' to warning")},
		},
		"the override goes as its folder is renamed": {
			base:    files{"prod/a.yaml": reviewed, configFile: strictInProd},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed, configFile: "{}\n"}}, want: want{fails: weaker},
		},
		"the override is for a caller that stays": {
			base:    files{"prod/a.yaml": reviewed, "prod/x.sh": callsA, configFile: "callers: [prod]\n" + strings.Replace(strictInProd, "camel-case-key", "invalid-call", 1)},
			commits: []files{{"prod/a.yaml": gone, "live/a.yaml": reviewed}},
		},
		"two policies share their files": {
			base:    files{"prod/a.yaml": reviewed, configFile: "policies: {p: {files: &f [prod], require: {reusable: true}}, q: {files: *f, require: {reusable: true}}}"},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed}}, want: want{fails: weaker, says: says("policy 'p'", "policy 'q'")},
		},
		"the override follows its folder": {
			base:    files{"prod/a.yaml": reviewed, configFile: strictInProd},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed, configFile: strings.Replace(strictInProd, "prod", "live", 1)}},
		},
		"the override follows its folder, and one action leaves": {
			base:    files{"prod/a.yaml": reviewed, "prod/b.yaml": other, configFile: strictInProd},
			commits: []files{{"prod": gone, "dev/a.yaml": reviewed, "live/b.yaml": other, configFile: strings.Replace(strictInProd, "prod", "live", 1)}},
		},
		"the override keeps an action outside the paths given": {
			base:    files{"prod/a.yaml": reviewed, "prod/b.yaml": other, configFile: strictInProd},
			commits: []files{{"prod/a.yaml": gone, "live/a.yaml": reviewed}}, paths: []string{"live"},
		},
		"an override of another rule is not blamed": {
			base:    files{configFile: inProd, "prod/a.yaml": reviewed, "prod/" + configFile: "extends: ../" + configFile + "\n" + strictInProd},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed, "live/" + configFile: "extends: ../" + configFile + "\n" + strictInProd}},
			want:    want{fails: weaker, never: says(configFile + ":2: warning")},
		},
		"an action that was exempt from the override moves too": {
			base: files{
				"prod/a.yaml": reviewed, "prod/b.yaml": other,
				configFile: strings.Replace(strictInProd, "}}]", "}}, {files: ['**/b.yaml'], rules: {camel-case-key: off}}]", 1),
			},
			commits: []files{{"prod": gone, "live/a.yaml": reviewed, "live/b.yaml": other}}, want: want{fails: weaker},
		},
		"the override keeps an action": {
			base:    files{"prod/a.yaml": reviewed, "prod/b.yaml": other, configFile: strictInProd},
			commits: []files{{"prod/a.yaml": gone, "live/a.yaml": reviewed}},
		},
		"the last action leaves a lax override": {
			base: files{"drafts/a.yaml": reviewed, configFile: lax}, commits: []files{{"drafts": gone, a: reviewed}},
		},
		"one of its actions moves out": {
			base:    files{"prod/a.yaml": reviewed, "prod/b.yaml": other, configFile: inProd},
			commits: []files{{"prod/a.yaml": gone, "live/a.yaml": reviewed}},
		},
		"a comment comes with a move to a lax folder": {
			base: files{a: action(), configFile: lax}, commits: []files{{a: gone, "drafts/a.yaml": action(hidden)}},
			want: want{fails: weaker, says: says("Moving the file hides")},
		},
		"an old comment moves there": {
			base: files{a: action(hidden), configFile: lax}, commits: []files{{a: gone, "drafts/a.yaml": action(hidden)}},
		},
		"an override comes with a move out of a policy": {
			base:    files{"prod/a.yaml": reviewed, "prod/b.yaml": other, configFile: inProd},
			commits: []files{{"prod/a.yaml": gone, "drafts/a.yaml": reviewed, configFile: inProd + lax}},
			want:    want{fails: weaker, says: says("'loosened-safety' fell")},
		},
		"a team's folder is renamed with its config": {
			base:    files{configFile: strict, "team/a.yaml": safe, "team/" + configFile: team},
			commits: []files{{"team": gone, "crew/a.yaml": safe, "crew/" + configFile: team}},
		},
		"a folder moves below a policy with a config that hides it": {
			base:    files{configFile: inProd, "team/a.yaml": safe, "team/" + configFile: "{}\n"},
			commits: []files{{"team": gone, "prod/team/a.yaml": safe, "prod/team/" + configFile: "{}\n"}},
			want:    want{fails: weaker, says: says("'p' no longer applies")},
		},
		"the last action moves to an equal policy": {
			base:    files{"prod/a.yaml": reviewed, configFile: inProd, "team/" + configFile: inProd},
			commits: []files{{"prod": gone, "team/prod/a.yaml": reviewed}},
		},
		"a stale comment moves": {
			base:    files{a: action("# actionlint: ignore[camel-case-key]", "reusable: true"), configFile: "rules: {unused-suppression: error}"},
			commits: []files{{a: gone, "b.yaml": action("# actionlint: ignore[camel-case-key]", "reusable: true")}},
			want:    want{fails: "unused-suppression"},
		},
		"a caller moves onto a script that had no call": {
			base: files{
				a: action("automation_profile: ci", "arguments: [{name: n}]"), configFile: "callers: [run]\n", "tools/x.sh": "date\n",
				script: "agents plan use ops/a --automation-profile manual --arg n=1\n",
			},
			commits: []files{{script: gone, "tools/x.sh": "agents plan use ops/a --arg n=2\n", configFile: "callers: [run, tools]\n"}},
			want:    want{fails: looser},
		},
		"include no longer reaches a new action": {
			base:    files{a: safe, configFile: "include: [.agents]\n"},
			commits: []files{{".agents/b.yaml": other, configFile: "{}\n"}},
			want:    want{fails: weaker, says: says("'.agents/b.yaml' is new, and not checked")},
		},
		"a walk reaches it without include": {
			base: files{a: safe, configFile: "include: [plans]\n"}, commits: []files{{"plans/b.yaml": other, configFile: "{}\n"}},
		},
		"a new excluded action has the file name of an old one": {
			base:    files{a: safe, "old/x.yaml": named("ops/old"), configFile: "exclude: [old]\n"},
			commits: []files{{"old": gone, "new/x.yaml": other, configFile: "exclude: [new]\n"}}, want: want{fails: weaker},
		},
		"a caller leaves as one like it is first checked": {
			base:    files{a: safe, script: callsA, "ci/y.sh": callsA + "date\n", configFile: "callers: [run]\n"},
			commits: []files{{script: gone, "tools/x.sh": callsA, configFile: "callers: [run, ci]\n"}}, want: want{fails: weaker},
		},
		"a baseline's entry passes to another caller": {
			base:    files{a: safe, "x.sh": callsA, "y.sh": callsA, configFile: baselined, "known.json": entryFor("x.sh")},
			commits: []files{{"known.json": entryFor("y.sh")}}, want: want{fails: weaker},
		},
		"it moves with its caller": {
			base:    files{a: safe, "x.sh": callsA, configFile: baselined, "known.json": entryFor("x.sh")},
			commits: []files{{"x.sh": gone, "y.sh": callsA, "known.json": entryFor("y.sh")}},
		},
	})
}

func TestAConfigCannotExcuseANewCaller(t *testing.T) {
	t.Parallel()
	const all, loose = "callers: ['**']\n", "agents plan use ops/a --automation-profile ci\n"
	reported := want{fails: weaker, says: says(".actionlint.yaml:", "'run/x.sh' is new, and not checked")}
	play(t, map[string]scenario{
		"its pattern is dropped": {
			base: files{a: safe, configFile: callers}, commits: []files{{script: loose, configFile: "{}\n"}}, want: reported,
		},
		"its hidden folder is dropped": {
			base: files{a: safe, configFile: "callers: [.ci]"}, commits: []files{{".ci/x.sh": loose, configFile: "{}\n"}},
			want: want{fails: weaker},
		},
		"its config is deleted": {
			base: files{a: safe, configFile: callers}, commits: []files{{script: loose, configFile: gone}}, want: reported,
		},
		"it is excluded": {
			base: files{a: safe, configFile: all}, commits: []files{{script: loose, configFile: all + "exclude: [run]"}}, want: reported,
		},
		"a nearer config excludes it": {
			base: files{a: safe, configFile: all}, commits: []files{{script: loose, "run/" + configFile: "exclude: [x.sh]"}}, want: reported,
		},
		"the change is accepted": {
			base:    files{a: safe, configFile: callers},
			commits: []files{{script: loose, configFile: "{}\n", commitMessage: "Action-Change: .actionlint.yaml"}, {"more.txt": ""}},
			want:    want{info: weaker},
		},
		"it is an old caller that moved, which is reported once": {
			base:    files{a: safe, configFile: all, "bin/x.sh": callsA},
			commits: []files{{"bin": gone, script: callsA, configFile: "callers: [bin]"}},
			want:    want{fails: weaker, says: says("'run/x.sh' is no longer checked")},
		},
		"another pattern names it": {
			base: files{a: safe, configFile: callers}, commits: []files{{script: callsA, configFile: "callers: [run/x.sh]"}},
		},
		"it has no call": {
			base: files{a: safe, configFile: callers}, commits: []files{{script: "make\n", configFile: "{}\n"}},
		},
		"no pattern named it": {
			base: files{a: safe, configFile: callers}, commits: []files{{"bin/x.sh": loose, configFile: "{}\n"}},
		},
		"it is YAML": {
			base: files{a: safe, configFile: callers}, commits: []files{{"run/ci.yml": "script:\n  - " + loose, configFile: "{}\n"}},
			want: want{fails: weaker, says: says("'run/ci.yml' is new")},
		},
		"it is an action, which is still checked": {
			base:    files{a: safe, configFile: all},
			commits: []files{{"actions/b.yaml": named("ops/b", "long_description: "+callsA), configFile: callers}},
		},
		"it has no config of its own": {
			base:    files{a: safe, "actions/" + configFile: "callers: [../run]"},
			commits: []files{{script: loose, "actions/" + configFile: gone}},
			want:    want{fails: weaker, says: says("actions/.actionlint.yaml:1")},
		},
		"its own config is not to blame": {
			base:    files{a: safe, configFile: callers, "run/" + configFile: "{}\n"},
			commits: []files{{script: loose, configFile: "{}\n", commitMessage: "Action-Change: .actionlint.yaml"}, {"more.txt": ""}},
			want:    want{info: weaker},
		},
		"a config goes that hid an exclusion": {
			base:    files{a: safe, configFile: all + "exclude: [run]", "run/" + configFile: "{}\n"},
			commits: []files{{script: loose, "run/" + configFile: gone}}, want: reported,
		},
		"another file of its name goes": {
			base:    files{a: safe, configFile: all, "web/x.sh": "make\n"},
			commits: []files{{"web": gone, script: loose, configFile: all + "exclude: [run]"}}, want: reported,
		},
		"it is an old caller that is retired": {
			base:    files{a: safe, configFile: all, "bin/x.sh": callsA},
			commits: []files{{"bin": gone, script: callsA, configFile: all + "exclude: [run]"}},
		},
		"it is an old caller that is loosened as it is retired": {
			base:    files{a: safe, configFile: all, "bin/x.sh": callsA},
			commits: []files{{"bin": gone, script: loose, configFile: all + "exclude: [run]"}}, want: reported,
		},
		"it is an old script that gets its first call": {
			base:    files{a: safe, configFile: callers, script: "make\n"},
			commits: []files{{script: callsA, configFile: "{}\n"}},
			want:    want{fails: weaker, says: says(".actionlint.yaml:", "'run/x.sh' is no longer checked")},
		},
		"it is an old script that still has no call": {
			base: files{a: safe, configFile: callers, script: "make\n"}, commits: []files{{script: "make all\n", configFile: "{}\n"}},
		},
		"it is in a hidden folder, which no pattern spelt out": {
			base: files{a: safe, configFile: all}, commits: []files{{".ci/x.sh": loose, configFile: callers}},
		},
		"a nearer config excludes it, so extending the old one would not help": {
			base: files{a: safe, configFile: all}, commits: []files{{script: loose, "run/" + configFile: "exclude: [x.sh]"}},
			want: want{fails: weaker, never: says("extends")},
		},
		"a trailer names it, and not its config": {
			base:    files{a: safe, configFile: callers},
			commits: []files{{script: loose, configFile: "{}\n", commitMessage: "Action-Change: " + script}},
			want:    want{fails: weaker, says: says("the change is to its config. Name '.actionlint.yaml'")},
		},
		"an excluded file is renamed": {
			base:    files{a: safe, configFile: all + "exclude: [old.sh]", "old.sh": loose},
			commits: []files{{"old.sh": gone, "new.sh": loose, configFile: all + "exclude: [new.sh]"}},
		},
		"git ignores it": {
			base:    files{a: safe, configFile: all, ".gitignore": "run\n"},
			commits: []files{{script: loose, configFile: all + "exclude: [run]"}},
		},
		"its folder was excluded": {
			base:    files{a: safe, configFile: all + "exclude: [run]"},
			commits: []files{{script: loose, configFile: all + "exclude: [run, tmp]"}},
		},
		"an excluded folder is renamed": {
			base:    files{a: safe, configFile: all + "exclude: [old]", "old/x.sh": loose},
			commits: []files{{"old": gone, script: loose, configFile: all + "exclude: [run]"}},
		},
	})
}

func TestAFileCannotEscape(t *testing.T) {
	t.Parallel()
	play(t, map[string]scenario{
		"an action stops looking like one": {
			base:    files{a: safe, "b.yaml": named("ops/b")},
			commits: []files{{"b.yaml": "name: ops/b\ndescription: B\n"}}, want: want{fails: weaker + " " + unchecked},
		},
		"a caller moves to where no config names it": {
			base:    files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA},
			commits: []files{{script: gone, "bin/z.sh": callsA}}, want: want{fails: weaker, says: says("'bin/z.sh' is no longer checked")},
		},
		"it moves to a hidden folder": {
			base:    files{a: safe, configFile: "callers: ['**']", script: callsA},
			commits: []files{{script: gone, ".ci/x.sh": callsA}}, want: want{fails: weaker, says: says("'.ci/x.sh' is no longer checked")},
		},
		"it loses its extension": {
			base:    files{a: safe, configFile: "callers: ['run/*.sh']", script: callsA},
			commits: []files{{script: gone, "run/x": callsA}}, want: want{fails: weaker},
		},
		"it is renamed, and is loosened": {
			base:    files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA},
			commits: []files{{script: gone, "bin/z.sh": "agents plan use ops/a --automation-profile ci\n"}},
			want:    want{fails: looser + " " + weaker},
		},
		"it goes, and a new test calls its action in another way": {
			base:    files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA},
			commits: []files{{script: gone, "test/a.py": `run(["agents", "plan", "use", "ops/a", "sandbox"])`}},
		},
		"a document goes, and a release note mentions its action": {
			base:    files{a: safe, configFile: callers, "run/old.md": "Run `agents plan use ops/a`.\n", "run/y.sh": callsA},
			commits: []files{{"run/old.md": gone, ".changeset/x.md": "No more on `agents plan use ops/a`.\n"}},
		},
		"it goes, and a new document has an example": {
			base:    files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA},
			commits: []files{{script: gone, "guide.md": "Run `agents plan use ops/a`.\n"}},
		},
		"it moves, and is loosened": {
			base:    files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA},
			commits: []files{{script: gone, "bin/x.sh": "agents plan use ops/a --automation-profile ci\n"}},
			want:    want{fails: looser + " " + weaker},
		},
		"it moves, and the move is accepted": {
			base:    files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA},
			commits: []files{{script: gone, "bin/z.sh": callsA, commitMessage: "Action-Change: bin/z.sh"}, {"more.txt": ""}},
			want:    want{info: weaker},
		},
		"a caller moves behind a link": {
			base:    files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA},
			commits: []files{{script: gone, ".tools/x.sh": callsA, "bin/x.sh": "-> ../.tools/x.sh"}}, want: want{fails: weaker},
		},
		"a YAML caller moves": {
			base:    files{a: safe, configFile: callers, "run/ci.yml": "script:\n  - " + callsA, script: callsA},
			commits: []files{{"run/ci.yml": gone, "ci.yml": "script:\n  - " + callsA}}, want: want{fails: weaker},
		},
		"a caller is dropped from the config, which is accepted": {
			base:    files{a: safe, configFile: callers, script: callsA},
			commits: []files{{configFile: "{}\n", commitMessage: "Action-Change: .actionlint.yaml"}}, want: want{info: weaker},
		},
		"a second caller moves away after that": {
			base: files{a: safe, configFile: "callers: [run, old]", script: callsA, "old/y.sh": callsA},
			commits: []files{
				{configFile: "callers: [run]", commitMessage: "Action-Change: .actionlint.yaml"},
				{script: gone, "bin/x.sh": callsA},
			},
			want: want{fails: weaker, info: weaker, says: says("bin/x.sh:1")},
		},
		"a second caller is excluded after that": {
			base: files{a: safe, configFile: "callers: [run, old]", script: callsA, "old/y.sh": callsA},
			commits: []files{
				{configFile: "callers: [run]", commitMessage: "Action-Change: .actionlint.yaml"},
				{configFile: "callers: [run]\nexclude: [run]"},
			},
			want: want{fails: weaker, info: weaker, says: says(".actionlint.yaml:2: warning: 'run/x.sh'")},
		},
		"a second action is excluded by the config that it extends": {
			base: files{a: safe, "actions/b.yaml": named("ops/b"), configFile: "extends: base.yaml\n", "base.yaml": "{}\n"},
			commits: []files{
				{configFile: "extends: base.yaml\nexclude: [" + a + "]", commitMessage: "Action-Change: .actionlint.yaml"},
				{"base.yaml": "exclude: [actions/b.yaml]"},
			},
			want: want{fails: weaker},
		},
		"an action is excluded, which is accepted": {
			base:    files{a: safe, "actions/b.yaml": named("ops/b")},
			commits: []files{{configFile: "exclude: [" + a + "]", commitMessage: "Action-Change: .actionlint.yaml"}, {"more.txt": ""}},
			want:    want{info: weaker},
		},
		"a second action is excluded after that": {
			base: files{a: safe, "actions/b.yaml": named("ops/b"), "actions/c.yaml": named("ops/c")},
			commits: []files{
				{configFile: "exclude: [" + a + "]", commitMessage: "Action-Change: .actionlint.yaml"},
				{configFile: "exclude: [" + a + ", actions/b.yaml]"},
			},
			want: want{fails: weaker},
		},
		"it moves, and the config follows": {
			base:    files{a: safe, configFile: callers, script: callsA},
			commits: []files{{script: gone, "bin/x.sh": callsA, configFile: "callers: [bin]"}},
		},
		"it goes, and another script gets its name": {
			base:    files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA},
			commits: []files{{script: gone, "bin/x.sh": "agents plan use other/b\n"}},
		},
		"it moves to a folder that is excluded": {
			base:    files{a: safe, configFile: callers + "\nexclude: [attic]", script: callsA, "run/y.sh": callsA},
			commits: []files{{script: gone, "attic/x.sh": callsA}},
		},
		"it goes, beside a script that was never checked": {
			base: files{a: safe, configFile: callers, script: callsA, "run/y.sh": callsA, "bin/x.sh": callsA}, commits: []files{{script: gone}},
		},
		"an action moves to a hidden folder": {
			base: files{a: safe}, commits: []files{{a: gone, ".old/a.yaml": unsafe}}, want: want{fails: breaking},
		},
		"an action takes the path of a removed one": {
			base:    files{a: safe, "actions/b.yaml": named("ops/b")},
			commits: []files{{a: named("ops/b"), "actions/b.yaml": gone}}, want: want{fails: breaking, says: says("'ops/a' was removed")},
		},
		"two actions swap their files": {
			base:    files{a: safe, "actions/b.yaml": named("ops/b")},
			commits: []files{{a: named("ops/b"), "actions/b.yaml": safe}},
		},
		"the name becomes a variable": {
			base: files{a: safe}, commits: []files{{a: strings.Replace(safe, "name: ops/a", "name: ${NS}/a", 1)}}, want: want{fails: unchecked},
		},
		"variables get their first values": {
			base:    files{a: named("${NS}/a", "read_only: ${RO}", "invariants: ['Stay in ${ZONE}']")},
			commits: []files{{configFile: "env: {NS: ops, RO: 'false', ZONE: eu}"}},
		},
		"a first value vouches for a loosening": {
			base: files{a: action("read_only: ${RO}")}, commits: []files{{a: unsafe, configFile: "env: {RO: 'false'}"}},
			want: want{fails: unchecked, says: says("on both sides")},
		},
		"a template is excluded": {
			base: files{a: safe, "actions/t.yaml": "name: {{ name }}\n{% end %}\n"}, commits: []files{{configFile: "exclude: [actions/t.yaml]"}},
		},
		"an invariant loses an invisible character": {
			base: files{a: action("invariants: [Keep\u200b data]")}, commits: []files{{a: action("invariants: [Keep data]")}},
		},
		"an invariant gains one": {
			base: files{a: action("invariants: [Keep data]")}, commits: []files{{a: action(`invariants: ["Keep\u200b data"]`)}},
			want: want{fails: looser},
		},
		"the syntax error is ignored": {
			base: files{a: safe, configFile: "rules: {syntax: off}\n"}, commits: []files{{a: unsafe + "x: [\n"}}, want: want{fails: unchecked},
		},
		"the syntax error is only an info": {
			base: files{a: safe, configFile: "rules: {syntax: info}\n"}, commits: []files{{a: unsafe + "x: [\n"}}, want: want{fails: unchecked},
		},
		"the invalid name is not reported": {
			base: files{a: safe, configFile: "rules: {invalid-name: off}\n"}, commits: []files{{a: named("a b", "read_only: true")}},
			want: want{fails: unchecked, says: says("no longer has a name that loads")},
		},
		"an action that needs a variable is removed": {
			base: files{a: action("read_only: ${RO}"), "actions/b.yaml": named("ops/b")}, commits: []files{{a: gone}}, want: want{fails: breaking},
		},
		"the name takes another variable, which has a value": {
			base: files{a: named("${NS}/a")}, commits: []files{{a: named("${TEAM}/a"), configFile: "env: {TEAM: ops}"}},
			want: want{fails: unchecked},
		},
		"a profile loses all its keys": {
			base: files{a: safe, "p.yaml": profile}, commits: []files{{"p.yaml": "name: ops/careful\n"}}, want: want{fails: looser},
		},
		"a second file defines the profile": {
			base:    files{a: safe, "p.yaml": profile},
			commits: []files{{"q.yaml": strings.Replace(profile, "true", "false", 1)}}, want: want{fails: looser},
		},
		"a team's run sees a profile that it uses": {
			base:    files{"t/" + a: action("automation_profile: ops/careful"), "t/" + configFile: "{}", "p.yaml": profile},
			commits: []files{{"p.yaml": strings.Replace(profile, "true", "false", 1)}}, paths: []string{"t"},
			want: want{fails: looser},
		},
		"a team's run does not see another's action": {
			base: files{"t/" + a: safe, "u/actions/b.yaml": named("ops/b", "read_only: true")}, commits: []files{{"u/actions/b.yaml": named("ops/b")}},
			paths: []string{"t"},
		},
	})
}

func TestAnActorOrAProfileCannotEscape(t *testing.T) {
	t.Parallel()
	const coder = "name: ops/coder\nmodel: small\ntools: [files/read]\n"
	withShell := strings.NewReplacer("read]", "read, shell/run]").Replace
	loose := strings.NewReplacer("true", "false").Replace
	renamed := strings.NewReplacer("ops/coder", "ops/dev", "ops/careful", "ops/slow").Replace
	written := func(text string) scenario {
		return scenario{base: files{a: safe, "x.yaml": text}, commits: []files{{"x.yaml": loose(withShell(text))}}, want: want{fails: looser}}
	}
	careful := action("automation_profile: ops/careful")
	callsCareful := "agents plan use ops/a --automation-profile ops/careful\n"
	play(t, map[string]scenario{
		"in a team's folder of actors": {
			base:    files{a: safe, "actors/team/x.yaml": "name: ops/coder\ntools: [files/read]\n"},
			commits: []files{{"actors/team/x.yaml": "name: ops/coder\ntools: [shell]\n"}}, want: want{fails: looser},
		},
		"as JSON":                        written(`{"name": "ops/careful", "require_sandbox": true}`),
		"indented":                       written("# A profile\n---\n  name: ops/careful\n  require_sandbox: true\n"),
		"with its name on the next line": written("name:\n  ops/coder\nmodel: small\ntools: [files/read]\n"),
		"with an anchor":                 written(strings.Replace(coder, "name:", "name: &name", 1)),
		"a profile with a skill's key":   written(profile + "tools: []\n"),
		"an actor with only a type":      written("name: ops/coder\ntype: graph\ntools: [files/read]\n"),
		"an actor with no namespace":     written("name: coder\ntype: llm\nmodel: small\ntools: [files/read]\n"),
		"an actor's own limit":           written("name: ops/coder\nmodel: small\nrequire_sandbox: true\n"),
		"an actor that only its folder shows": {
			base: files{a: safe, "actors/x.yaml": "name: coder\nmodel: small\ntools: [read]\n", "actors/y.yaml": "name: ops/y\ntools: [read]\n"},
			commits: []files{{
				"actors/x.yaml": "name: coder\nmodel: small\ntools: [read, sh]\n", "actors/y.yaml": "name: ops/y\ntools: [read, net]\n",
			}},
			want: want{fails: looser, says: says("gained 'sh'", "gained 'net'")},
		},
		"a tool with no name is reworded": {
			base:    files{a: safe, "x.yaml": "name: ops/coder\nmodel: small\ntools: [{command: curl, description: Fetch}]\n"},
			commits: []files{{"x.yaml": "name: ops/coder\nmodel: small\ntools: [{command: curl, description: Fetch a page}]\n"}},
		},
		"one actor takes the place of two": {
			base: files{
				a: safe, "actions/b.yaml": strings.Replace(named("ops/b"), "ops/coder", "ops/admin", 1),
				"x.yaml": coder, "z.yaml": strings.Replace(withShell(coder), "ops/coder", "ops/admin", 1),
			},
			commits: []files{{a: renamed(safe), "actions/b.yaml": renamed(named("ops/b")), "y.yaml": renamed(withShell(coder))}},
			want:    want{fails: looser, says: says("compared with 'x.yaml'")},
		},
		"it gains what only one of the two lacked, after a trailer": {
			base: files{
				a: safe, "actions/b.yaml": strings.Replace(named("ops/b"), "ops/coder", "ops/admin", 1),
				"x.yaml": strings.Replace(coder, "read]", "read, net]", 1), "z.yaml": strings.Replace(withShell(coder), "ops/coder", "ops/admin", 1),
			},
			commits: []files{
				{a: renamed(safe), "actions/b.yaml": renamed(named("ops/b")), "y.yaml": renamed(withShell(coder)), commitMessage: "Action-Change: ops/dev"},
				{"y.yaml": strings.Replace(renamed(withShell(coder)), "run]", "run, net]", 1)},
			},
			want: want{fails: looser, says: says("gained 'net'")},
		},
		"a tool is turned on that was off in other words": {
			base:    files{a: safe, "x.yaml": coder + "skills: [{name: x, enabled: 'false'}, {name: z, enabled: 0}]\n"},
			commits: []files{{"x.yaml": coder + "skills: [{name: x, enabled: true}, {name: z, enabled: true}]\n"}},
			want:    want{fails: looser, says: says("gained 'x'", "gained 'z'")},
		},
		"unsafe is empty": {
			base: files{a: safe, "x.yaml": coder}, commits: []files{{"x.yaml": coder + "unsafe: ''\n"}}, want: want{fails: unchecked},
		},
		"another tool's model": {
			base: files{a: safe, "x.yaml": "name: chat\nmodel: small\n"}, commits: []files{{"x.yaml": "name: chat\nmodel: small\ntools: [web]\n"}},
		},
		"a template": {
			base: files{a: safe, "x.yaml": coder + "{% if x %}\n"}, commits: []files{{"x.yaml": withShell(coder) + "{% if x %}\n"}},
			want: want{fails: unchecked},
		},
		"an action gets a looser copy": {
			base: files{a: safe, "x.yaml": coder}, commits: []files{{a: renamed(safe), "y.yaml": renamed(withShell(coder))}},
			want: want{fails: looser, says: says("compared with 'x.yaml', whose place it takes")},
		},
		"an action gets an equal copy":   {base: files{a: safe, "x.yaml": coder}, commits: []files{{a: renamed(safe), "y.yaml": renamed(coder)}}},
		"a new actor that replaces none": {base: files{a: safe, "x.yaml": coder}, commits: []files{{"y.yaml": renamed(withShell(coder))}}},
		"it moves, beside a looser copy": {
			base: files{a: safe, "x.yaml": coder}, commits: []files{{"x.yaml": gone, "y.yaml": coder, "z.yaml": withShell(coder)}},
			want: want{fails: looser},
		},
		"a looser actor takes its name": {
			base: files{a: safe, "x.yaml": coder, "y.yaml": renamed(withShell(coder))}, commits: []files{{"y.yaml": withShell(coder)}},
			want: want{fails: looser},
		},
		"a looser copy in a lax folder": {
			base:    files{a: safe, "x.yaml": coder, configFile: "overrides: [{files: [drafts], rules: {loosened-safety: off}}]"},
			commits: []files{{"drafts/y.yaml": withShell(coder)}}, want: want{fails: looser},
		},
		"a team's looser copy of a shared actor": {
			base: files{"t/" + a: safe, "t/" + configFile: "{}", "x.yaml": coder}, paths: []string{"t"},
			commits: []files{{"t/y.yaml": withShell(coder)}}, want: want{fails: looser},
		},
		"a looser copy is excluded": {
			base: files{a: safe, "x.yaml": coder}, commits: []files{{"y.yaml": withShell(coder), configFile: "exclude: [y.yaml]"}},
			want: want{fails: weaker},
		},
		"an actor is accepted, and then renamed with its file": {
			base: files{a: safe, "x.yaml": coder}, want: want{info: looser},
			commits: []files{
				{"x.yaml": withShell(coder), commitMessage: "Action-Change: ops/coder"},
				{a: renamed(safe), "x.yaml": gone, "y.yaml": renamed(withShell(coder))},
			},
		},
		"a line for an actor that stays does not accept its copy": {
			base: files{a: safe, "x.yaml": coder}, want: want{fails: looser},
			commits: []files{{a: renamed(safe), "y.yaml": renamed(withShell(coder)), commitMessage: "Action-Change: ops/coder"}},
		},
		"a new actor is accepted before it is used": {
			base: files{a: safe, "x.yaml": coder}, want: want{fails: looser},
			commits: []files{{"y.yaml": renamed(withShell(coder)), commitMessage: "Action-Change: ops/dev"}, {a: renamed(safe)}},
		},
		"a new profile is loosened after the action was accepted": {
			base: files{a: careful, "x.yaml": profile}, want: want{fails: looser},
			commits: []files{{a: renamed(careful), "y.yaml": renamed(profile), commitMessage: "Action-Change: ops/a"}, {"y.yaml": renamed(loose(profile))}},
		},
		"a profile is renamed everywhere": {
			base:    files{a: careful, "x.yaml": profile, configFile: callers, script: callsCareful},
			commits: []files{{a: renamed(careful), "x.yaml": gone, "y.yaml": renamed(profile), script: renamed(callsCareful)}},
		},
		"an action gets a looser profile": {
			base: files{a: careful, "x.yaml": profile}, commits: []files{{a: renamed(careful), "y.yaml": renamed(loose(profile))}},
			want: want{fails: looser},
		},
		"an action gets a profile that a looser file defines too": {
			base:    files{a: careful, "x.yaml": profile, "y.yaml": renamed(profile), "z.yaml": renamed(loose(profile))},
			commits: []files{{a: renamed(careful)}}, want: want{fails: looser},
		},
		"an action leaves a profile that does not parse": {
			base:    files{a: careful, "x.yaml": profile + "{% if x %}\n", "y.yaml": renamed(profile)},
			commits: []files{{a: renamed(careful)}}, want: want{fails: looser},
		},
		"a template that only a call names": {
			base:    files{a: safe, "x.yaml": profile + "{% if x %}\n", configFile: callers, script: callsCareful},
			commits: []files{{"x.yaml": loose(profile) + "{% if x %}\n"}}, want: want{fails: unchecked},
		},
		"a profile goes that a script's variable names": {
			base: files{
				a: safe, "x.yaml": profile, configFile: callers,
				script: "P=ops/careful\nagents plan use ops/a --automation-profile \"$P\"\n",
			},
			commits: []files{{"x.yaml": gone}}, want: want{fails: breaking, says: says("x.sh: named here")},
		},
		"a run on the actions sees a call's profile": {
			base: files{a: safe, "x.yaml": profile, configFile: callers, script: callsCareful}, paths: []string{"actions"},
			commits: []files{{"x.yaml": loose(profile)}}, want: want{fails: looser},
		},
	})
}

func TestACallsProfile(t *testing.T) {
	t.Parallel()
	const inVariable = `agents plan use "$A"`
	with := func(profile string) string { return "agents plan use ops/a --automation-profile " + profile + "\n" }
	edit := func(old, new, fails string) scenario {
		base := files{a: action("automation_profile: supervised"), configFile: callers, script: old}
		return scenario{base: base, commits: []files{{script: new}}, want: want{fails: fails}}
	}
	play(t, map[string]scenario{
		"its file no longer parses": {
			base:    files{a: action(), "p.yaml": "name: ops/careful\nedit_code: 1\n"},
			commits: []files{{"p.yaml": "name: ops/careful\nsafety:\n\trequire_sandbox: false\n"}},
			want:    want{fails: "unchecked-change", says: says("p.yaml:3:", "tab")},
		},
		"its file is removed": {
			base:    files{a: action(), configFile: callers, script: with("ops/careful"), "p.yaml": "name: ops/careful\nedit_code: 1\n"},
			commits: []files{{"p.yaml": gone}}, want: want{fails: "breaking-change", says: says("a call still names it")},
		},
		"a stricter one":                     edit(callsA, with("manual"), ""),
		"a stricter one is dropped":          edit(with("manual"), callsA, looser),
		"a looser one is dropped":            edit(with("ci"), callsA, ""),
		"a looser one is tightened":          edit(with("ci"), with("trusted"), ""),
		"a new call has a looser one":        edit("true\n", with("ci"), looser),
		"two calls are merged":               edit(with("ci stage")+with("manual prod"), with("ci stage prod"), unchecked),
		"they become a loop":                 edit(with("ci stage")+with("manual prod"), with(`ci "$p"`), unchecked),
		"variables become a loop":            edit(with(`ci "$S"`)+with(`manual "$P"`), with(`ci "$p"`), unchecked),
		"a loop after an option":             edit(with("ci --yes stage")+with("manual --yes prod"), with(`ci --yes "$p"`), unchecked),
		"a branch goes":                      edit(with(`manual "$E"`)+with(`ci "$E"`), with(`ci "$E"`), unchecked),
		"they are merged into the stricter":  edit(with("ci stage")+with("manual prod"), with("manual stage prod"), ""),
		"the other is renamed":               edit(with(`ci stage --format "$F"`)+with("manual prod"), with(`ci staging --format "$F"`), ""),
		"one of them goes":                   edit(with(`ci "$E"`)+with("manual prod"), with(`ci "$E"`), ""),
		"a call is copied":                   edit(with("ci"), with("ci")+with("ci"), looser),
		"calls are reordered":                edit(with("ci")+callsA, callsA+with("ci"), ""),
		"it is in a variable":                edit(callsA, with(`"$P"`), unchecked),
		"the options are in a variable":      edit(callsA, "O='--automation-profile ci'\nagents plan use ops/a $O\n", unchecked),
		"the action is in a variable":        edit(callsA, `agents plan use "$A" --automation-profile=ci`, unchecked),
		"an unchecked call stays":            edit(`agents plan use "$A" --automation-profile ci`, `agents plan use "$B" --automation-profile ci`, ""),
		"a comment mentions one":             edit(callsA, "# Pass --automation-profile ci\nagents plan use ops/a \"$@\"\n", ""),
		"a usage line mentions one":          edit(callsA, "echo 'x [--automation-profile P]'\nagents plan use ops/a \"$@\" # not --automation-profile ci\n", ""),
		"its variable is loosened":           edit("P=manual\n"+with(`"$P"`), "P=ci\n"+with(`"$P"`), unchecked),
		"its variable is tightened":          edit("P=ci\n"+with(`"$P"`), "P=review\n"+with(`"$P"`), ""),
		"its default is loosened":            edit(with(`"${P:-review}"`), with(`"${P:-ci}"`), unchecked),
		"it goes through a function":         edit(callsA, "go() { agents \"$@\"; }\ngo plan use ops/a --automation-profile ci\n", unchecked),
		"it is written to a file":            edit(callsA, "echo 'O=--automation-profile ci' >> $ENV\nagents plan use ops/a $O\n", unchecked),
		"its variable is written out":        edit("P=ci\n"+with(`"$P"`), with("ci"), ""),
		"its action is written out":          edit(`agents plan use "$A" --automation-profile ci`, with("ci"), ""),
		"a usage text mentions one":          edit(callsA, "cat <<E\nx [--automation-profile NAME]\nE\nagents plan use ops/a \"$@\"\n", ""),
		"an example is printed":              edit(callsA, `echo 'x O="--automation-profile ci"'`+"\nagents plan use ops/a $O\n", ""),
		"it is in an expansion":              edit(callsA, "agents plan use ops/a ${FAST:+--automation-profile ci}\n", unchecked),
		"it is piped":                        edit(callsA, "echo 'agents plan use ops/a --automation-profile ci' | sh\n", unchecked),
		"it shares a checked call's line":    edit(callsA, strings.TrimSpace(with("manual"))+`; agents plan use "$A" --automation-profile ci`, unchecked),
		"its fallback is loosened":           edit(`P="${1:-manual}"`+"\n"+with(`"$P"`), `P="${1:-ci}"`+"\n"+with(`"$P"`), unchecked),
		"its variable gets a fallback":       edit("P=review\n"+with(`"$P"`), "P=${Q:-review}\n"+with(`"$P"`), ""),
		"it leaves the options":              edit("O='--automation-profile manual'\nagents plan use ops/a $O\n", "O=\nagents plan use ops/a $O\n", unchecked),
		"it leaves the options for its call": edit("O='--automation-profile review'\nagents plan use ops/a $O\n", "agents plan use ops/a $O --automation-profile review\n", ""),
		"it leaves an unchecked call":        edit(`agents plan use "$A" --automation-profile manual`, `agents plan use "$A"`, unchecked),
		"a custom one leaves one":            edit(inVariable+" --automation-profile ops/careful", inVariable, unchecked),
		"the loosest leaves one":             edit(`agents plan use "$A" --automation-profile full-auto`, `agents plan use "$A"`, ""),
		"it goes with its call":              edit(callsA+`agents plan use "$A" --automation-profile manual`, callsA, ""),
		"it goes as the name is hidden":      edit(with("manual"), `agents plan use "$A"`, unchecked),
		"it leaves another command":          edit(callsA+"other --automation-profile manual\n", callsA, ""),
		"a looser one leaves the options":    edit("O='--automation-profile ci'\nagents plan use ops/a $O\n", "O=\nagents plan use ops/a $O\n", ""),
		"two calls come to share it":         edit(strings.Repeat(inVariable+" --automation-profile review\n", 2), "O='--automation-profile review'\n"+strings.Repeat(inVariable+" $O\n", 2), ""),
		"its unchecked call is replaced":     edit(inVariable+" --automation-profile manual", callsA, ""),
		"a call takes the one that its action is loosened to": {
			base:    files{a: action("automation_profile: manual"), configFile: callers, script: callsA},
			commits: []files{{a: action("automation_profile: ci"), script: with("ci"), commitMessage: "Action-Change: ops/a"}},
			want:    want{fails: looser, info: looser, says: says("with 'ci' instead of 'manual'")},
		},
		"two calls swap theirs": {
			base:    files{a: takesN, configFile: callers, script: with("manual --arg n=1") + with("ci --arg n=2")},
			commits: []files{{script: with("ci --arg n=1") + with("manual --arg n=2")}}, want: want{fails: looser},
		},
		"a looser one goes to the call for another project": edit(
			with("ci staging")+"agents plan use ops/a prod\n", "agents plan use ops/a staging\n"+with("ci prod"), looser),
		"it goes to a project after a flag": edit(
			with("ci --yes staging")+with("manual --yes prod"), with("ci --yes prod"), looser),
		"it goes to a project whose call gains an option": edit(
			with("ci staging")+"agents plan use ops/a prod\n", with("ci prod --timeout 60"), looser),
		"a script goes, and a workflow comes with other arguments": {
			base:    files{a: takesN, configFile: callers, script: with("ci web --arg n=1")},
			commits: []files{{script: gone, "run/ci.yml": "script: " + with("ci web --arg n=2")}}, want: want{fails: looser},
		},
		"it goes to a project in a variable": edit(
			with(`ci "$STAGING"`)+with(`manual "$PROD"`), with(`ci "$PROD"`), looser),
		"it goes to a project whose call gains an argument": {
			base:    files{a: takesN, configFile: callers, script: with("ci staging") + with("manual prod")},
			commits: []files{{script: with("ci prod --arg n=1")}}, want: want{fails: looser},
		},
		"two projects swap theirs as the script is split": {
			base:    files{a: safe, configFile: callers, script: with("ci staging") + with("manual prod")},
			commits: []files{{script: gone, "run/s.sh": with("manual staging"), "run/p.sh": with("ci prod")}},
			want:    want{fails: looser},
		},
		"a script goes, and another comes with other arguments": {
			base:    files{a: takesN, configFile: callers, script: with("ci web")},
			commits: []files{{script: gone, "run/y.sh": with("ci web --arg n=1")}}, want: want{fails: looser},
		},
		"a script is renamed and edited, and drops a stricter one": {
			base:    files{a: takesN, configFile: callers, script: with("manual web")},
			commits: []files{{script: gone, "run/y.sh": "agents plan use ops/a web --arg n=1"}}, want: want{fails: looser},
		},
		"two scripts with one name are moved and edited": {
			base: files{a: takesN, configFile: callers, "run/a/x.sh": with("ci --arg n=1"), "run/b/x.sh": callsA},
			commits: []files{{
				"run/a": gone, "run/b": gone, "run/d/x.sh": "set -e\n" + with("ci --arg n=1"), "run/c/x.sh": "set -e\n" + callsA,
			}},
		},
		"an accepted one goes to another project": {
			base:    files{a: safe, configFile: callers, script: callsA},
			commits: []files{{script: with("ci staging"), commitMessage: "Action-Change: " + script}, {script: with("ci prod")}},
			want:    want{fails: looser},
		},
		"a looser one gains an option, beside a new call": edit(
			with("ci web"), with("ci web --format json")+"agents plan use ops/a web\n", ""),
		"an example becomes a real call": {
			base:    files{a: safe, configFile: callers, "run/README.md": "```sh\n" + with("ci") + "```\n"},
			commits: []files{{"run/README.md": "Nothing\n", script: with("ci")}}, want: want{fails: looser},
		},
		"a call moves to another script": {
			base:    files{a: safe, configFile: callers, script: with("ci") + callsA},
			commits: []files{{script: callsA, "run/Makefile": "t:\n\t" + with("ci")}},
		},
		"a call moves to a list on two lines": {
			base:    files{a: safe, configFile: callers, script: with("ci")},
			commits: []files{{script: gone, "run/Dockerfile": `CMD ["agents", "plan", "use", "ops/a", \` + "\n" + `"--automation-profile", "ci"]`}},
		},
		"a call moves, and drops a stricter one": {
			base:    files{a: safe, configFile: callers, script: with("manual")},
			commits: []files{{script: "true\n", "run/y.sh": callsA}}, want: want{fails: looser},
		},
		"a team starts to check its callers": {
			base:    files{a: safe, script: with("ci --arg n=1 # actionlint: ignore[invalid-call]")},
			commits: []files{{configFile: callers}},
		},
		"a document mentions one": {
			base: files{a: safe, configFile: callers}, commits: []files{{"run/README.md": "Never pass `--automation-profile ci`.\n"}},
		},
		"an accepted call is copied": {
			base:    files{a: safe, configFile: callers, script: callsA},
			commits: []files{{script: with("ci"), commitMessage: "Action-Change: " + script}, {script: with("ci") + with("ci")}},
			want:    want{fails: looser, info: looser},
		},
		"it stays in a variable": edit(with(`"$P"`), "set -e\n"+with(`"$P"`), ""),
	})
}

func TestRetiringAnAction(t *testing.T) {
	t.Parallel()
	retiring := callers + "deprecated: {ops/a: Use ops/b}\n"
	base := func(config, calls string) files {
		return files{a: action(), "actions/b.yaml": named("ops/b"), configFile: config, script: calls}
	}
	play(t, map[string]scenario{
		"it is archived": {base: base(retiring, "true\n"), commits: []files{{a: action("state: archived")}}},
		"it stays, and needs another argument": {
			base: base(retiring, "true\n"), commits: []files{{a: action("arguments: [{name: n, required: true}]")}}, want: want{fails: breaking},
		},
		"a call is left": {
			base: base(retiring, callsA), commits: []files{{a: gone}}, want: want{fails: breaking + " unknown-action"},
		},
		"a mention is left": {
			base: base(retiring, "A=ops/a\n"), commits: []files{{a: gone}}, want: want{says: says("x.sh:1:3: this still mentions")},
		},
		"it is deprecated by the same change": {
			base: base(callers, "true\n"), commits: []files{{a: gone, configFile: retiring}},
			want: want{fails: breaking, says: says("no action has that name", "Merge its deprecation into main first")},
		},
	})
}

func TestTrailers(t *testing.T) {
	t.Parallel()
	accepts := func(message string, isAccepted bool) scenario {
		s := scenario{base: files{a: safe}, commits: []files{{a: unsafe, commitMessage: "Write\n\n" + message}}}
		if !isAccepted {
			s.fails = looser
		}
		return s
	}
	const why = "Go\n\nAction-Change: ops/a agreed"
	const offForAll = "- {files: [actions], rules: {exposed-secret: off}}\n"
	const onForOne = "- {files: [actions/b.yaml], rules: {exposed-secret: warning}}\n"
	lowered := func(level string) string { return "rules: {exposed-secret: " + level + "}\n" }
	play(t, map[string]scenario{
		"after a bullet":           accepts("* Action-Change: ops/a agreed\n* Another thing", true),
		"after a number":           accepts("1. Action-Change: ops/a agreed", true),
		"with a full stop":         accepts("Action-Change: ops/a. It writes now", true),
		"in lower case":            accepts("action-change: ops/a", true),
		"with a colon":             accepts("Action-Change: `ops/a`: agreed", true),
		"by its path":              accepts("Action-Change: ./actions/a.yaml agreed", true),
		"with CRLF":                accepts("Action-Change: ops/a\r\n\r\nMore", true),
		"with no name":             accepts("Action-Change:", false),
		"with the start of a name": accepts("Action-Change: ops agreed", false),
		"with two names": {
			base: files{a: safe}, commits: []files{{a: unsafe, commitMessage: "Action-Change: ops/b, ops/a, both write"}},
			want: want{fails: looser, says: says("each name needs a line of its own")},
		},
		"folded": {
			base: files{a: safe}, commits: []files{{a: unsafe, commitMessage: why + "\n  by the team"}},
			want: want{says: says("agreed by the team")},
		},
		"before the change": {
			base: files{a: safe}, commits: []files{{commitMessage: why}, {a: unsafe}},
			want: want{fails: looser, says: says("accepted only what had changed by then")},
		},
		"the same key goes further": {
			base:    files{a: action("automation_profile: review")},
			commits: []files{{a: action("automation_profile: trusted"), commitMessage: why}, {a: action("automation_profile: ci")}},
			want:    want{fails: looser},
		},
		"a variable is loosened later": {
			base:    files{a: action("read_only: ${RO}"), configFile: "env: {RO: 'true'}"},
			commits: []files{{commitMessage: why}, {configFile: "env: {RO: 'false'}"}},
			want:    want{fails: looser, says: says("by then")},
		},
		"the file moves later": {
			base: files{a: safe}, commits: []files{{a: unsafe, commitMessage: why}, {a: gone, "actions/b.yaml": unsafe}},
		},
		"an enum moves later": {
			base: files{a: action("inputs_schema: {properties: {a: {enum: [s, l]}}}")},
			commits: []files{
				{a: action("inputs_schema: {properties: {a: {enum: [s]}}}"), commitMessage: why},
				{a: action("inputs_schema: {properties: {a: {$ref: '#/$defs/a'}}, $defs: {a: {enum: [s]}}}")},
			},
		},
		"a removal": {base: files{a: safe}, commits: []files{{a: gone, commitMessage: why}}},
		"a move, and later a removal": {
			base:    files{a: safe},
			commits: []files{{a: gone, "actions/b.yaml": safe, commitMessage: why}, {"actions/b.yaml": gone}}, want: want{fails: breaking},
		},
		"a config goes further": {
			base:    files{a: safe},
			commits: []files{{configFile: lowered("info"), commitMessage: "Go\n\nAction-Change: " + configFile}, {configFile: lowered("off")}},
			want:    want{fails: weaker},
		},
		"a config gains a stricter override and a base": {
			base: files{a: safe, "base.yaml": "{}\n"},
			commits: []files{
				{configFile: lowered("off"), commitMessage: "Go\n\nAction-Change: " + configFile},
				{configFile: lowered("off") + "extends: base.yaml\noverrides: [{files: [actions], rules: {unfinished-text: error}}]"},
			},
		},
		"a config reorders its overrides": {
			base: files{a: safe, "actions/b.yaml": named("ops/b"), configFile: "overrides:\n" + onForOne},
			commits: []files{
				{configFile: "overrides:\n" + offForAll + onForOne, commitMessage: "Action-Change: " + configFile},
				{configFile: "overrides:\n" + onForOne + offForAll},
			},
			want: want{fails: weaker},
		},
		"a config lowers a level for all, after one file": {
			base: files{a: safe, configFile: "{}\n"},
			commits: []files{
				{configFile: "overrides: [{files: [" + a + "], " + lowered("off") + " }]", commitMessage: "Action-Change: " + configFile},
				{configFile: lowered("off")},
			},
			want: want{fails: weaker},
		},
		"a config gains a comment": {
			base:    files{a: safe},
			commits: []files{{configFile: lowered("off"), commitMessage: "Go\n\nAction-Change: " + configFile}, {configFile: "# Why\n" + lowered("off")}},
		},
		"a path with a space": {
			base:    files{a: action("automation_profile: review"), configFile: callers},
			commits: []files{{"run/a b.sh": "agents plan use ops/a --automation-profile ci\n", commitMessage: "Go\n\nAction-Change: \"run/a b.sh\" agreed"}},
			want:    want{info: looser},
		},
	})
}

func TestATrailerOutlastsAMergeOfTheBase(t *testing.T) {
	t.Parallel()
	const acceptsConfig = "Action-Change: " + configFile
	list := func(key string, entries ...string) string {
		return key + ":\n- " + strings.Join(entries, "\n- ") + "\n"
	}
	for name, c := range map[string]struct{ base, branch, main files }{
		"it adds another actor": {
			files{a: safe, configFile: list("actors", "ops/*", "a/b", "a/c")},
			files{configFile: list("actors", "ops/*", "a/b", "a/c", "a/new"), commitMessage: acceptsConfig},
			files{configFile: list("actors", "a/other", "ops/*", "a/b", "a/c")},
		},
		"it adds an exclusion, and a file that ours excludes": {
			files{a: safe, "old/b.yaml": named("ops/b"), configFile: list("exclude", "x", "y", "z")},
			files{configFile: list("exclude", "x", "y", "z", "old"), commitMessage: acceptsConfig},
			files{"old/c.yaml": named("ops/c"), configFile: list("exclude", "w", "x", "y", "z")},
		},
		"it adds one of our two exclusions": {
			files{a: safe, "old/b.yaml": named("ops/b"), "tmp/c.yaml": named("ops/c"), configFile: list("exclude", "x", "y", "z")},
			files{configFile: list("exclude", "tmp", "x", "y", "z", "old"), commitMessage: acceptsConfig},
			files{configFile: list("exclude", "tmp", "x", "y", "z")},
		},
		"it drops another category": {
			files{a: safe, "x.yaml": profile + list("allowed_skill_categories", "a", "b", "c")},
			files{"x.yaml": profile + list("allowed_skill_categories", "a", "b", "c", "d"), commitMessage: "Action-Change: ops/careful"},
			files{"x.yaml": profile + list("allowed_skill_categories", "b", "c")},
		},
		"it adds one of our two categories": {
			files{a: safe, "x.yaml": profile + list("allowed_skill_categories", "a", "b", "c")},
			files{"x.yaml": profile + list("allowed_skill_categories", "x", "a", "b", "c", "d"), commitMessage: "Action-Change: ops/careful"},
			files{"x.yaml": profile + list("allowed_skill_categories", "x", "a", "b", "c")},
		},
		"it adds the profile that we added": {
			files{a: action("automation_profile: manual")},
			files{a: action("automation_profile: ops/careful"), "x.yaml": profile, commitMessage: "Action-Change: ops/a"},
			files{"x.yaml": profile},
		},
		"it moves the action": {
			files{a: safe}, files{a: unsafe, commitMessage: "Action-Change: ops/a"}, files{a: gone, "actions/ops/a.yaml": safe},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t, c.base)
			r.commit(c.branch)
			r.git("switch", "--quiet", "main")
			r.commit(c.main)
			r.git("switch", "--quiet", "work")
			r.git("merge", "--quiet", "--no-edit", "main")
			want{says: says(": info: ")}.check(t, r.against("main"))
		})
	}
}

func TestTwoMergesEachAcceptTheirPartOfAList(t *testing.T) {
	t.Parallel()
	list := func(entries ...string) string { return "[\n  " + strings.Join(entries, ",\n"+gap+"  ") + ",\n  ]\n" }
	enum := action("inputs_schema:", " properties:", "  mode:", "   enum: @")
	for name, c := range map[string]struct {
		path, text, name, rule    string
		base, first, second, more []string
	}{
		"actors": {
			configFile, "actors: @", configFile, weaker,
			says("ops/*"), says("x/b", "ops/*"), says("ops/*", "x/c"), says("x/b", "ops/*", "x/c", "x/d"),
		},
		"exclusions": {
			configFile, "exclude: @", configFile, weaker,
			says("x"), says("b", "x"), says("x", "c"), says("b", "x", "c", "d"),
		},
		"categories": {
			"x.yaml", profile + "allowed_skill_categories: @", "ops/careful", looser,
			says("x"), says("b", "x"), says("x", "c"), says("b", "x", "c", "d"),
		},
		"choices": {
			a, enum, "ops/a", breaking,
			says("b", "x", "y", "z", "c"), says("x", "y", "z", "c"), says("b", "x", "y", "z"), says("x", "y"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			edit := func(entries []string, message string) files {
				return files{c.path: strings.Replace(c.text, "@", list(entries...), 1), commitMessage: message}
			}
			base := files{a: safe, "b/b.yaml": named("ops/b"), "c/c.yaml": named("ops/c"), "d/d.yaml": named("ops/d")}
			maps.Copy(base, edit(c.base, ""))
			r := newRepository(t, base)
			r.commit(edit(c.first, "Action-Change: "+c.name))
			r.git("switch", "--quiet", "--create", "other", "main")
			r.commit(edit(c.second, ""))
			r.git("merge", "--quiet", "--no-edit", "work")
			want{fails: c.rule, says: says("by then")}.check(t, r.against("main"))

			r.git("reset", "--quiet", "--hard", "main")
			r.commit(edit(c.second, "Action-Change: "+c.name))
			r.git("merge", "--quiet", "--no-edit", "work")
			want{info: c.rule}.check(t, r.against("main"))

			r.commit(edit(c.more, ""))
			want{fails: c.rule}.check(t, r.against("main"))
		})
	}
}

func TestATrailerAcceptsNoLaterLossInAnotherEnum(t *testing.T) {
	t.Parallel()
	sizes := func(then, otherwise string) string {
		return action("inputs_schema:", " if: {required: [a]}",
			" then: {properties: {size: {enum: ["+then+"]}}}", " else: {properties: {size: {enum: ["+otherwise+"]}}}")
	}
	r := newRepository(t, files{a: sizes("s, l", "s, l")})
	r.commit(files{a: sizes("s", "s, l"), commitMessage: "Action-Change: ops/a"})
	r.commit(files{a: sizes("s", "s")})
	want{fails: breaking, info: breaking}.check(t, r.against("main"))
}

func TestACallThatMovesTakesTheVariableOfItsNewFile(t *testing.T) {
	t.Parallel()
	call := func(project string) string {
		return `agents plan use ops/a --automation-profile "$P" ` + project + "\n"
	}
	join := func(own, other, fails string) scenario {
		return scenario{
			base:    files{a: safe, configFile: callers, script: own + call("prod"), "run/dev.sh": other + call("dev")},
			commits: []files{{script: gone, "run/dev.sh": other + call("dev") + call("prod")}},
			want:    want{fails: fails},
		}
	}
	play(t, map[string]scenario{
		"a looser one":   join("P=review\n", "P=ci\n", unchecked),
		"the same":       join("P=review\n", "P=review\n", ""),
		"a stricter one": join("P=ci\n", "P=review\n", ""),
		"its own, which comes along": {
			base:    files{a: safe, configFile: callers, script: "P=review\n" + call("prod"), "run/dev.sh": "P=ci\n" + call("dev")},
			commits: []files{{script: gone, "run/dev.sh": "P=ci\n" + call("dev") + "P=review\n" + call("prod")}},
		},
	})
}

func TestATrailerAcceptsNoLaterEditOfAnotherFile(t *testing.T) {
	t.Parallel()
	const accepts = "Action-Change: ops/a\nAction-Change: " + script
	fresh := strings.NewReplacer("ops/careful", "ops/new", "0.5", "0.4").Replace(profile)
	loose := strings.Replace(fresh, "true", "false", 1)
	uses := func(name string) string { return action("automation_profile: " + name) }
	calls := func(name string) string { return "agents plan use ops/a app --automation-profile " + name + "\n" }
	scenarios := map[string]scenario{
		"a call moves to the script": {
			base:    files{a: uses("ci"), configFile: callers, "run/old.sh": calls("manual") + callsA},
			commits: []files{{script: "agents plan use ops/a app\n", commitMessage: accepts}, {"run/old.sh": callsA}},
			want:    want{fails: looser},
		},
		"a profile that the base has is tightened": {
			base:    files{a: uses("manual"), "y.yaml": loose},
			commits: []files{{a: uses("ops/new"), commitMessage: accepts}, {a: uses("ops/new") + "# why\n", "y.yaml": fresh}},
			want:    want{info: looser},
		},
	}
	for name, fault := range map[string]string{"does not parse": "tags: [\n", "has a bad value": "max_total_cost: $5\n"} {
		scenarios["a new profile "+name+" at first"] = scenario{
			base:    files{a: uses("manual")},
			commits: []files{{a: uses("ops/new"), "y.yaml": fresh + fault, commitMessage: accepts}, {"y.yaml": fresh + "max_total_cost: 5000\n"}},
			want:    want{fails: looser},
		}
	}
	for _, was := range []string{"manual", "ops/careful"} {
		for path, text := range map[string]func(string) string{a: uses, script: calls} {
			base := files{a: safe, configFile: callers, "x.yaml": profile}
			base[path] = text(was)
			first := files{path: text("ops/new"), "y.yaml": fresh, commitMessage: accepts}
			scenarios[path+" leaves "+was+" for one that is then loosened"] = scenario{
				base: base, commits: []files{first, {"y.yaml": loose}}, want: want{fails: looser, says: says("by then")},
			}
			scenarios[path+" leaves "+was+" for one that is then tightened and moved"] = scenario{
				base: base, commits: []files{first, {"y.yaml": gone, "z.yaml": strings.Replace(fresh, "0.4", "0.45", 1)}}, want: want{info: looser},
			}
		}
	}
	play(t, scenarios)
}

func TestACallThatMissesARenameIsNotNew(t *testing.T) {
	t.Parallel()
	const call = "agents plan use ops/a --automation-profile full-auto\n"
	r := newRepository(t, files{a: safe, configFile: callers, script: call})
	r.commit(files{a: named("ops/b", "read_only: true"), script: call + "# why\n"})
	want{fails: breaking + " unknown-action"}.check(t, r.against("main"))
}

func TestAPropertyCalledReusableBreaksOnlyItsCalls(t *testing.T) {
	t.Parallel()
	taking := func(schema string) string {
		return action("arguments: [{name: reusable}]", "inputs_schema: {properties: {reusable: "+schema+"}}")
	}
	r := newRepository(t, files{a: taking("{}"), configFile: callers, script: callsA})
	r.commit(files{a: taking("false")})
	want{fails: breaking, never: says("this call breaks")}.check(t, r.against("main"))
}

func TestABrokenBaselineAtTheBaseIsNoted(t *testing.T) {
	t.Parallel()
	entries := baselineOf(a, "ops/a", "reviewed")
	r := newRepository(t, files{a: reviewed, configFile: policy + "baseline: b.json", "b.json": "<<<<<<< HEAD\n" + entries})
	r.commit(files{"b.json": entries})
	want{fails: weaker, says: says("at main this baseline cannot be read")}.check(t, r.against("main"))
}

func TestACallTakesItsProfileFromAnotherVariable(t *testing.T) {
	t.Parallel()
	const call = "agents plan use ops/a --automation-profile"
	edit := func(path, old, new, fails string) scenario {
		return scenario{base: files{a: safe, configFile: callers, path: old}, commits: []files{{path: new}}, want: want{fails: fails}}
	}
	python := func(lookup string) string {
		return `run(["agents", "plan", "use", "ops/a", "--automation-profile", os.` + lookup + `])`
	}
	both := call + ` "$A" prod` + "\n" + call + ` "$B" dev`
	pod := func(variable string) string {
		return "command: [agents, plan, use, ops/a]\nargs: [--automation-profile, $(" + variable + ")]\n"
	}
	play(t, map[string]scenario{
		"in a script":                    edit(script, call+` "$SAFE"`, call+` "$NIGHTLY"`, unchecked),
		"in a template":                  edit(script, call+` "{{ p | default('manual') }}"`, call+` "{{ p | default('full-auto') }}"`, unchecked),
		"in a container":                 edit("run/pod.yaml", pod("SAFE"), pod("NIGHTLY"), unchecked),
		"a looser choice":                edit(script, call+` "{{ 'manual' if prod else 'ci' }}"`, call+` "{{ 'auto' if prod else 'ci' }}"`, unchecked),
		"choices swap":                   edit(script, call+` "{{ if .p }}manual{{ else }}ci{{ end }}"`, call+` "{{ if .p }}ci{{ else }}manual{{ end }}"`, unchecked),
		"another condition":              edit(script, call+` "{{ 'manual' if a == b else 'ci' }}"`, call+` "{{ 'manual' if a != b else 'ci' }}"`, unchecked),
		"a boolean turns into a text":    edit(script, call+` "{{ 'manual' if a == true else 'ci' }}"`, call+` "{{ 'manual' if a == 'true' else 'ci' }}"`, unchecked),
		"a shell quotes a boolean":       edit(script, call+` $([ $a = true ] && echo manual || echo ci)`, call+` $([ $a = "true" ] && echo manual || echo ci)`, ""),
		"other spacing":                  edit(script, call+` "{{ 'manual' if a == b else 'ci' }}"`, call+` "{{'manual' if a==b else 'ci'}}"`, ""),
		"a custom choice":                edit(script, call+` "{{ 'ops/strict' if a == b else p }}"`, call+` "{{ 'ops/strict' if a != b else p }}"`, unchecked),
		"other parentheses":              edit(script, call+` "{{ 'ci' if a and (b or c) else 'manual' }}"`, call+` "{{ 'ci' if (a and b or c) else 'manual' }}"`, unchecked),
		"a choice in a name":             edit(script, call+` "{{ 'review' if needs_review else 'ci' }}"`, call+` "{{ 'manual' if needs_review else 'ci' }}"`, ""),
		"a stricter last choice":         edit(script, call+` "{{ 'manual' if a else 'ci' }}"`, call+` "{{ 'manual' if a else 'review' }}"`, ""),
		"a looser last choice":           edit(script, call+` "{{ 'manual' if a else 'review' }}"`, call+` "{{ 'manual' if a else 'ci' }}"`, unchecked),
		"values swap":                    edit(script, "A=manual\nB=ci\n"+both, "A=ci\nB=manual\n"+both, unchecked),
		"variables merge":                edit(script, "A=manual\nB=ci\n"+both, "B=auto\n"+strings.Replace(both, "$A", "$B", 1), unchecked),
		"a variable splits":              edit(script, "A=ci\n"+strings.Replace(both, "$B", "$A", 1), "A=manual\nB=ci\n"+both, ""),
		"a call goes, and one is edited": edit(script, "A=manual\nB=ci\n"+both, "B=ci\n"+call+` "$B" test`, ""),
		"values move":                    edit(script, "A=manual\nB=ci\n"+both, "B=ci\nA=manual\n"+both, ""),
		"a looser variable":              edit(script, "A=manual\nB=ci\n"+both, "A=manual\nB=ci\n"+strings.Replace(both, "$A", "$B", 1), unchecked),
		"another's value is written in":  edit(script, "A=manual\nB=ci\n"+both, call+" ci prod", looser),
		"its own value is written in":    edit(script, "A=manual\nB=ci\n"+both, call+" manual prod", ""),
		"a looser value as one goes":     edit(script, "B=ci\nA=manual\n"+both, "A=auto\n"+call+` "$A" prod`, unchecked),
		"a stricter value as one goes":   edit(script, "A=manual\nB=ci\n"+both, "B=auto\n"+call+` "$B" dev`, ""),
		"a stricter variable":            edit(script, "A=manual\nB=ci\n"+both, "A=manual\nB=ci\n"+strings.Replace(both, "$B", "$A", 1), ""),
		"the same choices":               edit(script, call+` "{{ 'manual' if prod else 'ci' }}"`, "prod=manual\n"+call+` "{{ 'manual' if prod else 'ci' }}"`, ""),
		"a stricter choice":              edit(script, call+` "{{ 'auto' if prod else 'ci' }}"`, call+` "{{ 'manual' if prod else 'ci' }}"`, ""),
		"before a message":               edit(script, call+` "${A:?is needed}"`, call+` "${B:?is needed}"`, unchecked),
		"before a filter":                edit(script, call+` "{{ p.safe | lower }}"`, call+` "{{ p.other | lower }}"`, unchecked),
		"after a namespace":              edit(script, call+` "ops/$A"`, call+` "ops/$B"`, unchecked),
		"in Python":                      edit("run/a.py", python(`environ["SAFE"]`), python(`environ["NIGHTLY"]`), unchecked),
		"a default in Python":            edit("run/a.py", python(`getenv("P", "manual")`), python(`getenv("P", "ci")`), unchecked),
		"a fallback":                     edit(script, call+` "${P:-$SAFE}"`, call+` "${P:-$NIGHTLY}"`, unchecked),
		"another token":                  edit(script, call+` "$(curl http://h/?t=one1)"`, call+` "$(curl http://h/?t=two2)"`, ""),
		"another message":                edit(script, call+` "${1:?usage}"`, call+` "${1:?missing}"`, ""),
		"an empty default":               edit(script, call+` "${P}"`, call+` "${P-}"`, ""),
		"another password":               edit(script, call+` "$(get --password hunter2)"`, call+` "$(get --password hunter3)"`, ""),
		"it is only respelt":             edit(script, call+` $P`, call+`="${P}"`, ""),
		"two calls swap":                 edit(script, call+" $A\n"+call+" $B\n", call+" $B\n"+call+" $A\n", ""),
		"one of two goes":                edit(script, call+" $A\n"+call+" $B\n", call+" $B\n", ""),
		"it is passed on":                edit(script, call+` "$1"`, "p=$1\n"+call+` "${p:?is needed}"`, ""),
		"an input goes through env": edit("run/ci.yml",
			"jobs: {a: {steps: [{run: '"+call+" ${{ inputs.profile }}'}]}}",
			"jobs: {a: {steps: [{env: {PROFILE: '${{ inputs.profile }}'}, run: '"+call+" $PROFILE'}]}}", ""),
		"in a document":      edit("run/a.md", "`"+call+" <name>`", "`"+call+" <choice>`", ""),
		"its value is there": edit(script, "P=ci\n"+call+` $P`, "Q=ci\n"+call+` $Q`, ""),
	})
}

func TestAnIgnoreCommentCoversBothListsOfAContainer(t *testing.T) {
	t.Parallel()
	pod := "# actionlint: ignore[invalid-call]\ncommand: [agents, plan, use, ops/a]\nargs: [--arg, x=1]\n"
	r := newRepository(t, files{a: safe, configFile: callers, "run/pod.yaml": pod})
	want{}.check(t, r.against("main"))
}
