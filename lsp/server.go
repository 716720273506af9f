package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
	"github.com/cleveragents/actionlint/rules"
)

// pollInterval is how long a change on the disk can go unnoticed if the client neither reports it nor types.
const pollInterval = time.Second

// server is driven by one goroutine, so nothing in it needs a lock.
type server struct {
	out       *jsonrpc.Writer
	log       *log.Logger
	handler   protocol.Handler
	phase     phase
	client    clientAbilities
	workspace *workspace.Workspace
	// published holds the URIs that the client has been sent diagnostics for, even an empty list.
	published map[string]bool
	// warned holds what the user was last told about each broken config.
	warned map[string]string
}

func newServer(out io.Writer, logger *log.Logger) *server {
	s := &server{
		out: jsonrpc.NewWriter(out), log: logger, workspace: workspace.New(lint.New(rules.All(), nil), logger),
		published: map[string]bool{}, warned: map[string]string{},
	}
	s.handler = protocol.Handler{
		Initialized:                        s.initialized,
		WorkspaceDidChangeWorkspaceFolders: s.didChangeFolders,
		WorkspaceDidChangeWatchedFiles:     s.didChangeFiles,
		WorkspaceSymbol:                    s.workspaceSymbols,
		TextDocumentDidOpen:                s.didOpen,
		TextDocumentDidChange:              s.didChange,
		TextDocumentDidSave:                s.didSave,
		TextDocumentDidClose:               s.didClose,
		TextDocumentCodeAction:             s.codeActions,
		TextDocumentCompletion:             s.complete,
		TextDocumentHover:                  s.hover,
		TextDocumentDefinition:             s.definition,
		TextDocumentReferences:             s.references,
		TextDocumentDocumentHighlight:      s.highlights,
		TextDocumentPrepareRename:          s.prepareRename,
		TextDocumentRename:                 s.rename,
		TextDocumentDocumentSymbol:         s.documentSymbols,
	}
	s.handler.SetInitialized(true) // dispatch keeps the phases, with the codes that the protocol gives them
	return s
}

// serve returns the exit code: 0 only if the client asked for a shutdown first.
func (s *server) serve(in io.Reader) int {
	inbox, ticks := receive(in), time.Tick(pollInterval)
	for ended := false; !ended; {
		select {
		case first := <-inbox:
			batch := []*jsonrpc.Message{first}
			for range len(inbox) {
				batch = append(batch, <-inbox)
			}
			ended = s.handleAll(batch)
		case scan := <-s.workspace.Scanned():
			s.workspace.Adopt(scan)
		case <-ticks:
			s.poll()
		}
		// Edits that arrived while the last was being linted are linted together.
		s.publish()
		s.workspace.StartScan()
	}
	if s.phase == shutDown {
		return 0
	}
	return 1
}

func (s *server) poll() {
	defer s.recoverPanic(new(*jsonrpc.Error))
	s.workspace.Poll()
}

// receive delivers each message, and closes the channel at the end of the stream.
func receive(in io.Reader) <-chan *jsonrpc.Message {
	inbox := make(chan *jsonrpc.Message, 256)
	go func() {
		defer close(inbox)
		for m := range jsonrpc.Read(in) {
			inbox <- m
		}
	}()
	return inbox
}

// handleAll skips each request whose cancellation is already waiting behind it.
func (s *server) handleAll(batch []*jsonrpc.Message) (ended bool) {
	cancelled := map[string]bool{}
	for _, m := range batch {
		var params struct{ ID json.RawMessage }
		if m != nil && m.Method == protocol.MethodCancelRequest && json.Unmarshal(m.Params, &params) == nil {
			cancelled[string(params.ID)] = true
		}
	}
	for _, m := range batch {
		switch {
		case m == nil || m.Method == protocol.MethodExit:
			return true
		case m.Malformed != nil:
			s.check(s.out.Reply(m.ID, nil, m.Malformed))
		case m.IsRequest() && cancelled[string(m.ID)]:
			s.check(s.out.Reply(m.ID, nil, jsonrpc.Errorf(jsonrpc.RequestCancelled, "the request was cancelled")))
		case m.IsRequest():
			s.publish()
			result, failure := s.dispatch(m)
			s.check(s.out.Reply(m.ID, result, failure))
		case m.Method != "":
			if _, failure := s.dispatch(m); failure != nil && failure.Code == jsonrpc.InvalidParams {
				s.check(failure)
			}
		}
	}
	return false
}

func (s *server) notify(method string, params any) { s.check(s.out.Notify(method, params)) }

// check logs a failure that no reply can carry.
func (s *server) check(err error) {
	if err != nil {
		s.log.Print(secret.Mask(err.Error()))
	}
}

// recoverPanic, when deferred, turns a panic into a logged internal error.
func (s *server) recoverPanic(failure **jsonrpc.Error) {
	if cause := recover(); cause != nil {
		*failure = jsonrpc.Errorf(jsonrpc.InternalError, "internal error: %s", secret.Mask(fmt.Sprint(cause)))
		s.log.Printf("%v\n%s", *failure, debug.Stack())
	}
}
