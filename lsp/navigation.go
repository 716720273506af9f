package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// target is what the cursor is on: an action, an actor, a profile or an argument.
type target struct {
	ide.Name
	// symbol is set for an argument in its own action.
	symbol *ide.Symbol
}

// targetAt returns nil if there is nothing to follow at the position.
func (r *request) targetAt(at protocol.Position) *target {
	if r.document.Kind == ide.Other {
		return nil
	}
	document := r.document.IDE()
	cursor := r.offsetOf(at)
	if name, ok := document.NameAt(cursor); ok {
		return &target{Name: name}
	}
	if document.Kind != ide.Action {
		return nil
	}
	symbol := document.SymbolAt(cursor)
	if symbol == nil {
		return nil
	}
	action, _ := document.OwnName()
	return &target{ide.Name{Kind: ide.Action, Text: action.Text, Argument: symbol.Name, Span: symbol.AtCursor}, symbol}
}

// definers returns the files that define the target, or the action whose argument it is.
func (r *request) definers(t *target) []workspace.Parsed {
	if t.Kind == r.document.Kind {
		return []workspace.Parsed{{Document: r.document.Document, IDE: r.document.IDE()}}
	}
	r.workspace.AwaitScan(r.context)
	return r.document.Defining(t.Kind, t.Text)
}

// placesIn returns where a file that defines the target names it, starting with the declaration.
func (t *target) placesIn(file *ide.Document) []source.Span {
	if t.Argument == "" {
		if name, ok := file.OwnName(); ok {
			return []source.Span{name.Span}
		}
	} else if symbol := t.symbolIn(file); symbol != nil {
		return append([]source.Span{symbol.Declaration}, symbol.Uses...)
	}
	return nil
}

func (t *target) symbolIn(file *ide.Document) *ide.Symbol {
	if t.symbol != nil {
		return t.symbol
	}
	return file.Symbol(t.Argument)
}

// use is a place where another file names the target.
type use struct {
	workspace.Document
	ide.Name
}

// possibleUsers reads the callers and the actions that may name the target.
func (r *request) possibleUsers(t *target) (files []workspace.Parsed) {
	r.workspace.AwaitScan(r.context)
	if t.Kind != ide.Action {
		files = r.document.Using(t.Text)
	}
	if t.Kind != ide.Actor {
		files = append(files, r.document.Callers()...)
	}
	return files
}

// usesIn returns the places that name the target, file by file.
func (t *target) usesIn(files []workspace.Parsed) (uses []use) {
	if t.symbol != nil && t.symbol.IsShadowed {
		return nil
	}
	for _, file := range files {
		for _, name := range file.IDE.Names() {
			if name.Kind == t.Kind && name.Text == t.Text && name.Argument == t.Argument {
				uses = append(uses, use{file.Document, name})
			}
		}
	}
	return uses
}

func (r *request) definition(params *protocol.DefinitionParams) (any, error) {
	t := r.targetAt(params.Position)
	if t == nil {
		return nil, nil
	}
	var locations []protocol.Location
	for _, file := range r.definers(t) {
		if places := t.placesIn(file.IDE); len(places) > 0 {
			locations = append(locations, locationIn(file.Document, places[0]))
		}
	}
	return locations, nil
}

func (r *request) references(params *protocol.ReferenceParams) ([]protocol.Location, error) {
	t := r.targetAt(params.Position)
	if t == nil {
		return nil, nil
	}
	var locations []protocol.Location
	for _, file := range r.definers(t) {
		for i, span := range t.placesIn(file.IDE) {
			if i > 0 || params.Context.IncludeDeclaration {
				locations = append(locations, locationIn(file.Document, span))
			}
		}
	}
	for _, use := range t.usesIn(r.possibleUsers(t)) {
		locations = append(locations, locationIn(use.Document, use.Span))
	}
	return locations, nil
}

func (r *request) highlights(params *protocol.DocumentHighlightParams) ([]protocol.DocumentHighlight, error) {
	if r.document.Kind != ide.Action {
		return nil, nil
	}
	symbol := r.document.IDE().SymbolAt(r.offsetOf(params.Position))
	if symbol == nil {
		return nil, nil
	}
	highlight := func(span source.Span, kind protocol.DocumentHighlightKind) protocol.DocumentHighlight {
		return protocol.DocumentHighlight{Range: r.rangeOf(span), Kind: &kind}
	}
	highlights := []protocol.DocumentHighlight{highlight(symbol.Declaration, protocol.DocumentHighlightKindWrite)}
	for _, span := range symbol.Uses {
		highlights = append(highlights, highlight(span, protocol.DocumentHighlightKindRead))
	}
	return highlights, nil
}
