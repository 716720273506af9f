// Package lsptest talks to a language server as an editor does, for tests and the benchmark.
package lsptest

import (
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"strconv"
	"time"

	"github.com/cleveragents/actionlint/lsp/internal/jsonrpc"
)

// Object is a JSON object.
type Object = map[string]any

// timeout stops a hung server from hanging its client. No result depends on it.
const timeout = 2 * time.Minute

// Client is one connection. It is not safe for concurrent use.
type Client struct {
	// Stdin is the server's. Closing it ends the server.
	Stdin io.WriteCloser
	// Handle receives each message that is not a reply to Call. For a request, it returns the result.
	Handle func(*jsonrpc.Message) any

	out     *jsonrpc.Writer
	inbox   chan *jsonrpc.Message
	pending string           // the ID of the last request
	reply   *jsonrpc.Message // the reply to it, once that has arrived
}

// Start runs a server and connects to it.
func Start(server *exec.Cmd) (*Client, error) {
	stdin, err := server.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := server.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := server.Start(); err != nil {
		return nil, err
	}
	return Connect(stdin, stdout), nil
}

// Connect returns a client for a server's streams.
func Connect(stdin io.WriteCloser, stdout io.Reader) *Client {
	c := &Client{Stdin: stdin, out: jsonrpc.NewWriter(stdin), inbox: make(chan *jsonrpc.Message, 1024)}
	go func() {
		defer close(c.inbox)
		for m := range jsonrpc.Read(stdout) {
			c.inbox <- m
		}
	}()
	return c
}

// Notify sends a notification.
func (c *Client) Notify(method string, params any) error { return c.out.Notify(method, params) }

// Call sends a request and waits for its result. An error reply is a *jsonrpc.Error.
func (c *Client) Call(method string, params any) (json.RawMessage, error) {
	id, err := c.out.Request(method, params)
	if err != nil {
		return nil, err
	}
	c.pending = strconv.Itoa(id)
	c.reply = nil
	if err := c.Await(func() bool { return c.reply != nil }); err != nil {
		return nil, err
	}
	if c.reply.Error != nil {
		return nil, c.reply.Error
	}
	return c.reply.Result, nil
}

// Await handles messages until done is true.
func (c *Client) Await(done func() bool) (err error) {
	for err == nil && !done() {
		select {
		case m := <-c.inbox:
			err = c.receive(m)
		case <-time.After(timeout):
			err = errors.New("the server does not answer")
		}
	}
	return err
}

func (c *Client) receive(m *jsonrpc.Message) error {
	switch {
	case m == nil:
		return errors.New("the server closed the connection")
	case m.IsRequest():
		return c.out.Reply(m.ID, c.Handle(m), nil)
	case m.ID != nil && string(m.ID) == c.pending:
		c.reply = m
	default:
		c.Handle(m)
	}
	return nil
}
