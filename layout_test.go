package actionlint_test

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

// TestImportsPointDown holds each package to its row of the table in CONTRIBUTING.md.
func TestImportsPointDown(t *testing.T) {
	const module = "github.com/cleveragents/actionlint"
	guide, err := os.ReadFile("CONTRIBUTING.md")
	if err != nil {
		t.Fatal(err)
	}
	table, _, _ := strings.Cut(strings.ReplaceAll(string(guide), "the root", "`.`"), "Data flows")
	rows := map[string]int{}
	for number, line := range strings.Split(table, "\n") {
		cell, _, _ := strings.Cut(line, " | ")
		for _, name := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(cell, -1) {
			rows[path.Join(module, name[1])] = number
		}
	}
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".", "./cmd/...", "./internal/...", "./schema").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		names := strings.Fields(line)
		row, listed := rows[names[0]]
		if !listed {
			t.Errorf("%s is not in the table", names[0])
		}
		for _, imported := range names[1:] {
			if other, ours := rows[imported]; ours && other <= row {
				t.Errorf("%s imports %s, which is not below it", names[0], imported)
			}
		}
	}
}
