package lsp

import (
	"encoding/json"
	"errors"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/version"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

type phase uint8

const (
	starting phase = iota
	running
	shutDown
)

// dispatch runs the handler of a request or a notification.
func (s *server) dispatch(m *jsonrpc.Message) (result any, failure *jsonrpc.Error) {
	defer s.recoverPanic(&failure)
	params := m.Params
	if params == nil {
		params = json.RawMessage("{}")
	}
	switch {
	case s.phase == shutDown:
		return nil, jsonrpc.Errorf(jsonrpc.InvalidRequest, "the server is shut down")
	case m.Method == protocol.MethodInitialize:
		return s.initialize(params)
	case s.phase == starting:
		return nil, jsonrpc.Errorf(jsonrpc.ServerNotInitialized, "the server is not initialized")
	case m.Method == protocol.MethodShutdown:
		s.phase = shutDown
		return nil, nil
	case m.Method == methodDocumentText:
		return s.documentText(params)
	}
	result, validMethod, validParams, err := s.handler.Handle(&glsp.Context{Method: m.Method, Params: params})
	switch {
	case !validMethod:
		return nil, jsonrpc.Errorf(jsonrpc.MethodNotFound, "method not supported: %s", m.Method)
	case !validParams:
		return nil, badParams(m.Method, err)
	case err != nil:
		return nil, jsonrpc.Errorf(jsonrpc.RequestFailed, "%s", message.Capitalised(err.Error()))
	}
	return result, nil
}

func badParams(method string, cause error) *jsonrpc.Error {
	return jsonrpc.Errorf(jsonrpc.InvalidParams, "bad params for %s: %v", method, cause)
}

// clientAbilities are the client capabilities that affect a reply.
type clientAbilities struct {
	Workspace struct {
		WorkspaceEdit         struct{ DocumentChanges bool }
		DidChangeWatchedFiles struct{ DynamicRegistration bool }
	}
	TextDocument struct {
		Completion struct {
			CompletionItem struct {
				SnippetSupport      bool
				DocumentationFormat markupKinds
			}
		}
		Hover          struct{ ContentFormat markupKinds }
		DocumentSymbol struct{ HierarchicalDocumentSymbolSupport bool }
	}
}

func (s *server) initialize(raw json.RawMessage) (any, *jsonrpc.Error) {
	if s.phase != starting {
		return nil, jsonrpc.Errorf(jsonrpc.InvalidRequest, "the server is already initialized")
	}
	var params struct {
		RootURI, RootPath string
		WorkspaceFolders  []protocol.WorkspaceFolder
		Capabilities      clientAbilities
	}
	// A field of the wrong type is tolerated, because Lua clients send [] for an empty object.
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](json.Unmarshal(raw, &params)); ok && mismatch.Field == "" {
		return nil, badParams(protocol.MethodInitialize, mismatch)
	}
	folders := urisOf(params.WorkspaceFolders)
	if len(folders) == 0 && params.RootURI != "" {
		folders = []string{params.RootURI}
	} else if len(folders) == 0 && params.RootPath != "" {
		folders = []string{workspace.FileURI(params.RootPath)}
	}
	s.phase, s.client = running, params.Capabilities
	s.workspace.ChangeFolders(folders, nil)
	return protocol.InitializeResult{
		Capabilities: capabilities(),
		ServerInfo:   &protocol.InitializeResultServerInfo{Name: serverName, Version: new(version.String())},
	}, nil
}

func capabilities() protocol.ServerCapabilities {
	return protocol.ServerCapabilities{
		TextDocumentSync:          protocol.TextDocumentSyncOptions{OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: true},
		CodeActionProvider:        protocol.CodeActionOptions{CodeActionKinds: []string{protocol.CodeActionKindQuickFix, fixAllKind}},
		CompletionProvider:        &protocol.CompletionOptions{TriggerCharacters: []string{"$", "{", "[", " "}},
		HoverProvider:             true,
		DefinitionProvider:        true,
		ReferencesProvider:        true,
		DocumentHighlightProvider: true,
		RenameProvider:            protocol.RenameOptions{PrepareProvider: new(true)},
		DocumentSymbolProvider:    true,
		WorkspaceSymbolProvider:   true,
		Workspace: &protocol.ServerCapabilitiesWorkspace{WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{
			Supported: new(true), ChangeNotifications: &protocol.BoolOrString{Value: true},
		}},
	}
}

func (s *server) initialized(*glsp.Context, *protocol.InitializedParams) error {
	if !s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		return nil
	}
	watchers := []protocol.FileSystemWatcher{
		{GlobPattern: "**/*.{yaml,yml,YAML,YML}"},
		{GlobPattern: "**/.gitignore"},
		// When a folder is moved or deleted, only the folder itself is reported.
		{GlobPattern: "**/*", Kind: new(protocol.WatchKindCreate | protocol.WatchKindDelete)},
	}
	_, err := s.out.Request(protocol.ServerClientRegisterCapability, protocol.RegistrationParams{Registrations: []protocol.Registration{{
		ID: "files", Method: protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: watchers},
	}}})
	return err
}

func (s *server) didChangeFolders(_ *glsp.Context, params *protocol.DidChangeWorkspaceFoldersParams) error {
	s.workspace.ChangeFolders(urisOf(params.Event.Added), urisOf(params.Event.Removed))
	return nil
}

func (s *server) didChangeFiles(_ *glsp.Context, params *protocol.DidChangeWatchedFilesParams) error {
	s.workspace.Notice(each(params.Changes, func(change protocol.FileEvent) string { return change.URI }))
	return nil
}

func urisOf(folders []protocol.WorkspaceFolder) []string {
	return each(folders, func(folder protocol.WorkspaceFolder) string { return folder.URI })
}
