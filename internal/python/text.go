package python

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Strip is str.strip with no argument.
func Strip(s string) string {
	return strings.TrimFunc(s, IsSpace)
}

// IsSpace is str.isspace, which also counts the four ASCII separators.
func IsSpace(r rune) bool {
	return unicode.IsSpace(r) || '\x1c' <= r && r <= '\x1f'
}

// IsIdentifier is str.isidentifier.
func IsIdentifier(s string) bool {
	for i, r := range s {
		if !IsIdentifierPart(r) || i == 0 && !isIdentifierStart(r) {
			return false
		}
	}
	return s != ""
}

// IsIdentifierPart reports whether r may follow the first character of an
// identifier, which is Unicode's XID_Continue.
func IsIdentifierPart(r rune) bool {
	if r < utf8.RuneSelf {
		return isASCIIWord(byte(r))
	}
	switch r {
	case 0x200c, 0x200d, 0x30fb, 0xff65: // only since Unicode 15.1
		return false
	}
	return !neverInIdentifier(r) && !IsTooNew(r) && unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start,
		unicode.Mn, unicode.Mc, unicode.Nd, unicode.Pc, unicode.Other_ID_Continue)
}

// isIdentifierStart narrows IsIdentifierPart to XID_Start and the underscore.
func isIdentifierStart(r rune) bool {
	if r < utf8.RuneSelf {
		return !isDigit(byte(r))
	}
	switch r {
	case 0x0e33, 0x0eb3, 0xff9e, 0xff9f: // letters that normalize to a mark
		return false
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Other_ID_Start)
}

// neverInIdentifier lists the letters that are syntax, or normalize to text
// with a space in it.
func neverInIdentifier(r rune) bool {
	switch r {
	case 0x037a, 0x2e2f, 0x309b, 0x309c, 0xfdfa, 0xfdfb:
		return true
	}
	isShaddaLigature := 0xfc5e <= r && r <= 0xfc63
	isIsolatedVowel := 0xfe70 <= r && r <= 0xfe7e && r%2 == 0
	return isShaddaLigature || isIsolatedVowel
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isASCIIWord(c byte) bool {
	return c == '_' || isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z'
}
