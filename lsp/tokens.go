package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// tokenLegend uses standard types, which every editor can colour. The modifier, which every
// token has, lets our own clients choose colours without affecting other servers.
func tokenLegend() protocol.SemanticTokensLegend {
	return protocol.SemanticTokensLegend{
		TokenTypes: []string{
			ide.ArgumentToken: "parameter", ide.VariableToken: "variable", ide.EscapeToken: "operator",
		},
		TokenModifiers: []string{"substituted"},
	}
}

func (r *request) semanticTokens(*protocol.SemanticTokensParams) (*protocol.SemanticTokens, error) {
	if r.document.Kind != ide.Action {
		return nil, nil
	}
	data := []protocol.UInteger{}
	var last protocol.Position
	for _, token := range r.document.IDE().Tokens() {
		at := r.rangeOf(token.Span)
		if at.Start.Line != last.Line {
			last.Character = 0
		}
		// A token is five numbers: the lines and columns since the last one, its length, its type and its modifiers.
		data = append(data, at.Start.Line-last.Line, at.Start.Character-last.Character,
			at.End.Character-at.Start.Character, protocol.UInteger(token.Kind), 1)
		last = at.Start
	}
	return &protocol.SemanticTokens{Data: data}, nil
}
