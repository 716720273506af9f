package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/lsptest"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
)

type object = lsptest.Object

const (
	// edited is a file of the corpus with a mistake that both servers find.
	edited      = "actions/00/action-13.yaml"
	keystrokes  = 20
	completions = 100
)

var capabilities = json.RawMessage(`{
	"workspace": {"configuration": true, "workspaceFolders": true},
	"textDocument": {"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}}}}`)

// round is one run of one server, from start to exit. Both servers get the same messages.
type round struct {
	*lsptest.Client
	*samples
	root, uri, text string
	findings        int // in the last diagnostics
}

func measure(program, root string, into *samples) (err error) {
	path := filepath.Join(root, edited)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	r := &round{samples: into, root: root, uri: workspace.FileURI(path), text: string(text)}
	server := exec.Command(program, "--stdio")
	start := time.Now()
	r.Client, err = lsptest.Start(server)
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, server.Process.Kill())
		_ = server.Wait() // it reports the kill
	}()
	r.Handle = r.handle
	if err := r.open(); err != nil {
		return err
	}
	r.record(firstDiagnostic, start)
	for _, step := range []func() error{r.typeAndDelete, r.complete} {
		if err := step(); err != nil {
			return err
		}
	}
	// This waits for the index, so that it counts towards the memory. The peer has no index.
	if _, err := r.Call("workspace/symbol", object{"query": "no such action"}); err != nil && !errors.As(err, new(*jsonrpc.Error)) {
		return err
	}
	return r.recordMemory(server.Process.Pid)
}

func (r *round) record(measure int, since time.Time) {
	r.samples[measure] = append(r.samples[measure], time.Since(since).Seconds()*1000)
}

// handle gives the peer the corpus's schema, and keeps it off the network.
func (r *round) handle(m *jsonrpc.Message) any {
	var params struct {
		Diagnostics []struct{}
		Items       []struct{ Section string }
	}
	if json.Unmarshal(m.Params, &params) != nil {
		return nil
	}
	if m.Method == "textDocument/publishDiagnostics" {
		r.findings = len(params.Diagnostics)
	}
	var sections []object
	for _, item := range params.Items {
		section := object{}
		if item.Section == "yaml" {
			section = object{
				"validate": true, "completion": true, "schemaStore": object{"enable": false}, "kubernetesCRDStore": object{"enable": false},
				"schemas": object{workspace.FileURI(filepath.Join(r.root, "schema.json")): "actions/**/*.yaml"},
			}
		}
		sections = append(sections, section)
	}
	return sections
}

func (r *round) open() error {
	folder := workspace.FileURI(r.root)
	_, err := r.Call("initialize", object{"rootUri": folder, "workspaceFolders": []object{{"uri": folder, "name": "corpus"}}, "capabilities": capabilities})
	if err != nil {
		return err
	}
	return errors.Join(
		r.Notify("initialized", object{}),
		r.Notify("textDocument/didOpen", object{"textDocument": object{"uri": r.uri, "languageId": "yaml", "version": 0, "text": r.text}}),
		r.Await(func() bool { return r.findings > 0 }),
	)
}

// typeAndDelete misspells the first key and corrects it in turn, so each keystroke changes the diagnostics.
func (r *round) typeAndDelete() error {
	line := strings.Count(r.text[:strings.Index("\n"+r.text, "\nname:")], "\n")
	for i := range keystrokes {
		deleted := i % 2
		change := object{"range": object{"start": position(line, 0), "end": position(line, deleted)}, "text": "x"[deleted:]}
		before, start := r.findings, time.Now()
		if err := errors.Join(
			r.Notify("textDocument/didChange", object{"textDocument": object{"uri": r.uri, "version": i + 1}, "contentChanges": []object{change}}),
			r.Await(func() bool { return r.findings != before }),
		); err != nil {
			return err
		}
		r.record(keystroke, start)
	}
	return nil
}

// complete asks for the keys that the action lacks, on the empty line at its end.
func (r *round) complete() error {
	params := object{"textDocument": object{"uri": r.uri}, "position": position(strings.Count(r.text, "\n"), 0)}
	for range completions {
		start := time.Now()
		result, err := r.Call("textDocument/completion", params)
		if err != nil {
			return err
		}
		r.record(completion, start)
		if !bytes.Contains(result, []byte(`"apply_actor"`)) {
			return fmt.Errorf("a key is missing from the completions: %s", result)
		}
	}
	return nil
}

func (r *round) recordMemory(process int) error {
	output, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(process)).Output()
	if err != nil {
		return err
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	r.samples[memory] = append(r.samples[memory], kibibytes/1024)
	return err
}

func position(line, character int) object { return object{"line": line, "character": character} }
