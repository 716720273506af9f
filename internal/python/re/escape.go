package re

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/python"
)

// escape reads what follows the backslash at start, outside a class.
func (p *parser) escape(start int) node {
	letter := p.escapedCharacter()
	switch letter {
	case 'A':
		return p.anchorNode(textStart)
	case 'Z':
		return p.anchorNode(textEnd)
	case 'b':
		return p.anchorNode(wordBoundary)
	case 'B':
		return p.anchorNode(notWordBoundary)
	case 'k':
		return p.foreignBackreference(start)
	}
	if c := categoryOf(letter); c != 0 {
		return p.setNode(&charSet{categories: c})
	}
	if isASCIIDigit(letter) && letter != '0' && !startsWithThreeOctalDigits(p.pattern[start+1:]) {
		p.acceptRun(decimalDigits, 1)
		return p.backreference(reference{int(valueOf(p.since(start+1), 10)), start, p.pos})
	}
	// A set, as a string cannot hold a surrogate.
	r := p.characterEscape(start, letter)
	return p.setNode(&charSet{ranges: []runeRange{{r, r}}})
}

// escapedCharacter consumes the character after a backslash.
func (p *parser) escapedCharacter() rune {
	if !p.more() {
		p.fail(p.pos-1, p.pos, "bad escape (end of pattern)",
			`remove the backslash, or write \\ for the character itself`)
	}
	return p.next()
}

// characterEscape finishes an escape that stands for one character.
func (p *parser) characterEscape(start int, letter rune) rune {
	if i := strings.IndexRune("abfnrtv", letter); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i])
	}
	switch {
	case letter == 'x':
		return p.hexEscape(start, 2)
	case letter == 'u':
		return p.hexEscape(start, 4)
	case letter == 'U':
		return p.hexEscape(start, 8)
	case letter == 'N':
		return p.namedCharacter(start)
	case '0' <= letter && letter <= '7':
		return p.octalEscape(start)
	case isASCIILetter(letter) || isASCIIDigit(letter):
		p.fail(start, p.pos, "bad escape "+p.since(start), escapeHelp(letter))
	}
	return letter
}

func (p *parser) hexEscape(start, length int) rune {
	digits := p.acceptRun(hexDigits, length)
	if len(digits) < length {
		help := "write exactly " + strconv.Itoa(length) + ` hexadecimal digits, or \\ for a backslash`
		if digits == "" && p.at("{") {
			help = `write \x41, \u0041 or \U00000041, with no braces`
		}
		p.fail(start, p.pos, "incomplete escape "+p.since(start), help)
		return 0
	}
	code := valueOf(digits, 16)
	if code > unicode.MaxRune {
		p.fail(start, p.pos, "bad escape "+p.since(start), `use a code point up to \U0010FFFF`)
		return 0
	}
	return rune(code)
}

func (p *parser) octalEscape(start int) rune {
	p.acceptRun(octalDigits, 2)
	code := valueOf(p.since(start+1), 8)
	if code > 0o377 {
		p.fail(start, p.pos, "octal escape value "+p.since(start)+" outside of range 0-0o377",
			`write \u and four hexadecimal digits`)
	}
	return rune(code)
}

func (p *parser) namedCharacter(start int) rune {
	if !p.accept("{") {
		p.fail(start, p.pos, `missing { after \N`,
			`write \N{EM DASH} for a named character, or [^\n] for any but a newline`)
		return 0
	}
	name := p.name(start, "}", "character name")
	if p.failed {
		return 0
	}
	r, known := lookUpCharacter(name)
	if !known {
		p.fail(start, p.pos, "undefined character name "+python.Repr(name),
			`use the character's Unicode name, as in \N{EM DASH}`)
	}
	return r
}

// escapeHelp says what Python has in place of another engine's escape.
func escapeHelp(letter rune) string {
	switch letter {
	case 'p', 'P':
		return `Python has no Unicode properties: write [^\W\d_] for a letter, \d for a digit, ` +
			`or list the characters in [...]`
	case 'z':
		return `write \Z for the end of the text`
	case 'k', 'g':
		return `write (?P=name) or \1 to refer to a group`
	case 'h':
		return `write [ \t] for a space or a tab`
	case 'R':
		return `write \r?\n for a line break`
	case 'e':
		return `write \x1b for the escape character`
	case 'Q', 'E':
		return `put a backslash before each special character instead of using \Q...\E`
	case 'A', 'B', 'Z':
		return "move the anchor out of the brackets"
	}
	return `remove the backslash, or write \\ to match one`
}

func startsWithThreeOctalDigits(s string) bool {
	return len(s) >= 3 && strings.Trim(s[:3], octalDigits) == ""
}

// valueOf converts up to eight digits that are known to be valid.
func valueOf(digits string, base int) uint64 {
	value, _ := strconv.ParseUint(digits, base, 32)
	return value
}
