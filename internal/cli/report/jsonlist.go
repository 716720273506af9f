package report

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"strings"
)

// jsonList writes a JSON array with one item on each line, so that memory stays flat and line tools work on it.
type jsonList struct {
	w       *bufio.Writer
	line    bytes.Buffer
	encoder *json.Encoder
	started bool
	err     error
}

func openJSONList(w *bufio.Writer) *jsonList {
	list := &jsonList{w: w}
	list.encoder = json.NewEncoder(&list.line)
	list.encoder.SetEscapeHTML(false)
	put(w, "[")
	return list
}

func (l *jsonList) add(item any) {
	if l.started {
		put(l.w, ",")
	}
	l.started = true
	l.line.Reset()
	l.err = cmp.Or(l.err, l.encoder.Encode(item))
	line := strings.TrimSuffix(l.line.String(), "\n")
	// A CI runner obeys ##[command] anywhere in a line of its log.
	put(l.w, "\n", strings.ReplaceAll(line, "##[", `##\u005b`))
}

// close ends the array, writes what follows it, and returns the first error.
func (l *jsonList) close(after string) error {
	if l.started {
		put(l.w, "\n")
	}
	put(l.w, "]", after)
	return l.err
}
