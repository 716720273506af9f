package lsp

import (
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/source"
)

func (s *server) didOpen(_ *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.workspace.Open(params.TextDocument.URI, params.TextDocument.Text, int(params.TextDocument.Version))
	return nil
}

func (s *server) didChange(_ *glsp.Context, params *protocol.DidChangeTextDocumentParams) error {
	s.workspace.Edit(params.TextDocument.URI, int(params.TextDocument.Version), func(before *source.NamedText) string {
		return applyChanges(before.Index(), params.ContentChanges)
	})
	return nil
}

func (s *server) didSave(_ *glsp.Context, params *protocol.DidSaveTextDocumentParams) error {
	s.workspace.Notice([]string{params.TextDocument.URI})
	return nil
}

func (s *server) didClose(_ *glsp.Context, params *protocol.DidCloseTextDocumentParams) error {
	s.workspace.Close(params.TextDocument.URI)
	return nil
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
