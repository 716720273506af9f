package lsp

import (
	"context"
	"errors"
	"io"
	"log"
	"os"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
	"github.com/cleveragents/actionlint/lsp/internal/workspace"
	"github.com/cleveragents/actionlint/rules"
)

// pollInterval is how often the server looks for what no message tells it: changes on the disk, and the client's end.
const pollInterval = time.Second

// server handles notifications in order on one goroutine. Requests run beside that, each in its document's queue.
type server struct {
	queue     *jsonrpc.Queue
	out       *jsonrpc.Writer
	log       *log.Logger
	linter    *lint.Linter
	workspace *workspace.Workspace
	published publications
	phase     atomic.Uint32
	// These are set by initialize, before anything runs concurrently.
	wantsStatus   bool
	wantsConfig   bool
	client        clientCapabilities
	clientProcess int
	// pending has a function that cancels each request in progress, by ID.
	pending  sync.Map
	requests sync.WaitGroup
}

func newServer(files view.View, out io.Writer, logger *log.Logger) *server {
	s := &server{queue: jsonrpc.NewQueue(out), log: logger, linter: lint.New(rules.All(), nil)}
	s.out = jsonrpc.NewWriter(s.queue)
	s.workspace = workspace.New(files, s.linter, s, logger)
	return s
}

// serve returns the exit code: 0 only if the client asked for a shutdown first.
func (s *server) serve(in io.Reader) int {
	ended := make(chan struct{})
	var handling sync.Mutex
	go func() {
		defer close(ended)
		for m := range jsonrpc.Read(in) {
			if m.Method == protocol.MethodExit {
				break
			}
			handling.Lock()
			s.handle(m)
			handling.Unlock()
		}
		s.finishWork()
		s.queue.Flush()
	}()
	for ticks := time.Tick(pollInterval); ; {
		select {
		case <-ended:
			return s.exitCode()
		case <-ticks:
		}
		handling.Lock()
		process := s.clientProcess
		isRunning := s.phase.Load() == running
		handling.Unlock()
		if process > 0 && isGone(process) {
			return s.exitCode()
		}
		if isRunning {
			s.workspace.Poll(s.client.Workspace.DidChangeWatchedFiles.DynamicRegistration)
		}
	}
}

// finishWork waits until each request has its reply, and each buffer its diagnostics.
func (s *server) finishWork() {
	s.requests.Wait()
	s.workspace.Await(context.Background(), workspace.Buffers)
}

func (s *server) exitCode() int {
	if s.phase.Load() == shutDown {
		return 0
	}
	return 1
}

// isGone reports whether no process has that ID. On Windows the look-up fails, and elsewhere the signal does.
func isGone(id int) bool {
	process, err := os.FindProcess(id)
	if err != nil {
		return !errors.Is(err, os.ErrPermission)
	}
	defer process.Release() //nolint:errcheck // it only frees a handle
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}

func (s *server) notify(method string, params any) {
	if s.phase.Load() == running {
		s.check(s.out.Notify(method, params))
	}
}

// ask sends a request whose reply does not matter.
func (s *server) ask(method string, params any) {
	_, err := s.out.Request(method, params)
	s.check(err)
}

// linkTarget finds the middle of [this](command:that), which VS Code would show as a link that runs.
var linkTarget = lazy.Pattern(`\](\(\w+:)`)

func (s *server) showMessage(kind protocol.MessageType, text string) {
	text = linkTarget().ReplaceAllString(secret.Mask(text), "] $1")
	s.notify(protocol.ServerWindowShowMessage, protocol.ShowMessageParams{Type: kind, Message: text})
}

// check logs a failure that no reply can carry.
func (s *server) check(err error) {
	if err != nil {
		s.log.Print(secret.Mask(err.Error()))
	}
}
