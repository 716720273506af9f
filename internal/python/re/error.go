package re

import (
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/python"
)

// Error says why Python refuses a pattern.
type Error struct {
	Message    string // the cause
	Start, End int    // byte offsets in the pattern
	Hint       string // the mend; never empty

	// Edits, in order, respell (?<name>...) and \k<name> as Python wants them.
	// They are nil unless that is enough to make the pattern valid.
	Edits []Edit
}

func (e *Error) Error() string { return e.Message }

// Edit replaces the bytes from Start to End of a pattern with Text.
type Edit struct {
	Start, End int
	Text       string
}

// fail records a fault, unless one came before it, and skips the rest of the
// pattern so that every loop of the parser ends.
func (p *parser) fail(start, end int, message, hint string) {
	p.report(start, end, message, hint)
	p.failed = true
	p.pos = len(p.pattern)
}

// respell records a fault that edit mends. Parsing goes on as if it had been
// applied, to learn whether the edits are enough.
func (p *parser) respell(start int, edit Edit, message, hint string) {
	p.report(start, p.pos, message, hint)
	p.edits = append(p.edits, edit)
}

func (p *parser) report(start, end int, message, hint string) {
	if p.err == nil {
		p.err = &Error{Message: message, Start: start, End: end, Hint: hint}
	}
}

// printable keeps control characters of the pattern out of a message.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return python.Repr(text)
	}
	return text
}
