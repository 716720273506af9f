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
	return fix(quoteTitle, QuoteEdits(text, span)...)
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
