package jsonrpc

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
)

// Reader reads messages from a stream.
type Reader struct{ in *bufio.Reader }

// NewReader returns a Reader for in.
func NewReader(in io.Reader) *Reader { return &Reader{bufio.NewReaderSize(in, 64<<10)} }

// Read returns the next message. It fails only when the stream ends.
func (r *Reader) Read() (*Message, error) {
	length, err := r.readHeader()
	if err != nil {
		return nil, err
	}
	// The buffer grows with what arrives, since the header may promise anything.
	var body bytes.Buffer
	if _, err := io.CopyN(&body, r.in, length); err != nil {
		return nil, err
	}
	return decode(body.Bytes()), nil
}

// readHeader passes over whatever precedes a length, so that one bad frame does not spoil the rest.
func (r *Reader) readHeader() (length int64, err error) {
	const field = "content-length:"
	for length = -1; ; {
		line, err := r.in.ReadString('\n')
		if err != nil {
			return 0, err
		}
		line = strings.ToLower(strings.TrimSpace(line))
		if line == "" && length >= 0 {
			return length, nil
		}
		if at := strings.LastIndex(line, field); at >= 0 {
			if length, err = strconv.ParseInt(strings.TrimSpace(line[at+len(field):]), 10, 64); err != nil {
				length = -1
			}
		}
	}
}

// Writer writes messages to a stream. It is not safe for concurrent use.
type Writer struct {
	out    io.Writer
	lastID int
}

// NewWriter returns a Writer for out.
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
	w.lastID++
	return w.lastID, w.write(envelope{ID: w.lastID, Method: method, Params: params})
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
