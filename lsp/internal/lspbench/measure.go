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
	// edited is a file of every corpus.
	edited      = "actions/00/action-3.yaml"
	keystrokes  = 20
	completions = 100
)

var capabilities = json.RawMessage(`{
	"workspace": {"configuration": true, "workspaceFolders": true},
	"textDocument": {"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}}}}`)

// round is one run of one server, from start to exit. Both servers get the same messages.
type round struct {
	*lsptest.Client
	samples
	process         int
	start           time.Time
	root, uri, text string
	findings        map[string]int // in the last diagnostics, by URI
	// typed is the version of the edited file, and published that of its last diagnostics. The peer gives none.
	typed, published int
}

// session starts a server on the workspace at root, and measures it with steps.
func session(program, root string, into samples, steps func(*round) error) (err error) {
	path := filepath.Join(root, edited)
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	r := &round{samples: into, root: root, uri: workspace.FileURI(path), findings: map[string]int{}}
	r.text = string(text)
	server := exec.Command(program, "--stdio")
	r.start = time.Now()
	r.Client, err = lsptest.Start(server)
	if err != nil {
		return err
	}
	defer func() {
		err = errors.Join(err, server.Process.Kill())
		_ = server.Wait() // it reports the kill
	}()
	r.Handle = r.handle
	r.process = server.Process.Pid
	folder := workspace.FileURI(root)
	_, err = r.Call("initialize", object{
		"rootUri": folder, "workspaceFolders": []object{{"uri": folder, "name": "corpus"}},
		"capabilities": capabilities,
	})
	if err != nil {
		return err
	}
	return errors.Join(r.Notify("initialized", object{}), steps(r))
}

func (s samples) record(measure string, since time.Time) {
	s[measure] = append(s[measure], time.Since(since).Seconds()*1000)
}

// edit measures what a user of one file notices.
func (r *round) edit() error {
	r.text += "read_onl: true\n" // a mistake that both servers find
	if err := r.open(); err != nil {
		return err
	}
	r.record(firstDiagnostic, r.start)
	// The memory is measured with every closed file linted. The peer lints none.
	return errors.Join(r.settle(), r.typeAndDelete(), r.complete(), r.recordMemory())
}

func (r *round) editAfterScan() error {
	if err := r.settle(); err != nil {
		return err
	}
	r.record(allDiagnostics, r.start)
	if len(r.findings) == 0 {
		return errors.New("no closed file got diagnostics")
	}
	return errors.Join(r.open(), r.settle(), r.typeAndDelete(), r.rename())
}

// openMany measures the time until that many buffers have their diagnostics.
func (r *round) openMany(count int) error {
	paths, err := filepath.Glob(filepath.Join(r.root, "actions", "*", "*.yaml"))
	if err := errors.Join(err, r.settle()); err != nil {
		return err
	}
	clear(r.findings)
	start := time.Now()
	for _, path := range paths[:count] {
		text, err := os.ReadFile(path)
		if err := errors.Join(err, r.didOpen(workspace.FileURI(path), string(text))); err != nil {
			return err
		}
	}
	err = r.Await(func() bool { return len(r.findings) == count })
	r.record(openBuffers, start)
	return err
}

// settle waits until our server has no work left. The peer does not know the request.
func (r *round) settle() error {
	if _, err := r.Call("actionlint/settle", nil); !errors.As(err, new(*jsonrpc.Error)) {
		return err
	}
	return nil
}

func timeCommand(program, root string, into samples) error {
	command := exec.Command(program, "--against", "main", "--format", "json", "--fail-on", "never", ".")
	command.Dir = root
	defer into.record(allDiagnostics, time.Now())
	return command.Run()
}

// handle gives the peer the corpus's schema, and keeps it off the network.
func (r *round) handle(m *jsonrpc.Message) any {
	var params struct {
		URI         string
		Version     int
		Diagnostics []struct{}
		Items       []struct{ Section string }
	}
	if json.Unmarshal(m.Params, &params) != nil {
		return nil
	}
	if m.Method == "textDocument/publishDiagnostics" {
		r.findings[params.URI] = len(params.Diagnostics)
		if params.URI == r.uri {
			r.published = params.Version
		}
	}
	var sections []object
	for _, item := range params.Items {
		section := object{}
		if item.Section == "yaml" {
			section = object{
				"validate": true, "completion": true,
				"schemaStore": object{"enable": false}, "kubernetesCRDStore": object{"enable": false},
				"schemas": object{workspace.FileURI(filepath.Join(r.root, "schema.json")): "actions/**/*.yaml"},
			}
		}
		sections = append(sections, section)
	}
	return sections
}

func (r *round) didOpen(uri, text string) error {
	document := object{"uri": uri, "languageId": "yaml", "version": 0, "text": text}
	return r.Notify("textDocument/didOpen", object{"textDocument": document})
}

func (r *round) open() error {
	return errors.Join(r.didOpen(r.uri, r.text), r.Await(func() bool {
		_, isPublished := r.findings[r.uri]
		return isPublished
	}))
}

// toggle types an x at a column of the action's name line, or deletes the one that it typed.
func (r *round) toggle(column int) error {
	line := strings.Count(r.text[:strings.Index("\n"+r.text, "\nname:")], "\n")
	deleted := r.typed % 2
	r.typed++
	span := object{"start": position(line, column), "end": position(line, column+deleted)}
	return r.Notify("textDocument/didChange", object{
		"textDocument":   object{"uri": r.uri, "version": r.typed},
		"contentChanges": []object{{"range": span, "text": "x"[deleted:]}},
	})
}

// typeAndDelete misspells the key `name` and corrects it in turn, so each keystroke changes the diagnostics.
func (r *round) typeAndDelete() error {
	for range keystrokes {
		before := r.findings[r.uri]
		isAnswered := func() bool { return r.published == r.typed || r.published == 0 && r.findings[r.uri] != before }
		start := time.Now()
		if err := errors.Join(r.toggle(0), r.Await(isAnswered)); err != nil {
			return err
		}
		r.record(keystroke, start)
	}
	return nil
}

// rename gives the action another name, which only the comparison with main objects to.
func (r *round) rename() error {
	const column = len("name: ")
	for range keystrokes {
		if err := r.settle(); err != nil {
			return err
		}
		before := r.findings[r.uri]
		start := time.Now()
		isFound := func() bool { return r.findings[r.uri] > before }
		if err := errors.Join(r.toggle(column), r.Await(isFound)); err != nil {
			return err
		}
		r.record(changeFinding, start)
		if err := r.toggle(column); err != nil {
			return err
		}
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
		if !bytes.Contains(result, []byte(`"invariant_actor"`)) {
			return fmt.Errorf("a key is missing from the completions: %s", result)
		}
	}
	return nil
}

func (r *round) recordMemory() error {
	output, err := exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(r.process)).Output()
	if err != nil {
		return err
	}
	kibibytes, err := strconv.ParseFloat(strings.TrimSpace(string(output)), 64)
	r.samples[memory] = append(r.samples[memory], kibibytes/1024)
	return err
}

func position(line, character int) object { return object{"line": line, "character": character} }
