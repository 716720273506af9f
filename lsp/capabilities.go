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
	Window       struct{ ShowDocument struct{ Support bool } }
	Experimental struct {
		// EditsBeforeSnippet says that the client applies a completion's additional edits
		// before it indents the snippet.
		EditsBeforeSnippet bool
	}
}

type completionCapabilities struct {
	InsertTextMode protocol.InsertTextMode // the default
	CompletionItem struct {
		SnippetSupport        bool
		DocumentationFormat   markupKinds
		InsertTextModeSupport struct{ ValueSet []protocol.InsertTextMode }
	}
}

// editingCommands work only with a client that applies the server's edits.
var editingCommands = []string{commandFixWorkspace, commandApplyEdit}

// serverCapabilities sends options only where the protocol allows them for this client.
func serverCapabilities(client *clientCapabilities) protocol.ServerCapabilities {
	triggers := strings.Split("${[ "+callTriggers, "")
	commands := []string{commandExplainRule, commandTrailer, commandReview}
	if client.Workspace.ApplyEdit {
		commands = slices.Concat(editingCommands, commands)
	}
	capabilities := protocol.ServerCapabilities{
		TextDocumentSync: protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true,
		},
		CodeActionProvider:        true,
		CompletionProvider:        &protocol.CompletionOptions{TriggerCharacters: triggers},
		HoverProvider:             true,
		DefinitionProvider:        true,
		ReferencesProvider:        true,
		DocumentHighlightProvider: true,
		RenameProvider:            true,
		DocumentSymbolProvider:    true,
		WorkspaceSymbolProvider:   true,
		SemanticTokensProvider:    protocol.SemanticTokensOptions{Legend: tokenLegend(), Full: true},
		ExecuteCommandProvider:    &protocol.ExecuteCommandOptions{Commands: commands},
		Workspace: &protocol.ServerCapabilitiesWorkspace{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
			Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true},
		}},
	}
	if client.TextDocument.CodeAction.CodeActionLiteralSupport != nil {
		capabilities.CodeActionProvider = protocol.CodeActionOptions{
			CodeActionKinds: []string{protocol.CodeActionKindQuickFix, fixAllKind},
		}
	}
	if client.TextDocument.Rename.PrepareSupport {
		capabilities.RenameProvider = protocol.RenameOptions{PrepareProvider: new(true)}
	}
	return capabilities
}

// insertMode returns whether the client will indent the later lines of an item, and the mode to send
// with the item, if any. A client that says nothing indents snippets and no other text.
func (c *completionCapabilities) insertMode(wanted protocol.InsertTextMode, isSnippet bool) (
	indents bool, send *protocol.InsertTextMode,
) {
	supported := c.CompletionItem.InsertTextModeSupport.ValueSet
	if len(supported) > 0 {
		if !slices.Contains(supported, wanted) {
			wanted = supported[0]
		}
		return wanted == protocol.InsertTextModeAdjustIndentation, &wanted
	}
	if c.InsertTextMode != 0 {
		return c.InsertTextMode == protocol.InsertTextModeAdjustIndentation, nil
	}
	return isSnippet, nil
}

// markupKinds are the forms of text that a client can show, in its order of preference.
type markupKinds []protocol.MarkupKind

// render gives Markdown to a client that lists it before plain text, and plain text to any other.
func (kinds markupKinds) render(markdown string) protocol.MarkupContent {
	for _, kind := range kinds {
		if kind == protocol.MarkupKindMarkdown {
			return protocol.MarkupContent{Kind: kind, Value: markdown}
		} else if kind == protocol.MarkupKindPlainText {
			break
		}
	}
	isFence := func(line string) bool { return strings.HasPrefix(line, "```") }
	lines := slices.DeleteFunc(strings.Split(markdown, "\n"), isFence)
	return protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(lines, "\n")}
}
