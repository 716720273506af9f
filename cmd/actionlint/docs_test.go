package main

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"github.com/cleveragents/actionlint/internal/action/marked"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n\\$ actionlint ([^\n]*)\n.*?```")
	reviewQuote  = regexp.MustCompile(`<!-- review: (.*) -->\n(?:>.*\n)+`)
	yamlBlock    = regexp.MustCompile("(?s)```yaml\n(.*?)```")
	localLink    = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
)

func pages(t *testing.T) map[string]string {
	t.Helper()
	top, _ := filepath.Glob(filepath.Join(marked.Root(), "*.md"))
	docs, _ := filepath.Glob(filepath.Join(marked.Root(), "docs", "*.md"))
	texts := map[string]string{}
	for _, path := range append(top, docs...) {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(data)
	}
	return texts
}

// demoProject returns a repository of testdata/demo and the examples. On main, its actions are testdata/demo-main's.
func demoProject(t *testing.T) string {
	t.Helper()
	folder := t.TempDir()
	from := func(path string) fs.FS { return os.DirFS(filepath.Join(marked.Root(), path)) }
	git := func(args string) error {
		command := exec.Command("git", strings.Fields("-c user.name=Test -c user.email=test@example.com "+args)...)
		command.Dir, command.Env = folder, append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull)
		return command.Run()
	}
	actions := filepath.Join(folder, "actions")
	if err := errors.Join(
		os.CopyFS(folder, from("testdata/demo")), os.CopyFS(filepath.Join(folder, "examples"), from("examples")),
		os.RemoveAll(actions), os.CopyFS(folder, from("testdata/demo-main")),
		git("init --initial-branch=main"), git("add --all"), git("commit --message start"),
		os.RemoveAll(actions), os.CopyFS(actions, from("testdata/demo/actions")),
	); err != nil {
		t.Fatal(err)
	}
	return folder
}

// TestDocsShowRealOutput runs each console block and each quoted review in the demo project.
func TestDocsShowRealOutput(t *testing.T) {
	folder := demoProject(t)
	inDemo := func(args string) *exec.Cmd {
		command := exec.Command("actionlint", strings.Fields(args)...)
		command.Dir = folder
		return command
	}
	for path, text := range pages(t) {
		fresh := consoleBlock.ReplaceAllStringFunc(text, func(block string) string {
			args := consoleBlock.FindStringSubmatch(block)[1]
			output, _ := inDemo(args).CombinedOutput()
			return "```console\n$ actionlint " + args + "\n" + strings.ReplaceAll(string(output), `actions\`, "actions/") + "```"
		})
		fresh = reviewQuote.ReplaceAllStringFunc(fresh, func(quote string) string {
			args := reviewQuote.FindStringSubmatch(quote)[1]
			output, _ := inDemo(args).Output()
			quote = "<!-- review: " + args + " -->\n"
			for line := range strings.Lines(string(output)) {
				quote += strings.TrimSpace("> "+line) + "\n"
			}
			return quote
		})
		if fresh == text {
			continue
		}
		if !*update {
			t.Errorf("stale output; run go test ./cmd/actionlint -update:\n%s", udiff.Unified(path, "real", text, fresh))
		} else if err := os.WriteFile(path, []byte(fresh), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestDocumentedConfigAndCommentsWork(t *testing.T) {
	blocks := yamlBlock.FindAllStringSubmatch(pages(t)[filepath.Join(marked.Root(), "docs", "configuration.md")], -1)
	settings, action := filepath.Join(t.TempDir(), "config.yaml"), blocks[1][1]
	if err := os.WriteFile(settings, []byte(blocks[0][1]), 0o666); err != nil {
		t.Fatal(err)
	}
	command := exec.Command("actionlint", "--config", settings, "--fail-on", "info", "-")
	command.Stdin = strings.NewReader(action + strings.Replace(marked.Rest(action), "local/executor", "openai/coder", 1))
	if output, err := command.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, output)
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	texts := pages(t)
	anchor := strings.NewReplacer(" ", "-", "`", "", "[].", "", ",", "")
	for path, text := range texts {
		for _, link := range localLink.FindAllStringSubmatch(yamlBlock.ReplaceAllString(text, ""), -1) {
			target := filepath.Join(filepath.Dir(path), cmp.Or(link[1], filepath.Base(path)))
			_, err := os.Stat(target)
			if err != nil || link[2] != "" && !strings.Contains(anchor.Replace(strings.ToLower(texts[target])), "#-"+link[2]+"\n") {
				t.Errorf("%s: %s leads nowhere", filepath.Base(path), link[0])
			}
		}
	}
}

func TestDocumentedPoliciesWork(t *testing.T) {
	const obeys = "name: ops/a\nreview_actor: local/r\ninvariants: [Never print secrets]\narguments: [{name: a, description: A}]\n"
	const breaks = "name: local/a\nlong_description: Ask about the todo list\nautomation_profile: ci\narguments: [{name: a}]\n"
	blocks := yamlBlock.FindAllStringSubmatch(pages(t)[filepath.Join(marked.Root(), "docs", "policies.md")], -1)
	if len(blocks) != 6 {
		t.Fatalf("the page has %d policies", len(blocks))
	}
	for _, block := range blocks {
		folder, id := t.TempDir(), strings.TrimSuffix(strings.Fields(block[1])[1], ":")
		if err := os.WriteFile(filepath.Join(folder, ".actionlint.yaml"), []byte(block[1]), 0o666); err != nil {
			t.Fatal(err)
		}
		for action, want := range map[string]int{obeys: 0, breaks: 1} {
			command := exec.Command("actionlint", "--format", "concise", "--stdin-filename", "actions/prod/a.yaml")
			command.Dir, command.Stdin = folder, strings.NewReader(action+marked.Rest(action))
			output, _ := command.CombinedOutput()
			if command.ProcessState.ExitCode() != want || strings.Count(string(output), "["+id+"]") != want {
				t.Errorf("%s on\n%sgives\n%s", id, action, output)
			}
		}
	}
}

func TestInitPrintsTheDocumentedHookAndStep(t *testing.T) {
	command := exec.Command("actionlint", "--init")
	command.Dir = t.TempDir()
	output, err := command.Output()
	lines := regexp.MustCompile(`(?m)(repo|rev|id|uses): .*$`).FindAllString(string(output), -1)
	if err != nil || len(lines) != 5 {
		t.Fatalf("%v:\n%s", err, output)
	}
	page := pages(t)[filepath.Join(marked.Root(), "docs", "ci.md")]
	for _, line := range lines {
		if !strings.Contains(page, line) {
			t.Errorf("ci.md does not have %q", line)
		}
	}
}

func TestTheReadmeShowsTheActionThatItLints(t *testing.T) {
	shown := yamlBlock.FindStringSubmatch(pages(t)[filepath.Join(marked.Root(), "README.md")])[1]
	linted, err := os.ReadFile(filepath.Join(marked.Root(), "testdata", "demo", "deploy.yaml"))
	if err != nil || shown != string(linted) {
		t.Errorf("%v:\n%s", err, udiff.Unified("README.md", "deploy.yaml", shown, string(linted)))
	}
}
