package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/cleveragents/actionlint/internal/action/marked"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"actionlint": main})
}

// TestScripts runs the command end to end, as each file in testdata/script describes.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           filepath.Join("testdata", "script"),
		UpdateScripts: *update,
		Setup: func(env *testscript.Env) error {
			env.Setenv("EXAMPLES", filepath.Join(marked.Root(), "examples", "actions"))
			for name, value := range map[string]string{"NAME": "Test", "EMAIL": "test@example.com"} {
				env.Setenv("GIT_AUTHOR_"+name, value)
				env.Setenv("GIT_COMMITTER_"+name, value)
			}
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return os.Geteuid() == 0, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "action": action, "write": write, "commit": commit, "replace": replace},
	})
}

var update = flag.Bool("update", false, "rewrite the expected output in the scripts and the docs")

// exits CODE ARG... runs actionlint, and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if err := ts.Exec("actionlint", args[1:]...); err != nil {
		failure, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		code = failure.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// action PATH [LINE...] writes an action: the lines, and then the required keys that they leave out.
// It is named after its file.
func action(ts *testscript.TestScript, _ bool, args []string) {
	text := strings.Join(append(args[1:], ""), "\n")
	name, _, _ := strings.Cut(strings.ToLower(filepath.Base(args[0])), ".")
	writeFile(ts, args[0], text+strings.Replace(marked.Rest(text), "local/sample", "local/"+name, 1))
}

// commit [MESSAGE] commits everything on the branch, in a new repository if there is none here.
func commit(ts *testscript.TestScript, _ bool, args []string) {
	if _, err := os.Stat(ts.MkAbs(".git")); err != nil {
		ts.Check(ts.Exec("git", "init", "--initial-branch=main"))
	}
	ts.Check(ts.Exec("git", "add", "--all"))
	ts.Check(ts.Exec("git", "commit", "--allow-empty", "--message", strings.ReplaceAll(append(args, "change")[0], `\n`, "\n")))
}

// replace PATH OLD NEW replaces the first OLD in a file. Both may have \n.
func replace(ts *testscript.TestScript, _ bool, args []string) {
	text, old := ts.ReadFile(args[0]), strings.ReplaceAll(args[1], `\n`, "\n")
	if !strings.Contains(text, old) {
		ts.Fatalf("%s does not have %q", args[0], old)
	}
	writeFile(ts, args[0], strings.Replace(text, old, strings.ReplaceAll(args[2], `\n`, "\n"), 1))
}

// write PATH TEXT [COUNT] writes TEXT, COUNT times. Both may have Go's escapes.
func write(ts *testscript.TestScript, _ bool, args []string) {
	unescape := func(text string) string {
		text, err := strconv.Unquote(`"` + strings.ReplaceAll(text, `"`, `\"`) + `"`)
		ts.Check(err)
		return text
	}
	count, err := strconv.Atoi(append(args, "1")[2])
	ts.Check(err)
	writeFile(ts, unescape(args[0]), strings.Repeat(unescape(args[1]), count))
}

func writeFile(ts *testscript.TestScript, path, text string) {
	path = ts.MkAbs(path)
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
	ts.Check(os.WriteFile(path, []byte(text), 0o666))
}
