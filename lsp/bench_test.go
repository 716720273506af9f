package lsp

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"path/filepath"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

// BenchmarkMessages is for profiling the server without a client. bench/lsp/run has the figures that users see.
func BenchmarkMessages(b *testing.B) {
	s, uri := newServer(disk.View, io.Discard, log.New(b.Output(), "", 0)), workspace.FileURI(filepath.Join(b.TempDir(), "a.yaml"))
	send := func(id json.RawMessage, method, params string, arguments ...any) {
		s.handle(&jsonrpc.Message{ID: id, Method: method, Params: fmt.Appendf(nil, params, arguments...)})
		s.finishWork()
	}
	send(json.RawMessage("1"), "initialize", `{"capabilities": {"textDocument": {"completion": {"completionItem": {"documentationFormat": ["markdown"]}}}}}`)
	send(nil, "textDocument/didOpen", `{"textDocument": {"uri": %q, "text": %q}}`, uri, marked.Examples(b)[0])
	b.Run("completion", func(b *testing.B) {
		for b.Loop() {
			send(json.RawMessage("2"), "textDocument/completion", `{"textDocument": {"uri": %q}, "position": {"line": 999}}`, uri)
		}
	})
	b.Run("keystroke", func(b *testing.B) {
		for version := 0; b.Loop(); version++ {
			send(nil, "textDocument/didChange", `{"textDocument": {"uri": %q, "version": %d}, "contentChanges": [{"range": {}, "text": ""}]}`, uri, version)
		}
	})
}
