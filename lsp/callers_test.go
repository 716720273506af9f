package lsp_test

import (
	"slices"
	"strings"
	"testing"
)

const shipArguments = `arguments:
  - {name: region, required: true, description: Where it runs, validation_pattern: "^(eu|us|ap)$"}
  - {name: force, type: bool, default: false}
  - {name: size, type: integer, default: 3}
  - {name: tier}
  - {name: db_password, default: Tr0ub4dor-and-3}
inputs_schema:
  properties:
    tier: {enum: [gold, "two words", v1.2]}
`

// startWithShip starts a server on a project in which every file is a caller.
func startWithShip(t *testing.T) (folder, *editor) {
	f := newFolder(t,
		".actionlint.yaml", "callers: ['**']\ndeprecated: {ops/old: 'Use *ops/ship*'}\n",
		"ship.yaml", action("name: ops/ship\ndescription: Ships it\n"+shipArguments),
		"old.yaml", action("name: ops/old\n"),
		"careful.yaml", "name: team/careful\napprove_plan: 1.0\nnotify: {}\npassword: Vb71nnQ4zz9k\nsafety:\n  require_sandbox: true\n  allowed_skill_categories: [git, web]\n",
		"judge.yaml", "name: team/judge\ndescription: |\n  Reviews\nactors:\n  main:\n    model: large\n    system_prompt: Be fair\n"+
			"    tools:\n      - read_file\n      - {type: builtin, name: search}\n    mcp_servers:\n      jira: {env: {KEY: hunter2}}\n")
	e := start(t, f)
	e.settle()
	return f, e
}

func TestCompletionOfACallsValues(t *testing.T) {
	t.Parallel()
	f, e := startWithShip(t)
	const use = "agents plan use ops/ship "
	for _, c := range [][3]string{
		{"a.sh", use + "--arg region=‸", "eu us ap"},
		{"a.sh", use + "--arg force=‸", "true false"},
		{"a.sh", use + "--arg \"force=t‸\n", "true"},
		{"a.sh", use + "--arg='force=‸' --arg size=1", "true false"},
		{"a.sh", use + "--arg size=‸", "3"},
		{"a.sh", use + "--arg tier=‸", "gold v1.2"},
		{"a.sh", use + "--arg tier=v1.‸", "v1.2"},
		{"a.sh", use + "--arg force=$X‸", ""},
		{"a.sh", use + "--arg db_password=‸", ""},
		{"a.sh", use + "--arg unknown=‸", ""},
		{"a.sh", use + "--arg fo‸=true", "force"},
		{"a.sh", use + "--automation-profile t‸", "trusted team/careful"},
		{"a.sh", use + "--automation-profile=full-‸", "full-auto"},
		{"a.md", "Don't run `" + use + "--arg force=‸`.", "true false"},
		{"justfile", "all:\n  @" + use + "--arg region=‸\n", "eu us ap"},
		{"Taskfile.yml", "version: '3'\ntasks:\n  a:\n    cmds:\n      - " + use + "--arg region=‸\n", "eu us ap"},
		{"package.json", `{"scripts": {"a": "` + use + `--arg region=‸"}}`, "eu us ap"},
		{"a.py", `run(["agents", "plan", "use", "ops/ship", "--arg", "region=‸"])`, "eu us ap"},
		{"a.js", `spawn("agents", ["plan", "use", "ops/s‸"])`, "ops/ship"},
	} {
		b := e.open(f.uri(c[0]), c[1])
		equal(t, c[1], b.offered(), strings.Fields(c[2]))
		b.close()
	}
	equal(t, "a project stays", e.open(f.uri("b.sh"), use+"--arg ‸my/shop").accept("force"), use+"--arg force=my/shop")
	const comment = "<!-- actionlint: ignore[invalid-c"
	equal(t, "a rule", e.open(f.uri("b.md"), comment+"‸] -->").accept("invalid-call"), comment+"all] -->")
	b := e.open(f.uri("a.sh"), use+"--arg ‸")
	equal(t, "a name opens its values", b.completion("force").Command.Command, "editor.action.triggerSuggest")
}

func TestHoverOnWhatAnotherFileDefines(t *testing.T) {
	t.Parallel()
	f, e := startWithShip(t)
	const careful = "name: team/careful\napprove_plan: 1.0\nrequire_sandbox: true\nallowed_skill_categories: [git, web]\n```"
	const judge = "name: team/judge\ndescription: Reviews\nmodel: large\ntools: [read_file, search]\nmcp_servers: [jira]\n```"
	for _, c := range [][]string{
		{"a.sh", "agents plan use ops/s‸hip", "description: Ships it", "--arg region (string, required) Where it runs\n",
			"--arg size (integer, optional, default 3)\n", "--arg db_password (string, optional, default ***"},
		{"a.sh", "agents plan use ops/o‸ld", "```text\nDeprecated: Use *ops/ship*\n```", "name: ops/old"},
		{"a.sh", "agents plan use ops/ship --automation-profile tru‸sted", "**trusted**"},
		{"a.sh", "agents plan use ops/ship --automation-profile team/c‸areful", careful},
		{"a.js", "// actionlint: ignore[invalid-c‸all]\n", "invalid-call", "**Fix.** Unsafe: corrects a typo"},
		{"old.yaml", action("name: ops/o‸ld\n"), "Deprecated: Use *ops/ship*"},
		{"a.yaml", action("automation_profile: team/c‸areful\n"), careful},
		{"a.yaml", action("review_actor: team/j‸udge\n"), judge},
		{"judge.yaml", strings.Replace(f.read("judge.yaml"), "team/", "team/‸", 1), judge},
	} {
		b := e.open(f.uri(c[0]), c[1])
		shown, _ := b.hover()
		contains(t, shown.Value, c[2:]...)
		b.close()
	}
}

