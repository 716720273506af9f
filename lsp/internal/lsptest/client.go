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

// patience only keeps a server that hangs from hanging its client.
const patience = 2 * time.Minute

// Client is one connection. It is not safe for concurrent use.
type Client struct {
	// Stdin is the server's. Closing it ends the server.
	Stdin io.WriteCloser
	// Hear gets each message that is not a reply to Call, and returns the result if it is a request.
	Hear func(*jsonrpc.Message) any

	out   *jsonrpc.Writer
	inbox chan *jsonrpc.Message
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
		reader := jsonrpc.NewReader(stdout)
		for m, err := reader.Read(); err == nil; m, err = reader.Read() {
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
	for err == nil {
		var m *jsonrpc.Message
		switch m, err = c.next(); {
		case err != nil:
		case m.Method != "" || string(m.ID) != strconv.Itoa(id):
			err = c.hear(m)
		case m.Error != nil:
			return nil, m.Error
		default:
			return m.Result, nil
		}
	}
	return nil, err
}

// Await hears messages until done is true.
func (c *Client) Await(done func() bool) error {
	for !done() {
		m, err := c.next()
		if err != nil {
			return err
		}
		if err := c.hear(m); err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) next() (*jsonrpc.Message, error) {
	select {
	case m, open := <-c.inbox:
		if !open {
			return nil, errors.New("the server hung up")
		}
		return m, nil
	case <-time.After(patience):
		return nil, errors.New("the server does not answer")
	}
}

func (c *Client) hear(m *jsonrpc.Message) error {
	if result := c.Hear(m); m.IsRequest() {
		return c.out.Reply(m.ID, result, nil)
	}
	return nil
}
