package lsp_test

import (
	"strings"
	"testing"
)

func titlesOf(actions []codeAction) (titles []string) {
	for _, action := range actions {
		titles = append(titles, action.Title)
	}
	return titles
}

func TestDiagnosticsFollowEachChange(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("a.yaml"), action("description: 😀😀 $gone\n"))
	equal(t, "the range in UTF-16", b.diagnostics()[0].Range, span{position{0, 18}, position{0, 23}})
	equal(t, "the version", *b.published[b.uri].Version, 1)

	b.change(textEdit{span{position{0, 18}, position{0, 18}}, "$"})
	must(t, b.Await(func() bool { return *b.published[b.uri].Version == 2 }))
	b.has()
	b.replaceAll(action("readOnly: true\n"))
	b.has("camel-case-key")
	b.close()
	b.has()
}

func TestQuickFixes(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("a.yaml"), action("state: availble\nread‸Only: true\n"))
	const rename, ignore, all = "Rename to 'read_only'", "Ignore this rule here (camel-case-key)", "Apply all safe actionlint fixes"
	for only, want := range map[string][]string{
		"": {rename, ignore, all}, "quickfix": {rename, ignore}, "refactor": nil, "source.fix": nil, "source.fixAll.eslint": nil,
		"source": {all}, "source.fixAll": {all}, "source.fixAll.actionlint": {all},
	} {
		equal(t, "only "+only, titlesOf(b.actions(strings.Fields(only)...)), want)
	}
	equal(t, "the first for the whole file", b.actionsIn(span{End: endOf(b.text)})[0].Title, rename)

	actions := b.actions("quickfix")
	equal(t, "preferred", []bool{actions[0].IsPreferred, actions[1].IsPreferred}, []bool{true, false})
	equal(t, "the fix's diagnostic", actions[0].Diagnostics, b.diagnostics()[1:])
	b.replaceAll(b.after(actions[1].Edit))
	contains(t, b.text, "# actionlint: ignore[camel-case-key]\nreadOnly")
	b.has("invalid-state")
}

func TestQuickFixForADiagnosticThatTheClientNames(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := launch(t, "").initialize(object{}, f).open(f.uri("a.yaml"), action("readOnly: tr‸ue\n"))
	equal(t, "away from the key", b.actions("quickfix"), nil)
	named := object{"range": b.diagnostics()[0].Range, "message": "", "code": "camel-case-key", "source": "actionlint"}
	actions := call[[]codeAction](b.editor, "textDocument/codeAction", b.params(object{
		"range": span{b.cursor, b.cursor}, "context": object{"diagnostics": []any{named}},
	}))
	equal(t, "edits for a client without versions", applyEdits(t, b.text, actions[0].Edit.Changes[b.uri]), action("read_only: true\n"))
}

func TestFixAllTouchesOnlyWhatChanges(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("a.yaml"), strings.ReplaceAll(action("readOnly: true\nreviewActor: a/b # 😀\n\napplyActor: a/b\n"), "\n", "\r\n"))
	var changes []string
	for _, edit := range b.editsOf(b.actions("source")[0].Edit) {
		changes = append(changes, b.textAt(edit.Range)+">"+edit.NewText)
	}
	equal(t, "the edits", changes, []string{"O>_o", "A>_a", "A>_a"})
	b.replaceAll(b.fixed())
	equal(t, "with nothing to fix", b.actions(), nil)
}
