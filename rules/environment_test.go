package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/lint"
)

func lintWith(env map[string]string, text string) *lint.Result {
	return lint.New(All(), env).Lint(lint.Input{Text: text + marked.Rest(text)})
}

// everythingShown returns all the text that a front end may show of the findings.
func everythingShown(result *lint.Result) string {
	var out strings.Builder
	for _, d := range result.Diagnostics {
		fmt.Fprintln(&out, d.Subject, d.Message(), d.Related, d.Fixes)
	}
	return out.String()
}

func TestNoPartOfASecretVariableIsShown(t *testing.T) {
	values := []string{"Qz$xjvk", "Qz${xjvk}", "{{ a }}xjvk", "${a:-xjvk}", "xjvk(", "Xjvk/Qz", "xjvk/qz", "xjvk_qz/a", "qz\txjvk'", "xjvk-qz", "xjvk\nqz", "xjvk"}
	places := []string{
		"arguments: [{name: a, type: integer, default: @}]", "arguments: [{name: a, validation_pattern: '^a', default: @}]",
		"arguments: [{name: a, validation_pattern: @, default: b}]", "arguments: [{name: @}, {name: @}]", "arguments: [{name: a, type: @, min_value: @}]",
		"arguments: [{name: a, type: list, default: [@]}]\ninputs_schema: {properties: {a: {items: {enum: [b]}}}}",
		"inputs_schema: {type: @, $ref: @, pattern: @, required: [@, @]}", "invariants: [@, @]",
	}
	for _, key := range []string{"name", "description", "review_actor", "state", "read_only", "automation_profile", "schema_version", "long_description"} {
		places = append(places, key+": @\narguments: [{name: a}]")
	}
	for _, value := range values {
		for _, place := range places {
			result := lintWith(map[string]string{"DB_PASSWORD": value}, strings.ReplaceAll(place, "@", `"${DB_PASSWORD}"`)+"\n")
			shown := everythingShown(result) + fmt.Sprintf("%+v", result.File.RedactedAction())
			if result.Err != nil || strings.Contains(strings.ToLower(shown), "xjvk") {
				t.Errorf("%q in %q: %v\n%s", value, place, result.Err, shown)
			}
		}
	}
}

func TestASchemaDefaultIsJudgedWithItsVariablesValue(t *testing.T) {
	const text = "inputs_schema: {properties: {a: {type: string, minLength: 3, default: '${XX}'}}}\n"
	for value, want := range map[string]int{"a": 1, "abc": 0} {
		if got := lintWith(map[string]string{"XX": value}, text).Diagnostics; len(got) != want {
			t.Errorf("%q: got %v", value, got)
		}
	}
}

func TestAFixMayHaveAWordThatIsAlsoAPassword(t *testing.T) {
	result := lintWith(nil, "description: As ${admin_usr}\narguments: [{name: password, default: admin}, {name: admin_user, required: true}]\n")
	if fix := result.Diagnostics[0].BestFix(true); fix == nil || fix.Edits[0].Text != "admin_user" {
		t.Errorf("got %+v", result.Diagnostics[0])
	}
}

func TestTheLoadedActionKeepsItsSecrets(t *testing.T) {
	file := lintWith(map[string]string{"A_TOKEN": "one", "B": "b"}, "description: ${B} ${A_TOKEN}\ninvariants: [one, '${A_TOKEN}']\n").File
	if action := file.Action(); action.Description != "b one" || len(action.Invariants) != 1 {
		t.Errorf("it loads as %+v", action)
	}
	if got := file.RedactedAction().Description; got != "b ***" {
		t.Errorf("it is shown as %q", got)
	}
}

func TestAPasswordInTheFileIsNotShown(t *testing.T) {
	const padding = "a1B2c3D4a1B2c3D4a1B2c3D4a1B2c3D4"
	for _, text := range []string{
		"description: mysql://a:Qz$xjvk@db",
		`description: "mysql:\/\/a:xjvk@db"`,
		`description: "gh\x70_xjvk` + padding + `"`,
		"description: \"gh" + "p_xjvk\\\n  " + padding + "\"",
		"read_only: mysql://a:" + strings.Repeat("xjvk", 500) + "@db",
		"long_description: |\n  -----BEGIN PGP PRIVATE" + " KEY BLOCK-----\n  Version: GnuPG v2.0\n\n  xjvk" + padding,
		"arguments: [{default: 'xjvk(1', name: db_password, type: integer}]",
		"arguments: [{name: password, default: 7373}]",
		"arguments: [{name: password, default: xjvk1, default: xjvk2}]",
		"arguments: [{name: password, default_value: xjvk}]",
		"arguments: [{name: password, default: 'a$xjvk'}, {name: \"\\x78jvk\"}]\nstate: gone",
		"arguments:\n  - name: password\n    default: @xjvk",
		"arguments:\n  - name: password\n    default: xjvk\n   a: [",
	} {
		result := lintWith(nil, text+"\n")
		shown := everythingShown(result) + loader.MaskSource(result.Text) + fmt.Sprintf("%+v", result.File.RedactedAction())
		if strings.Contains(shown, "xjvk") || strings.Contains(shown, "7373") || len(result.Diagnostics) == 0 {
			t.Errorf("%s\nis shown as\n%s", text, shown)
		}
	}
}

func TestNoFixIsBuiltFromAVariable(t *testing.T) {
	result := lintWith(map[string]string{"NOTE": "see $pod"}, "description: ${NOTE}\n")
	if len(result.Diagnostics) != 1 || len(result.Diagnostics[0].Fixes) > 0 {
		t.Error(everythingShown(result))
	}
}

func TestUnsetVariable(t *testing.T) {
	env := map[string]string{"REVIEWER": "local/a", "DB_HOST": "db", "ZONE_1": "a"}
	for text, want := range map[string]string{
		"review_actor: ${REVEIWER}\n":                     "unset-variable",
		"review_actor: ${APPROVER}\n":                     "needs-env",
		"inputs_schema: {title: '${DB_HOTS}'}\n":          "unset-variable",
		"description: ${DB_PORT} ${ZONE_2} $${DB_HOTS}\n": "",
	} {
		got := ""
		for _, d := range lintWith(env, text).Diagnostics {
			got += d.Rule.ID
		}
		if got != want {
			t.Errorf("%s gets %q, want %q", text, got, want)
		}
	}
}

func TestFixesDoNotRepeatAHugeIndent(t *testing.T) {
	const count = 1000
	text := "definition_of_done:"
	for i := range count {
		text += fmt.Sprintf(" $name%d", i)
	}
	result := lintWith(nil, text+"\narguments:\n"+strings.Repeat(" ", count)+"- name: a\n")
	if size := len(everythingShown(result)); len(result.Diagnostics) != count || size > 500*count {
		t.Errorf("%d findings take %d bytes", len(result.Diagnostics), size)
	}
}

// BenchmarkSecretVariables has a finding for each variable. Ten times the size should take about ten times as long.
func BenchmarkSecretVariables(b *testing.B) {
	for _, count := range []int{300, 3000} {
		env, text := map[string]string{}, "invariants:\n"
		for i := range count {
			env[fmt.Sprintf("V%d_TOKEN", i)] = fmt.Sprintf("value-of-the-secret-%d", i)
			text += fmt.Sprintf("  - Uses ${V%d_TOKEN}\n", i)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				lintWith(env, text)
			}
		})
	}
}
