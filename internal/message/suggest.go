package message

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/spelling"
)

// maxLength keeps a comparison cheap; nothing longer is a key or a name.
const maxLength = 128

// Closest returns the choice nearest to word, if one is near enough to be a typo.
// Case, hyphens, underscores and spaces make no difference.
func Closest(word string, choices []string) (string, bool) {
	if len(word) > maxLength {
		return "", false
	}
	folded := []rune(Fold(word))
	allowed := min((len(folded)+1)/4, 3) // one mistake in four characters, and three at most
	best := ""
	bestDistance := allowed + 1
	for _, choice := range choices {
		if len(choice) > maxLength {
			continue
		}
		other := []rune(Fold(choice))
		if max(len(other)-len(folded), len(folded)-len(other)) >= bestDistance {
			continue
		}
		if d := spelling.Distance(folded, other); d < bestDistance && !negates(string(folded), string(other)) {
			best, bestDistance = choice, d
		}
	}
	return best, best != ""
}

// negates reports whether a folded word is the opposite of another, as untrusted is of trusted.
func negates(word, other string) bool {
	prefix, found := strings.CutSuffix(word, other)
	return found && slices.Contains([]string{"un", "in", "no", "non", "not", "dis"}, prefix)
}

// Meant is Closest, and also takes the start of a choice, if only one starts so.
func Meant(word string, choices []string) (string, bool) {
	const shortestStart = 4
	if closest, ok := Closest(word, choices); ok || len(word) < shortestStart {
		return closest, ok
	}
	var starting []string
	for _, choice := range choices {
		if len(choice) > len(word) && strings.EqualFold(choice[:len(word)], word) {
			starting = append(starting, choice)
		}
	}
	if len(starting) != 1 {
		return "", false
	}
	return starting[0], true
}

// Fold returns word in lower case, without hyphens, underscores and spaces.
func Fold(word string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || unicode.IsSpace(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, word)
}

// IsTypo reports whether word is so near to choice that it cannot mean anything else: the two differ
// only in case and punctuation, or by one keystroke in words of some length.
// So min_size is no typo of max_size, nor v1 of v2.
func IsTypo(word, choice string) bool {
	if choice == "" || len(word) > maxLength || len(choice) > maxLength {
		return false
	}
	return Fold(word) == Fold(choice) || slices.EqualFunc(wordsOf(word), wordsOf(choice), isSameOrSlip)
}

func wordsOf(name string) []string {
	isPunctuation := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return strings.FieldsFunc(strings.ToLower(name), isPunctuation)
}

// isSameOrSlip reports whether two words are equal, or differ by one keystroke that is unlikely to be meant.
func isSameOrSlip(a, b string) bool {
	const shortest = 4
	if a == b {
		return true
	}
	if strings.ContainsAny(a+b, "0123456789") || spelling.Distance([]rune(a), []rune(b)) != 1 {
		return false
	}
	isSwap := slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b))))
	return isSwap || max(len(a), len(b)) >= shortest
}
