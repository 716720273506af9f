package lsp

import (
	"encoding/json"
	"slices"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
)

func (s *server) didOpen(_ *glsp.Context, params *protocol.DidOpenTextDocumentParams) error {
	s.workspace.Open(params.TextDocument.URI, params.TextDocument.Text, int(params.TextDocument.Version))
	s.workspace.Poll()
	return nil
}

func (s *server) didChange(_ *glsp.Context, params *protocol.DidChangeTextDocumentParams) error {
	if b := s.workspace.Buffer(params.TextDocument.URI); b != nil {
		s.workspace.Edit(b, applyChanges(b.Index(), params.ContentChanges), int(params.TextDocument.Version))
	}
	return nil
}

// didSave also rescans the disk, because a client without file watchers reports no other changes.
func (s *server) didSave(_ *glsp.Context, params *protocol.DidSaveTextDocumentParams) error {
	s.workspace.Notice([]string{params.TextDocument.URI})
	s.workspace.Rescan()
	return nil
}

func (s *server) didClose(_ *glsp.Context, params *protocol.DidCloseTextDocumentParams) error {
	if b := s.workspace.Buffer(params.TextDocument.URI); b != nil {
		s.workspace.Close(b)
		b.Version = -1 // a closed file has none
		s.send(b, nil)
	}
	return nil
}

// methodDocumentText asks for the server's copy of a document, to check that a client is in sync.
const methodDocumentText = "actionlint/documentText"

func (s *server) documentText(params json.RawMessage) (any, *jsonrpc.Error) {
	var document protocol.TextDocumentIdentifier
	if err := json.Unmarshal(params, &document); err != nil {
		return nil, badParams(methodDocumentText, err)
	}
	if b := s.workspace.Buffer(document.URI); b != nil {
		return b.Text, nil
	}
	return nil, nil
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
			index, pending = source.NewIndex(change.Text), nil
		case protocol.TextDocumentContentChangeEvent:
			span := spanOf(index, *change.Range)
			if len(pending) > 0 && span.End >= pending[len(pending)-1].Span.Start {
				index, pending = source.NewIndex(apply()), nil
				span = spanOf(index, *change.Range)
			}
			pending = append(pending, source.Edit{Span: span, Text: change.Text})
		}
	}
	return apply()
}
