package actionlint_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint"
)

func TestReportFindsItsPlace(t *testing.T) {
	const text = deploy + "invariants: [a, a, b]\ninputs_schema: {required: [x, y]}\n"
	for want, path := range map[string][]any{
		"name": {"review_actor"}, "local/planner": {"strategy_actor"}, "true": {"arguments", 0, "required"},
		"b": {"invariants", 1}, "y": {"inputs_schema", "required", 1}, "[a, a, b]": {"invariants", 2},
		"required": {"inputs_schema", "type"}, "local/deploy": {"name", 3.5},
	} {
		rule := actionlint.Rule{ID: "own", Severity: actionlint.Info, Check: func(p *actionlint.Pass) { p.Report("Here", path...) }}
		linter, _ := actionlint.New(actionlint.Options{Rules: []actionlint.Rule{rule}})
		found, _ := linter.Lint("", []byte(text))
		at := found[slices.IndexFunc(found, func(d actionlint.Diagnostic) bool { return d.Rule == "own" })].Range
		if got := text[at.Start.Offset:at.End.Offset]; got != want {
			t.Errorf("%v leads to %q, want %q", path, got, want)
		}
	}
}

func TestOwnRulesFollowConfigAndComments(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, ".actionlint.yaml"), []byte("rules: {own: error, camel-case-key: off}"), 0o666); err != nil {
		t.Fatal(err)
	}
	rule := actionlint.Rule{ID: "own", Severity: actionlint.Info, Check: func(p *actionlint.Pass) { p.Report("Here") }}
	linter, _ := actionlint.New(actionlint.Options{Rules: []actionlint.Rule{rule}})
	path := filepath.Join(folder, "a.yaml")
	if found, err := linter.Lint(path, []byte(deploy)); err != nil || len(found) != 1 || found[0].Severity != actionlint.Error {
		t.Errorf("got %v, %v", found, err)
	}
	if found, err := linter.Lint(path, []byte("# actionlint: ignore-file[own]\n"+deploy)); err != nil || found != nil {
		t.Errorf("got %v, %v", found, err)
	}
	t.Chdir(folder)
	if found, _ := linter.Lint("", []byte(deploy)); len(found) != 2 {
		t.Errorf("a config applied to text with no path: %v", found)
	}
}

func TestARuleThatPanicsCostsNoOtherFindingAndNoIgnoreComment(t *testing.T) {
	linter, _ := actionlint.New(actionlint.Options{Rules: []actionlint.Rule{
		{ID: "faulty", Severity: actionlint.Info, Check: func(*actionlint.Pass) { panic("boom") }},
		{ID: "sound", Severity: actionlint.Info, Check: func(p *actionlint.Pass) { p.Report("Here") }},
	}})
	found, err := linter.Lint("", []byte("# actionlint: ignore-file[faulty, camel-case-key]\n"+deploy))
	if len(found) != 1 || found[0].Rule != "sound" {
		t.Errorf("got %v", found)
	}
	if err == nil || !strings.Contains(err.Error(), "in the rule faulty: boom") {
		t.Errorf("got %v", err)
	}
}

func TestARulesPanicHasNoSecret(t *testing.T) {
	linter, _ := actionlint.New(actionlint.Options{
		Env:   map[string]string{"DB_PASSWORD": "xjvk1abc"},
		Rules: []actionlint.Rule{{ID: "faulty", Severity: actionlint.Info, Check: func(*actionlint.Pass) { panic("bad xjvk1abc") }}},
	})
	if _, err := linter.Lint("", []byte(deploy)); err == nil || !strings.Contains(err.Error(), "bad ***") {
		t.Errorf("got %v", err)
	}
}

func TestBadRulesAreRefused(t *testing.T) {
	check := func(*actionlint.Pass) {}
	for _, rule := range []actionlint.Rule{
		{ID: "syntax", Severity: actionlint.Info, Check: check}, {ID: "My Rule", Severity: actionlint.Info, Check: check},
		{ID: "own", Check: check}, {ID: "own", Severity: actionlint.Info},
	} {
		if _, err := actionlint.New(actionlint.Options{Rules: []actionlint.Rule{rule}}); err == nil {
			t.Errorf("%+v was taken", rule)
		}
	}
}

