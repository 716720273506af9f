package re

import (
	"maps"
	"slices"
	"unicode"
	"unicode/utf8"
)

// disguisePlanes moves a letter to planes 4 and 5, which are unassigned.
const disguisePlanes = 0x40000

// preparedText is a text as regexp2 gets to see it.
type preparedText struct {
	runes    []rune
	alphabet []rune // the distinct runes, in order

	// regexp2 cannot ignore the case of ASCII letters alone. Where a
	// backreference asks for that, other capitals go disguised as caseless runes.
	hidesCapitals, hasDisguises bool
}

func prepareText(text string, hideCapitals bool) preparedText {
	prepared := preparedText{runes: []rune(text), hidesCapitals: hideCapitals}
	seen := map[rune]bool{}
	for i, r := range prepared.runes {
		if disguise := prepared.swap(r); disguise != r {
			prepared.runes[i], prepared.hasDisguises = disguise, true
		}
		seen[prepared.runes[i]] = true
	}
	prepared.alphabet = slices.Sorted(maps.Keys(seen))
	return prepared
}

// swap exchanges a hidden capital and its disguise, and keeps any other rune.
func (t *preparedText) swap(r rune) rune {
	if letter := r &^ disguisePlanes; t.hidesCapitals && letter >= utf8.RuneSelf && unicode.ToLower(letter) != letter {
		return r ^ disguisePlanes
	}
	return r
}

// isASCIIFoldingReference spots a backreference under the flags a and i.
func isASCIIFoldingReference(n *node) bool {
	const both = asciiOnly | ignoreCase
	return n.kind == kindBackreference && n.flags&both == both
}
