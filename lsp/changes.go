package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lint"
)

// changeActions offers the two ways out of a change's finding: to undo it, or to accept it.
func (r *request) changeActions(findings []*lint.Diagnostic) (actions []protocol.CodeAction) {
	offered := map[*compare.Change]bool{}
	for _, d := range findings {
		change := r.document.ChangeOf(d)
		if change == nil {
			continue
		}
		if restored, ok := change.Restore(r.linter, r.document.Text, d); ok {
			title := "Restore the old value"
			if len(findings) > 1 {
				title += " (" + d.Subject + ")"
			}
			actions = append(actions, r.quickFix(d, title, minimalEdits(r.document.Text, restored)...))
		}
		if !offered[change] && needsDecision(change) {
			offered[change] = true
			action := r.quickFix(d, "Get the "+compare.TrailerKey+" line that accepts this change")
			action.Command = command(action.Title, commandTrailer, secret.Mask(change.Trailer()))
			actions = append(actions, action)
		}
	}
	return actions
}

func needsDecision(change *compare.Change) bool {
	for finding := range change.Findings() {
		if finding.Acceptance == nil {
			return true
		}
	}
	return false
}
