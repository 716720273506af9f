package re

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/python"
)

// category is a set of the escapes in categoryLetters.
type category uint8

const (
	digit category = 1 << iota
	notDigit
	space
	notSpace
	word
	notWord

	categoryLetters = "dDsSwW"
)

func categoryOf(letter rune) category {
	if i := strings.IndexRune(categoryLetters, letter); i >= 0 {
		return 1 << i
	}
	return 0
}

type runeRange struct{ low, high rune }

// charSet is whatever matches exactly one character.
type charSet struct {
	negated    bool
	categories category
	ranges     []runeRange
}

var (
	anyCharacter  = charSet{negated: true}
	anyButNewline = charSet{negated: true, ranges: []runeRange{{'\n', '\n'}}}
)

func (s *charSet) matches(r rune, f flags) bool {
	found := s.categories != 0 && s.categories&categoriesOf(r, f) != 0 || inRanges(s.ranges, r, f)
	return found != s.negated
}

// sameCharacter reports whether the literal want matches r.
func sameCharacter(want, r rune, f flags) bool {
	return want == r || f&ignoreCase != 0 && inRanges([]runeRange{{want, want}}, r, f)
}

// inRanges also tries the other cases of r, if the flags ask for it.
func inRanges(ranges []runeRange, r rune, f flags) bool {
	for variant := r; ; {
		for _, each := range ranges {
			if each.low <= variant && variant <= each.high {
				return true
			}
		}
		variant = nextCase(variant, f)
		if variant == r {
			return false
		}
	}
}

// nextCase cycles through the characters that match each other under f.
func nextCase(r rune, f flags) rune {
	switch {
	case f&ignoreCase == 0:
		return r
	case f&asciiOnly != 0 && isASCIILetter(r):
		return r ^ 'a' ^ 'A'
	case f&asciiOnly != 0:
		return r
	}
	// Python also joins these, which simple case folding keeps apart.
	cycles := [...]string{"Ii\u0130\u0131I", "\u0390\u1fd3\u0390", "\u03b0\u1fe3\u03b0", "\ufb05\ufb06\ufb05"}
	for _, cycle := range cycles {
		if i := strings.IndexRune(cycle, r); i >= 0 {
			next, _ := utf8.DecodeRuneInString(cycle[i+utf8.RuneLen(r):])
			return next
		}
	}
	return unicode.SimpleFold(r)
}

// categoriesOf returns the three categories that hold r.
func categoriesOf(r rune, f flags) category {
	switch {
	case f&asciiOnly != 0 && (r >= utf8.RuneSelf || '\x1c' <= r && r <= '\x1f'), python.IsTooNew(r): // in none
	case unicode.IsDigit(r):
		return digit | notSpace | word
	case r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r):
		return notDigit | notSpace | word
	case python.IsSpace(r):
		return notDigit | space | notWord
	}
	return notDigit | notSpace | notWord
}

func isWord(r rune, f flags) bool { return categoriesOf(r, f)&word != 0 }

func isASCIIDigit(r rune) bool { return '0' <= r && r <= '9' }

func isASCIILetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }
