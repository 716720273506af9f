package lsp

import (
	"encoding/json"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// The requests that we add to the protocol. docs/clients.md describes them.
const (
	methodPreview      = "actionlint/preview"
	methodReview       = "actionlint/review"
	methodDocumentText = "actionlint/documentText"
	methodSettle       = "actionlint/settle"
)

// handlers has each method that a running server takes.
var handlers = map[string]handler{
	protocol.MethodInitialized:                        onNotification((*request).initialized),
	protocol.MethodWorkspaceDidChangeConfiguration:    onNotification((*request).didChangeSettings),
	protocol.MethodWorkspaceDidChangeWorkspaceFolders: onNotification((*request).didChangeFolders),
	protocol.MethodWorkspaceDidChangeWatchedFiles:     onNotification((*request).didChangeFiles),
	protocol.MethodTextDocumentDidOpen:                onNotification((*request).didOpen),
	protocol.MethodTextDocumentDidChange:              onNotification((*request).didChange),
	protocol.MethodTextDocumentDidSave:                onNotification((*request).didSave),
	protocol.MethodTextDocumentDidClose:               onNotification((*request).didClose),

	protocol.MethodWorkspaceSymbol:                onRequest((*request).workspaceSymbols),
	protocol.MethodWorkspaceExecuteCommand:        onRequest((*request).executeCommand),
	protocol.MethodTextDocumentCodeAction:         onRequest((*request).codeActions),
	protocol.MethodTextDocumentCompletion:         onRequest((*request).complete),
	protocol.MethodTextDocumentHover:              onRequest((*request).hover),
	protocol.MethodTextDocumentDefinition:         onRequest((*request).definition),
	protocol.MethodTextDocumentReferences:         onRequest((*request).references),
	protocol.MethodTextDocumentDocumentHighlight:  onRequest((*request).highlights),
	protocol.MethodTextDocumentPrepareRename:      onRequest((*request).prepareRename),
	protocol.MethodTextDocumentRename:             onRequest((*request).rename),
	protocol.MethodTextDocumentDocumentSymbol:     onRequest((*request).documentSymbols),
	protocol.MethodTextDocumentSemanticTokensFull: onRequest((*request).semanticTokens),

	methodPreview:      onRequest((*request).preview),
	methodReview:       onRequest((*request).review),
	methodDocumentText: onRequest((*request).documentText),
	methodSettle:       onRequest((*request).settle),
}

type handler func(*request, *jsonrpc.Message) (any, *jsonrpc.Error)

// onRequest returns a handler that decodes a message's params for answer.
func onRequest[Params, Result any](answer func(*request, *Params) (Result, error)) handler {
	return func(r *request, m *jsonrpc.Message) (any, *jsonrpc.Error) {
		var params Params
		if err := json.Unmarshal(m.Params, &params); err != nil {
			return nil, badParams(m.Method, err)
		}
		result, err := answer(r, &params)
		if err != nil {
			return nil, failed(err)
		}
		return result, nil
	}
}

func onNotification[Params any](take func(*request, *Params)) handler {
	return onRequest(func(r *request, params *Params) (any, error) {
		take(r, params)
		return nil, nil
	})
}

func (r *request) documentText(*any) (*string, error) {
	if r.document.NamedText == nil {
		return nil, nil
	}
	return &r.document.Text, nil
}

func (r *request) settle(*any) (any, error) {
	r.workspace.Await(r.context, workspace.Buffers, workspace.Scans, workspace.Checks)
	return nil, nil
}
