package lsp_test

import (
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/cleveragents/actionlint/lsp"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/lsptest"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

type object = lsptest.Object

// modern are the capabilities of an editor like Neovim: all that matter but file watchers.
var modern = json.RawMessage(`{
	"workspace": {"applyEdit": true, "workspaceEdit": {"documentChanges": true}},
	"window": {"showDocument": {"support": true}},
	"textDocument": {
		"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}},
		"hover": {"contentFormat": ["markdown", "plaintext"]},
		"codeAction": {"codeActionLiteralSupport": {}},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}}`)

type diagnostic struct {
	Range                 span
	Severity              int
	Code, Source, Message string
	Tags                  []int
	RelatedInformation    []related
}

type related struct {
	Location location
	Message  string
}

type publication struct {
	URI         string
	Version     *int
	Diagnostics []diagnostic
}

// editor is a client that remembers what the server has said.
type editor struct {
	*lsptest.Client
	t         *testing.T
	published map[string]publication
	heard     map[string][]json.RawMessage // by method; "" for replies that no call waited for
}

func (f folder) uri(name string) string { return workspace.FileURI(f.path(name)) }

// noRepository is what the server logs for most folders of these tests.
const noRepository = "changes are not checked: the folder is not in a git repository"

// launch runs the real server. At the end of the test it must exit, and have logged nothing but what is allowed.
func launch(t *testing.T, mayLog string, environment ...string) *editor {
	t.Helper()
	server, log := program("actionlint-lsp", "--stdio"), &strings.Builder{}
	server.Stderr = log
	server.Env = append(server.Env, environment...)
	client, err := lsptest.Start(server)
	must(t, err)
	t.Cleanup(func() {
		must(t, errors.Join(client.Stdin.Close(), unlessNotShutDown(server.Wait())))
		for line := range strings.Lines(log.String()) {
			isAllowed := mayLog != "" && strings.Contains(line, mayLog)
			if !isAllowed && !strings.Contains(line, noRepository) {
				t.Fatalf("the server logged:\n%s", log)
			}
		}
	})
	return newEditor(t, client)
}

// unlessNotShutDown ignores the exit code 1 of a server that was not shut down.
func unlessNotShutDown(err error) error {
	if exit, ok := err.(interface{ ExitCode() int }); ok && exit.ExitCode() == 1 {
		return nil
	}
	return err
}

// embed runs a server in this process.
func embed(t *testing.T) *editor {
	serverIn, clientOut := io.Pipe()
	clientIn, serverOut := io.Pipe()
	log, done := &strings.Builder{}, make(chan error)
	go func() {
		lsp.Main(nil, serverIn, serverOut, log)
		done <- serverOut.Close()
	}()
	t.Cleanup(func() {
		must(t, errors.Join(clientOut.Close(), <-done))
		if log.Len() > 0 {
			t.Errorf("the server logged:\n%s", log)
		}
	})
	return newEditor(t, lsptest.Connect(clientOut, clientIn)).initialize(modern)
}

func newEditor(t *testing.T, client *lsptest.Client) *editor {
	e := &editor{client, t, map[string]publication{}, map[string][]json.RawMessage{}}
	client.Handle = func(m *jsonrpc.Message) any {
		e.heard[m.Method] = append(e.heard[m.Method], m.Params)
		switch {
		case m.Malformed != nil:
			t.Fatal(m.Malformed)
		case m.Method == "textDocument/publishDiagnostics":
			var p publication
			must(t, json.Unmarshal(m.Params, &p))
			if p.Diagnostics == nil {
				t.Fatalf("the diagnostics are not a list: %s", m.Params)
			}
			e.published[p.URI] = p
		}
		return nil
	}
	return e
}

// start runs the real server on the folders.
func start(t *testing.T, folders ...folder) *editor {
	t.Helper()
	return launch(t, "").initialize(modern, folders...)
}

func (e *editor) initialize(capabilities any, folders ...folder) *editor {
	e.t.Helper()
	var listed []object
	for _, f := range folders {
		listed = append(listed, object{"uri": f.uri(""), "name": "folder"})
	}
	call[any](e, "initialize", object{"capabilities": capabilities, "rootUri": nil, "workspaceFolders": listed})
	e.notify("initialized", object{})
	return e
}

func (e *editor) notify(method string, params any) {
	e.t.Helper()
	must(e.t, e.Notify(method, params))
}

func call[Result any](e *editor, method string, params any) (result Result) {
	e.t.Helper()
	raw, err := e.Call(method, params)
	if err != nil {
		e.t.Fatalf("%s %v: %v", method, params, err)
	}
	must(e.t, json.Unmarshal(raw, &result))
	return result
}

// refusal returns the error reply that a request must get.
func (e *editor) refusal(method string, params any) *jsonrpc.Error {
	e.t.Helper()
	result, err := e.Call(method, params)
	failure, ok := errors.AsType[*jsonrpc.Error](err)
	if !ok {
		e.t.Fatalf("%s %v: got %s and %v, want an error reply", method, params, result, err)
	}
	return failure
}

// settle returns once the server has published all that follows from the messages sent so far.
func (e *editor) settle() { call[any](e, "actionlint/settle", nil) }

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if difference := cmp.Diff(want, got, cmpopts.EquateEmpty()); difference != "" {
		t.Errorf("%s (-want +got):\n%s", what, difference)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}
