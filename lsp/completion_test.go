package lsp_test

import (
	"slices"
	"strings"
	"testing"
)

const twoArguments = "arguments:\n  - name: target\n    type: integer\n    required: true\n  - name: table\n"

func completionFolder(t *testing.T) folder {
	return newFolder(t, "actions/other.yaml", "name: a/other\nstrategy_actor: team/thinker\nexecution_actor: team/doer\nreview_actor: team/doer\nautomation_profile: team/careful\n")
}

func TestWhatIsOffered(t *testing.T) {
	t.Parallel()
	f := completionFolder(t)
	e := start(t, f)
	e.indexed(1)
	for _, c := range [][2]string{
		// Keys
		{"name: a/b\nre‸\nstate: archived\n", "review_actor reusable read_only"},
		{"readOnly: true\nreusable: true\nre‸", "review_actor"},
		{"name: a/b\ns‸", "strategy_actor schema_version state"},
		{"name: a/b\nstrategyA‸", "strategy_actor"},
		{"name: a/b\nsta‸te: archived", "state"},
		{"description: \"open\nname: a/b\nexe‸\n", "execution_actor"},
		{"invariants: [a, b\nexe‸\n", "execution_actor"},
		{"arguments:\n  - name: a\n    minValue: 1\n    ‸\n    type: float\n", "required description default validation_pattern max_value"},
		{"arguments:\n- name: a\n  required: true\n‸\n- name: b\n  default: c\n", "type description default validation_pattern min_value max_value argument"},
		{"name: a/b\narg‸\n  - name: a\n", "arguments"},
		{"inputs_schema:\n  properties:\n    a: {}\n    ‸\n      type: array\narguments: [{name: a}, {name: b}]", "b"},
		{"arguments:\n  - {name: a}\n    ty‸\n", ""},
		{"arguments:\n- name: a\n  m‸\n- name: b\n  min_value: 1\n", "min_value max_value"},
		{"arguments:\n  - n‸\n", "name"},
		{"arguments: [{name: a, t‸}]", "type"},
		{"{\n  \"name\": \"a/b\",\n  \"sta‸\"\n}", "state"},
		{"\uFEFFname: a/b\r\nsta‸\r\n", "state"},
		{"long_description: |\n  sta‸\n", ""},
		{"long_description: |\n  text\n  ‸\n", ""},
		{"invariants:\n  - ‸\n", ""},
		{"name: a/b # sta‸", ""},
		{"unknown:\n  ‸", ""},
		// Where Enter leaves the cursor
		{"arguments:\n  - name: a\n  ‸\n  - name: b\n", "type required description default validation_pattern min_value max_value argument"},
		{"arguments:\n- name: a\nm‸\n", "min_value max_value"},
		{"arguments:\n  - name: a\n    type: list\n    re‸\n", "required review_actor reusable read_only"},
		{"invariants:\n  - Be kind\n  sta‸\n", "state"},
		{"invariants:\n  - Be kind\n  sta‸\n  - Be quick\n", ""},
		{"inputs_schema:\n  anyOf:\n    - type: string\n    minL‸", "minLength"},
		// Values
		{"state: ‸", "archived available"},
		{"state: 'av‸'", "available"},
		{"state: ‸ # why", "archived available"},
		{"state: archived ‸", ""},
		{"readOnly: ‸", "true false"},
		{"arguments:\n  - type: ‸", "boolean float integer list string"},
		{"arguments:\n  - default: ‸\n    type: boolean", "true false"},
		{"arguments:\n  - default: ‸\n    type: string", ""},
		{"automation_profile: t‸", "trusted team/careful"},
		{"strategy_actor: my/own\nreview_actor: ‸", "team/doer team/thinker my/own"},
		{"strategy_actor: ‸", "team/thinker team/doer"},
		{"review_actor: team/t‸", "team/thinker"},
		{"review_actor: ${‸}", ""},
		// Placeholders
		{"description: Do $‸\n" + twoArguments, "target table"},
		{"description: \"Do ${tar‸\n" + twoArguments, "target"},
		{"definitionOfDone: |\n  # One: two\n\n  😀 ${‸}\n" + twoArguments, "target table"},
		{"description: one\n  two $‸\n" + twoArguments, "target table"},
		{"description: $‸\narguments: [&a {name: a}, {<<: *a, name: b}, {name: é}]", "a b"},
		{"description: Do $$‸\n" + twoArguments, ""},
		{"description: Do $$$‸\n" + twoArguments, "target table"},
		{"description: Do {‸\n" + twoArguments, ""},
		{"long_description: Do $‸\n" + twoArguments, ""},
		// JSON Schema
		{"inputs_schema:\n  type: object\n  t‸", "title then"},
		{"inputs_schema:\n  properties:\n    ‸", ""},
		{"inputs_schema:\n  properties:\n    table: {}\n    ‸\n" + twoArguments, "target"},
		{"inputs_schema:\n  properties:\n    a:\n      properties:\n        ‸\n" + twoArguments, ""},
		{"inputs_schema:\n  properties:\n    type:\n      minL‸", "minLength"},
		{"inputsSchema:\n  anyOf:\n    - items: {type: n‸}", "number null"},
		{"inputs_schema:\n  type: [number, n‸]", "null"},
		{"inputs_schema:\n  default:\n    ty‸", ""},
		{"inputs_schema:\n  format: date‸", "date-time date"},
		{"inputs_schema:\n  uniqueItems: ‸", "true false"},
		{"inputs_schema:\n  required: [a, ‸]\n  properties: {a: {}, b: {}}", "b"},
		{"inputs_schema:\n  properties: {a: {}}\n  oneOf:\n  - then: {properties: {b: {}}, required: [‸]}", "b a"},
		{"inputs_schema:\n  properties:\n    a: {properties: {b: {}}, required: [‸]}", "b"},
		// Ignore comments
		{"readOnly: true # actionlint: ignore[camel‸]", "camel-case-key"},
		{"# actionlint: ignore-file[too-long, too‸", "too-large"},
		{"# actionlint: ignore[too-long] too‸", ""},
	} {
		equal(t, c[0], e.open(f.uri("actions/a.yaml"), c[0]).offered(), strings.Fields(c[1]))
	}
}

