package review

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
)

// This file turns people's text into Markdown that shows it and does nothing else.
//
// A backslash is not enough: GitHub and GitLab link @mentions, #123 and addresses after they have
// rendered a page, everywhere but in code. So each word that is not plainly harmless becomes code.

const (
	// longestWord is where a word is broken, so that a table can wrap it and a diff can shorten it.
	longestWord = 60
	// longestName and longestMessage are in bytes.
	longestName    = 300
	longestMessage = 1000
	// wideStops are where to break Chinese and Japanese, which have no spaces.
	wideStops = "。、，"
)

// name returns a name or a path as one piece of code.
func name(text string) string { return code(shortened(message.Printable(text), longestName)) }

func shortened(text string, most int) string {
	if len(text) <= most {
		return text
	}
	return strings.ToValidUTF8(text[:most], "") + "…"
}

// code returns a code span. The text must be redacted already.
func code(text string) string {
	text = message.Escape(text)
	switch {
	case text == "":
		return "`\"\"`"
	case strings.Contains(text, "`"):
		return "`` " + strings.ReplaceAll(text, "``", "`\\x60") + " ``"
	}
	return "`" + text + "`"
}

// sentence returns one of our messages or labels, with what it has in single quotes as code.
func sentence(text string) string {
	var parts []string
	fields := strings.Fields(shortened(secret.Mask(text), longestMessage))
	for len(fields) > 0 {
		count := 1
		part := word(fields[0])
		if end := endOfQuote(fields); end >= 0 {
			count = end + 1
			quoted := strings.Join(fields[:count], " ")
			last := strings.LastIndexByte(quoted, '\'')
			part = code(quoted[1:last]) + quoted[last+1:]
		}
		parts = append(parts, part)
		fields = fields[count:]
	}
	return strings.Join(parts, " ")
}

// endOfQuote returns the index of the word that closes the quote which the first word opens, or -1.
func endOfQuote(fields []string) int {
	if !strings.HasPrefix(fields[0], "'") || strings.TrimRight(fields[0], ".,;:?)") == "'" {
		return -1
	}
	return slices.IndexFunc(fields, func(field string) bool {
		return strings.HasSuffix(strings.TrimRight(field, ".,;:?)"), "'")
	})
}

// words returns the words of a text, each as Markdown. Join them with spaces.
func words(text string) (all []string) {
	for line := range strings.Lines(secret.Mask(text)) {
		if item, isItem := strings.CutPrefix(strings.TrimSpace(line), "- "); isItem {
			line = "• " + item // a hyphen would be lost in the one line that a diff takes
		}
		for field := range strings.FieldsSeq(line) {
			all = appendPieces(all, field, word)
		}
	}
	return all
}

// appendPieces breaks a long text into pieces, and appends each as render returns it.
func appendPieces(all []string, text string, render func(string) string) []string {
	start := 0
	count := 0
	for i, r := range text {
		if count == longestWord {
			all = append(all, render(text[start:i]))
			start = i
			count = 0
		}
		count++
		if strings.ContainsRune(wideStops, r) {
			count = longestWord
		}
	}
	return append(all, render(text[start:]))
}

// word returns a word as it is if that is harmless, and otherwise as code between its punctuation.
func word(text string) string {
	rest := strings.TrimLeft(text, `("'`)
	core := strings.TrimRight(rest, `.,;:!?)"'%`)
	if isHarmless(core) {
		return text
	}
	if strings.ContainsAny(core, "()") { // as in a pattern, where they are no punctuation
		return code(text)
	}
	return text[:len(text)-len(rest)] + code(core) + rest[len(core):]
}

func isHarmless(word string) bool {
	const shortestCommit = 7
	hasDigit := false
	for _, r := range word {
		switch {
		case '0' <= r && r <= '9':
			hasDigit = true
		case r > unicode.MaxASCII, unicode.IsLetter(r), r == '-', r == '\'', r == ',':
		case r == '.' && len(word) <= len("e.g"), r == '&' && len(word) == 1:
		default:
			return false
		}
	}
	// Forges link the IDs of commits, and tickets such as GH-12.
	isReference := hasDigit && (len(word) >= shortestCommit || strings.Contains(word[1:], "-"))
	return !isReference && !strings.HasSuffix(word, "www") && message.Escape(word) == word
}

// row returns a line of a table. A backslash escapes a bar there even in code.
func row(cells ...string) string {
	var line strings.Builder
	for _, cell := range cells {
		line.WriteString("| " + strings.ReplaceAll(cell, "|", `\|`) + " ")
	}
	return line.String() + "|\n"
}

func header(titles ...string) string {
	return row(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

// some lists the first item and as many more as fit in room bytes, and counts the rest.
func some[T any](items []T, room int, render func(T) string) string {
	var shown []string
	for i, item := range items {
		text := render(item)
		room -= len(text) + len(", ")
		if room < 0 && i > 0 {
			shown = append(shown, strconv.Itoa(len(items)-i)+" more")
			break
		}
		shown = append(shown, text)
	}
	return message.And(shown)
}

const leftOutMark = "Left out for lack of room"

// fit renders the items in turn until the next would pass room bytes, and then says how many it left out.
func fit[T any](items []T, room int, noun string, render func(T) string) string {
	var out strings.Builder
	for i, item := range items {
		text := render(item)
		if out.Len()+len(text) > room {
			return out.String() + "\n*" + leftOutMark + ": " + message.Count(len(items)-i, noun) + ".*\n"
		}
		out.WriteString(text)
	}
	return out.String()
}
