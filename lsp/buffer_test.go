package lsp_test

import (
	"cmp"
	"slices"
	"strings"
)

// buffer is a document that is open in the editor.
type buffer struct {
	*editor
	uri, text string
	version   int
	cursor    position
}

// open takes the cursor's place from a ‸ in the text.
func (e *editor) open(uri, marked string) *buffer {
	b := &buffer{editor: e, uri: uri, version: 1}
	b.text, b.cursor = cutCursor(marked)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": uri, "languageId": "yaml", "version": 1, "text": b.text}})
	return b
}

func (b *buffer) params(more object) object {
	more["textDocument"] = object{"uri": b.uri}
	return more
}

func (b *buffer) atCursor() object { return b.params(object{"position": b.cursor}) }

func (b *buffer) close() { b.notify("textDocument/didClose", b.params(object{})) }

func (b *buffer) save() { b.notify("textDocument/didSave", b.params(object{})) }

// change sends the edits in one notification. Each applies to the result of the one before, and may be out of range.
func (b *buffer) change(edits ...textEdit) {
	var changes []object
	for _, edit := range edits {
		start, _ := offsetIn(b.text, edit.Range.Start)
		end, _ := offsetIn(b.text, edit.Range.End)
		b.text = b.text[:min(start, end)] + edit.NewText + b.text[max(start, end):]
		changes = append(changes, object{"range": edit.Range, "text": edit.NewText})
	}
	b.send(changes...)
}

func (b *buffer) replaceAll(marked string) {
	b.text, b.cursor = cutCursor(marked)
	b.send(object{"text": b.text})
}

func (b *buffer) send(changes ...object) {
	b.version++
	b.notify("textDocument/didChange", object{"textDocument": object{"uri": b.uri, "version": b.version}, "contentChanges": changes})
}

func (b *buffer) textAt(r span) string {
	b.t.Helper()
	start, end := bounds(b.t, b.text, r)
	return b.text[start:end]
}

func (b *buffer) diagnostics() []diagnostic {
	b.settle()
	return b.published[b.uri].Diagnostics
}

func codesOf(diagnostics []diagnostic) (codes []string) {
	for _, d := range diagnostics {
		codes = append(codes, d.Code)
	}
	return codes
}

func (b *buffer) has(codes ...string) {
	b.t.Helper()
	equal(b.t, "the rules of "+b.uri, codesOf(b.diagnostics()), codes)
}

// comesToHave waits for a change on the disk that the server must notice by itself.
func (b *buffer) comesToHave(codes ...string) {
	b.t.Helper()
	b.settle()
	if err := b.Await(func() bool { return slices.Equal(codesOf(b.published[b.uri].Diagnostics), codes) }); err != nil {
		b.t.Fatalf("%s has %v, want %v: %v", b.uri, codesOf(b.published[b.uri].Diagnostics), codes, err)
	}
}

type workspaceSymbol struct {
	Name     string
	Location location
}

// indexed returns the actions of the workspace, which must have that many.
func (e *editor) indexed(count int) []workspaceSymbol {
	e.t.Helper()
	e.settle()
	symbols := call[[]workspaceSymbol](e, "workspace/symbol", object{"query": ""})
	if len(symbols) != count {
		e.t.Fatalf("the workspace has %d actions, want %d", len(symbols), count)
	}
	return symbols
}

type markup struct{ Kind, Value string }

type completionItem struct {
	Label, Detail, FilterText, SortText string
	InsertTextFormat, InsertTextMode    int
	AdditionalTextEdits                 []textEdit
	Command                             struct{ Command string }
	Documentation                       markup
	TextEdit                            textEdit
}

