package re

import (
	_ "embed"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/runenames"

	"github.com/cleveragents/actionlint/internal/python"
)

// aliases holds the code points and names of Unicode 14's NameAliases.txt,
// which runenames lacks.
//
//go:embed aliases.txt
var aliases string

// characterByName is built when a pattern first uses \N{...}.
var characterByName = sync.OnceValue(indexNames)

// lookUpCharacter is unicodedata.lookup. Only the names that are computed
// from the code point must be in capitals.
func lookUpCharacter(name string) (rune, bool) {
	if code, ok := strings.CutPrefix(name, "CJK UNIFIED IDEOGRAPH-"); ok {
		return unifiedIdeograph(code)
	}
	if sounds, ok := strings.CutPrefix(name, "HANGUL SYLLABLE "); ok {
		return hangulSyllable(sounds)
	}
	r, known := characterByName()[strings.Map(asciiUpper, name)]
	return r, known
}

func asciiUpper(r rune) rune {
	if isASCIILetter(r) {
		return unicode.ToUpper(r)
	}
	return r
}

func indexNames() map[string]rune {
	byName := make(map[string]rune, 36_000)
	for _, named := range []runeRange{{0, 0x1ffff}, {0x2f800, 0x2ffff}, {0xe0000, 0xe0fff}} {
		for r := named.low; r <= named.high; r++ {
			// A label such as "<control>" is no name.
			if name := runenames.Name(r); name != "" && name[0] != '<' && !python.IsTooNew(r) {
				byName[name] = r
			}
		}
	}
	for line := range strings.Lines(aliases) {
		code, name, _ := strings.Cut(strings.TrimSpace(line), ";")
		byName[name] = rune(valueOf(code, 16))
	}
	return byName
}

func unifiedIdeograph(code string) (rune, bool) {
	if len(code) < 4 || len(code) > 5 || strings.Trim(code, "0123456789ABCDEF") != "" {
		return 0, false
	}
	r := rune(valueOf(code, 16))
	return r, strings.HasPrefix(runenames.Name(r), "<CJK Ideograph") && !python.IsTooNew(r)
}

// hangulSyllable composes a syllable from the names of its three sounds, as
// section 3.12 of the Unicode Standard does.
func hangulSyllable(sounds string) (rune, bool) {
	const firstSyllable = 0xac00
	offset := 0
	for _, list := range []string{
		"G,GG,N,D,DD,R,M,B,BB,S,SS,,J,JJ,C,K,T,P,H",
		"A,AE,YA,YAE,EO,E,YEO,YE,O,WA,WAE,OE,YO,U,WEO,WE,WI,YU,EU,YI,I",
		",G,GG,GS,N,NJ,NH,D,L,LG,LM,LB,LS,LT,LP,LH,M,B,BS,S,SS,NG,J,C,K,T,P,H",
	} {
		choices := strings.Split(list, ",")
		longest := -1
		for i, sound := range choices {
			if strings.HasPrefix(sounds, sound) && (longest < 0 || len(sound) > len(choices[longest])) {
				longest = i
			}
		}
		if longest < 0 {
			return 0, false
		}
		offset = offset*len(choices) + longest
		sounds = sounds[len(choices[longest]):]
	}
	return firstSyllable + rune(offset), sounds == ""
}
