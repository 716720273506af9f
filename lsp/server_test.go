package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// These need a fault or an order of events that a client cannot cause.

func TestAPanicIsAnErrorReply(t *testing.T) {
	var logged strings.Builder
	_, failure := newServer(disk.View, io.Discard, log.New(&logged, "", 0)).guard(func() (any, *jsonrpc.Error) { panic("boom") })
	if failure.Code != jsonrpc.InternalError || !strings.Contains(logged.String(), "boom") || !strings.Contains(logged.String(), "server_test.go") {
		t.Errorf("got %v, and the log should have the panic with its stack:\n%s", failure, &logged)
	}
}

func TestASlowBufferHoldsUpOnlyItself(t *testing.T) {
	in, out := io.Pipe()
	defer out.Close() //nolint:errcheck // it only ends the reader
	s := newServer(disk.View, out, log.New(t.Output(), "", 0))
	send := func(id, method, params string, arguments ...any) {
		m := &jsonrpc.Message{Method: method, Params: fmt.Appendf(nil, params, arguments...)}
		if id != "" {
			m.ID = json.RawMessage(id)
		}
		s.handle(m)
	}
	send("0", "initialize", `{}`)
	const document = `{"textDocument": {"uri": "untitled:%s", "text": "strategy_actor: a/b"}}`
	send("", "textDocument/didOpen", document, "slow")
	release := make(chan struct{})
	s.workspace.With("untitled:slow", func(*workspace.Snapshot) { <-release })
	send("1", "textDocument/hover", document, "slow")
	send("2", "textDocument/hover", document, "slow")
	send("", "$/cancelRequest", `{"id": 1}`)
	send("", "textDocument/didOpen", document, "quick")
	send("3", "textDocument/hover", document, "quick")

	var replies []string
	for m := range jsonrpc.Read(in) {
		if m.ID != nil {
			replies = append(replies, fmt.Sprint(string(m.ID), " ", m.Error))
		}
		if string(m.ID) == "3" {
			close(release)
		} else if string(m.ID) == "2" {
			break
		}
	}
	if got, want := strings.Join(replies, ", "), "0 <nil>, 3 <nil>, 1 the request was cancelled, 2 <nil>"; got != want {
		t.Errorf("the replies are %q, want %q", got, want)
	}
}
