package actionlint_test

import (
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers lists the packages from the top down. A package imports none from a layer above its own.
// A package that is not named is placed by the first pattern that matches it.
var layers = [][]string{
	{"cmd/*", "bench/*", "lsp/internal/lspbench"},
	{".", "internal/cli", "lsp"},
	{"lsp/internal/workspace", "internal/cli/*"},
	{"internal/project/run", "lsp/internal/ide", "lsp/internal/lsptest"},
	{"internal/project/branch", "internal/review"},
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
	{"internal/python", "internal/python/*", "internal/message", "internal/secret", "internal/source", "internal/version"},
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
