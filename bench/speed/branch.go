package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

func git(folder, input, args string) {
	const settings = "-c user.name=Bench -c user.email=bench@example.com -c gc.auto=0 "
	process := exec.Command("git", strings.Fields(settings+args)...)
	process.Dir = folder
	process.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	process.Stdin = strings.NewReader(input)
	if output, err := process.CombinedOutput(); err != nil {
		log.Fatalf("git %s: %v\n%s", args, err, output)
	}
}

// changedConfig times a comparison in which every file has other settings, and the review.
func changedConfig(folder string) {
	against := lintAll(folder, "--against", "HEAD")
	review := lintAll(folder, "--against", "HEAD", "--format", "markdown")
	atMost("the review, over the same run as text", measure(10*time.Second, review, against), 1.1)

	config := filepath.Join(folder, ".actionlint.yaml")
	write(config, "env: {TEAM: ops}\noverrides: [{files: [actions], rules: {exposed-secret: info}}]\n")
	against.prints = "weakened-check"
	atMost("--against, with the config changed", measure(10*time.Second, against, lintAll(folder)), 2.3)
	check(os.Remove(config))
}

// history is the input of git fast-import.
type history struct{ strings.Builder }

func (h *history) commit(branch, message string) {
	fmt.Fprintf(&h.Builder, "commit refs/heads/%s\ncommitter Bench <bench@example.com> 0 +0000\n", branch)
	fmt.Fprintf(&h.Builder, "data %d\n%s\n", len(message), message)
}

func (h *history) action(file, name, rest string) {
	text := strings.Replace(head, "local/large", name, 1) + "description: Runs " + file + "\n" + rest
	fmt.Fprintf(&h.Builder, "M 644 inline actions/%s.yaml\ndata %d\n%s\n", file, len(text), text)
}

// longBranches times branches that change every action, over ones a tenth of their size.
func longBranches() {
	accept := func(h *history, i int) {
		h.commit("work", fmt.Sprintf("Edit\n\nAction-Change: local/a%d agreed", i))
	}
	for number, branch := range []struct {
		what, prints string
		count, exit  int
		change       func(h *history, i int)
	}{
		{"removed actions beside names with a variable", "was removed", 5000, 1, func(h *history, i int) {
			fmt.Fprintf(&h.Builder, "D actions/%d.yaml\n", i)
			h.action(fmt.Sprint("new-", i), fmt.Sprint("${TEAM}/b", i), "")
		}},
		{"commits that each accept a loosening", "Accepted", 1000, 0, func(h *history, i int) {
			accept(h, i)
			h.action(fmt.Sprint(i), fmt.Sprint("local/a", i), "")
		}},
		{"commits that each accept a removal", "Accepted", 1000, 0, func(h *history, i int) {
			accept(h, i)
			fmt.Fprintf(&h.Builder, "D actions/%d.yaml\n", i)
		}},
	} {
		sized := func(count int) command {
			h := &history{}
			h.commit("main", "Start")
			for i := range count {
				h.action(fmt.Sprint(i), fmt.Sprint("local/a", i), "read_only: true\n")
			}
			h.commit("work", "Edit")
			h.WriteString("from refs/heads/main\n")
			for i := range count {
				branch.change(h, i)
			}
			folder := filepath.Join(*work, fmt.Sprintf("branch-%d-%d", number, count))
			check(os.MkdirAll(folder, 0o777))
			git(folder, "", "init --initial-branch=work")
			git(folder, h.String(), "fast-import")
			git(folder, "", "reset --hard")
			args := []string{"--against", "main", "--format", "concise"}
			return command{name: "actionlint", folder: folder, args: args, exit: branch.exit, prints: branch.prints}
		}
		results := measure(3*time.Second, sized(branch.count), sized(branch.count/10))
		atMost(fmt.Sprint(branch.count, " ", branch.what), results, 12)
	}
}
