package lsp_test

import (
	"encoding/json"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
	"github.com/cleveragents/actionlint/rules"
)

const longestFuzzed = 2000

// fuzz opens each text as an action that is not on the disk, and gives check a seeded source of randomness.
func fuzz(f *testing.F, check func(*buffer, *rand.Rand)) {
	for i, text := range marked.Examples(f) {
		f.Add(text, uint64(i))
		f.Add(strings.ReplaceAll(text, "\n", "\r\n"), uint64(i))
	}
	for i, c := range marked.All(f) {
		if len(c.Text) <= longestFuzzed {
			f.Add(c.Text, uint64(i))
		}
	}
	uri := workspace.FileURI(filepath.Join(f.TempDir(), "actions", "fuzzed.yaml"))
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		if len(text) > longestFuzzed || !utf8.ValidString(text) {
			t.Skip()
		}
		check(embed(t).open(uri, text), rand.New(rand.NewPCG(seed, 0)))
	})
}

// somewhere returns a position, most often one just after a character that starts something.
func somewhere(text string, random *rand.Rand) position {
	offset := random.IntN(len(text) + 1)
	if next := strings.IndexAny(text[offset:], "$:-[{\n"); next >= 0 && random.IntN(3) > 0 {
		offset = min(offset+next+1+random.IntN(3), len(text))
	}
	return endOf(strings.ToValidUTF8(text[:offset], ""))
}

// FuzzEdits checks the edits that go either way: fixes and renames from the server, and changes from the client.
func FuzzEdits(f *testing.F) {
	linter := lint.New(rules.All(), nil)
	fuzz(f, func(b *buffer, random *rand.Rand) {
		if len(b.diagnostics()) > 0 {
			lintText := func(text string) *lint.Result { return linter.Lint(lint.Input{Text: text}) }
			fixed, _ := lint.ApplyFixes(lintText(b.text), false, lintText)
			equal(b.t, "fix all", b.fixed(), fixed.Text)
		}
		for _, action := range b.actionsIn(span{End: endOf(b.text)}, "quickfix") {
			if action.Command == nil && b.after(action.Edit) == b.text {
				b.t.Errorf("%q changes nothing", action.Title)
			}
		}
		for range 3 {
			b.cursor = somewhere(b.text, random)
			checkRename(b, linter)
		}
		b.change(randomEdits(b.text, random)...)
		b.checkText()
	})
}

func checkRename(b *buffer, linter *lint.Linter) {
	raw, err := b.Call("textDocument/rename", b.renameTo("fresh_name"))
	if failure, ok := errors.AsType[*jsonrpc.Error](err); ok && failure.Code == jsonrpc.RequestFailed || string(raw) == "null" {
		return
	}
	must(b.t, err)
	var edit workspaceEdit
	must(b.t, json.Unmarshal(raw, &edit))
	before, after := linter.Load(b.text, lint.Settings{}), linter.Load(b.after(edit), lint.Settings{})
	if before.Top != nil && (after.Argument("fresh_name") == nil || len(after.Arguments) != len(before.Arguments)) {
		b.t.Errorf("the rename gives %q", after.YAML.Source)
	}
}

// FuzzCompletionAndHover checks that every question about a place gets an answer that an editor can use.
func FuzzCompletionAndHover(f *testing.F) {
	fuzz(f, func(b *buffer, random *rand.Rand) {
		for range 4 {
			b.cursor = somewhere(b.text, random)
			if items := b.completions(); len(items) > 0 {
				b.accept(items[random.IntN(len(items))].Label)
			}
			shown, _ := b.hover()
			if fences := strings.Count("\n"+shown.Value, "\n```"); fences%2 != 0 {
				b.t.Errorf("a code block is left open in %q", shown.Value)
			}
			for _, place := range call[[]location](b.editor, "textDocument/documentHighlight", b.atCursor()) {
				b.textAt(place.Range)
			}
		}
		b.checkOutline(b.outline())
		b.tokens()
	})
}
