package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/source"
)

func (s *server) didOpen(params *protocol.DidOpenTextDocumentParams) {
	s.published.diagnostics.Delete(params.TextDocument.URI) // a client may have dropped them when it closed the file
	s.workspace.Open(params.TextDocument.URI, params.TextDocument.Text, int(params.TextDocument.Version))
}

func (s *server) didChange(params *protocol.DidChangeTextDocumentParams) {
	s.workspace.Edit(params.TextDocument.URI, int(params.TextDocument.Version), func(before *source.NamedText) string {
		return applyChanges(before.Index(), params.ContentChanges)
	})
}

func (s *server) didSave(params *protocol.DidSaveTextDocumentParams) {
	s.workspace.Notice([]string{params.TextDocument.URI})
}

func (s *server) didClose(params *protocol.DidCloseTextDocumentParams) {
	s.workspace.Close(params.TextDocument.URI)
}

// applyChanges returns the text after the changes. The range of each refers to the text after the one before.
// Editors send a batch from the bottom up. Such changes move nothing above them, so they can share one index.
func applyChanges(index *source.Index, changes []any) string {
	var pending []source.Edit
	apply := func() string {
		slices.Reverse(pending)
		return source.Apply(index.Text(), pending)
	}
	for _, change := range changes {
		switch change := change.(type) {
		case protocol.TextDocumentContentChangeEventWhole:
			index = source.NewIndex(change.Text)
			pending = nil
		case protocol.TextDocumentContentChangeEvent:
			span := spanOf(index, *change.Range)
			if len(pending) > 0 && span.End >= pending[len(pending)-1].Span.Start {
				index = source.NewIndex(apply())
				pending = nil
				span = spanOf(index, *change.Range)
			}
			pending = append(pending, source.Edit{Span: span, Text: change.Text})
		}
	}
	return apply()
}
