package lsp_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/cli/report"
)

// hidden is in each secret of these tests, and nowhere else.
const hidden = "xjvk"

// actionsWithSecrets each have a finding on or beside the secret, or load and so can be shown.
var actionsWithSecrets = map[string]string{
	"default":         withPassword("default: xjvk1\n    validationPattern: '^a$'"),
	"wrong-type":      withPassword("type: integer\n    default: xjvk1"),
	"cut-short":       withPassword("default: xjvk1 #xjvk2"),
	"block":           withPassword("default: |\n      xjvk1\n      xjvk2"),
	"list":            withPassword("default: [xjvk1, xjvk2]"),
	"braces":          withPassword("default: {xjvk1}x"),
	"mapping":         withPassword("default: {a: xjvk1, xjvk2}\n    type: list"),
	"misspelt":        withPassword("defualt: xjvk1"),
	"repeated":        withPassword("default: xjvk1\n    default: xjvk2"),
	"no-anchor":       withPassword("default: *xjvk1"),
	"wrapped":         withPassword("description:\n      The password\n    default: @xjvk1"),
	"labelled":        withPassword("description: |\n      Example:\n      a\n    default: @xjvk1"),
	"tag":             withPassword("default: !xjvk1abcd  # staging"),
	"flow-alias":      "arguments: [{name: db_password, default: *xjvk1abcd, required: false}]\n",
	"misspelt-name":   "arguments:\n  - nmae: db_password\n    default: xjvk1\n",
	"colon":           withPassword("default: xjvk1: xjvk2"),
	"outdented":       withPassword("type: string\ndefault: xjvk1"),
	"glued":           "arguments: [{name: db_password, default:xjvk1}]\n",
	"header":          "inputs_schema: {examples: [{Authorization: Bearer xjvk}], type: list}\n",
	"comma":           "arguments: [{name: db_password, default: xjvk1,xjvk2}]\n",
	"letters":         "description: $api_token\narguments: [{name: api_token, default: xjvkletters}]\n",
	"aliased":         "description: $a\narguments: [{name: a, default: &p xjvk1}, {name: token, default: *p}]\n",
	"aliased-text":    "description: &p xjvk1\narguments: [{name: db_password, default: *p}]\n",
	"aliased-name":    withPassword("default: &p xjvkZ1") + "review_actor: *p\n",
	"aliased-profile": withPassword("default: &p A/xjvkZ1") + "automation_profile: *p\n",
	"shell-default":   "description: ${password:-xjvk1} ${DB_PASSWORD-xjvk2}\n",
	"moved-default":   "description: ${token:-xjvk1}\narguments: [{name: token}]\n",
	"property":        "inputs_schema: {properties: {db_password: {type: string, default: xjvk1}}}\n",
	"wrong-property":  "inputs_schema: {properties: {db_password: {type: integer, default: xjvk1}}}\n",
	"escaped-key":     "db_password: 'a''xjvk1'\ninputs_schema: {properties: {api_key: \"b\\x41xjvk2\"}}\n",
	"short-key":       "token: xjvk\n",
	"property-sample": "inputs_schema: {properties: {token: {maxLength: 2, examples: [xjvk1]}}}\n",
}

func withPassword(keys string) string {
	return "description: Log in with $db_password\narguments:\n  - name: db_password\n    " + keys + "\n"
}

const callsWithSecrets = `agents plan use local/sample --arg db_password=xjvk1
agents plan use local/sample --arg "db_password=xjvk1 xjvk2" --arg api_token=xjvk3
agents plan use local/sample --arg db_password xjvk1
agents plan use local/sample --arg db_password:xjvk1
`

// checkNoSecret runs the command in a folder. It must print something, and no secret.
func checkNoSecret(t *testing.T, f folder, line string) {
	t.Helper()
	command := program("actionlint", strings.Fields(line)...)
	command.Dir = f.root
	output, _ := command.CombinedOutput()
	isComplete := len(output) > 0 && command.ProcessState.ExitCode() < 2
	if !isComplete || strings.Contains(strings.ReplaceAll(string(output), "\x00", ""), hidden) {
		t.Errorf("actionlint %s prints\n%s", line, output)
	}
}

func TestNoReportHasASecret(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "callers: [run.sh]\n", "run.sh", callsWithSecrets)
	f.write("called.yaml", action(withPassword("type: integer")))
	for name, text := range actionsWithSecrets {
		f.write("actions/"+name+".yaml", action("name: local/"+name+"\n"+text))
	}
	wide := strings.Split(action("name: local/wide\n"+actionsWithSecrets["default"]), "")
	f.write("actions/utf-16.yaml", "\xff\xfe"+strings.Join(wide, "\x00")+"\x00")
	for _, format := range report.Formats {
		checkNoSecret(t, f, "--format "+format.Name)
	}
	checkNoSecret(t, f, "--diff --unsafe-fixes")
	checkNoSecret(t, f, "list --format markdown")
	for name := range actionsWithSecrets {
		for _, command := range []string{"show --full", "show --format json", "render", "render --format json"} {
			checkNoSecret(t, f, command+" actions/"+name+".yaml")
		}
	}
}

func TestRenderHidesTheSecretsThatItIsGiven(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "inputs.json", `{"db_password": "xjvk1"}`, "inputs.yml", "db_password: *xjvk1\n")
	for _, kind := range []string{"string", "list", "integer"} {
		inputs := "inputs_schema: {properties: {db_password: {type: integer}}}\n"
		f.write("a.yaml", action(withPassword("type: "+kind)+inputs))
		for _, flags := range []string{"--arg db_password=xjvk1,xjvk2", "--inputs inputs.json", "--inputs inputs.yml"} {
			checkNoSecret(t, f, "render a.yaml "+flags)
			checkNoSecret(t, f, "render a.yaml --format json "+flags)
		}
	}
}

func TestTheEditorShowsNoSecret(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "callers: [run.sh]\n", "run.sh", callsWithSecrets)
	f.write("called.yaml", action(withPassword("type: integer")))
	e := start(t, f)
	texts := map[string]string{"run.sh": callsWithSecrets}
	for name, text := range actionsWithSecrets {
		texts["actions/"+name+".yaml"] = action("name: local/" + name + "\n" + text)
	}
	for name, text := range texts {
		b := e.open(f.uri(name), text)
		shown := fmt.Sprint(b.diagnostics(), b.preview(), b.outline())
		for at := 0; at < len(text); at += len(hidden) { // so the cursor comes into every secret
			_, b.cursor = cutCursor(text[:at] + "‸")
			hover, _ := b.hover()
			shown += hover.Value
		}
		if at := strings.Index(shown, hidden); at >= 0 {
			t.Errorf("for %s the editor shows %s", name, shown[max(at-200, 0):at+len(hidden)])
		}
	}
}
