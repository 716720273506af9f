package jsonrpc

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"sync/atomic"
)

// Read yields each message of a stream until it ends.
func Read(stream io.Reader) iter.Seq[*Message] {
	return func(yield func(*Message) bool) {
		in := bufio.NewReader(stream)
		for length := readHeader(in); length >= 0; length = readHeader(in) {
			// The buffer grows as data arrives, because the length in the header cannot be trusted.
			var body bytes.Buffer
			body.Grow(int(min(length, 64<<10)) + bytes.MinRead)
			if _, err := io.CopyN(&body, in, length); err != nil || !yield(decode(body.Bytes())) {
				return
			}
		}
	}
}

// readHeader returns the length of the next body, or -1 at the end of the stream.
// It skips anything before a valid length, so that one bad frame does not affect the next.
func readHeader(in *bufio.Reader) int64 {
	const field = "content-length:"
	for length := int64(-1); ; {
		line, err := in.ReadString('\n')
		if err != nil {
			return -1
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if line == "" && length >= 0 {
			return length
		}
		if at := strings.LastIndex(line, field); at >= 0 {
			length, err = strconv.ParseInt(strings.TrimSpace(line[at+len(field):]), 10, 64)
			if err != nil {
				length = -1
			}
		}
	}
}

// Writer writes messages to a stream. It is safe for concurrent use.
type Writer struct {
	out    io.Writer
	lastID atomic.Int64
}

// NewWriter returns a Writer that gives out each message in one call of Write.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

type envelope struct {
	Version string `json:"jsonrpc"`
	ID      any    `json:"id,omitempty"`
	Method  string `json:"method,omitempty"`
	Params  any    `json:"params,omitempty"`
	Result  *any   `json:"result,omitempty"` // a pointer, since a null result must be written
	Error   *Error `json:"error,omitempty"`
}

// Notify sends a notification.
func (w *Writer) Notify(method string, params any) error {
	return w.write(envelope{Method: method, Params: params})
}

// Request sends a request and returns its ID. It does not wait for the reply.
func (w *Writer) Request(method string, params any) (id int, err error) {
	id = int(w.lastID.Add(1))
	return id, w.write(envelope{ID: id, Method: method, Params: params})
}

// Reply answers the request with that ID: with failure, or if that is nil, with result.
func (w *Writer) Reply(id json.RawMessage, result any, failure *Error) error {
	if failure != nil {
		return w.write(envelope{ID: id, Error: failure})
	}
	return w.write(envelope{ID: id, Result: &result})
}

func (w *Writer) write(e envelope) error {
	e.Version = "2.0"
	body, err := json.Marshal(e)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(w.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	return err
}