// completions checks each item against the protocol's rule: its range is on one line and contains the cursor.
func (b *buffer) completions() []completionItem {
	b.t.Helper()
	items := call[struct{ Items []completionItem }](b.editor, "textDocument/completion", b.atCursor()).Items
	cursor, _ := offsetIn(b.text, b.cursor)
	for i, item := range items {
		if i > 0 && item.TextEdit.Range == items[0].TextEdit.Range {
			continue
		}
		r := item.TextEdit.Range
		if start, end := bounds(b.t, b.text, r); i > 0 || start > cursor || end < cursor || r.Start.Line != r.End.Line {
			b.t.Fatalf("%s replaces %v, with the cursor at %v in %q", item.Label, r, b.cursor, b.text)
		}
	}
	slices.SortStableFunc(items, func(a, b completionItem) int { return strings.Compare(a.SortText, b.SortText) })
	return items
}

// offered returns the labels that the strictest editor would show: those that start with what is typed.
func (b *buffer) offered() (labels []string) {
	b.t.Helper()
	for _, item := range b.completions() {
		if strings.HasPrefix(item.FilterText, b.textAt(span{item.TextEdit.Range.Start, b.cursor})) {
			labels = append(labels, item.Label)
		}
	}
	return labels
}

func (b *buffer) completion(label string) completionItem {
	b.t.Helper()
	items := b.completions()
	i := slices.IndexFunc(items, func(item completionItem) bool { return item.Label == label })
	if i < 0 {
		b.t.Fatalf("%s is not offered at %v in %q, only %v", label, b.cursor, b.text, b.offered())
	}
	return items[i]
}

// accept returns the text with a completion in it.
func (b *buffer) accept(label string) string {
	b.t.Helper()
	item := b.completion(label)
	edit := item.TextEdit
	if item.InsertTextFormat == 2 && item.InsertTextMode == 1 {
		edit.NewText = expandSnippet(edit.NewText, "", "\n")
	} else if item.InsertTextFormat == 2 {
		edit.NewText = expandSnippet(edit.NewText, b.textAt(span{End: edit.Range.Start}), cmp.Or(lineBreak.FindString(b.text), "\n"))
	}
	return applyEdits(b.t, b.text, append(item.AdditionalTextEdits, edit))
}

// hover returns what is shown, and the text that it is about.
func (b *buffer) hover() (shown markup, about string) {
	b.t.Helper()
	hover := call[struct {
		Contents markup
		Range    span
	}](b.editor, "textDocument/hover", b.atCursor())
	return hover.Contents, b.textAt(hover.Range)
}

type workspaceEdit struct {
	Changes         map[string][]textEdit
	DocumentChanges []struct {
		TextDocument struct {
			URI     string
			Version int
		}
		Edits []textEdit
	}
}

func (b *buffer) editsOf(edit workspaceEdit) []textEdit {
	b.t.Helper()
	if len(edit.DocumentChanges) == 0 {
		return edit.Changes[b.uri]
	}
	change := edit.DocumentChanges[0]
	if change.TextDocument.URI != b.uri || change.TextDocument.Version != b.version {
		b.t.Fatalf("the edit is for %v, not for version %d of %s", change.TextDocument, b.version, b.uri)
	}
	return change.Edits
}

func (b *buffer) after(edit workspaceEdit) string {
	b.t.Helper()
	return applyEdits(b.t, b.text, b.editsOf(edit))
}

type codeAction struct {
	Title, Kind string
	IsPreferred bool
	Diagnostics []diagnostic
	Edit        workspaceEdit
	Command     object
}

func (b *buffer) actionsIn(r span, only ...string) []codeAction {
	b.t.Helper()
	return call[[]codeAction](b.editor, "textDocument/codeAction", b.params(object{"range": r, "context": object{"diagnostics": []any{}, "only": only}}))
}

func (b *buffer) actions(only ...string) []codeAction {
	b.t.Helper()
	return b.actionsIn(span{b.cursor, b.cursor}, only...)
}

// fixed returns the text after "fix all".
func (b *buffer) fixed() string {
	b.t.Helper()
	if actions := b.actions("source.fixAll.actionlint"); len(actions) > 0 {
		return b.after(actions[0].Edit)
	}
	return b.text
}

func (b *buffer) renameTo(name string) object {
	return b.params(object{"position": b.cursor, "newName": name})
}