func TestFailuresComeWithTheOtherFindings(t *testing.T) {
	linter, _ := actionlint.New(actionlint.Options{})
	found, err := linter.LintPaths(t.Context(), "no-such.yaml", "go.mod")
	if len(found) == 0 || err == nil || !strings.Contains(err.Error(), "no-such.yaml") {
		t.Errorf("got %v, %v", found, err)
	}
	if _, err := actionlint.LoadFile("no-such.yaml", nil); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func TestLoadIgnoresIgnoreComments(t *testing.T) {
	_, err := actionlint.Load([]byte(deploy+"state: draft # actionlint: ignore[invalid-state]\n"), nil)
	if err == nil || !strings.HasPrefix(err.Error(), "9:8: error: Invalid state") {
		t.Errorf("got %v", err)
	}
}

func TestAnOwnRuleKeepsAnIDThatABuiltInRuleGotLater(t *testing.T) {
	rule := actionlint.Rule{ID: "unfinished-text", Severity: actionlint.Info, Check: func(p *actionlint.Pass) { p.Report("Mine") }}
	linter, err := actionlint.New(actionlint.Options{Rules: []actionlint.Rule{rule}, Select: []string{rule.ID}})
	if err != nil {
		t.Fatal(err)
	}
	for _, unfinished := range []string{"long_description: TODO\n", "invariants: [TODO]\n"} {
		if found, err := linter.Lint("", []byte(deploy+unfinished)); len(found) != 1 || found[0].Message != "Mine" {
			t.Errorf("%q: got %v, %v", unfinished, found, err)
		}
	}
}

func TestOptionsReachTheWholeCatalogue(t *testing.T) {
	t.Chdir(t.TempDir())
	write := func(path, text string) {
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write("a.yaml", deploy)
	write("run.sh", "agents plan use local/depoly\n")
	write("broken.sh", "agents plan use local/deploy; if then\n")
	write(".actionlint.yaml", "policies: {reviewed: {require: {review_actor: {type: string}}}}")
	var notes []string
	linter, _ := actionlint.New(actionlint.Options{
		Callers: []string{"run.sh", "broken.sh"}, RequireEnv: true, Select: []string{"reviewed", "unknown-action", "unset-variable"},
		Note: func(note string) { notes = append(notes, note) },
	})
	found, err := linter.LintPaths(t.Context(), "a.yaml")
	var ids []string
	for _, d := range found {
		ids = append(ids, d.Rule)
	}
	if err != nil || !slices.Equal(ids, []string{"reviewed", "unset-variable", "unknown-action"}) || len(notes) != 1 {
		t.Errorf("got %v, %v and the notes %q", found, err, notes)
	}
	linter, _ = actionlint.New(actionlint.Options{Against: "no-such-ref"})
	if found, err := linter.LintPaths(t.Context(), "."); err == nil || !strings.Contains(err.Error(), "cannot compare") || len(found) == 0 {
		t.Errorf("got %v, %v", found, err)
	}
}

func TestARuleThatCannotRunKeepsItsIgnoreComment(t *testing.T) {
	ours := actionlint.Rule{ID: "ours", Severity: actionlint.Error, Check: func(*actionlint.Pass) {}}
	linter, _ := actionlint.New(actionlint.Options{Rules: []actionlint.Rule{ours}, Select: []string{"unused-suppression"}})
	for reviewer, want := range map[string]int{"${REVIEWER}": 0, "[no, text]": 0, "local/critic": 1} {
		found, err := linter.Lint("", []byte(deploy+"reusable: true # actionlint: ignore[ours]\nreview_actor: "+reviewer))
		if err != nil || len(found) != want {
			t.Errorf("%s: got %v, %v", reviewer, found, err)
		}
	}
}

func TestARuleThatCannotRunGetsANote(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("a.yaml", []byte(deploy+"review_actor: ${REVIEWER}\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	var notes []string
	ours := actionlint.Rule{ID: "ours", Severity: actionlint.Error, Check: func(pass *actionlint.Pass) { pass.Report("No") }}
	linter, _ := actionlint.New(actionlint.Options{
		Rules: []actionlint.Rule{ours}, Select: []string{"ours"}, Note: func(note string) { notes = append(notes, note) },
	})
	found, err := linter.LintPaths(t.Context(), "a.yaml")
	if err != nil || len(found) != 0 || len(notes) != 1 || !strings.Contains(notes[0], "'ours' did not run") {
		t.Errorf("got %v, %v and the notes %q", found, err, notes)
	}
}

func TestErrorsAreSafeToPrint(t *testing.T) {
	linter, _ := actionlint.New(actionlint.Options{})
	_, err := linter.LintPaths(t.Context(), "DB_PASSWORD=hunter2xyz", "\x1b[2J.yaml")
	if err == nil || strings.Contains(err.Error(), "hunter2") || !strings.Contains(err.Error(), `\x1b[2J.yaml`) {
		t.Errorf("got %q", err)
	}
}
