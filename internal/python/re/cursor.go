package re

import (
	"strings"
	"unicode/utf8"
)

const (
	octalDigits   = "01234567"
	decimalDigits = "0123456789"
	hexDigits     = "0123456789abcdefABCDEF"
	asciiSpace    = " \t\n\r\v\f"

	endOfPattern rune = -1
)

func (p *parser) more() bool { return p.pos < len(p.pattern) }

func (p *parser) at(prefix string) bool { return strings.HasPrefix(p.pattern[p.pos:], prefix) }

// accept consumes prefix if it comes next.
func (p *parser) accept(prefix string) bool {
	if !p.at(prefix) {
		return false
	}
	p.pos += len(prefix)
	return true
}

// next consumes one character, or returns endOfPattern.
func (p *parser) next() rune {
	if !p.more() {
		return endOfPattern
	}
	r, size := utf8.DecodeRuneInString(p.pattern[p.pos:])
	p.pos += size
	return r
}

// acceptRun consumes up to limit characters of an ASCII alphabet.
func (p *parser) acceptRun(alphabet string, limit int) string {
	start := p.pos
	for p.pos-start < limit && p.more() && strings.IndexByte(alphabet, p.pattern[p.pos]) >= 0 {
		p.pos++
	}
	return p.since(start)
}

func (p *parser) since(start int) string { return p.pattern[start:p.pos] }

// name consumes a name and its terminator, in the construct that opens at start.
func (p *parser) name(start int, terminator, what string) string {
	name, _, found := strings.Cut(p.pattern[p.pos:], terminator)
	switch {
	case !found:
		p.fail(start, p.pos, "missing "+terminator+", unterminated name", `end the `+what+` with "`+terminator+`"`)
		return ""
	case name == "":
		p.fail(start, p.pos+len(terminator), "missing "+what, `write a `+what+` before "`+terminator+`"`)
		return ""
	}
	p.pos += len(name) + len(terminator)
	return name
}
