package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

const fixAllKind = "source.fixAll.actionlint"

// maxFindings limits the quick fixes for a large selection, because building each ignore comment scans the file.
const maxFindings = 100

func (r *request) codeActions(params *protocol.CodeActionParams) (any, error) {
	actions := []protocol.CodeAction{}
	result := r.document.Result()
	if result == nil {
		return actions, nil
	}
	only := params.Context.Only
	if isWanted(protocol.CodeActionKindQuickFix, only) {
		findings := findingsFor(r.document.Index(), result, params)
		actions = append(actions, r.fixes(findings)...)
		actions = append(actions, r.changeActions(findings)...)
		actions = append(actions, r.fixAllInMenu(result, findings)...)
		actions = append(actions, r.ignores(result, findings)...)
		actions = append(actions, r.explanations(findings)...)
	}
	isFixable := r.document.Kind != ide.Config && slices.ContainsFunc(result.Diagnostics, lint.Diagnostic.HasSafeFix)
	if isWanted(fixAllKind, only) && isFixable {
		actions = append(actions, r.fixAll("Apply all safe actionlint fixes", fixAllKind)...)
		// A request for this kind alone comes from a save or a command, where silence would look like success.
		if c := r.document.Config(); c.Broken() && len(only) > 0 {
			const cause = "No fixes were applied, because the config has a mistake"
			r.showMessage(protocol.MessageTypeWarning, message.Sentences(cause, mistakesOf(c)))
		}
	}
	if r.client.TextDocument.CodeAction.CodeActionLiteralSupport == nil {
		return r.asCommands(actions), nil
	}
	return actions, nil
}

// asCommands converts actions for a client that takes only commands. An edit needs one that applies ours.
func (s *server) asCommands(actions []protocol.CodeAction) []protocol.Command {
	commands := []protocol.Command{}
	for _, action := range actions {
		if action.Command != nil {
			commands = append(commands, *action.Command)
		} else if s.client.Workspace.ApplyEdit {
			commands = append(commands, *command(action.Title, commandApplyEdit, action.Edit))
		}
	}
	return commands
}

func command(title, name string, arguments ...any) *protocol.Command {
	return &protocol.Command{Title: title, Command: name, Arguments: arguments}
}

// isWanted reports whether the client asked for a kind of action. Kinds nest: "source" includes "source.fixAll".
func isWanted(kind string, only []protocol.CodeActionKind) bool {
	return len(only) == 0 || slices.ContainsFunc(only, func(wanted string) bool {
		return wanted == protocol.CodeActionKindEmpty || strings.HasPrefix(kind+".", wanted+".")
	})
}

// findingsFor returns the diagnostics that touch the range or that the client lists, deprecations first.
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
		touches := asked.Start <= d.Span.End && d.Span.Start <= asked.End
		if touches || named[rangeOf(index, d.Span)] {
			all = append(all, &result.Diagnostics[i])
		}
	}
	order.By(all, func(d *lint.Diagnostic) int { return -int(d.Rule.Traits & lint.Deprecation) })
	return all[:min(len(all), maxFindings)]
}

func (r *request) quickFix(d *lint.Diagnostic, title string, edits ...source.Edit) protocol.CodeAction {
	action := protocol.CodeAction{
		Title: title, Kind: new(protocol.CodeActionKindQuickFix),
		Diagnostics: []protocol.Diagnostic{r.diagnosticOf(r.document.Document, d)},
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
		if d.HasSafeFix() && len(findings) > 0 && &result.Diagnostics[i] != findings[0] {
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
	edit := r.workspaceEdit(fileEdits{r.document.Document, edits})
	return []protocol.CodeAction{{Title: title, Kind: &kind, Edit: edit}}
}

// ignores offers a comment that silences each finding. A config's mistakes cannot be silenced.
func (r *request) ignores(result *lint.Result, findings []*lint.Diagnostic) (actions []protocol.CodeAction) {
	offered := map[source.Edit]bool{}
	for _, d := range findings {
		edit, ok := result.IgnoreEdit(d)
		if r.document.Kind == ide.Caller && !d.Rule.Has(lint.AboutChange) {
			edit, ok = r.document.IDE().IgnoreEdit(d.Rule.ID, d.Span.Start)
		}
		if ok && !offered[edit] {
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
			action.Command = command(action.Title, commandExplainRule, d.Rule.ID, r.document.URI)
			actions = append(actions, action)
		}
	}
	return actions
}
