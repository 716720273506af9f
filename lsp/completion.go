package lsp

import (
	"cmp"
	"fmt"
	"strings"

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

// callTriggers are the characters that open the completions only in a caller.
// Editors do not ask by themselves inside a string literal.
const callTriggers = `="'`

func (r *request) complete(params *protocol.CompletionParams) (any, error) {
	trigger := ""
	if c := params.Context; c != nil && c.TriggerCharacter != nil {
		trigger = *c.TriggerCharacter
	}
	var found ide.Completions
	switch kind := r.document.Kind; {
	case kind != ide.Caller && strings.ContainsAny(trigger, callTriggers):
		return nil, nil
	case kind == ide.Action || kind == ide.Config || kind == ide.Caller:
		found = r.document.IDE().Complete(r.offsetOf(params.Position), trigger == " ")
	case kind == ide.Untitled && trigger == "": // it may become any kind of YAML, so it only gets a whole action
		found = r.document.IDE().Start(r.offsetOf(params.Position))
	default:
		return nil, nil
	}
	items := make([]protocol.CompletionItem, len(found.Items))
	for i, item := range found.Items {
		items[i] = r.completionItem(item, found.Span)
		items[i].SortText = new(fmt.Sprintf("%03d", i))
	}
	// The list is marked incomplete because its items depend on what is typed next.
	return protocol.CompletionList{IsIncomplete: len(items) > 0, Items: items}, nil
}

// commandSuggest is VS Code's command for opening the completions. Other servers use it too, so many clients know it.
const commandSuggest = "editor.action.triggerSuggest"

func (r *request) completionItem(item ide.Item, replaced source.Span) protocol.CompletionItem {
	converted := protocol.CompletionItem{
		Label: item.Label, Kind: &itemKinds[item.Kind], Detail: optional(item.Detail),
		FilterText: new(cmp.Or(item.Filter, item.Label)), // without one, Neovim 0.11 does not filter
	}
	if item.Docs != "" {
		converted.Documentation = r.client.TextDocument.Completion.CompletionItem.DocumentationFormat.render(item.Docs)
	}
	if !item.Outdent.Empty() {
		converted.AdditionalTextEdits = []protocol.TextEdit{{Range: r.rangeOf(item.Outdent)}}
	}
	if item.OpensValues {
		converted.Command = command("Suggest values", commandSuggest)
	}
	if item.IsDeprecated {
		converted.Deprecated = new(true)
	}
	text := item.Text
	isSnippet := r.takesSnippet(item)
	if isSnippet {
		text = item.Snippet
		converted.InsertTextFormat = new(protocol.InsertTextFormatSnippet)
	}
	if strings.Contains(text, "\n") {
		wanted := protocol.InsertTextModeAsIs
		if isSnippet && item.Outdent.Empty() {
			wanted = protocol.InsertTextModeAdjustIndentation
		}
		indents, mode := r.client.TextDocument.Completion.insertMode(wanted, isSnippet)
		converted.InsertTextMode = mode
		if !indents {
			before := r.document.Text[source.LineStart(r.document.Text, replaced.Start):replaced.Start]
			before = strings.TrimSuffix(before, item.Outdent.In(r.document.Text))
			indent := strings.TrimSuffix(before, strings.TrimLeft(before, " \t"))
			text = strings.ReplaceAll(text, "\n", source.Newline(r.document.Text)+indent)
		}
	}
	converted.TextEdit = protocol.TextEdit{Range: r.rangeOf(replaced), NewText: text}
	return converted
}

// takesSnippet reports whether the client would insert an item's snippet correctly. The protocol does not say
// whether a snippet follows its line's indentation before or after an outdent, and plain text follows neither.
func (s *server) takesSnippet(item ide.Item) bool {
	client := &s.client.TextDocument.Completion
	if item.Snippet == "" || !client.CompletionItem.SnippetSupport {
		return false
	}
	indents, _ := client.insertMode(protocol.InsertTextModeAsIs, true)
	isAmbiguous := indents && !item.Outdent.Empty() && strings.Contains(item.Snippet, "\n")
	return !isAmbiguous || s.client.Experimental.EditsBeforeSnippet
}
