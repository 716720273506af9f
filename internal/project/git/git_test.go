package git_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// build makes a real repository. A step is "NAME=TEXT" to write a file, "commit MESSAGE", or git's own arguments.
func build(t *testing.T, steps ...string) git.Repository {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	root := disk.View.Real(t.TempDir())
	run := func(line string) {
		const settings = "-c user.name=t -c user.email=t@example.test -c maintenance.auto=false "
		command := exec.Command("git", strings.Fields(settings+line)...)
		command.Dir = root
		command.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		if output, err := command.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", line, err, output)
		}
	}
	if len(steps) == 0 || !strings.HasPrefix(steps[0], "init") {
		run("init -b main")
	}
	for _, step := range steps {
		if name, text, isFile := strings.Cut(step, "="); isFile {
			if err := disk.Write(filepath.Join(root, name), text); err != nil {
				t.Fatal(err)
			}
		} else if message, isCommit := strings.CutPrefix(step, "commit "); isCommit {
			run("add --all")
			run("commit --allow-empty --message " + message)
		} else {
			run(step)
		}
	}
	return git.At(disk.View, root)
}

func TestBranch(t *testing.T) {
	started := []string{"commit base", "switch -c work", "commit first"}
	mainMoved := slices.Concat(started, []string{"switch main", "commit other", "switch work"})
	for name, c := range map[string]struct {
		steps []string
		// want has the messages, with a * for a commit that lacks the base, or else a part of the error.
		ref, want string
	}{
		"a branch":              {append(started, "commit second"), "main", "second first"},
		"the ref has moved on":  {mainMoved, "main", "first"},
		"the ref was merged in": {slices.Concat(mainMoved, []string{"merge main -m merge"}), "main", "merge first*"},
		"during a merge":        {slices.Concat(mainMoved, []string{"merge --no-commit main"}), "main", "first*"},
		"at the ref":            {started, "work", "at the ref"},
		"a tag":                 {[]string{"commit base", "tag -a v1 -m v1", "commit next"}, "v1", "next"},
		"no commit":             {nil, "main", git.ErrNoCommit.Error()},
		"a damaged HEAD":        {[]string{"commit a", ".git/refs/heads/main="}, "other", "git symbolic-ref failed"},
		"an unknown ref":        {started, "mian", "git knows no commit called 'mian'. Check its spelling, or run 'git fetch'"},
		"a ref like an option":  {started, "--all", "git knows no commit called '--all'"},
		"an unfetched branch":   {started, "origin/x", "git fetch origin x:refs/remotes/origin/x"},
		"unrelated histories":   {[]string{"commit a", "switch --orphan work", "commit b"}, "main", "no commit in common"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			branch, err := build(t, c.steps...).Branch(c.ref)
			if err != nil {
				if !strings.Contains(err.Error(), c.want) {
					t.Errorf("got %q, want %q", err, c.want)
				}
				return
			}
			var got []string
			for _, commit := range branch.Commits {
				got = append(got, strings.TrimSpace(commit.Message)+map[bool]string{false: "*"}[commit.HasBase])
			}
			if branch.IsAtRef {
				got = append(got, "at the ref")
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestUsualRef(t *testing.T) {
	for want, steps := range map[string][]string{
		"main":        {"commit a", "branch master"},
		"master":      {"commit a", "branch -m master"},
		"origin/main": {"commit a", "update-ref refs/remotes/origin/main HEAD"},
		"":            {"commit a", "branch -m trunk"},
	} {
		if got, err := build(t, steps...).UsualRef(); got != want || (err != nil) != (want == "") {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}

func TestACommitHasItsOwnFiles(t *testing.T) {
	for _, format := range []string{"sha1", "sha256"} {
		r := build(t, "init --object-format "+format, "a/é x.yaml=old\n", "gone=here", "commit base",
			"a/é x.yaml=new\n", "rm gone", "added=new")
		commits := r.Commits()
		t.Cleanup(commits.Close)
		tree, err := commits.View("HEAD")
		if err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]string{"a/é x.yaml": "old\n", "gone": "here", "added": ""} {
			path := filepath.Join(r.Root, name)
			got, err := view.Read(tree, path)
			if got != want || errors.Is(err, os.ErrNotExist) != (want == "") {
				t.Errorf("%s: %s has %q, %v", format, name, got, err)
			}
		}
		for text, want := range map[string]bool{"old\n": true, "old\r\n": true, "new\n": false} {
			if view.Has(tree, filepath.Join(r.Root, "a/é x.yaml"), text) != want {
				t.Errorf("%s: Has(%q) is not %v", format, text, want)
			}
		}
	}
}

func TestTrackedAndIgnored(t *testing.T) {
	r := build(t, "a/kept.log=", "commit base", ".gitignore=*.log\nbuild\n", "a/new.log=", "build/deep/x=", "new=")
	check := func(what string, paths []string, err error, want ...string) {
		t.Helper()
		for i := range want {
			want[i] = filepath.Join(r.Root, want[i])
		}
		if err != nil || !slices.Equal(paths, want) {
			t.Errorf("%s: got %q and %v, want %q", what, paths, err, want)
		}
	}
	paths, err := r.Tracked()
	check("tracked", paths, err, "a/kept.log")
	paths, err = r.IgnoredBelow(r.Root)
	check("ignored", paths, err, "a/new.log", "build")
	paths, err = r.IgnoredAbove(filepath.Join(r.Root, "build/deep/unsaved"))
	check("ignored on the way", paths, err, "build")
	paths, err = r.IgnoredAbove(filepath.Join(r.Root, "new"))
	check("not ignored", paths, err)
}
