package calls

import (
	"iter"
	"regexp"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/source"
)

// Masks stand for text that is not known until run time. To the shell's parser they are ordinary characters.
const (
	oneWord   = "\x01" // part of one word, such as "$1"
	someWords = "\x02" // may be several words unless it is quoted, such as $FLAGS
	manyWords = "\x03" // several words even if it is quoted, such as "$@"
	oddSpace  = "\x04" // a no-break space or the like, outside quotes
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
	for at := len(text) - len(strings.TrimPrefix(text, source.BOM)); at < len(text); at = source.NextLine(text, at) {
		end := source.LineEnd(text, at)
		b.copy(at, end)
		b.put("\n", source.Span{Start: end, End: source.NextLine(text, at)})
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
	from   excerpt
	text   []byte
	pieces []piece
}

// piece says where the text from offset on came from.
type piece struct {
	offset, length int
	origin         source.Span
}

// isExact reports whether the piece maps byte for byte.
func (p piece) isExact() bool { return p.length == p.origin.End-p.origin.Start }

// runsInto reports whether two pieces can be kept as one.
func (p piece) runsInto(next piece) bool {
	return p.isExact() && next.isExact() && p.origin.End == next.origin.Start
}

func (b *builder) copy(start, end int) {
	b.put(b.from.text[start:end], source.Span{Start: start, End: end})
}

// put appends text that stands for origin.
func (b *builder) put(text string, origin source.Span) {
	next := piece{len(b.text), len(text), origin}
	b.text = append(b.text, text...)
	if last := len(b.pieces) - 1; last >= 0 && b.pieces[last].runsInto(next) {
		b.pieces[last].length += next.length
		b.pieces[last].origin.End = origin.End
	} else if text != "" {
		b.pieces = append(b.pieces, next)
	}
}

// origin returns the span of b.from that a span of the new text came from.
func (b *builder) origin(span source.Span) source.Span {
	if span.Start >= len(b.text) {
		if len(b.pieces) == 0 {
			return source.Span{}
		}
		return source.At(b.pieces[len(b.pieces)-1].origin.End)
	}
	start := b.originOfByte(span.Start).Start
	if span.Empty() {
		return source.At(start)
	}
	return source.Span{Start: start, End: b.originOfByte(span.End - 1).End}
}

func (b *builder) originOfByte(offset int) source.Span {
	p := b.pieces[sort.Search(len(b.pieces), func(i int) bool { return b.pieces[i].offset > offset })-1]
	if !p.isExact() {
		return p.origin
	}
	at := p.origin.Start + offset - p.offset
	return source.Span{Start: at, End: at + 1}
}

func (b *builder) excerpt() excerpt {
	return excerpt{string(b.text), func(span source.Span) source.Span { return b.from.locate(b.origin(span)) }}
}
