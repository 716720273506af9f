package source

import (
	"sort"
	"strings"
)

// Derived is a text that is made from parts of another, in their order. It knows where each of its bytes came from.
type Derived struct {
	text   strings.Builder
	pieces []piece
}

// piece says where the text from offset on came from.
type piece struct {
	offset, length int
	origin         Span
}

// isExact reports whether the piece maps byte for byte.
func (p piece) isExact() bool { return p.length == p.origin.End-p.origin.Start }

// runsInto reports whether two pieces can be kept as one.
func (p piece) runsInto(next piece) bool {
	return p.isExact() && next.isExact() && p.origin.End == next.origin.Start
}

// Put appends text that stands for origin.
func (d *Derived) Put(text string, origin Span) {
	next := piece{d.text.Len(), len(text), origin}
	d.text.WriteString(text)
	if last := len(d.pieces) - 1; last >= 0 && d.pieces[last].runsInto(next) {
		d.pieces[last].length += next.length
		d.pieces[last].origin.End = origin.End
	} else if text != "" {
		d.pieces = append(d.pieces, next)
	}
}

func (d *Derived) String() string { return d.text.String() }

// Origin returns the span of the other text that a span of this one came from.
func (d *Derived) Origin(span Span) Span {
	if span.Start >= d.text.Len() {
		if len(d.pieces) == 0 {
			return Span{}
		}
		return At(d.pieces[len(d.pieces)-1].origin.End)
	}
	start := d.originOfByte(span.Start).Start
	if span.Empty() {
		return At(start)
	}
	return Span{Start: start, End: d.originOfByte(span.End - 1).End}
}

func (d *Derived) originOfByte(offset int) Span {
	p := d.pieces[sort.Search(len(d.pieces), func(i int) bool { return d.pieces[i].offset > offset })-1]
	if !p.isExact() {
		return p.origin
	}
	at := p.origin.Start + offset - p.offset
	return Span{Start: at, End: at + 1}
}
