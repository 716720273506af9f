package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// request is the handling of one message.
type request struct {
	*server
	context context.Context
	// document is the buffer that the request is about, as it was when the request arrived.
	// Its Kind is Other if there is none.
	document *workspace.Snapshot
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
	var params documentParams
	_ = json.Unmarshal(m.Params, &params) // the handler reports bad params
	switch uri := params.uri(); {
	case m.Method == methodSettle, m.Method == methodReview, strings.HasPrefix(m.Method, "workspace/"):
		go answer(nil)
	case uri != "":
		s.workspace.With(uri, answer)
	default:
		answer(nil)
	}
}

// documentParams are those of any request about a document. Our own requests may have the URI alone.
type documentParams struct {
	URI          string
	TextDocument struct{ URI string }
}

func (p *documentParams) uri() string { return cmp.Or(p.TextDocument.URI, p.URI) }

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
	if r.context.Err() != nil {
		return nil, jsonrpc.Errorf(jsonrpc.RequestCancelled, "the request was cancelled")
	}
	handle := handlers[m.Method]
	if handle == nil {
		return nil, jsonrpc.Errorf(jsonrpc.MethodNotFound, "method not supported: %s", m.Method)
	}
	return handle(r, m)
}

func failed(cause error) *jsonrpc.Error {
	return jsonrpc.Errorf(jsonrpc.RequestFailed, "%s", message.Capitalised(cause.Error()))
}

func badParams(method string, cause error) *jsonrpc.Error {
	return jsonrpc.Errorf(jsonrpc.InvalidParams, "bad params for %s: %v", method, cause)
}
