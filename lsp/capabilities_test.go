package lsp_test

import (
	"encoding/json"
	"strings"
	"testing"
)

func textDocument(capabilities string) json.RawMessage {
	return json.RawMessage(`{"textDocument": ` + capabilities + `}`)
}

func TestOptionsAreSentOnlyToAClientThatAllowsThem(t *testing.T) {
	t.Parallel()
	for capabilities, want := range map[string]string{
		`{}`:                                   "true true",
		`{"rename": {"prepareSupport": true}}`: `true {"prepareProvider":true}`,
		`{"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}}}`: `{"codeActionKinds":["quickfix","source.fixAll.actionlint"]} true`,
	} {
		got := call[struct {
			Capabilities struct{ CodeActionProvider, RenameProvider json.RawMessage }
		}](launch(t, ""), "initialize", object{"capabilities": textDocument(capabilities)}).Capabilities
		equal(t, capabilities, string(got.CodeActionProvider)+" "+string(got.RenameProvider), want)
	}
}

func TestTheFirstMarkupKindIsUsed(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	for kinds, want := range map[string]string{`["plaintext", "markdown"]`: "plaintext", `["html", "markdown", "plaintext"]`: "markdown", `[]`: "plaintext"} {
		capabilities := textDocument(`{"hover": {"contentFormat": ` + kinds + `}, "completion": {"completionItem": {"documentationFormat": ` + kinds + `}}}`)
		b := launch(t, "").initialize(capabilities, f).open(f.uri("actions/a.yaml"), "sta‸te: archived")
		shown, _ := b.hover()
		equal(t, kinds, []string{shown.Kind, b.completion("state").Documentation.Kind}, []string{want, want})
	}
}

func TestInsertTextMode(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	for _, c := range []struct {
		completion   string
		mode, indent int // what is sent, and the spaces before the second line
	}{
		{`{"completionItem": {"snippetSupport": true}}`, 0, 2},
		{`{"completionItem": {"snippetSupport": true, "insertTextModeSupport": {"valueSet": [1, 2]}}}`, 2, 2},
		{`{"completionItem": {"snippetSupport": true, "insertTextModeSupport": {"valueSet": [1]}}}`, 1, 4},
		{`{"completionItem": {"snippetSupport": true}, "insertTextMode": 1}`, 0, 4},
		{`{}`, 0, 4},
		{`{"insertTextMode": 2}`, 0, 2},
		{`{"insertTextMode": 2, "completionItem": {"insertTextModeSupport": {"valueSet": [1, 2]}}}`, 1, 4},
	} {
		e := launch(t, "").initialize(textDocument(`{"completion": `+c.completion+`}`), f)
		item := e.open(f.uri("actions/a.yaml"), "arguments:\n  ‸").completion("argument")
		second := strings.Split(item.TextEdit.NewText, "\n")[1]
		equal(t, c.completion, []int{item.InsertTextMode, strings.Index(second, "type")}, []int{c.mode, c.indent})
	}
}

func TestTheServerExitsWhenItsClientIsGone(t *testing.T) {
	t.Parallel()
	// A second server stands in for the editor's process: it runs until its input is closed.
	editorProcess := program("actionlint-lsp")
	input, err := editorProcess.StdinPipe()
	must(t, err)
	must(t, editorProcess.Start())
	e := launch(t, "")
	call[any](e, "initialize", object{"processId": editorProcess.Process.Pid})
	must(t, input.Close())
	must(t, unlessNotShutDown(editorProcess.Wait()))
	contains(t, e.Await(func() bool { return false }).Error(), "closed the connection")
}
