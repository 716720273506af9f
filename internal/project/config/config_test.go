package config

import (
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var ruleIDs = []string{"camel-case-key", "missing-key", "multiline-description"}

const documented = `include: ["plans/**"]
exclude: ["actions/legacy/**", ./old/, "**/*.draft.yaml"]
rules: {camel-case-key: error, multiline-description: off}
overrides: [{files: ["drafts/**"], rules: {missing-key: warning}}]
env: {TARGET_ENV: staging, RETRIES: 010, DRY: no}
actors: ["local/strategist", "openai/*"]
profiles: ["local/cautious"]
`

func at(path string) string { return filepath.Join(string(filepath.Separator), "repo", path) }

func parseText(text string) *Config { return Parse(at(FileName), text, ruleIDs, readFrom(nil)) }

func readFrom(files map[string]string) ReadBase {
	return func(path string) (*source.NamedText, error) {
		for name, text := range files {
			if at(name) == path {
				return &source.NamedText{Path: path, Text: text}, nil
			}
		}
		return nil, fs.ErrNotExist
	}
}

func TestSettings(t *testing.T) {
	c := parseText(documented)
	want := lint.Settings{
		Rules:  map[string]string{"camel-case-key": "error", "multiline-description": lint.Off, "missing-key": "warning"},
		Env:    map[string]string{"TARGET_ENV": "staging", "RETRIES": "010", "DRY": "no"},
		Actors: []string{"local/strategist", "openai/*"}, Profiles: []string{"local/cautious"},
		Deprecated: map[string]string{},
	}
	if got := c.SettingsFor(at("drafts/a/b.yaml")); c.Broken() || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v with %v", got, c.Problems)
	}
	if level, set := c.SettingsFor(at("actions/a.yaml")).Rules["missing-key"]; set {
		t.Errorf("an override leaked %q to another file", level)
	}
}

func TestGlobs(t *testing.T) {
	c := parseText(documented)
	for path, want := range map[string]bool{
		"actions/legacy/a.yaml": true, "actions/legacy/x/a.yaml": true, "old/a.yaml": true, "a/b.draft.yaml": true,
		"actions/a.yaml": false, "x/actions/legacy/a.yaml": false, "older/a.yaml": false,
	} {
		if got := c.Exclude().Match(at(path)); got != want {
			t.Errorf("Excludes(%s) = %t", path, got)
		}
	}
	if !c.Include().Match(at("plans/a.yaml")) || c.Include().Match(at("a.yaml")) {
		t.Error("include must cover plans/ alone")
	}
}

func TestProblems(t *testing.T) {
	for text, want := range map[string]string{
		"":                                    "",
		"rules:\n# camel-case-key: off\n":     "",
		"exlude: []":                          "c:1:1: Unknown key 'exlude'. Did you mean 'exclude'?",
		"rules:\n  camelcase-key: off":        "c:2:3: Unknown rule 'camelcase-key'. Did you mean 'camel-case-key'?",
		"rules: {missing-key: false}":         "c:1:22: Unknown level 'false'. Use error, warning, info or off",
		"include: plans":                      "c:1:10: 'include' must be a list, not text. Write its items in brackets: [a, b]",
		"exclude: ['a[']":                     "c:1:11: 'a[' is not a valid glob. Close its brackets, or put a backslash before them",
		"overrides: [{rules: {}}]":            `c:1:13: This override applies to no file. Add files: ["folder/**"]`,
		"overrides: [{file: [a], rules: {}}]": "c:1:14: Unknown key 'file'. Did you mean 'files'?",
		"env: {A-B: x}":                       "c:1:7: 'A-B' is not a variable's name. Use letters, digits and underscores, with no digit first",
		"actors: [planner]":                   "c:1:10: No actor can be called 'planner'. Write it as namespace/name, in lower case",
		"env: {}\nenv: {}":                    "c:2:1: 'env' is given twice. Keep one",
		"- a":                                 "c:1:1: The config must be a mapping, not a list. Write it as 'key: value' lines",
		"rules: {":                            "c:1:8: This '{' is never closed. Add the '}'. If it is text, put the value in quotes",
	} {
		var got []string
		for _, problem := range parseText(text).Failures() {
			problem.Path = "c"
			got = append(got, problem.Error())
		}
		if strings.Join(got, "\n") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNoFixRepeatsAKey(t *testing.T) {
	for _, text := range []string{"exclude: [a]\nexlude: [b]", "policies: {p: {require: {read_only: true, readOnly: false}}}"} {
		problems := Parse("/a/"+FileName, text, nil, nil).Problems
		if len(problems) != 1 || problems[0].Fixes != nil {
			t.Errorf("%q: got %+v", text, problems)
		}
	}
}

func TestEachSuggestionHasAFix(t *testing.T) {
	const correct = "exclude: []\nrules: {'missing-key': warning}\noverrides: [{files: [a]}]\n" +
		"policies: {ours: {message: Why, require: {read_only: {type: boolean}, state: archived}}}\n"
	for word, typo := range map[string]string{
		"exclude": "exlude", "missing-key": "mising-key", "warning": "warnign", "files": "file", "message": "mesage",
		"read_only": "readonly", "type": "tpye", "boolean": "bool", "state": "stat",
	} {
		text := strings.Replace(correct, word, typo, 1)
		problems := parseText(text).Problems
		if len(problems) != 1 || len(problems[0].Fixes) == 0 || source.Apply(text, problems[0].Fixes[0].Edits) != correct {
			t.Errorf("%s: got %+v", typo, problems)
		}
	}
}

func FuzzConfig(f *testing.F) {
	f.Add(documented, "drafts/a.yaml")
	f.Add("exclude: ['{a,b}/[c-d]*/**']\noverrides: [&o {files: [x], rules: {}}, *o]", "a/c/x")
	f.Add("deprecated: {a/b: Use c/d, e/f: }\ncallers: ['**']", "a.sh")
	f.Add("A='1'\nexport B=\"2\\n\"", "../x")
	f.Fuzz(func(t *testing.T, text, path string) {
		c := parseText(text)
		_, envProblems := ParseEnvFile(text)
		for _, problem := range append(envProblems, c.Problems...) {
			if problem.Span.End > len(text) || strings.ContainsAny(problem.Cause+problem.Help, "\r\n") {
				t.Fatalf("%q has the problem %+v", text, problem)
			}
		}
		settings := c.SettingsFor(at(path))
		for id, level := range settings.Rules {
			if !slices.Contains(ruleIDs, id) || !slices.Contains(Levels, level) {
				t.Fatalf("%q sets %q to %q", text, id, level)
			}
		}
		c.Include().Match(at(path))
		c.Exclude().Match(at(path))
		c.Include().SpellOut(at(path))
		Allows(settings.Actors, path)
	})
}
