package calls

import (
	"iter"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/source"
)

// Masks stand for text that is not known until run time. To the shell's parser they are ordinary characters.
const (
	oneWord   = "\x01" // part of one word, such as "$1"
	someWords = "\x02" // may be several words unless it is quoted, such as $FLAGS
	manyWords = "\x03" // several words even if it is quoted, such as "$@"
	oddSpace  = "\x04" // a no-break space or the like outside quotes, or an escaped one before an option
	masks     = oneWord + someWords + manyWords + oddSpace
)

// excerpt is text that was cut out of a file. Its lines end in LF.
type excerpt struct {
	text string
	// locate returns the place in the file of a span of text.
	locate func(source.Span) source.Span
}

// wholeFile drops the BOM, and masks the bytes that are not UTF-8, which shells accept and the parser does not.
func wholeFile(text string) excerpt {
	b := builder{from: excerpt{text, func(span source.Span) source.Span { return span }}}
	for at := source.TextStart(text); at < len(text); at = source.NextLine(text, at) {
		end := source.LineEnd(text, at)
		b.copy(at, end)
		b.Put("\n", source.Span{Start: end, End: source.NextLine(text, at)})
	}
	file := b.excerpt()
	if !utf8.ValidString(file.text) {
		valid := []byte(file.text)
		for i, r := range file.text {
			if r == utf8.RuneError && !strings.HasPrefix(file.text[i:], "\uFFFD") {
				valid[i] = oneWord[0]
			}
		}
		file.text = string(valid)
	}
	return file
}

// whole returns the place of the excerpt in the file.
func (e excerpt) whole() source.Span { return e.locate(source.Span{End: len(e.text)}) }

func (e excerpt) slice(span source.Span) excerpt {
	return excerpt{span.In(e.text), func(inner source.Span) source.Span {
		return e.locate(source.Span{Start: span.Start + inner.Start, End: span.Start + inner.End})
	}}
}

// masked overwrites each match of pattern with the mask that choose returns, unless that is "".
func (e excerpt) masked(pattern *regexp.Regexp, choose func(match string) string) excerpt {
	e.text = pattern.ReplaceAllStringFunc(e.text, func(match string) string {
		if mask := choose(match); mask != "" {
			return strings.Repeat(mask, len(match))
		}
		return match
	})
	return e
}

// hide masks each match of a template's pattern, which may be filled in with any number of words.
func (e excerpt) hide(template *regexp.Regexp) excerpt {
	return e.masked(template, func(string) string { return someWords })
}

// logicalLines yields each line together with those that a final backslash joins to it, without the last LF.
func logicalLines(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		start, end := 0, 0
		for line := range strings.Lines(text) {
			end += len(line)
			content := strings.TrimSuffix(line, "\n")
			backslashes := len(content) - len(strings.TrimRight(content, `\`))
			if backslashes%2 == 1 && end < len(text) {
				continue
			}
			if !yield(source.Span{Start: start, End: end - len(line) + len(content)}) {
				return
			}
			start = end
		}
	}
}

// builder makes an excerpt from parts of another, in their order.
type builder struct {
	source.Derived
	from excerpt
}

func (b *builder) copy(start, end int) {
	b.Put(b.from.text[start:end], source.Span{Start: start, End: end})
}

func (b *builder) excerpt() excerpt {
	return excerpt{b.String(), func(span source.Span) source.Span { return b.from.locate(b.Origin(span)) }}
}
