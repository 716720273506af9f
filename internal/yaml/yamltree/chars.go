package yamltree

import (
	"strconv"
	"strings"
)

// breakLength returns the length of the YAML 1.1 line break at offset, or 0.
func breakLength(text string, at int) int {
	if at >= len(text) {
		return 0
	}
	switch rest := text[at:]; rest[0] {
	case '\n':
		return 1
	case '\r':
		if strings.HasPrefix(rest, "\r\n") {
			return 2
		}
		return 1
	case 0xC2:
		if strings.HasPrefix(rest, "\u0085") {
			return 2
		}
	case 0xE2:
		if strings.HasPrefix(rest, "\u2028") || strings.HasPrefix(rest, "\u2029") {
			return 3
		}
	}
	return 0
}

// lineEnd returns the offset of the next YAML 1.1 line break, or the end of text.
func lineEnd(text string, at int) int {
	for ; at < len(text); at++ {
		mayBreak := text[at] < ' ' || text[at] >= 0xC2 // most bytes need no closer look
		if mayBreak && breakLength(text, at) > 0 {
			break
		}
	}
	return at
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// endsToken reports whether offset is at white space or the end of text.
func endsToken(text string, at int) bool {
	return at >= len(text) || isBlank(text[at]) || breakLength(text, at) > 0
}

// tokenEnd returns the offset of the next white space, or the end of text.
func tokenEnd(text string, at int) int {
	for !endsToken(text, at) {
		at++
	}
	return at
}

// anchorEnd returns the end of the anchor or alias whose "&" or "*" is at offset.
func anchorEnd(text string, at int) int {
	for at++; at < len(text); at++ {
		if c := text[at]; !isAlphanumeric(c) && c != '-' && c != '_' {
			break
		}
	}
	return at
}

func skipBlanks(text string, at int) int {
	for at < len(text) && isBlank(text[at]) {
		at++
	}
	return at
}

// isMarker reports whether marker stands at offset, with white space or the end of text after it.
func isMarker(text string, at int, marker string) bool {
	return strings.HasPrefix(text[at:], marker) && endsToken(text, at+len(marker))
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isAlphanumeric(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

// hexEscape reads the \xXX, \uXXXX or \UXXXXXXXX that text starts with. The length is 0 for anything else.
func hexEscape(text string) (r rune, length int) {
	switch text[1] {
	case 'x':
		length = 4
	case 'u':
		length = 6
	case 'U':
		length = 10
	}
	if length == 0 || length > len(text) {
		return 0, 0
	}
	code, err := strconv.ParseUint(text[2:length], 16, 31)
	if err != nil {
		return 0, 0
	}
	return rune(code), length
}
