package marked

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// strays are what a typo, a paste or a merge puts into a file.
var strays = append(strings.Split(" \t\n:-#\"'{}[],&*!|>%@`?$\\", ""),
	"  ", ": ", " #", " #x", "- ", "\u00a0", "“", "é", "🚀", "\r\n", "\n---\n", "\u200b", "\u202e", "\u2028", "\uFEFF",
	"&a ", "*a", "<<: *a\n", "!!str ", "? ", " # note\n", "$x", "${target}", "${HOME}", "{{ target }}",
	"|\n    ", ">-\n    ", "no", "010", "null", " # actionlint: ignore[camel-case-key]",
)

// Mutate returns one of the texts after one to three random mistakes. Some of them copy a line from another text.
func Mutate(random *rand.Rand, texts []string) string {
	text := texts[random.IntN(len(texts))]
	for range 1 + random.IntN(3) {
		text = addMistake(random, text, texts[random.IntN(len(texts))])
	}
	return text
}

func addMistake(random *rand.Rand, text, other string) string {
	lines := strings.SplitAfter(text, "\n")
	otherLines := strings.SplitAfter(other, "\n")
	i := random.IntN(len(lines))
	line := []rune(lines[i])
	at := random.IntN(len(line) + 1)
	// Half of the mistakes are where they do most harm: at the start of the line or its value, or at its end.
	if edge := strings.Index(lines[i], ": "); edge >= 0 && random.IntN(2) == 0 {
		at = []int{0, utf8.RuneCountInString(lines[i][:edge]) + 2, len(line) - 1}[random.IntN(3)]
	}
	switch random.IntN(8) {
	case 0: // a lost character
		lines[i] = string(line[:at]) + string(line[min(at+1, len(line)):])
	case 1: // a lost line
		lines[i] = ""
	case 2: // a repeated line
		lines = slices.Insert(lines, random.IntN(len(lines)), lines[i])
	case 3: // lost or changed quotes
		lines[i] = strings.ReplaceAll(lines[i], `"`, []string{"", "'"}[random.IntN(2)])
	case 4, 5: // a line from another file
		lines = slices.Insert(lines, i, otherLines[random.IntN(len(otherLines))])
	default:
		lines[i] = string(line[:at]) + strays[random.IntN(len(strays))] + string(line[at:])
	}
	return strings.Join(lines, "")
}

// Texts returns the examples, and the text of each case that is of an ordinary size.
func Texts(t testing.TB) []string {
	t.Helper()
	texts := Examples(t)
	for _, c := range All(t) {
		if len(c.Text) < 2000 {
			texts = append(texts, c.Text)
		}
	}
	return texts
}
