package lsp

import (
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

const fixAllKind = "source.fixAll.actionlint"

// maxFindings limits the quick fixes for a large selection, because building each ignore comment scans the file.
const maxFindings = 100

func (r *request) codeActions(_ *glsp.Context, params *protocol.CodeActionParams) (any, error) {
	actions := []protocol.CodeAction{}
	result := r.document.Result()
	if result == nil {
		return actions, nil
	}
	only := params.Context.Only
	if findings := findingsFor(r.document.Index(), result, params); isWanted(protocol.CodeActionKindQuickFix, only) && len(findings) > 0 {
		actions = slices.Concat(actions, r.fixes(findings), r.fixAllInMenu(result, findings), r.ignores(result, findings), r.explanations(findings))
	}
	if isWanted(fixAllKind, only) && slices.ContainsFunc(result.Diagnostics, lint.Diagnostic.HasSafeFix) {
		actions = append(actions, r.fixAll("Apply all safe actionlint fixes", fixAllKind)...)
		// A request for this kind alone comes from a save or a command, where silence would look like success.
		if c := r.document.Config(); c.Broken() && len(only) > 0 {
			r.showMessage(protocol.MessageTypeWarning, message.Sentences("No fixes were applied, because the config has a mistake", mistakesOf(c)))
		}
	}
	if r.client.TextDocument.CodeAction.CodeActionLiteralSupport == nil && r.client.Workspace.ApplyEdit {
		return each(actions, asCommand), nil
	}
	return actions, nil
}

// asCommand converts an action for a client that takes only commands.
func asCommand(action protocol.CodeAction) protocol.Command {
	if action.Command != nil {
		return *action.Command
	}
	return protocol.Command{Title: action.Title, Command: commandApplyEdit, Arguments: []any{action.Edit}}
}

// isWanted reports whether the client asked for a kind of action. Kinds nest: "source" includes "source.fixAll".
func isWanted(kind string, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted string) bool {
		return wanted == protocol.CodeActionKindEmpty || strings.HasPrefix(kind+".", wanted+".")
	})
}

// findingsFor returns the diagnostics that touch the range or that the client lists, deprecated keys first.
func findingsFor(index *source.Index, result *lint.Result, params *protocol.CodeActionParams) []*lint.Diagnostic {
	named := map[protocol.Range]bool{}
	for _, d := range params.Context.Diagnostics {
		if d.Source == nil || *d.Source == diagnosticSource {
			named[d.Range] = true
		}
	}
	asked := spanOf(index, params.Range)
	var all []*lint.Diagnostic
	for i, d := range result.Diagnostics {
		if asked.Start <= d.Span.End && d.Span.Start <= asked.End || named[rangeOf(index, d.Span)] {
			all = append(all, &result.Diagnostics[i])
		}
	}
	slices.SortStableFunc(all, func(x, y *lint.Diagnostic) int {
		return int(y.Rule.Traits&lint.Deprecation) - int(x.Rule.Traits&lint.Deprecation)
	})
	return all[:min(len(all), maxFindings)]
}

func (r *request) quickFix(d *lint.Diagnostic, title string, edits ...source.Edit) protocol.CodeAction {
	action := protocol.CodeAction{
		Title: title, Kind: new(protocol.CodeActionKindQuickFix), Diagnostics: []protocol.Diagnostic{r.diagnosticOf(r.document.Document, d)},
	}
	if len(edits) > 0 {
		action.Edit = r.workspaceEdit(fileEdits{r.document.Document, edits})
	}
	return action
}

// fixes returns every fix of the findings, also those that no batch run applies.
func (r *request) fixes(findings []*lint.Diagnostic) (actions []protocol.CodeAction) {
	for _, d := range findings {
		for i := range d.Fixes {
			action := r.quickFix(d, d.Fixes[i].Title, d.Fixes[i].Edits...)
			action.IsPreferred = new(&d.Fixes[i] == d.BestFix(false))
			actions = append(actions, action)
		}
	}
	return actions
}

// fixAllInMenu offers "fix all" as a quick fix, since the light bulb hides source actions.
// It is left out where it would only repeat the one fix at the cursor.
func (r *request) fixAllInMenu(result *lint.Result, findings []*lint.Diagnostic) []protocol.CodeAction {
	for i, d := range result.Diagnostics {
		if d.HasSafeFix() && &result.Diagnostics[i] != findings[0] {
			return r.fixAll("Fix all in this file (safe fixes)", protocol.CodeActionKindQuickFix)
		}
	}
	return nil
}

func (r *request) fixAll(title, kind string) []protocol.CodeAction {
	edits := minimalEdits(r.document.Text, r.document.Fixed())
	if len(edits) == 0 {
		return nil
	}
	return []protocol.CodeAction{{Title: title, Kind: &kind, Edit: r.workspaceEdit(fileEdits{r.document.Document, edits})}}
}

func (r *request) ignores(result *lint.Result, findings []*lint.Diagnostic) (actions []protocol.CodeAction) {
	offered := map[source.Edit]bool{}
	for _, d := range findings {
		if edit, ok := result.IgnoreEdit(d); ok && !offered[edit] {
			offered[edit] = true
			actions = append(actions, r.quickFix(d, "Ignore this rule here ("+d.Rule.ID+")", edit))
		}
	}
	return actions
}

// explanations offers each rule's documentation. There is no web site that a diagnostic could link to.
func (r *request) explanations(findings []*lint.Diagnostic) (actions []protocol.CodeAction) {
	offered := map[*lint.Rule]bool{}
	for _, d := range findings {
		if d.Rule.Doc.Summary != "" && !offered[d.Rule] {
			offered[d.Rule] = true
			action := r.quickFix(d, "Explain this rule ("+d.Rule.ID+")")
			action.Command = &protocol.Command{Title: action.Title, Command: commandExplainRule, Arguments: []any{d.Rule.ID, r.document.URI}}
			actions = append(actions, action)
		}
	}
	return actions
}
