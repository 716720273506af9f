package run

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

// files has a text for each path. In a commit, gone deletes a file, "-> target" is a link, and
// the key commitMessage has the message.
type files map[string]string

const (
	gone          = "\x00gone"
	commitMessage = "\x00message"
)

func action(lines ...string) string { return named("ops/a", lines...) }

func named(name string, lines ...string) string {
	head := []string{
		"name: " + name, "description: Does " + name, "strategy_actor: ops/planner", "execution_actor: ops/coder",
		"definition_of_done: The work is done.",
	}
	return strings.Join(append(head, lines...), "\n") + "\n"
}

// repository is a real one, on the branch work, which started from main.
type repository struct {
	t    *testing.T
	root string
}

func newRepository(t *testing.T, base files) repository {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	r := repository{t, disk.View.Real(t.TempDir())}
	r.git("init", "--quiet", "--initial-branch=main", "--template=")
	r.commit(base)
	r.git("switch", "--quiet", "--create", "work")
	return r
}

func (r repository) git(args ...string) {
	r.t.Helper()
	settings := []string{"-c", "user.name=t", "-c", "user.email=t@example.test", "-c", "protocol.file.allow=always", "-c", "maintenance.auto=false"}
	command := exec.Command("git", append(settings, args...)...)
	command.Dir = r.root
	command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	if output, err := command.CombinedOutput(); err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

func (r repository) write(changed files) {
	r.t.Helper()
	for name, text := range changed {
		if name == commitMessage {
			continue
		}
		path := filepath.Join(r.root, name)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.RemoveAll(path))
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			if err := os.Symlink(target, path); err != nil {
				r.t.Skip(err)
			}
		} else if text != gone {
			err = errors.Join(err, os.WriteFile(path, []byte(text), 0o666))
		}
		if err != nil {
			r.t.Fatal(err)
		}
	}
}

func (r repository) commit(changed files) {
	r.t.Helper()
	r.write(changed)
	r.git("add", "--all")
	r.git("commit", "--quiet", "--allow-empty", "--message", cmp.Or(changed[commitMessage], "Change"))
}

// against runs on paths from the root, or on all of it.
func (r repository) against(ref string, paths ...string) *Outcome {
	options := optionsFor(disk.View)
	options.Against = ref
	for _, path := range paths {
		options.Paths = append(options.Paths, filepath.Join(r.root, path))
	}
	if paths == nil {
		options.Paths = []string{r.root}
	}
	return Run(context.Background(), options)
}

func optionsFor(files view.View) Options {
	linter := lint.New(rules.All(), nil)
	return Options{Linter: linter, Finder: discover.NewFinder(files, discover.Options{RuleIDs: linter.RuleIDs()})}
}

// want is what a run must give.
type want struct {
	// fails has the rules with a warning or an error, and no others. info has rules that must have an info finding.
	fails, info string
	// says has texts that the findings, notes and failures hold, and never those that they do not.
	says, never  []string
	isIncomplete bool
}

func (w want) check(t *testing.T, outcome *Outcome) {
	t.Helper()
	var failing, infos []string
	report := fmt.Sprintln(outcome.Notes, outcome.Failures)
	for _, file := range outcome.Files {
		for _, d := range file.Diagnostics {
			if d.Severity == lint.Info {
				infos = append(infos, d.Rule.ID)
			} else {
				failing = append(failing, d.Rule.ID)
			}
			report += fmt.Sprintf("%s:%d: %s: %s [%s]\n", file.Path, file.Index().Position(d.Span.Start).Line, d.Severity, d.Message(), d.Rule.ID)
			for _, related := range d.Related {
				path, _ := file.Result.Place(related)
				report += "  " + path + ": " + related.Message + "\n"
			}
		}
	}
	report = filepath.ToSlash(report)
	slices.Sort(failing)
	isRight := slices.Equal(slices.Compact(failing), slices.Sorted(strings.FieldsSeq(w.fails)))
	isRight = isRight && (w.info == "" || slices.Contains(infos, w.info))
	isRight = isRight && w.isIncomplete == (len(outcome.Failures) > 0)
	for _, text := range w.says {
		isRight = isRight && strings.Contains(report, text)
	}
	for _, text := range w.never {
		isRight = isRight && !strings.Contains(report, text)
	}
	if !isRight {
		t.Errorf("want %+v, got:\n%s", w, report)
	}
}

// scenario is the history of a branch.
type scenario struct {
	base    files
	commits []files
	paths   []string
	want
}

func play(t *testing.T, scenarios map[string]scenario) {
	t.Helper()
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRepository(t, s.base)
			for _, commit := range s.commits {
				r.commit(commit)
			}
			s.check(t, r.against("main", s.paths...))
		})
	}
}
