package source

import "strings"

// OddSpaces are what a web page or an input method puts in the place of an ordinary space.
const OddSpaces = "\u00a0\u3000"

// Skip returns the first offset, from at on, whose character is not in cutset, or the end of text.
func Skip(text string, at int, cutset string) int {
	return len(text) - len(strings.TrimLeft(text[at:], cutset))
}

// OddSpaceAt names the one of the OddSpaces that a text starts with, or returns "".
func OddSpaceAt(text string) string {
	switch {
	case strings.HasPrefix(text, "\u00a0"):
		return "a no-break space (U+00A0)"
	case strings.HasPrefix(text, "\u3000"):
		return "a full-width space (U+3000)"
	}
	return ""
}
