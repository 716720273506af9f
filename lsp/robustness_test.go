package lsp_test

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
)

var positionRequests = strings.Fields("completion hover definition references documentHighlight prepareRename rename documentSymbol codeAction")

// askEverything fails on an error reply, and returns the results.
func (b *buffer) askEverything() (results []string) {
	b.t.Helper()
	for _, method := range positionRequests {
		params := b.params(object{"position": b.cursor, "range": span{End: b.cursor}, "newName": "renamed", "context": object{}})
		results = append(results, string(call[json.RawMessage](b.editor, "textDocument/"+method, params)))
	}
	return results
}

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

var header = regexp.MustCompile(`^Content-Length: (\d+)\r\n\r\n`)

// converse feeds a server its whole input. It returns each reply as its ID and its error code or result.
func converse(t *testing.T, input string) (replies []string, exitCode int) {
	t.Helper()
	server := program("actionlint-lsp", "--stdio", "--clientProcessId=1")
	server.Stdin = strings.NewReader(input)
	output, _ := server.Output()
	for len(output) > 0 {
		match := header.FindSubmatch(output)
		if match == nil {
			t.Fatalf("stdout has more than the protocol: %q", output)
		}
		length, _ := strconv.Atoi(string(match[1]))
		var reply struct {
			ID, Result json.RawMessage
			Error      *jsonrpc.Error
		}
		must(t, json.Unmarshal(output[len(match[0]):][:length], &reply))
		output = output[len(match[0])+length:]
		if reply.Error != nil {
			reply.Result = append(reply.Result, strconv.Itoa(reply.Error.Code)...)
		}
		replies = append(replies, fmt.Sprintf("%s %.6s", reply.ID, reply.Result))
	}
	return replies, server.ProcessState.ExitCode()
}

func TestLifecycleAndMalformedMessages(t *testing.T) {
	t.Parallel()
	initialize, shutdown, exit := frame(`{"id":0,"method":"initialize","params":{}}`), frame(`{"id":9,"method":"shutdown"}`), frame(`{"method":"exit"}`)
	hover := frame(`{"id":"h","method":"textDocument/hover","params":{}}`)
	open := frame(`{"method":"textDocument/didOpen","params":{"textDocument":{"uri":"untitled:a","text":"strategy_actor: 1"}}}`)
	const ready = `0 {"capa`
	for title, c := range map[string]struct {
		input   string
		replies []string
		code    int
	}{
		"an orderly end":       {initialize + shutdown + exit + hover, []string{ready, "9 null"}, 0},
		"exit alone":           {initialize + exit, []string{ready}, 1},
		"stdin closes":         {initialize, []string{ready}, 1},
		"it closes afterwards": {initialize + shutdown, []string{ready, "9 null"}, 0},
		"too early":            {open + hover + shutdown + initialize + hover, []string{`"h" -32002`, "9 -32002", ready, `"h" null`}, 1},
		"too late":             {initialize + shutdown + open + hover + initialize, []string{ready, "9 null", `"h" -32600`, "0 -32600"}, 0},
		"initialize twice":     {initialize + initialize, []string{ready, "0 -32600"}, 1},
		"odd capabilities":     {frame(`{"id":0,"method":"initialize","params":{"capabilities":{"workspace":[]}}}`), []string{ready}, 1},
		"no params object":     {frame(`{"id":1,"method":"initialize","params":7}`) + initialize, []string{"1 -32602", ready}, 1},
		"not JSON":             {frame(`{"id":1,`) + frame(``) + initialize, []string{"null -32700", "null -32700", ready}, 1},
		"not a request":        {frame(`[]`) + frame(`{"id":1}`) + frame(`{"id":2,"method":3}`), []string{"null -32600", "1 -32600", "2 -32600"}, 1},
		"a stray reply":        {frame(`{"id":1,"result":null}`) + initialize, []string{ready}, 1},
		"bad headers":          {"junk\r\n\r\nContent-Length: x\r\n\r\n{}" + initialize, []string{ready}, 1},
		"a body cut short":     {initialize + "Content-Length: 99999999999999\r\n\r\n{", []string{ready}, 1},
		"unknown methods":      {initialize + frame(`{"method":"$/x"}`) + frame(`{"id":1,"method":"x"}`), []string{ready, "1 -32601"}, 1},
	} {
		replies, code := converse(t, c.input)
		equal(t, title, replies, c.replies)
		equal(t, title+": the exit code", code, c.code)
	}
}

