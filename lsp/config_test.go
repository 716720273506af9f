package lsp_test

import (
	"strings"
	"testing"
)

func TestConfigCompletion(t *testing.T) {
	t.Parallel()
	f := newProject(t)
	e := start(t, f)
	e.settle()
	const policy = "policies:\n  reviewed:\n    require: {review_actor: {type: string}}\n"
	for _, c := range [][2]string{
		{"env: {}\ne‸", "extends exclude"},
		{"rules:\n  too-long: off\n  too‸", "too-large"},
		{"rules: {syntax: ‸}", "error warning info off"},
		{policy + "rules:\n  revi‸:", "reviewed"},
		{"overrides:\n  - ‸", "files rules"},
		{"overrides:\n  - files: [a]\n    rules: {camel‸}", "camel-case-key"},
		{policy + "    ‸", "message files when"},
		{policy + "    when:\n      rea‸", "read_only"},
		{policy + "    when: {read_only: ‸}", "true false"},
		{policy + "    when: {state: [‸]}", "archived available"},
		{policy + "    when:\n      name:\n        patt‸", "pattern patternProperties"},
		{"actors: [team/judge, team/‸]", "team/unused"},
		{"deprecated:\n  ops/other: Gone\n  ops/‸", "ops/deploy"},
		{"env:\n  ‸", ""},
		{"ac‸", "actors"},
	} {
		equal(t, c[0], e.open(f.uri(".actionlint.yaml"), c[0]).offered(), strings.Fields(c[1]))
	}
}

func TestConfigHover(t *testing.T) {
	t.Parallel()
	f := newProject(t)
	e := start(t, f)
	for text, want := range map[string]string{
		"call‸ers: []": "agents plan use", "rules: {too-‸long: off}": "Bad:", "rules: {too-long: o‸ff}": "does not run",
		"policies: {a: {wh‸en: {}}}": "applies to", "policies: {a: {when: {sta‸te: a}}}": "Whether plans can start",
	} {
		shown, _ := e.open(f.uri(".actionlint.yaml"), text).hover()
		contains(t, shown.Value, want)
	}
}

func TestPoliciesAndExtendedConfigs(t *testing.T) {
	t.Parallel()
	const base = "policies:\n  reviewed:\n    require: {review_actor: {type: string}}\n"
	f := newFolder(t, "shared/base.yaml", base, "team/.actionlint.yaml", "extends: ../shared/base.yaml\n", "team/a.yaml", deploy)
	e := start(t, f)
	equal(t, "the policy", e.rulesOf(f.uri("team/a.yaml")), []string{"reviewed"})
	b := e.open(f.uri("shared/base.yaml"), "polices: {}\n")
	b.has("config")
	equal(t, "without the policy", e.rulesOf(f.uri("team/a.yaml")), nil)
	b.close()
	equal(t, "once the edit is discarded", [][]string{e.rulesOf(b.uri), e.rulesOf(f.uri("team/a.yaml"))}, [][]string{nil, {"reviewed"}})
}

func TestAConfigsTypoHasAQuickFix(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "")
	e := start(t, f)
	for _, c := range [][3]string{
		{"calers: []\n", "callers", "callers: []\n"},
		{"rules: {too-lng: off}\n", "too-long", "rules: {too-long: off}\n"},
		{"rules: {too-long: warnin}\n", "warning", "rules: {too-long: warning}\n"},
		{"policies: {a: {require: {read_ony: true}}}\n", "read_only", "policies: {a: {require: {read_only: true}}}\n"},
	} {
		b := e.open(f.uri(".actionlint.yaml"), c[0])
		b.replaceAll(b.afterFix("Replace with '" + c[1] + "'"))
		equal(t, c[0], b.text, c[2])
		b.has()
		b.close()
	}
}

func TestAPolicysMissingKeyHasAQuickFix(t *testing.T) {
	t.Parallel()
	for condition, added := range map[string]string{"{type: string}": "review_actor:", "team/judge": "review_actor: team/judge"} {
		f := newFolder(t, ".actionlint.yaml", "policies: {reviewed: {require: {review_actor: "+condition+"}}}\n")
		b := start(t, f).open(f.uri("a.yaml"), action(""))
		equal(t, condition, strings.TrimSpace(b.afterFix("Add '"+added+"'")), b.text+added)
	}
}

func TestAnOpenConfigKeepsItsEncodingError(t *testing.T) {
	t.Parallel()
	f := newFolder(t, ".actionlint.yaml", "# caf\xe9\nrules: {}\n")
	start(t, f).open(f.uri(".actionlint.yaml"), "# café\nrules: {}\n").has("config")
}
