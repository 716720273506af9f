package lsp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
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

func (r *request) prepareRename(params *protocol.PrepareRenameParams) (any, error) {
	t, _, err := r.renamable(params.Position)
	if t == nil || err != nil {
		return nil, err
	}
	return protocol.RangeWithPlaceholder{Range: r.rangeOf(t.Span), Placeholder: cmp.Or(t.Argument, t.Text)}, nil
}

func (r *request) rename(params *protocol.RenameParams) (*protocol.WorkspaceEdit, error) {
	t, definer, err := r.renamable(params.Position)
	if t == nil || err != nil {
		return nil, err
	}
	name := params.NewName
	if name == cmp.Or(t.Argument, t.Text) {
		return &protocol.WorkspaceEdit{}, nil
	}
	r.workspace.AwaitScan(r.context)
	edits, err := r.renameInDefiner(t, definer.IDE, name)
	if err != nil {
		return nil, err
	}
	files := []fileEdits{{definer.Document, edits}}
	// An action that shares its name is usually a fresh copy, and the calls belong to the original.
	isOther := func(file workspace.Parsed) bool { return file.URI != definer.URI }
	if slices.ContainsFunc(r.document.Defining(ide.Action, t.Text), isOther) {
		return r.workspaceEdit(files...), nil
	}
	for _, call := range r.uses(t) {
		if !call.IsVerbatim {
			cause := call.Note(call.Span, "this call spells the name with quotes or escapes inside it")
			return nil, fmt.Errorf("nothing was renamed: %w", cause)
		}
		if files[len(files)-1].URI != call.URI {
			files = append(files, fileEdits{Document: call.Document})
		}
		last := &files[len(files)-1]
		last.edits = append(last.edits, source.Edit{Span: call.Span, Text: name})
	}
	return r.workspaceEdit(files...), nil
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
