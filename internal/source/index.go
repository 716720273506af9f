package source

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// Position is a place as the command reports it: both numbers start at 1,
// and a column counts code points, the BOM not among them.
type Position struct {
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Range is a span in lines and columns. End is exclusive.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Index converts offsets to lines and columns and back. A look-up takes
// logarithmic time however long the line is. It is safe for concurrent use.
type Index struct {
	text       string
	lineStarts []int
	tallies    []tally // one every tallyStep bytes or so; nil for ASCII text
}

// tally counts the code points and the UTF-16 units before an offset.
type tally struct{ offset, runes, units int }

const tallyStep = 128

// NewIndex indexes text. A byte that is not UTF-8 counts as one character.
func NewIndex(text string) *Index {
	index := &Index{text: text, lineStarts: make([]int, 1, strings.Count(text, "\n")+1)}
	var allBits byte // its top bit is set unless the text is ASCII
	for i := range len(text) {
		c := text[i]
		if c <= '\r' && (c == '\n' || c == '\r' && !strings.HasPrefix(text[i+1:], "\n")) {
			index.lineStarts = append(index.lineStarts, i+1)
		}
		allBits |= c
	}
	if allBits >= utf8.RuneSelf {
		index.tallies = []tally{{}}
		for last := (tally{}); last.offset < len(text); {
			last = last.advance(text, last.offset+tallyStep)
			index.tallies = append(index.tallies, last)
		}
	}
	return index
}

// advance counts on to offset, or to the end of the character that holds it.
func (t tally) advance(text string, offset int) tally {
	for t.offset < min(offset, len(text)) {
		r, size := utf8.DecodeRuneInString(text[t.offset:])
		t = tally{t.offset + size, t.runes + 1, t.units + utf16.RuneLen(r)}
	}
	return t
}

func (x *Index) tallyAt(offset int) tally {
	if x.tallies == nil {
		return tally{offset, offset, offset}
	}
	next := sort.Search(len(x.tallies), func(i int) bool { return x.tallies[i].offset > offset })
	return x.tallies[next-1].advance(x.text, offset)
}

func (x *Index) lineOf(offset int) int { return sort.SearchInts(x.lineStarts, offset+1) - 1 }

// Text returns the indexed text.
func (x *Index) Text() string { return x.text }

// Line returns the span of a line, counted from 1, without its line break or the BOM.
func (x *Index) Line(number int) Span {
	span := Span{x.lineStarts[number-1], len(x.text)}
	if number == 1 {
		span.Start = TextStart(x.text)
	}
	if number < len(x.lineStarts) {
		span.End = x.lineStarts[number] - 1
		if strings.HasSuffix(x.text[span.Start:span.End+1], "\r\n") {
			span.End--
		}
	}
	return span
}

// Position returns the line and column of offset.
func (x *Index) Position(offset int) Position {
	number := x.lineOf(offset) + 1
	column := x.tallyAt(offset).runes - x.tallyAt(x.Line(number).Start).runes
	return Position{number, max(column, 0) + 1}
}

// Range returns the lines and columns of span.
func (x *Index) Range(span Span) Range { return Range{x.Position(span.Start), x.Position(span.End)} }

// UTF16 returns offset as the language server protocol counts: both numbers
// start at 0, and character counts UTF-16 units, a BOM among them.
func (x *Index) UTF16(offset int) (line, character int) {
	line = x.lineOf(offset)
	return line, x.tallyAt(offset).units - x.tallyAt(x.lineStarts[line]).units
}

// OffsetUTF16 is the inverse of UTF16. A place past the end of its line or of the
// text means that end, and one inside a surrogate pair means the pair's start.
func (x *Index) OffsetUTF16(line, character int) int {
	if line >= len(x.lineStarts) {
		return len(x.text)
	}
	line = max(line, 0)
	offset, end := x.lineStarts[line], x.Line(line+1).End
	for offset < end {
		r, size := utf8.DecodeRuneInString(x.text[offset:])
		character -= utf16.RuneLen(r)
		if character < 0 {
			break
		}
		offset += size
	}
	return offset
}
