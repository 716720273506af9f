// Package jsonrpc reads and writes JSON-RPC messages with the framing of the Language Server Protocol.
//
// It replaces glsp's own transport, which disconnects after one malformed message, gives every
// error the same code, and links an HTTP, TLS and WebSocket stack into the program.
package jsonrpc

import (
	"encoding/json"
	"errors"
	"fmt"
)

// The error codes of JSON-RPC, and then of the language server protocol.
const (
	ParseError     = -32700
	InvalidRequest = -32600
	MethodNotFound = -32601
	InvalidParams  = -32602
	InternalError  = -32603

	ServerNotInitialized = -32002
	RequestCancelled     = -32800
	RequestFailed        = -32803
)

// Error is an error reply.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an error reply.
func Errorf(code int, format string, arguments ...any) *Error {
	return &Error{code, fmt.Sprintf(format, arguments...)}
}

// Message is a request, a notification or a reply.
type Message struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Params json.RawMessage `json:"params"`
	Result json.RawMessage `json:"result"`
	Error  *Error          `json:"error"`
	// Malformed is set if the message is none of the three. It is the error to reply with.
	Malformed *Error `json:"-"`
}

// IsRequest reports whether the sender waits for a reply.
func (m *Message) IsRequest() bool { return m.Method != "" && m.ID != nil }

func decode(body []byte) *Message {
	m := &Message{}
	err := json.Unmarshal(body, m)
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		m.Malformed = Errorf(ParseError, "the message is not JSON: %v", err)
	} else if err != nil || m.Method == "" && m.Result == nil && m.Error == nil {
		m.Malformed = Errorf(InvalidRequest, "the message is not a request, a notification or a reply")
	}
	return m
}
