package yamledit

import (
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// checkEdits also tries each text with Windows line breaks.
func checkEdits(t *testing.T, cases map[string]string, edit func(*Editor, *yamltree.Node) []source.Edit) {
	t.Helper()
	for _, newline := range []string{"\n", "\r\n"} {
		for text, want := range cases {
			text, want = strings.ReplaceAll(text, "\n", newline), strings.ReplaceAll(want, "\n", newline)
			doc := yamltree.Parse(text)
			if got := source.Apply(text, edit(New(doc), doc.Root)); got != want {
				t.Errorf("%q becomes %q, want %q", text, got, want)
			}
		}
	}
}

func TestRemovalAddsNothingToTheBlockTextAbove(t *testing.T) {
	checkEdits(t, map[string]string{
		"- >-\n  text\n- b\n    # why\n":       "- >-\n  text\n# why\n",
		"- a: |\n    text\n- b\n\n    # why\n": "- a: |\n    text\n\n# why\n",
		"- |+\n  text\n- b\n\n- c\n":           "- |+\n  text\n- c\n",
		"- |\n  text\n- b\n     \n- c\n":       "- |\n  text\n- c\n",
		"- |\n  text\n- b\n     ":              "- |\n  text\n",
		"- |\n  text\n- b # why\n    # not\n":  "- |\n  text\n# why\n    # not\n",
		"- |\n  text\n- b\n\n- c\n":            "- |\n  text\n\n- c\n",
		"- plain\n- b\n    # why\n":            "- plain\n    # why\n",
	}, func(e *Editor, root *yamltree.Node) []source.Edit { return e.RemoveItem(root, root.Items[1]) })
	checkEdits(t, map[string]string{
		"a: |\n  text\nb:\n  - c\n  # why\n": "a: |\n  text\n# why\n",
	}, func(e *Editor, root *yamltree.Node) []source.Edit { return e.RemovePairs(root.Pairs[1]) })
}

func TestNest(t *testing.T) {
	checkEdits(t, map[string]string{
		"a: 1\nb:\n  c: |\n    x\n\n    y\n# note\nd: 2\ne: 3\n": "a: 1\nk:\n  b:\n    c: |\n      x\n\n      y\n  # note\n  d: 2\ne: 3\n",
		"{a: 1, b: 2, c: [3], d: 4}":                             "{a: 1, k: {b: 2, c: [3]}, d: 4}",
		"<<: {b: 1, c: 2, d: 3}\n":                               "<<: {b: 1, c: 2, d: 3}\n",
	}, func(e *Editor, root *yamltree.Node) []source.Edit { return e.Nest(root, root.Entries()[1:3], "k") })
}

func TestMoveOut(t *testing.T) {
	checkEdits(t, map[string]string{
		"in:\n  a: 1\n  b: 2 # note\n":  "in:\n  a: 1\nb: 2 # note\n",
		"in:\n  a: 1\n  b: 2\n  c: 3\n": "b: 2\nin:\n  a: 1\n  c: 3\n",
		"{in: {a: 1, b: 2}}":            "{b: 2, in: {a: 1}}",
	}, func(e *Editor, root *yamltree.Node) []source.Edit {
		inner := root.Pairs[0].Value
		return e.MoveOut(root, inner, inner.Pairs[1])
	})
}
