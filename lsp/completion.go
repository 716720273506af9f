package lsp

import (
	"cmp"
	"fmt"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/lsp/internal/ide"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

var itemKinds = [...]protocol.CompletionItemKind{
	ide.KeyItem:      protocol.CompletionItemKindProperty,
	ide.ValueItem:    protocol.CompletionItemKindEnumMember,
	ide.ArgumentItem: protocol.CompletionItemKindVariable,
	ide.SnippetItem:  protocol.CompletionItemKindSnippet,
}

// action returns the open buffer, or nil if it is not open or not an action.
func (s *server) action(document protocol.TextDocumentIdentifier) *workspace.Buffer {
	if b := s.workspace.Buffer(document.URI); b != nil && b.Result != nil {
		return b
	}
	return nil
}

func (s *server) complete(_ *glsp.Context, params *protocol.CompletionParams) (any, error) {
	b := s.workspace.Buffer(params.TextDocument.URI)
	if b == nil || b.Result == nil && !b.IsUntitled() {
		return nil, nil
	}
	cursor := offsetOf(b.Index(), params.Position)
	trigger := ""
	if c := params.Context; c != nil && c.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter && c.TriggerCharacter != nil {
		trigger = *c.TriggerCharacter
	}
	var found ide.Completions
	if b.Result != nil {
		found = s.workspace.Document(b).Complete(cursor, trigger == " ")
	} else if trigger == "" {
		// An untitled buffer may become any kind of YAML, so it only gets the snippet for a new action.
		found = s.workspace.Document(b).Start(cursor)
	}
	// The list is marked incomplete because its items depend on what is typed next.
	list := protocol.CompletionList{IsIncomplete: len(found.Items) > 0, Items: make([]protocol.CompletionItem, len(found.Items))}
	replaced := rangeOf(b.Index(), found.Span)
	for i, item := range found.Items {
		list.Items[i] = s.completionItem(item, replaced)
		list.Items[i].SortText = new(fmt.Sprintf("%03d", i))
	}
	return list, nil
}

func (s *server) completionItem(item ide.Item, replaced protocol.Range) protocol.CompletionItem {
	client := s.client.TextDocument.Completion.CompletionItem
	converted := protocol.CompletionItem{
		Label: item.Label, Kind: &itemKinds[item.Kind], Detail: optional(item.Detail),
		FilterText: new(cmp.Or(item.Filter, item.Label)), // without one, Neovim 0.11 does not filter
	}
	if item.Docs != "" {
		converted.Documentation = client.DocumentationFormat.render(item.Docs)
	}
	edit := protocol.TextEdit{Range: replaced, NewText: item.Text}
	if item.Snippet != "" && client.SnippetSupport {
		edit.NewText = item.Snippet
		converted.InsertTextFormat, converted.InsertTextMode = new(protocol.InsertTextFormatSnippet), new(protocol.InsertTextModeAdjustIndentation)
	} else if item.Snippet != "" {
		converted.InsertTextMode = new(protocol.InsertTextModeAsIs)
	}
	converted.TextEdit = edit
	return converted
}

func (s *server) hover(_ *glsp.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	b := s.action(params.TextDocument)
	if b == nil {
		return nil, nil
	}
	markdown, span := s.workspace.Document(b).Hover(offsetOf(b.Index(), params.Position))
	if markdown == "" {
		return nil, nil
	}
	return &protocol.Hover{Contents: s.client.TextDocument.Hover.ContentFormat.render(markdown), Range: new(rangeOf(b.Index(), span))}, nil
}
