package lsp

import (
	"cmp"
	"encoding/json"
	"errors"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/version"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// The phases of a server.
const (
	starting uint32 = iota
	running
	shutDown
)

func (s *server) initialize(m *jsonrpc.Message) {
	if s.phase.Load() != starting {
		s.reply(m, nil, jsonrpc.Errorf(jsonrpc.InvalidRequest, "the server is already initialized"))
		return
	}
	var params struct {
		ProcessID             int
		RootURI, RootPath     string
		WorkspaceFolders      []protocol.WorkspaceFolder
		Capabilities          clientCapabilities
		InitializationOptions any
	}
	// A field of the wrong type is tolerated, because Lua clients send [] for an empty object.
	err := json.Unmarshal(m.Params, &params)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field == "" {
		s.reply(m, nil, badParams(m.Method, mismatch))
		return
	}
	folders := urisOf(params.WorkspaceFolders)
	if len(folders) == 0 && params.RootURI != "" {
		folders = []string{params.RootURI}
	} else if len(folders) == 0 && params.RootPath != "" {
		folders = []string{workspace.FileURI(params.RootPath)}
	}
	options, _ := params.InitializationOptions.(map[string]any)
	s.wantsStatus = options["statusNotification"] == true
	s.wantsConfig = options["configNotification"] == true
	s.client = params.Capabilities
	s.clientProcess = cmp.Or(params.ProcessID, s.clientProcess)
	s.phase.Store(running)
	s.reply(m, protocol.InitializeResult{
		Capabilities: serverCapabilities(&s.client),
		ServerInfo:   &protocol.InitializeResultServerInfo{Name: serverName, Version: new(version.String())},
	}, nil)
	// This starts the first scan, whose diagnostics must not come before the reply.
	s.applySettings(params.InitializationOptions)
	s.workspace.ChangeFolders(folders, nil)
}

func (s *server) initialized(*protocol.InitializedParams) {
	if !s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration {
		return
	}
	// Any file can be a caller or a baseline, and a moved folder is reported only as itself.
	watchers := []protocol.FileSystemWatcher{
		{GlobPattern: "**/*"},
		{GlobPattern: "**/{.actionlint.yaml,.gitignore}"}, // some clients' * skips dot files
	}
	registrations := []protocol.Registration{{
		ID:              "files",
		Method:          protocol.MethodWorkspaceDidChangeWatchedFiles,
		RegisterOptions: protocol.DidChangeWatchedFilesRegistrationOptions{Watchers: watchers},
	}}
	s.ask(protocol.ServerClientRegisterCapability, protocol.RegistrationParams{Registrations: registrations})
}

func (s *server) didChangeSettings(params *protocol.DidChangeConfigurationParams) {
	s.applySettings(params.Settings)
}

// applySettings takes the settings with or without their section, "actionlint". It leaves absent ones as they are.
func (s *server) applySettings(given any) {
	section, _ := given.(map[string]any)
	if inner, ok := section["actionlint"].(map[string]any); ok {
		section = inner
	}
	s.workspace.Configure(func(settings *workspace.Settings) {
		if on, ok := section["lintClosedFiles"].(bool); ok {
			settings.LintClosedFiles = on
		}
		// An empty ref turns the comparison off, and null asks for the usual one.
		if value, isGiven := section["against"]; isGiven {
			ref, isText := value.(string)
			settings.Against = strings.TrimSpace(ref)
			settings.Compare = !isText || settings.Against != ""
		}
	})
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) {
	s.workspace.ChangeFolders(urisOf(params.Event.Added), urisOf(params.Event.Removed))
}

func (s *server) didChangeFiles(params *protocol.DidChangeWatchedFilesParams) {
	s.workspace.Notice(each(params.Changes, func(change protocol.FileEvent) string { return change.URI }))
}

func urisOf(folders []protocol.WorkspaceFolder) []string {
	return each(folders, func(folder protocol.WorkspaceFolder) string { return folder.URI })
}
