package lsp

import (
	"errors"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// symbolAt returns the argument at a place, or nil.
func (s *server) symbolAt(place protocol.TextDocumentPositionParams) (*ide.Symbol, *workspace.Buffer) {
	b := s.action(place.TextDocument)
	if b == nil {
		return nil, nil
	}
	return s.workspace.Document(b).SymbolAt(offsetOf(b.Index(), place.Position)), b
}

func (s *server) definition(_ *glsp.Context, params *protocol.DefinitionParams) (any, error) {
	symbol, b := s.symbolAt(params.TextDocumentPositionParams)
	if symbol == nil {
		return nil, nil
	}
	return []protocol.Location{locationIn(b, symbol.Declaration)}, nil
}

func (s *server) references(_ *glsp.Context, params *protocol.ReferenceParams) ([]protocol.Location, error) {
	symbol, b := s.symbolAt(params.TextDocumentPositionParams)
	if symbol == nil {
		return nil, nil
	}
	spans := symbol.Uses
	if params.Context.IncludeDeclaration {
		spans = append([]source.Span{symbol.Declaration}, spans...)
	}
	return each(spans, func(span source.Span) protocol.Location { return locationIn(b, span) }), nil
}

func (s *server) highlights(_ *glsp.Context, params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	symbol, b := s.symbolAt(params.TextDocumentPositionParams)
	if symbol == nil {
		return nil, nil
	}
	highlights := []protocol.DocumentHighlight{{Range: rangeOf(b.Index(), symbol.Declaration), Kind: new(protocol.DocumentHighlightKindWrite)}}
	for _, use := range symbol.Uses {
		highlights = append(highlights, protocol.DocumentHighlight{Range: rangeOf(b.Index(), use), Kind: new(protocol.DocumentHighlightKindRead)})
	}
	return highlights, nil
}

// renamable returns the symbol to rename. In YAML that is not an action it returns neither
// a symbol nor an error, so that another language server can answer.
func (s *server) renamable(place protocol.TextDocumentPositionParams) (*ide.Symbol, *workspace.Buffer, error) {
	symbol, b := s.symbolAt(place)
	switch {
	case symbol != nil:
		return symbol, b, symbol.Renamable()
	case b != nil && b.Result.File != nil && b.Result.File.YAML.Root == nil && len(b.Result.File.YAML.Faults) > 0:
		return nil, nil, errors.New("nothing can be renamed until the file parses")
	}
	return nil, nil, nil
}

func (s *server) prepareRename(_ *glsp.Context, params *protocol.PrepareRenameParams) (any, error) {
	symbol, b, err := s.renamable(params.TextDocumentPositionParams)
	if symbol == nil || err != nil {
		return nil, err
	}
	return protocol.RangeWithPlaceholder{Range: rangeOf(b.Index(), symbol.AtCursor), Placeholder: symbol.Name}, nil
}

func (s *server) rename(_ *glsp.Context, params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	symbol, b, err := s.renamable(params.TextDocumentPositionParams)
	if symbol == nil || err != nil {
		return nil, err
	}
	edits, err := s.workspace.Document(b).Rename(symbol, params.NewName)
	if err != nil {
		return nil, err
	}
	return s.workspaceEdit(b, edits), nil
}
