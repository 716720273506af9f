package lsp

import (
	"fmt"

	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

type previewResult struct {
	Text string `json:"text"`
}

// preview returns the action as an agent would be given it, or why it does not load. It is nil for other files.
func (r *request) preview() *previewResult {
	if r.document.Kind != ide.Action {
		return nil
	}
	if text, ok := r.document.IDE().Preview(); ok {
		return &previewResult{text}
	}
	text := "No preview: the action does not load\n"
	for _, d := range r.document.Result().Diagnostics {
		if d.Rule.Refuses() {
			text += fmt.Sprintf("  Line %d: %s\n", r.document.Index().Position(d.Span.Start).Line, d.Message())
		}
	}
	return &previewResult{text}
}
