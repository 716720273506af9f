package rules

import (
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file holds the helpers for plain text that several rules share.

// between returns the span from start to end.
func between(start, end int) source.Span { return source.Span{Start: start, End: end} }

// isOneOf reports whether word is among the choices.
func isOneOf(word string, choices ...string) bool { return slices.Contains(choices, word) }

// startsWith reports whether text starts with any of the prefixes.
func startsWith(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// startsWithAny reports whether text starts with one of some ASCII characters.
func startsWithAny(text, ascii string) bool {
	return text != "" && strings.IndexByte(ascii, text[0]) >= 0
}

func startsUpper(text string) bool { return strings.IndexFunc(text, unicode.IsUpper) == 0 }
func startsLower(text string) bool { return strings.IndexFunc(text, unicode.IsLower) == 0 }

// endsWith reports whether text ends with any of the suffixes.
func endsWith(text string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}

// cutName splits text after the placeholder's name that it starts with. The name may be "".
func cutName(text string) (name, rest string) {
	end := python.NameLength(text)
	return text[:end], text[end:]
}

// separatesWords reports whether r cannot be part of an identifier.
func separatesWords(r rune) bool { return !python.IsIdentifierPart(r) }

// runsOf yields each unbroken run of characters that match.
func runsOf(text string, matches func(rune) bool) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for end := 0; ; {
			gap := strings.IndexFunc(text[end:], matches)
			if gap < 0 {
				return
			}
			start := end + gap
			end = len(text) - len(strings.TrimLeftFunc(text[start:], matches))
			if !yield(between(start, end)) {
				return
			}
		}
	}
}

// laterLines yields each whole line that starts inside span, after its first, without the line break.
func laterLines(text string, span source.Span) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for start := source.NextLine(text, span.Start); start < span.End; start = source.NextLine(text, start) {
			if !yield(between(start, source.LineEnd(text, start))) {
				return
			}
		}
	}
}

// indentOf counts the spaces at the start of a line.
func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func isBlank(line string) bool { return indentOf(line) == len(line) }
