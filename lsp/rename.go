package lsp

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// renamable returns the action or argument to rename, and the file that defines it.
// Anywhere else it returns neither a target nor an error, so that another language server can answer.
func (r *request) renamable(at protocol.Position) (t *target, definer workspace.Parsed, err error) {
	t = r.targetAt(at)
	if t == nil || t.Kind != ide.Action {
		return nil, definer, nil
	}
	definers := r.definers(t)
	if len(definers) != 1 {
		return nil, definer, fmt.Errorf(
			"the action %s is defined in %s of the workspace, so it cannot be renamed from here",
			message.Quote(t.Text), message.Count(len(definers), "file"))
	}
	definer = definers[0]
	if t.Argument == "" {
		if name, _ := definer.IDE.OwnName(); !name.IsVerbatim {
			return nil, definer, errors.New("this action's name comes from a variable, an alias or an escape")
		}
		return t, definer, nil
	}
	t.symbol = t.symbolIn(definer.IDE)
	if t.symbol == nil {
		return nil, definer, fmt.Errorf("the action %s has no argument %s",
			message.Quote(t.Text), message.Quote(t.Argument))
	}
	return t, definer, t.symbol.Renamable()
}

// oldName is that of the argument, if the target is one, and otherwise its own.
func (t *target) oldName() string { return cmp.Or(t.Argument, t.Text) }

func (r *request) prepareRename(params *protocol.PrepareRenameParams) (any, error) {
	t, _, err := r.renamable(params.Position)
	if t == nil || err != nil {
		return nil, err
	}
	return protocol.RangeWithPlaceholder{Range: r.rangeOf(t.Span), Placeholder: t.oldName()}, nil
}

func (r *request) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	t, definer, err := r.renamable(params.Position)
	if t == nil || err != nil {
		return nil, err
	}
	name := params.NewName
	if name == t.oldName() {
		return &protocol.WorkspaceEdit{}, nil
	}
	r.workspace.AwaitComparison(r.context)
	edits, err := r.renameInDefiner(t, definer.IDE, name)
	if err != nil {
		return nil, err
	}
	files := []fileEdits{{definer.Document, edits}}
	// An action that shares its name is usually a fresh copy, and the calls belong to the original.
	isOther := func(file workspace.Parsed) bool { return file.URI != definer.URI }
	if slices.ContainsFunc(r.document.Defining(ide.Action, t.Text), isOther) {
		r.showMessage(protocol.MessageTypeWarning, "Another file also defines "+message.Quote(t.Text)+
			", so actionlint changed only this one, and no call.")
		return r.workspaceEdit(files...), nil
	}
	callers := r.possibleUsers(t)
	for _, call := range t.usesIn(callers) {
		if !call.IsVerbatim {
			const cause = "this call has a quote or an escape in the name, or shares it through an alias"
			return nil, fmt.Errorf("nothing was renamed: %w", call.Note(call.Span, cause))
		}
		if files[len(files)-1].URI != call.URI {
			files = append(files, fileEdits{Document: call.Document})
		}
		last := &files[len(files)-1]
		last.edits = append(last.edits, source.Edit{Span: call.Span, Text: name})
	}
	for _, file := range files {
		if !r.workspace.IsEditable(file.Document) {
			return nil, fmt.Errorf("nothing was renamed: %s is read-only, is not UTF-8, or has a CR with no LF. "+
				"Open it, and try again", file.Path)
		}
	}
	r.warnOfLeftBehind(t, callers)
	return r.workspaceEdit(files...), nil
}

// warnOfLeftBehind lists the other places that may mean the target: in a variable, an unchecked call or a caller
// outside the project, or in the config, where a policy or a deprecation would stop applying.
func (r *request) warnOfLeftBehind(t *target, callers []workspace.Parsed) {
	var places []string
	folder := filepath.Dir(r.document.Path)
	add := func(file *source.NamedText, spans []source.Span) {
		for _, span := range spans {
			line := file.Index().Position(span.Start).Line
			places = append(places, fmt.Sprintf("%s:%d", view.Relative(folder, file.Path), line))
		}
	}
	if c := r.document.Config(); c != nil {
		folder = filepath.Dir(c.Path)
		for _, part := range c.Parts() {
			add(part.NamedText, t.mentionsInConfig(part.Text))
		}
	}
	for _, caller := range callers {
		add(caller.NamedText, outsideCalls(t.mentionsIn(caller.Text), caller.IDE))
	}
	for _, caller := range r.document.DistantCallers() {
		add(caller, t.mentionsIn(caller.Text))
	}
	if places == nil {
		return
	}
	const most = 5
	if places = slices.Compact(places); len(places) > most {
		places = append(places[:most], message.Count(len(places)-most, "more place"))
	}
	old := message.Quote(t.oldName())
	r.showMessage(protocol.MessageTypeWarning, "actionlint did not rename "+old+" at "+message.And(places)+".")
}

// mentionsIn finds an action's name in a text, or an argument's NAME= in one that has its action's name.
func (t *target) mentionsIn(text string) []source.Span {
	mentions := calls.Mentions(text, t.Text)
	if mentions == nil || t.Argument == "" {
		return mentions
	}
	isNotSet := func(span source.Span) bool { return !strings.HasPrefix(text[span.End:], "=") }
	return slices.DeleteFunc(calls.Mentions(text, t.Argument), isNotSet)
}

// mentionsInConfig finds an action's name, or an argument's where a policy has it as a value.
func (t *target) mentionsInConfig(text string) (spans []source.Span) {
	if t.Argument == "" {
		return t.mentionsIn(text)
	}
	root := yamltree.Parse(text).Root
	if root == nil {
		return nil
	}
	policies, found := root.Entry("policies")
	if !found {
		return nil
	}
	for node := range policies.Value.All() {
		if node.Text == t.Argument && !strings.HasPrefix(text[node.Span.End:], ":") { // a key is the schema's own word
			spans = append(spans, node.Span)
		}
	}
	return spans
}

func outsideCalls(spans []source.Span, caller *ide.Document) []source.Span {
	if len(spans) == 0 { // so that most callers are not parsed again
		return nil
	}
	isInCall := map[source.Span]bool{}
	for _, name := range caller.Names() {
		isInCall[name.Span] = true
	}
	return slices.DeleteFunc(spans, func(span source.Span) bool { return isInCall[span] })
}

func (r *request) renameInDefiner(t *target, definer *ide.Document, name string) ([]source.Edit, error) {
	switch {
	case t.symbol != nil:
		return definer.Rename(t.symbol, name)
	case !format.IsNamespaced(name):
		return nil, fmt.Errorf("%s is not a valid name: write namespace/name, "+
			"in lower-case letters, digits, hyphens and underscores", message.Quote(name))
	case len(r.document.Defining(ide.Action, name)) > 0:
		return nil, fmt.Errorf("another action is already called %s", message.Quote(name))
	}
	return []source.Edit{{Span: t.placesIn(definer)[0], Text: name}}, nil
}
