package lsp_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/marked"
)

func TestTypingEachExample(t *testing.T) {
	t.Parallel()
	f, random := newFolder(t), rand.New(rand.NewPCG(4, 0))
	e := start(t, f)
	for i, example := range marked.Examples(t) {
		b := e.open(f.uri("actions/typed.yaml"), "")
		completions, hovers := 0, 0
		for _, r := range example {
			typed := string(r)
			if r == '\n' && i%2 == 1 {
				typed = "\r\n"
			}
			b.change(textEdit{span{endOf(b.text), endOf(b.text)}, typed})
			b.cursor = endOf(b.text)
			completions += len(b.completions())
			for _, b.cursor = range []position{b.cursor, somewhere(b.text, random)} {
				shown, _ := b.hover()
				hovers += len(shown.Value)
			}
		}
		if completions == 0 || hovers == 0 {
			t.Errorf("example %d got %d completions and %d bytes of hover", i, completions, hovers)
		}
		b.has()
		equal(t, "the version", *e.published[b.uri].Version, b.version)
		b.close()
	}
}

var scraps = []string{"", "", "a", " ", "\n", "\r\n", "\r", "é", "😀", "𝒳y", "- ", ": ", `"`, "${x}", "\u2028", "readOnly: true\n"}

// randomEdits come in any order or from the bottom up, and some are out of range or split a character.
func randomEdits(text string, random *rand.Rand) (edits []textEdit) {
	for range 1 + random.IntN(4) {
		start := position{random.IntN(endOf(text).Line + 2), random.IntN(30)}
		end := position{start.Line, start.Character + random.IntN(4)}
		if random.IntN(8) == 0 {
			end = position{start.Line + 1, random.IntN(4)}
		}
		edits = append(edits, textEdit{span{start, end}, scraps[random.IntN(len(scraps))]})
	}
	if random.IntN(2) == 0 {
		slices.SortFunc(edits, func(a, b textEdit) int { return b.Range.Start.Line - a.Range.Start.Line })
	}
	return edits
}

// checkText compares the server's text with the client's.
func (b *buffer) checkText() {
	b.t.Helper()
	equal(b.t, "the server's text", call[string](b.editor, "actionlint/documentText", object{"uri": b.uri}), b.text)
}

func TestRandomEditsKeepTheTextsEqual(t *testing.T) {
	t.Parallel()
	f, random := newFolder(t), rand.New(rand.NewPCG(4, 1))
	e := start(t, f)
	for _, example := range marked.Examples(t) {
		for range 5 {
			b := e.open(f.uri("actions/edited.yaml"), strings.ReplaceAll(example, "e ", "😀 "))
			for range 25 {
				b.change(randomEdits(b.text, random)...)
			}
			b.checkText()
			b.close()
		}
	}
}
