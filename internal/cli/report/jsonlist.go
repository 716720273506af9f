package report

import (
	"bufio"
	"cmp"

	"github.com/cleveragents/actionlint/internal/message"
)

// jsonList writes a JSON array with one item on each line, so that memory stays flat and line tools work on it.
type jsonList struct {
	w       *bufio.Writer
	started bool
	err     error
}

func openJSONList(w *bufio.Writer) *jsonList {
	put(w, "[")
	return &jsonList{w: w}
}

func (l *jsonList) add(item any) {
	if l.started {
		put(l.w, ",")
	}
	l.started = true
	line, err := message.JSON(item, "")
	l.err = cmp.Or(l.err, err)
	put(l.w, "\n", line)
}

// close ends the array, writes what follows it, and returns the first error.
func (l *jsonList) close(after string) error {
	if l.started {
		put(l.w, "\n")
	}
	put(l.w, "]", after)
	return l.err
}
