package yamltree

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
)

const quoteTitle = "Put the value in quotes"

// fix returns one unsafe fix.
func fix(title string, edits ...source.Edit) []source.Fix {
	return []source.Fix{{Title: title, Edits: edits}}
}

func quoteFix(text string, span source.Span) []source.Fix {
	return fix(quoteTitle, QuoteEdits(text, withCutOff(text, span))...)
}

// withCutOff extends the span of a value over a comment that reads as more of it.
func withCutOff(text string, span source.Span) source.Span {
	next := source.Skip(text, span.End, " ")
	if !strings.HasPrefix(text[next:], "#") { // a line may be long, and hold many values
		return span
	}
	if cutOff := TextInComment(text[next:source.LineEnd(text, next)]); cutOff != "" {
		span.End = next + len(cutOff)
	}
	return span
}

// TextInComment returns the start of a comment if it reads as more of the text before it, as "#42 is fixed" does.
// It returns "" for a comment that is meant as one, which has a space after its "#".
func TextInComment(comment string) string {
	text, _, _ := strings.Cut(comment, " # ")
	text = strings.TrimRight(text, " \t")
	isText := len(text) > 1 && text[0] == '#' && !strings.ContainsAny(text[1:2], " \t#")
	if !isText || strings.HasPrefix(text, "#actionlint:") {
		return ""
	}
	return text
}

// IsHeading reports whether a comment is a Markdown heading of the second level or deeper.
func IsHeading(comment string) bool {
	const deepest = 6
	marks, title, _ := strings.Cut(comment, " ")
	return len(marks) > 1 && len(marks) <= deepest && strings.Trim(marks, "#") == "" && strings.TrimSpace(title) != ""
}

// QuoteEdits returns the fewest edits that make the characters of span a quoted scalar.
func QuoteEdits(text string, span source.Span) []source.Edit {
	if !strings.ContainsAny(span.In(text), `"\`) {
		return doubleQuotes(span)
	}
	edits := []source.Edit{source.Insert(span.Start, "'")}
	edits = append(edits, doubleApostrophes(text, span)...)
	return append(edits, source.Insert(span.End, "'"))
}

func doubleQuotes(span source.Span) []source.Edit {
	return []source.Edit{source.Insert(span.Start, `"`), source.Insert(span.End, `"`)}
}

// doubleApostrophes escapes each apostrophe in span for single quotes.
func doubleApostrophes(text string, span source.Span) []source.Edit {
	var edits []source.Edit
	for at := span.Start; at < span.End; at++ {
		if text[at] == '\'' {
			edits = append(edits, source.Edit{Span: source.Span{Start: at, End: at + 1}, Text: "''"})
		}
	}
	return edits
}