func TestFlags(t *testing.T) {
	t.Parallel()
	for argument, want := range map[string]struct {
		says string
		code int
	}{"--version": {"actionlint-lsp ", 0}, "--help": {"Usage:", 0}, "--tcp": {"-tcp", 2}, "a.yaml": {"run actionlint", 2}} {
		server := program("actionlint-lsp", argument)
		output, _ := server.CombinedOutput()
		contains(t, string(output), want.says)
		equal(t, argument, server.ProcessState.ExitCode(), want.code)
	}
}

func TestOddRequestsAreAnswered(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	e := launch(t, "bad params for textDocument/didChange").initialize(modern, f)
	unknown := &buffer{editor: e, uri: f.uri("actions/unknown.yaml")}
	unknown.replaceAll(deploy)
	unknown.save()
	unknown.close()
	equal(t, "an unknown document", unknown.askEverything(), strings.Fields("null null null null null null null null []"))

	b := e.open(f.uri("a.yaml"), deploy)
	for _, b.cursor = range []position{{1, 1 << 30}, {1 << 30, 0}} {
		b.askEverything()
	}
	for _, method := range positionRequests {
		equal(t, method, e.refusal("textDocument/"+method, object{"textDocument": 7}).Code, jsonrpc.InvalidParams)
	}
	e.notify("textDocument/didChange", b.params(object{"contentChanges": "all"}))
	_, err := io.WriteString(e.Stdin, frame("{"))
	must(t, err)
	b.checkText()
}

func TestABufferPastTheSizeLimit(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("a.yaml"), deploy+"long_description: |\n"+strings.Repeat("  "+strings.Repeat("x", 1022)+"\n", 6<<10))
	b.has("too-large")
	b.cursor = position{7, 3}
	equal(t, "hover", call[any](b.editor, "textDocument/hover", b.atCursor()), nil)
	equal(t, "completions", call[object](b.editor, "textDocument/completion", b.atCursor())["items"], any([]any{}))
	b.send(object{"range": span{position{5, 0}, position{1 << 20, 0}}, "text": ""})
	b.has()
}

func TestTwentyThousandArguments(t *testing.T) {
	t.Parallel()
	count := 20_000
	if hasRaceDetector() {
		count = 1000 // it is ten times slower, and a larger file finds no more races
	}
	var uses, declarations strings.Builder
	for i := range count {
		fmt.Fprintf(&uses, "  $a%d $a0\n", i)
		fmt.Fprintf(&declarations, "  - {name: a%d, default: 1, type: integer, minValue: 0}\n", i)
	}
	f := newFolder(t)
	b := start(t, f).open(f.uri("a.yaml"), action("definition_of_done: |\n  $a0‸\n"+uses.String()+"arguments:\n"+declarations.String()))
	equal(t, "diagnostics", len(b.diagnostics()), count)
	equal(t, "a completion among thousands", b.completions()[0].Label, "a0")
	equal(t, "symbols", len(b.outline()[1].Children), count)
	equal(t, "a rename", len(b.editsOf(call[workspaceEdit](b.editor, "textDocument/rename", b.renameTo("b")))), count+3)
	actions := b.actionsIn(span{End: position{1 << 20, 0}})
	fixAll := b.editsOf(actions[len(actions)-1].Edit)
	equal(t, "fix all", len(fixAll), count)

	var changes []object
	for i := range fixAll {
		edit := fixAll[len(fixAll)-1-i]
		changes = append(changes, object{"range": edit.Range, "text": edit.NewText})
	}
	b.send(changes...)
	b.has()
}

func TestAPatternThatBacktracks(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	b := start(t, f).open(f.uri("a.yaml"), action("arguments:\n  - name: ‸a\n    validation_pattern: '^(a+)+(?=b)$'\n    default: "+strings.Repeat("a", 64)+"\n"))
	equal(t, "diagnostics", len(b.diagnostics()), 1)
	b.askEverything()
}
