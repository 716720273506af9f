package lsp

import (
	"cmp"
	"fmt"

	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// page is a text for the client to show.
type page struct {
	Text string `json:"text"`
}

// preview returns the action as an agent would be given it, or why it does not load. It is nil for other files.
func (r *request) preview(*any) (*page, error) {
	if r.document.Kind != ide.Action {
		return nil, nil
	}
	if text, ok := r.document.IDE().Preview(); ok {
		return &page{text}, nil
	}
	reasons := ""
	for _, d := range r.document.Result().Diagnostics {
		if d.Rule.Refuses() {
			reasons += fmt.Sprintf("  Line %d: %s\n", r.document.Index().Position(d.Span.Start).Line, d.Message())
		}
	}
	reasons = cmp.Or(reasons, "  The finding that says why is ignored or turned off.\n")
	return &page{"No preview: the action does not load\n" + reasons}, nil
}

func (r *request) review(params *documentParams) (page, error) {
	text, err := r.workspace.Review(r.context, params.uri())
	return page{text}, err
}