func TestHoverOnACallHidesAPasswordOnADefaultsFirstLine(t *testing.T) {
	t.Parallel()
	const arguments = "arguments:\n  - name: settings\n    default: |\n      password: xjvk1b2c3d4\n      user: ann\n"
	f := newFolder(t, ".actionlint.yaml", "callers: ['**']\n", "a.yaml", action("name: ops/a\n"+arguments))
	e := start(t, f)
	e.settle()
	shown, _ := e.open(f.uri("a.sh"), "agents plan use ops/‸a").hover()
	contains(t, shown.Value, "default password: *********** user: ann")
}

func TestIgnoringARuleInACaller(t *testing.T) {
	t.Parallel()
	f, e := startWithShip(t)
	// Each case has ⟦⟧ around what the action inserts, with IGNORE for the directive.
	expand := strings.NewReplacer("CALL", "agents plan use ops/‸ship", "LIST", `["agents", "plan", "use", "ops/‸ship"]`,
		"IGNORE", "actionlint: ignore[invalid-call]").Replace
	for _, c := range [][2]string{
		{"a.sh", "⟦# IGNORE\n⟧CALL"},
		{"a.sh", "#!/bin/sh\nif true; then\n⟦  # IGNORE\n⟧  CALL\nfi\n"},
		{"a.sh", "⟦# IGNORE\n⟧sudo \\\n  CALL\n"},
		{"a.sh", "# actionlint: ignore[unknown-action]\n⟦# IGNORE\n⟧CALL\n"},
		{"Makefile", "all:\n⟦# IGNORE\n⟧\t@CALL\n"},
		{"a.mk", ".ONESHELL:\nall:\n⟦# IGNORE\n⟧\t@export A=1 && \\\n\tCALL\n\tdate\n"},
		{"a.md", "Run `CALL --arg size=1`.⟦ <!-- IGNORE -->⟧\\\nThen wait.\n"},
		{"ci.yml", "jobs:\n  a:\n    steps:\n      - shell: node {0}\n        run: |\n⟦          // IGNORE\n⟧          spawn(LIST)\n"},
		{"Makefile", "⟦# IGNORE\n⟧define ship\n\tCALL --arg size=1\n\tdate\nendef\nall:\n\tcd . && $(ship)\n"},
		{"a.md", "Run `CALL --arg size=1`.⟦ <!-- IGNORE -->⟧\n"},
		{"a.md", "Run:\n\n⟦<!-- IGNORE -->\n⟧```sh\ncd x\n\nCALL\n```\n"},
		{"a.md", "⟦> <!-- IGNORE -->\n⟧> ```\n> CALL\n> ```\n"},
		{"ci.yml", "jobs:\n  a:\n    steps:\n⟦      # IGNORE\n⟧      - run: CALL\n"},
		{"ci.yml", "jobs:\n  a:\n    steps:\n      - run: |\n⟦          # IGNORE\n⟧          CALL\n"},
		{"ci.yml", "jobs:\n  a:\n    steps:\n⟦      # IGNORE\n⟧      - run: >\n          cd x &&\n          CALL\n"},
		{"justfile", "all:\n⟦  @# IGNORE\n⟧  @CALL\n"},
		{"Taskfile.yml", "version: '3'\ntasks:\n  a:\n    cmds:\n⟦      # IGNORE\n⟧      - CALL\n"},
		{"a.py", "def ship():\n⟦    # IGNORE\n⟧    run(LIST)\n"},
		{"a.js", "⟦// IGNORE\n⟧spawn(LIST);\n"},
		{"ship", "#!/usr/bin/env node\n⟦// IGNORE\n⟧spawn(LIST);\n"},
		{"Jenkinsfile", "⟦// IGNORE\n⟧exec(LIST)\n"},
		{"Dockerfile", "FROM scratch\n⟦# IGNORE\n⟧CMD LIST\n"},
		{"a.ps1", "⟦# IGNORE\n⟧run(LIST)\n"},
		{"a.ps1", "$result = `\n  run(LIST)\n"},
		{"package.json", `{"scripts": {"a": "CALL"}}`},
		{"a.mdx", "Run `CALL --arg size=1`.\n"},
		{"a.lua", "run(LIST)\n"},
		{"a.php", "<?php run(LIST);\n"},
	} {
		for _, newline := range []string{"\n", "\r\n"} {
			marked := strings.ReplaceAll("\n"+expand(c[1]), "\n", newline)
			if strings.HasPrefix(c[1], "#!") {
				marked = strings.TrimPrefix(marked, newline)
			}
			before, rest, _ := strings.Cut(marked, "⟦")
			inserted, after, _ := strings.Cut(rest, "⟧")
			b := e.open(f.uri(c[0]), before+after)
			b.has("invalid-call")
			actions := b.actions("quickfix")
			i := slices.Index(titlesOf(actions), "Ignore this rule here (invalid-call)")
			equal(t, "whether it is offered in "+marked, i >= 0, inserted != "")
			if i >= 0 {
				b.replaceAll(b.after(actions[i].Edit))
				equal(t, c[0], b.text, strings.Replace(before+inserted+after, "‸", "", 1))
				b.has()
			}
			b.close()
		}
	}
}
