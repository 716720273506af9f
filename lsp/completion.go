package lsp

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

var itemKinds = [...]protocol.CompletionItemKind{
	ide.KeyItem:      protocol.CompletionItemKindProperty,
	ide.ValueItem:    protocol.CompletionItemKindEnumMember,
	ide.ArgumentItem: protocol.CompletionItemKindVariable,
	ide.SnippetItem:  protocol.CompletionItemKindSnippet,
}

// isServed reports whether the document has completions and hovers.
func (r *request) isServed() bool {
	return r.document.Kind == ide.Action || r.document.Kind == ide.Config || r.document.Kind == ide.Caller
}

func (r *request) complete(_ *glsp.Context, params *protocol.CompletionParams) (any, error) {
	if !r.isServed() && r.document.Kind != ide.Untitled {
		return nil, nil
	}
	index := r.document.Index()
	cursor := offsetOf(index, params.Position)
	trigger := ""
	if c := params.Context; c != nil && c.TriggerKind == protocol.CompletionTriggerKindTriggerCharacter && c.TriggerCharacter != nil {
		trigger = *c.TriggerCharacter
	}
	var found ide.Completions
	if r.isServed() {
		found = r.document.IDE().Complete(cursor, trigger == " ")
	} else if trigger == "" { // an untitled buffer may become any kind of YAML, so it only gets the snippet for a new action
		found = r.document.IDE().Start(cursor)
	}
	// The list is marked incomplete because its items depend on what is typed next.
	list := protocol.CompletionList{IsIncomplete: len(found.Items) > 0, Items: make([]protocol.CompletionItem, len(found.Items))}
	for i, item := range found.Items {
		list.Items[i] = r.completionItem(index, item, found.Span)
		list.Items[i].SortText = new(fmt.Sprintf("%03d", i))
	}
	return list, nil
}

// commandSuggest is VS Code's command for opening the completions. Other servers use it too, so many clients know it.
const commandSuggest = "editor.action.triggerSuggest"

func (s *server) completionItem(index *source.Index, item ide.Item, replaced source.Span) protocol.CompletionItem {
	client := &s.client.TextDocument.Completion
	converted := protocol.CompletionItem{
		Label: item.Label, Kind: &itemKinds[item.Kind], Detail: optional(item.Detail),
		FilterText: new(cmp.Or(item.Filter, item.Label)), // without one, Neovim 0.11 does not filter
	}
	if item.Docs != "" {
		converted.Documentation = client.CompletionItem.DocumentationFormat.render(item.Docs)
	}
	if item.Outdent != nil {
		converted.AdditionalTextEdits = []protocol.TextEdit{{Range: rangeOf(index, item.Outdent.Span), NewText: item.Outdent.Text}}
	}
	if item.OpensValues {
		converted.Command = &protocol.Command{Title: "Suggest values", Command: commandSuggest}
	}
	text, isSnippet := item.Text, item.Snippet != "" && client.CompletionItem.SnippetSupport
	if isSnippet {
		text, converted.InsertTextFormat = item.Snippet, new(protocol.InsertTextFormatSnippet)
	}
	if strings.Contains(text, "\n") {
		indents, mode := client.insertMode(isSnippet)
		converted.InsertTextMode = mode
		if !indents {
			before := index.Text()[source.LineStart(index.Text(), replaced.Start):replaced.Start]
			indent := strings.TrimSuffix(before, strings.TrimLeft(before, " \t"))
			text = strings.ReplaceAll(text, "\n", source.Newline(index.Text())+indent)
		}
	}
	converted.TextEdit = protocol.TextEdit{Range: rangeOf(index, replaced), NewText: text}
	return converted
}

func (r *request) hover(_ *glsp.Context, params *protocol.HoverParams) (*protocol.Hover, error) {
	if !r.isServed() {
		return nil, nil
	}
	markdown, span := r.document.IDE().Hover(offsetOf(r.document.Index(), params.Position))
	if markdown == "" {
		return nil, nil
	}
	return &protocol.Hover{Contents: r.client.TextDocument.Hover.ContentFormat.render(markdown), Range: new(rangeOf(r.document.Index(), span))}, nil
}
