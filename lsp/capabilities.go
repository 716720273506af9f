package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// clientCapabilities are those that affect a reply. glsp's own type fails on a whole message if one field is odd.
type clientCapabilities struct {
	Workspace struct {
		ApplyEdit             bool
		WorkspaceEdit         struct{ DocumentChanges bool }
		DidChangeWatchedFiles struct{ DynamicRegistration bool }
		SemanticTokens        struct{ RefreshSupport bool }
	}
	TextDocument struct {
		Completion     completionCapabilities
		Hover          struct{ ContentFormat markupKinds }
		DocumentSymbol struct{ HierarchicalDocumentSymbolSupport bool }
		CodeAction     struct{ CodeActionLiteralSupport *struct{} }
		Rename         struct{ PrepareSupport bool }
	}
	Window struct{ ShowDocument struct{ Support bool } }
}

type completionCapabilities struct {
	InsertTextMode protocol.InsertTextMode // the default
	CompletionItem struct {
		SnippetSupport        bool
		DocumentationFormat   markupKinds
		InsertTextModeSupport struct{ ValueSet []protocol.InsertTextMode }
	}
}

// serverCapabilities sends options only where the protocol allows them for this client.
func serverCapabilities(client *clientCapabilities) protocol.ServerCapabilities {
	capabilities := protocol.ServerCapabilities{
		TextDocumentSync:          protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true},
		CodeActionProvider:        true,
		CompletionProvider:        &protocol.CompletionOptions{TriggerCharacters: []string{"$", "{", "[", " "}},
		HoverProvider:             true,
		DefinitionProvider:        true,
		ReferencesProvider:        true,
		DocumentHighlightProvider: true,
		RenameProvider:            true,
		DocumentSymbolProvider:    true,
		WorkspaceSymbolProvider:   true,
		SemanticTokensProvider:    protocol.SemanticTokensOptions{Legend: tokenLegend(), Full: true},
		ExecuteCommandProvider:    &protocol.ExecuteCommandOptions{Commands: []string{commandFixWorkspace, commandExplainRule, commandApplyEdit}},
		Workspace: &protocol.ServerCapabilitiesWorkspace{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
			Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true},
		}},
	}
	if client.TextDocument.CodeAction.CodeActionLiteralSupport != nil {
		capabilities.CodeActionProvider = protocol.CodeActionOptions{CodeActionKinds: []string{protocol.CodeActionKindQuickFix, fixAllKind}}
	}
	if client.TextDocument.Rename.PrepareSupport {
		capabilities.RenameProvider = protocol.RenameOptions{PrepareProvider: new(true)}
	}
	return capabilities
}

// insertMode returns whether the client will indent the later lines of an item, and the mode to
// send with the item, if any. A client that says nothing indents snippets and no other text.
func (c *completionCapabilities) insertMode(isSnippet bool) (indents bool, send *protocol.InsertTextMode) {
	wanted := protocol.InsertTextModeAsIs
	if isSnippet {
		wanted = protocol.InsertTextModeAdjustIndentation
	}
	supported := c.CompletionItem.InsertTextModeSupport.ValueSet
	switch {
	case slices.Contains(supported, wanted):
		return isSnippet, &wanted
	case len(supported) > 0:
		return !isSnippet, &supported[0]
	case c.InsertTextMode != 0:
		return c.InsertTextMode == protocol.InsertTextModeAdjustIndentation, nil
	}
	return isSnippet, nil
}

// markupKinds are the forms of text that a client can show, in its order of preference.
type markupKinds []protocol.MarkupKind

// render gives Markdown to a client that lists it before plain text, and plain text to any other.
func (kinds markupKinds) render(markdown string) protocol.MarkupContent {
	if i := slices.Index(kinds, protocol.MarkupKindMarkdown); i >= 0 && !slices.Contains(kinds[:i], protocol.MarkupKindPlainText) {
		return protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: markdown}
	}
	lines := slices.DeleteFunc(strings.Split(markdown, "\n"), func(line string) bool { return strings.HasPrefix(line, "```") })
	return protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(lines, "\n")}
}
