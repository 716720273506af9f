package lsp

import (
	"slices"
	"strings"
	"time"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

func (s *server) documentSymbols(_ *glsp.Context, params *protocol.DocumentSymbolParams) (any, error) {
	b := s.action(params.TextDocument)
	if b == nil {
		return nil, nil
	}
	symbols := nested(b, s.workspace.Document(b).Outline())
	if s.client.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport {
		return symbols, nil
	}
	return flatten([]protocol.SymbolInformation{}, b.URI, "", symbols), nil
}

func nested(b *workspace.Buffer, headings []ide.Heading) []protocol.DocumentSymbol {
	return each(headings, func(h ide.Heading) protocol.DocumentSymbol {
		kind := protocol.SymbolKindProperty
		if h.IsArgument {
			kind = protocol.SymbolKindVariable
		}
		return protocol.DocumentSymbol{
			Name: h.Name, Detail: optional(h.Detail), Kind: kind, Children: nested(b, h.Children),
			Range: rangeOf(b.Index(), h.Extent), SelectionRange: rangeOf(b.Index(), h.NameSpan),
		}
	})
}

func flatten(flat []protocol.SymbolInformation, uri, container string, symbols []protocol.DocumentSymbol) []protocol.SymbolInformation {
	for _, symbol := range symbols {
		flat = append(flat, protocol.SymbolInformation{
			Name: symbol.Name, Kind: symbol.Kind, ContainerName: optional(container), Location: protocol.Location{URI: uri, Range: symbol.Range},
		})
		flat = flatten(flat, uri, symbol.Name, symbol.Children)
	}
	return flat
}

func (s *server) workspaceSymbols(_ *glsp.Context, params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	// A search is worth a short wait for the index. In a huge folder it gets what is known so far.
	const timeout = 500 * time.Millisecond
	s.workspace.AwaitScans(timeout)
	query := strings.ToLower(strings.Join(strings.Fields(params.Query), ""))
	found := slices.DeleteFunc(s.workspace.Named(), func(a *workspace.Action) bool { return !hasInOrder(a.Name, query) })
	return each(found, func(a *workspace.Action) protocol.SymbolInformation {
		name := protocol.Range{Start: position(a.Start[0], a.Start[1]), End: position(a.End[0], a.End[1])}
		return protocol.SymbolInformation{Name: secret.Mask(a.Name), Kind: protocol.SymbolKindFunction, Location: protocol.Location{URI: a.URI, Range: name}}
	}), nil
}

// hasInOrder is the relaxed match that the protocol asks for: the editor does the ranking.
func hasInOrder(name, query string) bool {
	for _, r := range query {
		_, rest, found := strings.Cut(name, string(r))
		if !found {
			return false
		}
		name = rest
	}
	return true
}
