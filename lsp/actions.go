package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

const fixAllKind = "source.fixAll.actionlint"

// maxFindings limits the quick fixes for a large selection, because building each ignore comment scans the file.
const maxFindings = 100

func (s *server) codeActions(_ *glsp.Context, params *protocol.CodeActionParams) (any, error) {
	actions := []protocol.CodeAction{}
	b := s.action(params.TextDocument)
	if b == nil {
		return actions, nil
	}
	if isWanted(protocol.CodeActionKindQuickFix, params.Context.Only) {
		actions = append(actions, s.quickFixes(b, findingsFor(b, params))...)
	}
	if isWanted(fixAllKind, params.Context.Only) {
		if edits := minimalEdits(b.Text, s.workspace.Fixed(b)); len(edits) > 0 {
			actions = append(actions, protocol.CodeAction{Title: "Apply all safe actionlint fixes", Kind: new(fixAllKind), Edit: s.workspaceEdit(b, edits)})
		}
	}
	return actions, nil
}

// isWanted reports whether the client asked for a kind of action. Kinds nest: "source" includes "source.fixAll".
func isWanted(kind string, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted string) bool {
		return wanted == protocol.CodeActionKindEmpty || strings.HasPrefix(kind+".", wanted+".")
	})
}

// findingsFor returns the diagnostics that touch the range or that the client lists, deprecated keys first.
func findingsFor(b *workspace.Buffer, params *protocol.CodeActionParams) []*lint.Diagnostic {
	named := map[protocol.Range]bool{}
	for _, d := range params.Context.Diagnostics {
		if d.Source == nil || *d.Source == diagnosticSource {
			named[d.Range] = true
		}
	}
	asked := spanOf(b.Index(), params.Range)
	var all []*lint.Diagnostic
	for i, d := range b.Result.Diagnostics {
		if asked.Start <= d.Span.End && d.Span.Start <= asked.End || named[rangeOf(b.Index(), d.Span)] {
			all = append(all, &b.Result.Diagnostics[i])
		}
	}
	slices.SortStableFunc(all, func(x, y *lint.Diagnostic) int {
		return int(y.Rule.Traits&lint.Deprecation) - int(x.Rule.Traits&lint.Deprecation)
	})
	return all[:min(len(all), maxFindings)]
}

// quickFixes returns the fixes of the findings, followed by the actions that add an ignore comment.
func (s *server) quickFixes(b *workspace.Buffer, findings []*lint.Diagnostic) []protocol.CodeAction {
	var fixes, ignores []protocol.CodeAction
	quickFix := func(d *lint.Diagnostic, title string, edits ...source.Edit) protocol.CodeAction {
		return protocol.CodeAction{
			Title: title, Kind: new(protocol.CodeActionKindQuickFix),
			Diagnostics: []protocol.Diagnostic{s.diagnosticOf(b, d)}, Edit: s.workspaceEdit(b, edits),
		}
	}
	offered := map[source.Edit]bool{}
	for _, d := range findings {
		for i := range d.Fixes {
			action := quickFix(d, d.Fixes[i].Title, d.Fixes[i].Edits...)
			action.IsPreferred = new(&d.Fixes[i] == d.BestFix(false))
			fixes = append(fixes, action)
		}
		if edit, ok := b.Result.IgnoreEdit(d); ok && !offered[edit] {
			offered[edit] = true
			ignores = append(ignores, quickFix(d, "Ignore this rule here ("+d.Rule.ID+")", edit))
		}
	}
	return append(fixes, ignores...)
}
