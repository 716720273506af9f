package lsp

import (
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

// offsetOf and rangeOf convert places of the request's own document.
func (r *request) offsetOf(at protocol.Position) int { return offsetOf(r.document.Index(), at) }

func (r *request) rangeOf(span source.Span) protocol.Range { return rangeOf(r.document.Index(), span) }

// spanOf also accepts a range whose end is before its start.
func spanOf(index *source.Index, r protocol.Range) source.Span {
	start := offsetOf(index, r.Start)
	end := offsetOf(index, r.End)
	return source.Span{Start: min(start, end), End: max(start, end)}
}

func locationIn(document workspace.Document, span source.Span) protocol.Location {
	return protocol.Location{URI: document.URI, Range: rangeOf(document.Index(), span)}
}

func locationOf(d workspace.Definition) protocol.Location {
	at := protocol.Range{Start: position(d.Start[0], d.Start[1]), End: position(d.End[0], d.End[1])}
	return protocol.Location{URI: d.URI, Range: at}
}

// fileEdits are the edits to one document.
type fileEdits struct {
	workspace.Document
	edits []source.Edit
}

// workspaceEdit names each buffer's version where it can,
// so that the client refuses edits to a text that has changed since.
func (s *server) workspaceEdit(files ...fileEdits) *protocol.WorkspaceEdit {
	converted := &protocol.WorkspaceEdit{Changes: map[string][]protocol.TextEdit{}}
	for _, file := range files {
		edits := each(file.edits, func(edit source.Edit) protocol.TextEdit {
			return protocol.TextEdit{Range: rangeOf(file.Index(), edit.Span), NewText: edit.Text}
		})
		if !s.client.Workspace.WorkspaceEdit.DocumentChanges {
			converted.Changes[file.URI] = edits
			continue
		}
		change := protocol.TextDocumentEdit{Edits: each(edits, func(edit protocol.TextEdit) any { return edit })}
		change.TextDocument.URI = file.URI
		if file.Version != workspace.NoVersion {
			change.TextDocument.Version = new(protocol.Integer(file.Version))
		}
		converted.DocumentChanges = append(converted.DocumentChanges, change)
	}
	return converted
}

// optional leaves an empty text out of a message.
func optional(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
