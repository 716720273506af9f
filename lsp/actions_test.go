package lsp_test

import (
	"encoding/json"
	"net/url"
	"os"
	"slices"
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
	const explain = "Explain this rule (camel-case-key)"
	for only, want := range map[string][]string{
		"": {rename, ignore, explain, all}, "quickfix": {rename, ignore, explain}, "refactor": nil, "source.fix": nil, "source.fixAll.eslint": nil,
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
	b := launch(t, "").initialize(textDocument(`{"codeAction": {"codeActionLiteralSupport": {}}}`), f).open(f.uri("a.yaml"), action("readOnly: tr‸ue\n"))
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

func TestFixAllIsInTheLightBulb(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("a.yaml"), action("read‸Only: true\nreviewActor: a/b\n"))
	offered := b.actions("quickfix")[1]
	equal(t, "the second quick fix", offered.Title, "Fix all in this file (safe fixes)")
	equal(t, "its result", b.after(offered.Edit), action("read_only: true\nreview_actor: a/b\n"))
}

// lastHeard returns the params of the last message with that method.
func lastHeard[Params any](e *editor, method string) (params Params) {
	e.t.Helper()
	e.settle()
	if len(e.heard[method]) == 0 {
		e.t.Fatalf("the server sent no %s", method)
	}
	must(e.t, json.Unmarshal(e.heard[method][len(e.heard[method])-1], &params))
	return params
}

func (e *editor) lastMessage() string {
	return lastHeard[struct{ Message string }](e, "window/showMessage").Message
}

func TestARuleIsExplained(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("a.yaml"), action("read‸Only: true\n"))
	command := b.actions("quickfix")[2].Command
	call[any](b.editor, "workspace/executeCommand", command)
	uri, err := url.Parse(lastHeard[struct{ URI string }](b.editor, "window/showDocument").URI)
	must(t, err)
	page, err := os.ReadFile(uri.Path)
	must(t, err)
	contains(t, string(page), "# camel-case-key\n", "Bad:")

	plain := launch(t, "").initialize(object{}, f)
	call[any](plain, "workspace/executeCommand", command)
	contains(t, plain.lastMessage(), "camel-case-key: ")
}

func TestAClientThatTakesOnlyCommands(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := launch(t, "").initialize(object{"workspace": object{"applyEdit": true}}, f).open(f.uri("a.yaml"), action("readOnly: true\n"))
	commands := call[[]object](b.editor, "textDocument/codeAction", b.params(object{"range": span{}, "context": object{}}))
	call[any](b.editor, "workspace/executeCommand", commands[0])
	equal(t, "the result", b.after(lastHeard[struct{ Edit workspaceEdit }](b.editor, "workspace/applyEdit").Edit), action("read_only: true\n"))
}

func TestAClientThatTakesNoEdits(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := launch(t, "").initialize(object{}, f).open(f.uri("a.yaml"), action("readOnly: true\n"))
	commands := call[[]struct{ Command string }](b.editor, "textDocument/codeAction", b.params(object{"range": span{}, "context": object{}}))
	equal(t, "the commands", commands, []struct{ Command string }{{"actionlint.explainRule"}})
	for _, command := range []string{"actionlint.fixWorkspace", "actionlint.applyEdit"} {
		contains(t, b.refusal("workspace/executeCommand", object{"command": command}).Message, "workspace/applyEdit")
	}
	b.settle()
	equal(t, "edits", b.heard["workspace/applyEdit"], nil)
}

// changedBy returns the text that an edit gives each file, by name. A file that is not open is read from the disk.
func (f folder) changedBy(edit workspaceEdit, open ...*buffer) map[string]string {
	texts := map[string]string{}
	for _, change := range edit.DocumentChanges {
		name := strings.TrimPrefix(change.TextDocument.URI, f.uri("")+"/")
		text, version := "", 0
		if i := slices.IndexFunc(open, func(b *buffer) bool { return b.uri == change.TextDocument.URI }); i >= 0 {
			text, version = open[i].text, open[i].version
		} else {
			text = f.shown(name)
		}
		equal(f.t, "the version of "+name, change.TextDocument.Version, version)
		texts[name] = applyEdits(f.t, text, change.Edits)
	}
	return texts
}

func TestFixWorkspace(t *testing.T) {
	t.Parallel()
	with := func(name, line string) string { return action("name: a/" + name + "\n" + line + ": true\n") }
	f := newFolder(t, "closed.yaml", "\uFEFF"+with("closed", "readOnly"), "open.yaml", with("open", "reusable"), "clean.yaml", with("clean", "read_only"),
		"broken/.actionlint.yaml", "rule: {}\n", "broken/a.yaml", with("broken", "readOnly"))
	for _, closedFiles := range []bool{true, false} {
		e := start(t, f)
		e.notify("workspace/didChangeConfiguration", object{"settings": object{"lintClosedFiles": closedFiles}})
		b := e.open(f.uri("open.yaml"), with("open", "readOnly"))
		call[any](e, "workspace/executeCommand", object{"command": "actionlint.fixWorkspace"})
		equal(t, "the files", f.changedBy(lastHeard[struct{ Edit workspaceEdit }](e, "workspace/applyEdit").Edit, b),
			map[string]string{"closed.yaml": with("closed", "read_only"), "open.yaml": with("open", "read_only")})
		contains(t, e.lastMessage(), "left 1 file unfixed")
	}
}

func TestFixWorkspaceSaysWhatAnEditorCannotFix(t *testing.T) {
	t.Parallel()
	fixable := action("readOnly: true\n")
	for text, reason := range map[string]string{
		fixable:                   "read-only",
		fixable + "# caf\xe9\n":   "not UTF-8",
		"# twice\r\r\n" + fixable: "a CR with no LF",
	} {
		f := newFolder(t, "a.yaml", text)
		if text == fixable {
			must(t, os.Chmod(f.path("a.yaml"), 0o444))
		}
		e := start(t, f)
		call[any](e, "workspace/executeCommand", object{"command": "actionlint.fixWorkspace"})
		contains(t, e.lastMessage(), "left 1 file unfixed", reason)
		equal(t, "the edits", len(e.heard["workspace/applyEdit"]), 0)
	}
}

func TestFixAllWorksAfterTheFileIsDeleted(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", action("readOnly: true\n"))
	b := start(t, f).open(f.uri("a.yaml"), f.read("a.yaml"))
	b.has(camelCase)
	must(t, os.Remove(f.path("a.yaml")))
	b.report(b.uri, 3)
	b.has()
	equal(t, "fix all", b.fixed(), action("read_only: true\n"))
}

func TestManualFixesAreOffered(t *testing.T) {
	t.Parallel()
	f := newFolder(t, "a.yaml", action("description: Build ${HOST:-local} $note\narguments: [{name: note}]\n"))
	b, manual := start(t, f).open(f.uri("a.yaml"), f.read("a.yaml")), 0
	for _, found := range f.command() {
		checkFixesAreOffered(b, f, found)
		for _, fix := range found.Fixes {
			if fix.Manual {
				manual++
			}
		}
	}
	if manual == 0 {
		t.Error("the file has no manual fix")
	}
}
