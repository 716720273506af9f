package lsp

import (
	"encoding/json"
	"log"
	"strings"
	"testing"

	"github.com/tliron/glsp"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
)

// These need a fault or an order of events that a client cannot cause.

func TestAPanicIsAnErrorReplyAndACancelledRequestIsSkipped(t *testing.T) {
	var out, logged strings.Builder
	s := newServer(&out, log.New(&logged, "", 0))
	s.handler.TextDocumentHover = func(*glsp.Context, *protocol.HoverParams) (*protocol.Hover, error) { panic("boom") }
	s.handleAll([]*jsonrpc.Message{
		{ID: json.RawMessage("1"), Method: protocol.MethodInitialize},
		{ID: json.RawMessage("2"), Method: protocol.MethodTextDocumentHover},
		{ID: json.RawMessage("3"), Method: protocol.MethodTextDocumentHover},
		{Method: protocol.MethodCancelRequest, Params: json.RawMessage(`{"id": 3}`)},
		{ID: json.RawMessage("4"), Method: protocol.MethodShutdown},
	})
	for _, want := range []string{`"id":2,"error":{"code":-32603,"message":"internal error: boom"}`, `"id":3,"error":{"code":-32800`, `"id":4,"result":null`} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("%s is missing from %s", want, &out)
		}
	}
	if strings.Count(logged.String(), "boom") != 1 || !strings.Contains(logged.String(), "server_test.go") {
		t.Errorf("the log should have one panic with its stack:\n%s", &logged)
	}
}
