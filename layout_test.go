package actionlint_test

import (
	"bytes"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the top down. A package imports none from a layer above its own.
// A package that is not named is placed by the first pattern that matches it.
var layers = [][]string{
	{"cmd/*"},
	{".", "internal/cli", "lsp"},
	{"lsp/internal/workspace", "internal/cli/*"},
	{"internal/review"},
	{"internal/project/run", "lsp/internal/ide", "lsp/internal/lsptest"},
	{"internal/project/branch"},
	{"internal/project/compare"},
	{"internal/project"},
	{"rules", "internal/manual", "internal/project/baseline", "lsp/internal/*", "lsp/internal/ide/*"},
	{"internal/project/discover"},
	{"internal/project/config"},
	{"lint"},
	{"internal/project/index"},
	{"internal/project/*"},
	{"internal/action/*", "internal/action/*/*"},
	{"schema", "internal/yaml/*"},
	{"internal/python", "internal/python/*", "internal/message", "internal/secret", "internal/source"},
	{"internal/lazy", "internal/order", "internal/spelling", "internal/version"},
}

func layerOf(name string) int {
	// The key table is plain data, and the public model is built on it.
	if name == "internal/action/format" {
		return len(layers)
	}
	exact := slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, name) })
	if exact >= 0 {
		return exact
	}
	return slices.IndexFunc(layers, func(layer []string) bool {
		return slices.ContainsFunc(layer, func(pattern string) bool {
			matched, _ := path.Match(pattern, name)
			return matched
		})
	})
}

func TestImportsPointDown(t *testing.T) {
	const module = "github.com/cleveragents/actionlint"
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		var ours []string
		for name := range strings.FieldsSeq(line) {
			if rest, found := strings.CutPrefix(name, module); found {
				ours = append(ours, path.Clean("."+rest))
			}
		}
		layer := layerOf(ours[0])
		if layer < 0 {
			t.Errorf("%s is in no layer", ours[0])
		}
		for _, imported := range ours[1:] {
			if layerOf(imported) < layer {
				t.Errorf("%s imports %s, which is above it", ours[0], imported)
			}
		}
	}
}

// touchesDisk matches the functions of the standard library that open, list, resolve or change a file, or start a program.
var touchesDisk = regexp.MustCompile(`\b(os\.(Open|Read|Write|Create|L?[sS]tat|Mkdir|Remove|Rename|Link|Symlink|Ch|Getwd|DirFS|Truncate|CopyFS)\w*` +
	`|filepath\.(Abs|EvalSymlinks|Glob|Walk|WalkDir)|doublestar\.\w*Glob\w*|exec\.(Command|LookPath)\w*|ioutil\.\w+)\(`)

// A project must load from any view, so only the disk's view and git's may go to the disk.
func TestOnlyTheViewsTouchTheDisk(t *testing.T) {
	const template = `{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{range .IgnoredGoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}`
	listing, err := exec.Command("go", "list", "-deps", "-f", "{{if and .Module .Module.Main}}"+template+"{{end}}", ".", "./cmd/...").Output()
	root, rootErr := os.Getwd()
	if err != nil || rootErr != nil || len(listing) == 0 {
		t.Fatal(err, rootErr)
	}
	for line := range strings.Lines(string(listing)) {
		file := strings.TrimSpace(line)
		folder, _ := filepath.Rel(root, filepath.Dir(file))
		name := filepath.ToSlash(folder)
		if strings.HasSuffix(file, "_test.go") || name == "internal/project/disk" || name == "internal/project/git" {
			continue
		}
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if call := touchesDisk.Find(text); call != nil {
			t.Errorf("%s calls %s), and should go through a view", file, call)
		}
		isEntry := name == "." || name == "lsp" || strings.HasPrefix(name, "internal/cli")
		if bytes.Contains(text, []byte("disk.View")) && !isEntry {
			t.Errorf("%s chooses the disk's view, and should be given a view", file)
		}
		findsCommits := name == "internal/project/branch" || name == "lsp/internal/workspace"
		if bytes.Contains(text, []byte("git.At(")) && !findsCommits {
			t.Errorf("%s asks git, and should ask its view", file)
		}
	}
}