func TestWhatIsInserted(t *testing.T) {
	t.Parallel()
	f := completionFolder(t)
	const argument = "name: my_argument\n@type: string\n@required: true\n@description: What it means"
	at := func(column int) string { return strings.ReplaceAll(argument, "@", strings.Repeat(" ", column)) }
	cases := [][3]string{
		{"name: a/b\nreadO‸", "read_only", "name: a/b\nread_only: "},
		{"name: a/b\nread‸Only: true", "read_only", "name: a/b\nread_only: true"},
		{"state:‸", "archived", "state: archived"},
		{"state: av‸ble # why", "available", "state: available # why"},
		{`state: "a‸"`, "archived", `state: "archived"`},
		{`state: "a‸`, "archived", `state: "archived"`},
		{"schema_version: ‸", "1", `schema_version: "1"`},
		{"arguments:\n  -‸", "name", "arguments:\n  - name: "},
		{"invariants:\n- a\narg‸", "arguments", "invariants:\n- a\narguments:\n- "},
		{"inputs_schema:\n  $r‸", "$ref", "inputs_schema:\n  $ref: "},
		{"inputs_schema:\n    $d‸", "$defs", "inputs_schema:\n    $defs:\n        "},
		{"inputs_schema:\n  type: ‸", "null", "inputs_schema:\n  type: \"null\""},
		{"description: $ta‸ x\n" + twoArguments, "table", "description: $table x\n" + twoArguments},
		{"description: $t‸to x\n" + twoArguments, "table", "description: $tableto x\n" + twoArguments},
		{"description: ${‸to x\n" + twoArguments, "table", "description: ${table}to x\n" + twoArguments},
		{"description: $ta‸rget x\n" + twoArguments, "table", "description: $table x\n" + twoArguments},
		{"description: ${‸}\n" + twoArguments, "table", "description: ${table}\n" + twoArguments},
		{"description: \"${t‸\"\n" + twoArguments, "table", "description: \"${table}\"\n" + twoArguments},
		{"# actionlint: ignore[‸", "too-long", "# actionlint: ignore[too-long]"},
		{"# actionlint: ignore[too-‸] why", "too-long", "# actionlint: ignore[too-long] why"},
		{"arguments:\n  - name: a\n  ty‸", "type", "arguments:\n  - name: a\n    type: "},
		{"arguments:\n  - name: a\n    type: list\n    ‸", "argument", "arguments:\n  - name: a\n    type: list\n  - " + at(4)},
		{"arguments:\n  - name: a\n    required: true\n    inputs‸", "inputs_schema", "arguments:\n  - name: a\n    required: true\ninputs_schema:\n  "},
		{"arguments:\n  - name: a\n    inv‸", "invariants", "arguments:\n  - name: a\ninvariants:\n  - "},
		{"arguments:\n  - name: a\n    type: list\n    st‸", "state", "arguments:\n  - name: a\n    type: list\nstate: "},
		{"invariants:\n  - a\n  ‸", "arguments", "invariants:\n  - a\narguments:\n  - "},
		{"inputs_schema:\n  ‸", "schema", "inputs_schema:\n  type: object\n  properties:\n    my_input:\n      type: string"},
		{twoArguments + "inputs_schema:\n  ‸", "schema", twoArguments + "inputs_schema:\n  type: object\n  properties:\n" +
			"    target:\n      type: integer\n    table:\n      type: string\n  required: [target]"},
		{twoArguments + "inputs_schema:\n  properties:\n    ‸", "target", twoArguments + "inputs_schema:\n  properties:\n    target:\n      type: integer"},
		{"arguments:\n  ‸", "argument", "arguments:\n  - " + at(4)},
		{"arguments:\n  - ‸", "argument", "arguments:\n  - " + at(4)},
		{"arguments:\n  -‸", "argument", "arguments:\n  - " + at(4)},
		{"arguments:\n- name: a\narg‸\nstate: archived", "argument", "arguments:\n- name: a\n- " + at(2) + "\nstate: archived"},
		{"arguments:\n    -   name: a\n    ‸", "argument", "arguments:\n    -   name: a\n    -   " + at(8)},
		{"arguments:\n  - name: a\n‸", "argument", "arguments:\n  - name: a\n  - " + at(4)},
	}
	withModes := textDocument(`{"completion": {"completionItem": {"snippetSupport": true, "insertTextModeSupport": {"valueSet": [1, 2]}}}}`)
	for client, capabilities := range map[string]any{"with snippets": modern, "with modes": withModes, "without": object{}} {
		e := launch(t, "").initialize(capabilities, f)
		for _, c := range cases {
			for _, newline := range []string{"\n", "\r\n"} {
				text, want := strings.ReplaceAll("---\n"+c[0], "\n", newline), strings.ReplaceAll("---\n"+c[2], "\n", newline)
				equal(t, client+": "+text, e.open(f.uri("actions/a.yaml"), text).accept(c[1]), want)
			}
		}
	}
}

