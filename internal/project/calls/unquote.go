package calls

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"

	"github.com/cleveragents/actionlint/internal/source"
)

// This file turns the words of a shell into the texts that a program would receive.

// splitAtOddSpaces returns the words that an author sees in what is one word to a shell, and the spaces between them.
func splitAtOddSpaces(w word) (words []word, spaces []source.Span) {
	if !strings.Contains(w.text, oddSpace) {
		return []word{w}, nil
	}
	var part source.Span // in the word's text
	place := w.span      // in the file
	for text := range strings.SplitSeq(w.text, oddSpace) {
		part.End = part.Start + len(text)
		space := source.At(w.span.End)
		if part.End < len(w.text) {
			space = w.locate(source.Span{Start: part.End, End: part.End + len(oddSpace)})
			spaces = append(spaces, space)
		}
		place.End = space.Start
		if text != "" {
			words = append(words, word{excerpt: w.slice(part), span: place, file: w.file})
		}
		part.Start = part.End + len(oddSpace)
		place.Start = space.End
	}
	return words, spaces
}

// unquote appends the text that the program would receive for the parts of a word, with a mask for each expansion.
func unquote(b *builder, parts []syntax.WordPart, quoted bool) {
	for _, part := range parts {
		span := spanOf(part.Pos(), part.End(), b.from)
		switch part := part.(type) {
		case *syntax.Lit:
			unescape(b, span, quoted)
		case *syntax.DblQuoted:
			unquote(b, part.Parts, true)
		case *syntax.SglQuoted:
			if part.Dollar && strings.Contains(part.Value, `\`) {
				b.Put(oneWord, span)
			} else {
				end := span.End - len("'")
				inside := source.Span{Start: max(span.Start, end-len(part.Value)), End: end}
				b.Put(strings.ReplaceAll(part.Value, someWords, oneWord), inside)
			}
		default:
			b.Put(maskFor(part, quoted), span)
		}
	}
}

func maskFor(expansion syntax.WordPart, quoted bool) string {
	switch {
	case isList(expansion):
		return manyWords
	case quoted:
		return oneWord
	}
	return someWords
}

// isList reports whether a part of a word may give all the items of a list, as "$@" and "${1+"$@"}" do.
func isList(part syntax.WordPart) bool {
	switch part := part.(type) {
	case *syntax.DblQuoted:
		return slices.ContainsFunc(part.Parts, isList)
	case *syntax.ParamExp:
		index, _ := part.Index.(*syntax.Word)
		hasAll := part.Param != nil && part.Param.Value == "@" || index != nil && index.Lit() == "@"
		hasAlternative := part.Exp != nil && part.Exp.Word != nil
		return hasAll && !part.Length || hasAlternative && slices.ContainsFunc(part.Exp.Word.Parts, isList)
	}
	return false
}

// unescape appends literal text, which is in double quotes or in none.
func unescape(b *builder, span source.Span, quoted bool) {
	text := b.from.text
	for at := span.Start; at < span.End; {
		r, size := utf8.DecodeRuneInString(text[at:span.End])
		character := text[at : at+size]
		isEscape := r == '\\' && at+1 < span.End && (!quoted || strings.Contains("$`\"\\\n", text[at+1:at+2]))
		switch {
		case isEscape && joinsLines(b.String(), text[at:span.End]):
			size++
			character = oddSpace
		case isEscape:
			size++
			character = strings.TrimSuffix(text[at+1:at+size], "\n")
		case quoted && character == someWords:
			character = oneWord
		case !quoted && strings.ContainsRune("*?[{~", r): // a glob, a brace expansion or a home folder
			character = oneWord
		case !quoted && isOddSpace(r) && !isInValue(b.String(), text[at+size:span.End]):
			character = oddSpace
		}
		b.Put(character, source.Span{Start: at, End: at + size})
		at += size
	}
}

func isOddSpace(r rune) bool { return r >= utf8.RuneSelf && unicode.IsSpace(r) }

// isInValue reports whether an odd space between two parts of a word belongs to a value, as in size=10 km.
func isInValue(before, rest string) bool {
	// An odd space that is still in the word was in a value too, and stopping there keeps the time linear.
	isTelling := func(r rune) bool { return r == '=' || isOddSpace(r) || string(r) == oddSpace }
	last := strings.LastIndexFunc(before, isTelling)
	isAfterSign := last >= 0 && !strings.HasPrefix(before[last:], oddSpace)
	return isAfterSign && !strings.HasPrefix(strings.TrimPrefix(rest, "\\\n"), "--")
}

// joinsLines reports whether the backslash between two parts of a word was meant to end a line.
// Within a word only the options that we judge count, since a value may list options for another program.
func joinsLines(before, rest string) bool {
	rest, isEscapedSpace := strings.CutPrefix(rest, `\ `)
	if before == "" {
		return isEscapedSpace && startsWithOption(rest)
	}
	return isEscapedSpace && isJudged(rest)
}
