package manual

import (
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

var update = flag.Bool("update", false, "rewrite the generated files")

func TestGeneratedFilesAreFresh(t *testing.T) {
	for name, want := range map[string]string{
		"docs/rules.md":             RulesPage(rules.All()),
		"docs/format.md":            FormatPage(),
		"schema/action.schema.json": format.JSONSchema(),
	} {
		path := filepath.Join(marked.Root(), name)
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(path); err != nil || string(got) != want {
			t.Errorf("%s is stale (%v): run go test ./internal/manual -update", name, err)
		}
	}
}

func TestEveryKeyExampleIsClean(t *testing.T) {
	linter := lint.New(rules.All(), nil)
	check := func(key *format.Key, text string) {
		for _, d := range linter.Lint(lint.Input{Text: text + marked.Rest(text)}).Diagnostics {
			t.Errorf("the example of %s: %s", key.Name, d.Message())
		}
	}
	check(format.Name, wholeAction)
	for _, key := range format.ActionKeys {
		text := key.Example + "\n"
		if key.Templated {
			text += format.Arguments.Example + "\n"
		}
		check(key, text)
	}
	for _, key := range format.ArgumentKeys {
		text := "arguments:\n  - " + key.Example + "\n"
		if key != format.ArgumentName {
			text += "    name: a\n"
		}
		if key.Type == format.Number || key == format.Default {
			text += "    type: integer\n"
		}
		check(key, text)
	}
}
