package cli

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/view"
)

func TestWildcardsAreExpandedOnWindows(t *testing.T) {
	memory := view.Memory{Working: t.TempDir(), Files: map[string]string{}}
	for path := range strings.FieldsSeq(".actionlint.yaml a.yaml B.YAML [old].yml one/actions/c.yaml two/actions/d.yaml") {
		memory.Files[path] = ""
	}
	for pattern, want := range map[string]string{
		"*.yaml":           "B.YAML a.yaml",
		"./?.yaml":         "B.YAML a.yaml",
		".*":               ".actionlint.yaml",
		"[old].*":          "[old].yml",
		"*/actions":        "one/actions two/actions",
		"t*/actions/*":     "two/actions/d.yaml",
		"missing.yaml":     "missing.yaml",
		"missing/*.yaml":   "",
		"*/actions/*.json": "",
	} {
		paths, err := expandWildcards(memory.View(), []string{pattern})
		if got := filepath.ToSlash(strings.Join(paths, " ")); got != want || (err != nil) != (want == "") {
			t.Errorf("%s gives %q (%v), want %q", pattern, got, err, want)
		}
	}
}
