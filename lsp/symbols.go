package lsp

import (
	"context"
	"strings"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

func (r *request) documentSymbols(*protocol.DocumentSymbolParams) (any, error) {
	if r.document.Kind != ide.Action {
		return nil, nil
	}
	symbols := nested(r.document.Index(), r.document.IDE().Outline())
	if r.client.TextDocument.DocumentSymbol.HierarchicalDocumentSymbolSupport {
		return symbols, nil
	}
	return r.flattened(symbols, ""), nil
}

func nested(index *source.Index, headings []ide.Heading) []protocol.DocumentSymbol {
	return each(headings, func(h ide.Heading) protocol.DocumentSymbol {
		kind := protocol.SymbolKindProperty
		if h.IsArgument {
			kind = protocol.SymbolKindVariable
		}
		return protocol.DocumentSymbol{
			Name: h.Name, Detail: optional(h.Detail), Kind: kind, Children: nested(index, h.Children),
			Range: rangeOf(index, h.Extent), SelectionRange: rangeOf(index, h.NameSpan),
		}
	})
}

// flattened lists the symbols for a client that takes no tree.
func (r *request) flattened(symbols []protocol.DocumentSymbol, container string) []protocol.SymbolInformation {
	flat := []protocol.SymbolInformation{}
	for _, symbol := range symbols {
		flat = append(flat, protocol.SymbolInformation{
			Name: symbol.Name, Kind: symbol.Kind, ContainerName: optional(container),
			Location: protocol.Location{URI: r.document.URI, Range: symbol.Range},
		})
		flat = append(flat, r.flattened(symbol.Children, symbol.Name)...)
	}
	return flat
}

func (r *request) workspaceSymbols(params *protocol.WorkspaceSymbolParams) ([]protocol.SymbolInformation, error) {
	// A search is worth a short wait for the index. In a huge folder it gets what is known so far.
	ctx, cancel := context.WithTimeout(r.context, 2*time.Second)
	defer cancel()
	r.workspace.AwaitScan(ctx)
	r.workspace.Await(ctx, workspace.Buffers)
	query := strings.ToLower(strings.Join(strings.Fields(params.Query), ""))
	symbols := []protocol.SymbolInformation{}
	for _, action := range r.workspace.Actions() {
		if hasInOrder(action.Name, query) {
			symbols = append(symbols, protocol.SymbolInformation{
				Name: secret.Mask(action.Name), Kind: protocol.SymbolKindFunction, Location: locationOf(action),
			})
		}
	}
	return symbols, nil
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
