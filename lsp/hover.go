package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

func (r *request) hover(params *protocol.HoverParams) (*protocol.Hover, error) {
	if r.document.Kind == ide.Other {
		return nil, nil
	}
	document := r.document.IDE()
	cursor := r.offsetOf(params.Position)
	markdown, span := document.Hover(cursor)
	if name, ok := document.NameAt(cursor); ok && markdown == "" && name.Kind != ide.Action {
		if files := r.document.Defining(name.Kind, name.Text); len(files) > 0 {
			markdown = files[0].IDE.Summary()
			span = name.Span
		}
	}
	if markdown == "" {
		return nil, nil
	}
	contents := r.client.TextDocument.Hover.ContentFormat.render(markdown)
	return &protocol.Hover{Contents: contents, Range: new(r.rangeOf(span))}, nil
}
