package re

import (
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
)

// Error says why Python refuses a pattern. Its spans are in the pattern, and its Cause is in
// Python's words. It has a fix if Python's spelling of named groups makes the pattern valid.
type Error struct{ source.Problem }

func (e *Error) Error() string { return e.Cause }

// fail records an error, unless one came before it, and skips the rest of the
// pattern so that every loop of the parser ends.
func (p *parser) fail(start, end int, cause, help string) {
	p.report(start, end, cause, help)
	p.failed = true
	p.pos = len(p.pattern)
}

// respell records an error that edit fixes. Parsing continues as if it had been
// applied, to learn whether the edits are enough.
func (p *parser) respell(start int, edit source.Edit, cause, help string) {
	p.report(start, p.pos, cause, help)
	p.edits = append(p.edits, edit)
}

func (p *parser) report(start, end int, cause, help string) {
	if p.err != nil {
		return
	}
	// Python's own wording, which we do not change, quotes the name or flag at fault.
	_, subject, _ := strings.Cut(cause, " '")
	subject, _, _ = strings.Cut(subject, "'")
	span := source.Span{Start: start, End: end}
	p.err = &Error{source.Problem{Span: span, Subject: subject, Cause: cause, Help: message.Capitalised(help)}}
}

// printable keeps control characters of the pattern out of a message.
func printable(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return python.Repr(text)
	}
	return text
}
