package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// each converts every element. The result is never nil, which would go out as null.
func each[From, To any](from []From, convert func(From) To) []To {
	to := make([]To, len(from))
	for i, element := range from {
		to[i] = convert(element)
	}
	return to
}

func position(line, character int) protocol.Position {
	return protocol.Position{Line: protocol.UInteger(line), Character: protocol.UInteger(character)}
}

func rangeOf(index *source.Index, span source.Span) protocol.Range {
	return protocol.Range{Start: position(index.UTF16(span.Start)), End: position(index.UTF16(span.End))}
}

func offsetOf(index *source.Index, at protocol.Position) int {
	return index.OffsetUTF16(int(at.Line), int(at.Character))
}

// spanOf also accepts a range whose end is before its start.
func spanOf(index *source.Index, r protocol.Range) source.Span {
	start, end := offsetOf(index, r.Start), offsetOf(index, r.End)
	return source.Span{Start: min(start, end), End: max(start, end)}
}

func locationIn(b *workspace.Buffer, span source.Span) protocol.Location {
	return protocol.Location{URI: b.URI, Range: rangeOf(b.Index(), span)}
}

// workspaceEdit names the buffer's version where it can, so that the client refuses edits to a text that has changed since.
func (s *server) workspaceEdit(b *workspace.Buffer, edits []source.Edit) *protocol.WorkspaceEdit {
	converted := each(edits, func(edit source.Edit) protocol.TextEdit {
		return protocol.TextEdit{Range: rangeOf(b.Index(), edit.Span), NewText: edit.Text}
	})
	if !s.client.Workspace.WorkspaceEdit.DocumentChanges {
		return &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{b.URI: converted}}
	}
	change := protocol.TextDocumentEdit{Edits: each(converted, func(edit protocol.TextEdit) any { return edit })}
	change.TextDocument.URI, change.TextDocument.Version = b.URI, new(protocol.Integer(b.Version))
	return &protocol.WorkspaceEdit{DocumentChanges: []any{change}}
}

// markupKinds are the forms of text that a client can show. One that names none is given Markdown.
type markupKinds []protocol.MarkupKind

func (kinds markupKinds) render(markdown string) protocol.MarkupContent {
	if len(kinds) == 0 || slices.Contains(kinds, protocol.MarkupKindMarkdown) {
		return protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown}
	}
	lines := slices.DeleteFunc(strings.Split(markdown, "\n"), func(line string) bool { return strings.HasPrefix(line, "```") })
	return protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(lines, "\n")}
}

// optional leaves an empty text out of a message.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
