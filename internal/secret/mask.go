package secret

import (
	"slices"
	"strings"
)

// Redacted is shown in place of a secret whose length need not be kept.
const Redacted = "***"

// Mask returns text with each credential redacted. Every offset and line stays where it was.
func Mask(text string) string { return MaskSpans(text, Find(text)) }

// MaskSpans is Mask for credentials that the caller has found.
func MaskSpans(text string, found []Credential) string {
	if found == nil {
		return text
	}
	masked := []byte(text)
	for _, credential := range found {
		for i := credential.Span.Start; i < credential.Span.End; i++ {
			if masked[i] > ' ' {
				masked[i] = '*'
			}
		}
	}
	return string(masked)
}

// MaskArgument returns the value of a call's argument, redacted whole if its name is a secret's, or a typo of one.
func MaskArgument(name, value string) string {
	if isMisspelt(name) {
		name = "password"
	}
	if !IsLiteral(name, value) {
		return MaskWord(value)
	}
	return strings.Repeat("*", len(value))
}

// MaskWord redacts the value in a text that is one word, such as NAME=value or --env=NAME=value, spaces and all.
// [Mask] would end it at the first space, since the word has lost its quotes.
func MaskWord(word string) string {
	const mostNames = 2
	value := word
	for range mostNames {
		name, rest, _ := strings.Cut(value, "=")
		value = rest
		if firstName(name) == name && IsCredential(name, value) {
			return word[:len(word)-len(value)] + strings.Repeat("*", len(value))
		}
	}
	return word
}

// NewMasker returns a function like [Mask] that also redacts the values, in one pass however many
// there are. It skips a value so short that it would be found in ordinary words.
func NewMasker(values []string) func(text string) string {
	const shortest = 4
	var pairs []string
	// The longest goes first, since one value can be the start of another.
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, value := range slices.SortedFunc(slices.Values(values), longestFirst) {
		if len(value) >= shortest {
			pairs = append(pairs, value, Redacted)
		}
	}
	if pairs == nil {
		return Mask
	}
	replacer := strings.NewReplacer(pairs...)
	return func(text string) string { return replacer.Replace(Mask(text)) }
}