func TestNoNewArgumentWhereItWouldBreakTheList(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	e := start(t, f)
	for _, text := range []string{"arguments: []\n‸", "arguments:\n  - name: a\n  ‸\n    type: list", "arguments:\n  - name: a\n    ‸\n    type: list", "invariants:\n  ‸"} {
		if slices.Contains(e.open(f.uri("actions/a.yaml"), text).offered(), "argument") {
			t.Errorf("an argument is offered in %q", text)
		}
	}
	const policy = "policies:\n  p:\n    require:\n      arguments:\n        ‸"
	if slices.Contains(e.open(f.uri(".actionlint.yaml"), policy).offered(), "argument") {
		t.Error("an argument is offered in a policy")
	}
}

func TestTheCursorEndsAfterTheClosingBrace(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	edit := start(t, f).open(f.uri("actions/a.yaml"), "description: ${‸}\n"+twoArguments).completion("table").TextEdit
	equal(t, "the edit", edit, textEdit{onLine(0, 15, 16), "table}"})
}

func TestAKeyOpensItsValues(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("actions/a.yaml"), "name: a/b\n‸")
	for key, want := range map[string]bool{"state": true, "review_actor": true, "read_only": true, "inputs_schema": true, "description": false} {
		equal(t, key, b.completion(key).Command.Command == "editor.action.triggerSuggest", want)
	}
}

func TestKeysComeRequiredFirstWithDocs(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("actions/a.yaml"), "name: a/b\nstrategyActor: a/b\n‸")
	equal(t, "the first keys", b.offered()[:4], []string{"description", "execution_actor", "definition_of_done", "schema_version"})
	contains(t, b.completions()[1].Documentation.Value, "Required", "execution_actor: local/coder")
}

func TestConfigListsTheActorsAndProfiles(t *testing.T) {
	t.Parallel()
	f := completionFolder(t)
	f.write(".actionlint.yaml", "actors: [org/lead, team/d*]\nprofiles: [org/slow]\n")
	e := start(t, f)
	e.indexed(1)
	equal(t, "actors", e.open(f.uri("actions/a.yaml"), "apply_actor: ‸").offered(), []string{"team/doer", "org/lead"})
	equal(t, "profiles", e.open(f.uri("actions/a.yaml"), "automation_profile: ‸").offered()[7:], []string{"full-auto", "org/slow"})
}

func TestSpaceTriggersValuesButNotKeys(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	e := start(t, f)
	for text, want := range map[string]int{"state: ‸": 2, "arguments:\n  - name: a\n    ‸": 0} {
		params := e.open(f.uri("actions/a.yaml"), text).atCursor()
		params["context"] = object{"triggerKind": 2, "triggerCharacter": " "}
		equal(t, text, len(call[struct{ Items []any }](e, "textDocument/completion", params).Items), want)
	}
}

func TestWholeAction(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	for _, capabilities := range []any{modern, object{}} {
		e := launch(t, "").initialize(capabilities, f)
		for uri, name := range map[string]string{f.uri("actions/tidy-up.yaml"): "local/tidy-up", "untitled:Untitled-1": "local/my-action"} {
			b := e.open(uri, "# A comment\nac‸")
			b.replaceAll(b.accept("action"))
			contains(t, b.text, "\nname: "+name+"\n")
			b.has()
			if slices.Contains(b.offered(), "action") {
				t.Errorf("a second action is offered in %s", uri)
			}
			b.close()
		}
	}
	e := start(t, f)
	equal(t, "an empty untitled buffer", e.open("untitled:2", "").offered(), []string{"action"})
	equal(t, "other YAML in one", e.open("untitled:3", "kind: Pod\n").offered(), nil)
	equal(t, "an empty file elsewhere", e.open(f.uri("deploy/pod.yaml"), "").offered(), nil)
	e.settle()
	equal(t, "diagnostics", e.published, nil)
}
