package yamledit

import (
	"math"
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

type node = yamltree.Node

// unchanged adds the texts that an edit must leave to its cases.
func unchanged(cases map[string]string, texts ...string) map[string]string {
	for _, text := range texts {
		cases[text] = text
	}
	return cases
}

// k returns the pair with the key k.
func k(root *node) yamltree.Pair {
	pair, _ := root.Entry("k")
	return pair
}

func TestAValueIsWrittenSoThatItLoadsAsItself(t *testing.T) {
	for value, want := range map[any]string{"a:": `"a:"`, "a #b": `"a #b"`, "\\\n": `"\\\n"`, math.Inf(-1): "-.inf"} {
		if got := Literal(value); got != want {
			t.Errorf("%#v is written as %s, want %s", value, got, want)
		}
	}
}

func TestScalarEditsDoNoHarm(t *testing.T) {
	checkEdits(t, unchanged(map[string]string{`{"k":"a"}`: `{"k": 1}`},
		"k: !!str a", "k:\n  - a", "k: [a, # why\n  b]", "k:\n|\n  a\n", "{k}",
	), func(e *Editor, root *node) []source.Edit { return e.SetYAML(k(root).Value, "1") })
	checkEdits(t, map[string]string{
		"a: &a x\nk: *a": "a: &a x\nk: it's", "k: |\n  a\nb: c": "k: it's\nb: c", "k: 'a'": "k: 'it''s'",
	}, func(e *Editor, root *node) []source.Edit { return e.SetText(k(root).Value, "it's") })
	checkEdits(t, unchanged(map[string]string{"k: x1": `k: "1"`},
		"a: &a xy\nk: *a", "k: 12", "k: |\n  x y\n  z\n",
	), func(e *Editor, root *node) []source.Edit { return e.Splice(k(root).Value, 0, 1, "") })
	checkEdits(t, map[string]string{"{k: a\nx#b}": `{k: "a #b"}`, "k: a:x\n  b": `k: "a: b"`},
		func(e *Editor, root *node) []source.Edit { return e.Splice(k(root).Value, 2, 3, "") })
	checkEdits(t, unchanged(map[string]string{}, "k: 'a'"),
		func(e *Editor, root *node) []source.Edit { return e.Splice(k(root).Value, 0, 1, "\n") })
	checkEdits(t, unchanged(map[string]string{}, "a: &a 1\nk: *a", "k: !!int 1", "k: [1]", "k:"),
		func(e *Editor, root *node) []source.Edit { return e.QuoteScalar(k(root).Value) })
}

func TestAdditionsDoNoHarm(t *testing.T) {
	fields := []Field{{"x", "1"}, {"y", "2"}}
	checkEdits(t, unchanged(map[string]string{"- {}": "- {x: 1}", "- {a: !!str }": "- {a: !!str , x: 1 }"}, "[a: b]"),
		func(e *Editor, root *node) []source.Edit { return e.AddField(root.Items[0], 0, fields[0]) })
	checkEdits(t, unchanged(map[string]string{"{a: b}": "{a: b, k: [{x: 1, y: 2}]}"}, "k: a", "a: &a [b]\nk: *a"),
		func(e *Editor, root *node) []source.Edit { return e.AppendMapping(root, "k", fields) })
	checkEdits(t, map[string]string{"- &a b": "- &a {x: 1, y: 2}"},
		func(e *Editor, root *node) []source.Edit { return e.SetMapping(root.Items[0], fields) })
	checkEdits(t, unchanged(map[string]string{},
		"k: &a\n  - b", "k:\n- a", "k:\n  - &a b\nc: *a", "k:\n  - a # why", "k:\n    - [a,\n  b]",
	), func(e *Editor, root *node) []source.Edit { return e.MakeBlockText(k(root)) })
}

func TestRemovalsDoNoHarm(t *testing.T) {
	checkEdits(t, unchanged(map[string]string{"k: [a]": "k: []"},
		"k: [&a b]\nc: *a", "k: &a\n  - b", "k: # why:\n  - a",
		"k: [a # why\n  ]", "k: [\n  a # why\n  , b]",
	), func(e *Editor, root *node) []source.Edit { return e.RemoveItem(k(root).Value, k(root).Value.Items[0]) })
	checkEdits(t, unchanged(map[string]string{"a: |\n  x\nk: # why\n  b\n": "a: |\n  x\n# why\n"},
		"&a k: b\nc: *a", "{k: # why\n  a, b: c}",
	), func(e *Editor, root *node) []source.Edit { return e.RemovePairs(k(root)) })
	checkEdits(t, unchanged(map[string]string{}, "{a: 1, b: 2, c: 3}", "{a: 1, b: 2, c: # why\n  3}"),
		func(e *Editor, root *node) []source.Edit { return e.RemovePairs(root.Pairs[1:]...) })
	checkEdits(t, map[string]string{"- k: a\n- b": "- \n- b"},
		func(e *Editor, root *node) []source.Edit { return e.RemovePairs(k(root.Items[0])) })
}

func TestMovesDoNoHarm(t *testing.T) {
	checkEdits(t, unchanged(map[string]string{}, "[a: 1]", "- {a: 1, b: 2, c: 3}"),
		func(e *Editor, root *node) []source.Edit {
			pairs := root.Items[0].Pairs
			if len(pairs) > 1 {
				pairs = []yamltree.Pair{pairs[0], pairs[2]} // they are no neighbours
			}
			return e.Nest(root.Items[0], pairs, "k")
		})
	checkEdits(t, unchanged(map[string]string{"in:\n  a: 1\n  k:\n    2\n": "k: 2\nin:\n  a: 1\n"},
		"in:\n  k: 1", "in: &a {a: 1, k: 2}\nb: *a", "b: &a {a: 1, k: 2}\nin: *a", "in: {<<: {k: 1}, a: 2}",
		"<<: {in: {a: 1, k: 2}}", "in: {k: &a 1, b: *a}",
	), func(e *Editor, root *node) []source.Edit {
		inner, _ := root.Entry("in")
		return e.MoveOut(root, inner.Value, k(inner.Value))
	})
}

func TestAReversionLeavesASharedValue(t *testing.T) {
	old := yamltree.Parse("k: [a, b]\nc: [a]")
	checkEdits(t, map[string]string{"k: [a]\nc: [a]": "k: [a, b]\nc: [a]", "k: &a [a]\nc: *a": "k: &a [a]\nc: [a]"},
		func(e *Editor, _ *node) []source.Edit { return e.Reversions(old)[0] })
}
