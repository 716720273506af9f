// Package message holds the helpers for writing messages: it quotes text from a file safely and
// briefly, joins lists, and suggests the word that a misspelt one was meant to be.
package message

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/secret"
)

const maxQuoted = 60

// Quote returns text in single quotes: on one line, cut short if long, and without credentials.
func Quote(text string) string { return "'" + Brief(text) + "'" }

// QuoteEach quotes words for a message.
func QuoteEach(words []string) []string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return quoted
}

// Brief is Quote without the quotes.
func Brief(text string) string {
	// Most credentials show in their start, but a password in a URL only at the @ after it.
	const longestToken, longestPassword = 512, 8192
	searched := text[:min(len(text), maxQuoted*utf8.UTFMax+longestToken)]
	if strings.Contains(searched, "://") {
		searched = text[:min(len(text), longestPassword)]
	}
	text = secret.Mask(searched)
	count := 0
	for i := range text {
		if count == maxQuoted {
			return Escape(text[:i]) + "…"
		}
		count++
	}
	return Escape(text)
}

// Printable returns text on one line, and with its credentials redacted.
func Printable(text string) string { return Escape(secret.Mask(text)) }

// Escape writes out each character that would move the cursor, break the line,
// reorder the text or not be seen.
func Escape(text string) string {
	if IsPlain(text) {
		return text
	}
	text = withoutLogCommands(text, EscapedBracket)
	if !strings.ContainsFunc(text, needsEscape) {
		return text
	}
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case r != utf8.RuneError && needsEscape(r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// IsPlain reports whether text is ASCII that needs no escape, so that each byte takes one column.
func IsPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '[' && StartsLogCommand(text[:i]) {
			return false
		}
	}
	return true
}

func needsEscape(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	isJoiner := r == '\u200c' || r == '\u200d' // emoji and many scripts are drawn with them
	return r == utf8.RuneError || !isJoiner && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}

// Or joins words as "a, b or c".
func Or(words []string) string { return join(words, " or ") }

// And joins words as "a, b and c".
func And(words []string) string { return join(words, " and ") }

func join(words []string, last string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:len(words)-1], ", ") + last + words[len(words)-1]
}

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "ry"):
		return strconv.Itoa(n) + " " + strings.TrimSuffix(noun, "y") + "ies"
	case strings.HasSuffix(noun, "x"):
		return strconv.Itoa(n) + " " + noun + "es"
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Capitalised returns text with a capital first letter.
func Capitalised(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + text[size:]
}

// DidYouMean returns the question that offers word.
func DidYouMean(word string) string { return "Did you mean " + Quote(word) + "?" }

// Sentences joins a cause and its help into one line.
func Sentences(cause, help string) string {
	switch {
	case cause == "" || help == "":
		return cause + help
	case strings.HasSuffix(cause, ".") || strings.HasSuffix(cause, "?"):
		return cause + " " + help
	}
	return cause + ". " + help
}
