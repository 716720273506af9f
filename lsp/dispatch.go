package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// The requests that we add to the protocol. docs/language-server.md describes them.
const (
	methodPreview      = "actionlint/preview"
	methodReview       = "actionlint/review"
	methodDocumentText = "actionlint/documentText"
	methodSettle       = "actionlint/settle"
)

// request is the handling of one message.
type request struct {
	*server
	context context.Context
	// document is the buffer that the request is about, as it was when the request arrived.
	// Its Kind is Other if there is none.
	document *workspace.Snapshot
}

func (r *request) handler() *protocol.Handler {
	handler := &protocol.Handler{
		Initialized:                        r.initialized,
		WorkspaceDidChangeConfiguration:    r.didChangeSettings,
		WorkspaceDidChangeWorkspaceFolders: r.didChangeFolders,
		WorkspaceDidChangeWatchedFiles:     r.didChangeFiles,
		WorkspaceSymbol:                    r.workspaceSymbols,
		WorkspaceExecuteCommand:            r.executeIfSupported,
		TextDocumentDidOpen:                r.didOpen,
		TextDocumentDidChange:              r.didChange,
		TextDocumentDidSave:                r.didSave,
		TextDocumentDidClose:               r.didClose,
		TextDocumentCodeAction:             r.codeActions,
		TextDocumentCompletion:             r.complete,
		TextDocumentHover:                  r.hover,
		TextDocumentDefinition:             r.definition,
		TextDocumentReferences:             r.references,
		TextDocumentDocumentHighlight:      r.highlights,
		TextDocumentPrepareRename:          r.prepareRename,
		TextDocumentRename:                 r.rename,
		TextDocumentDocumentSymbol:         r.documentSymbols,
		TextDocumentSemanticTokensFull:     r.semanticTokens,
	}
	handler.SetInitialized(true) // handle keeps the phases, with the codes that the protocol gives them
	return handler
}

// executeIfSupported refuses a command whose edits the client could not apply.
func (r *request) executeIfSupported(c *glsp.Context, params *protocol.ExecuteCommandParams) (any, error) {
	if slices.Contains(editingCommands, params.Command) && !r.client.Workspace.ApplyEdit {
		return nil, fmt.Errorf("the command %s needs an editor that supports workspace/applyEdit", params.Command)
	}
	return r.executeCommand(c, params)
}

// handle routes one message. It does not wait for a request to be answered.
func (s *server) handle(m *jsonrpc.Message) {
	if m.Params == nil {
		m.Params = json.RawMessage("{}")
	}
	switch phase := s.phase.Load(); {
	case m.Malformed != nil:
		s.check(s.out.Reply(m.ID, nil, m.Malformed))
	case m.Method == "": // a reply
	case phase == shutDown:
		s.reply(m, nil, jsonrpc.Errorf(jsonrpc.InvalidRequest, "the server is shut down"))
	case m.Method == protocol.MethodInitialize:
		s.initialize(m)
	case phase == starting:
		s.reply(m, nil, jsonrpc.Errorf(jsonrpc.ServerNotInitialized, "the server is not initialized"))
	case m.Method == protocol.MethodShutdown:
		s.finishWork()
		s.phase.Store(shutDown)
		s.reply(m, nil, nil)
	case m.Method == protocol.MethodCancelRequest:
		s.cancel(m.Params)
	case m.IsRequest():
		s.start(m)
	default:
		s.answer(context.Background(), m, nil)
	}
}

// start schedules a request: in the queue of its document, or else on a goroutine of its own.
func (s *server) start(m *jsonrpc.Message) {
	ctx, cancel := context.WithCancel(context.Background())
	s.pending.Store(string(m.ID), cancel)
	s.requests.Add(1)
	answer := func(document *workspace.Snapshot) {
		defer s.requests.Done()
		defer s.pending.Delete(string(m.ID))
		defer cancel()
		s.answer(ctx, m, document)
	}
	switch uri := uriIn(m); {
	case m.Method == methodSettle, m.Method == methodReview, strings.HasPrefix(m.Method, "workspace/"):
		go answer(nil)
	case uri != "":
		s.workspace.With(uri, answer)
	default:
		answer(nil)
	}
}

// uriIn returns the URI of the document that a request is about, or "".
func uriIn(m *jsonrpc.Message) string {
	var params struct {
		URI          string
		TextDocument struct{ URI string }
	}
	_ = json.Unmarshal(m.Params, &params) // the handler reports bad params
	return cmp.Or(params.TextDocument.URI, params.URI)
}

func (s *server) cancel(raw json.RawMessage) {
	var params struct{ ID json.RawMessage }
	if json.Unmarshal(raw, &params) == nil {
		if cancel, ok := s.pending.Load(string(params.ID)); ok {
			cancel.(context.CancelFunc)()
		}
	}
}

func (s *server) answer(ctx context.Context, m *jsonrpc.Message, document *workspace.Snapshot) {
	r := &request{s, ctx, cmp.Or(document, &workspace.Snapshot{})}
	result, failure := s.guard(func() (any, *jsonrpc.Error) { return r.dispatch(m) })
	s.reply(m, result, failure)
}

// reply answers a request. For a notification it only logs bad params.
func (s *server) reply(m *jsonrpc.Message, result any, failure *jsonrpc.Error) {
	if m.IsRequest() {
		s.check(s.out.Reply(m.ID, result, failure))
	} else if failure != nil && failure.Code == jsonrpc.InvalidParams {
		s.check(failure)
	}
}

// guard turns a panic into a logged internal error.
func (s *server) guard(do func() (any, *jsonrpc.Error)) (result any, failure *jsonrpc.Error) {
	defer func() {
		if cause := recover(); cause != nil {
			failure = jsonrpc.Errorf(jsonrpc.InternalError, "internal error: %s", secret.Mask(fmt.Sprint(cause)))
			s.log.Printf("%v\n%s", failure, debug.Stack())
		}
	}()
	return do()
}

func (r *request) dispatch(m *jsonrpc.Message) (any, *jsonrpc.Error) {
	switch {
	case r.context.Err() != nil:
		return nil, jsonrpc.Errorf(jsonrpc.RequestCancelled, "the request was cancelled")
	case m.Method == methodPreview:
		return r.preview(), nil
	case m.Method == methodReview:
		page, err := r.workspace.Review(r.context, uriIn(m))
		if err != nil {
			return nil, failed(err)
		}
		return map[string]string{"text": page}, nil
	case m.Method == methodDocumentText && r.document.NamedText != nil:
		return r.document.Text, nil
	case m.Method == methodDocumentText:
		return nil, nil
	case m.Method == methodSettle:
		r.workspace.Await(r.context, workspace.Buffers, workspace.Scans, workspace.Checks)
		return nil, nil
	}
	result, validMethod, validParams, err := r.handler().Handle(&glsp.Context{Method: m.Method, Params: m.Params})
	switch {
	case !validMethod:
		return nil, jsonrpc.Errorf(jsonrpc.MethodNotFound, "method not supported: %s", m.Method)
	case !validParams:
		return nil, badParams(m.Method, err)
	case err != nil:
		return nil, failed(err)
	}
	return result, nil
}

func failed(cause error) *jsonrpc.Error {
	return jsonrpc.Errorf(jsonrpc.RequestFailed, "%s", message.Capitalised(cause.Error()))
}

func badParams(method string, cause error) *jsonrpc.Error {
	return jsonrpc.Errorf(jsonrpc.InvalidParams, "bad params for %s: %v", method, cause)
}
