package yamltree

import (
	"sort"
	"strings"
	"unicode/utf16"

	"github.com/cleveragents/actionlint/internal/source"
)

// textMap is a scalar's text, with the place in the file of each part of it.
type textMap struct {
	text   string
	pieces []piece
}

// piece is a run of text that is copied from the file, or one character that
// an escape or a line break stands for.
type piece struct {
	offset int // in the text
	span   source.Span
	copied bool
}

// Locate returns the span in the file of the bytes from start to end of a scalar's
// Text. For an alias it is the alias. It is not safe for concurrent use.
func (d *Document) Locate(n *Node, start, end int) source.Span {
	if n.Alias != nil || n.Text == "" {
		return n.Span
	}
	if n.Style == Plain && n.Span.In(d.Source) == n.Text {
		return source.Span{Start: n.Span.Start + start, End: n.Span.Start + end}
	}
	if n.ensureExtra().mapped.pieces == nil {
		n.extra.mapped = decodeScalar(d.Source, n)
	}
	return n.extra.mapped.locate(start, end)
}

func (m textMap) locate(start, end int) source.Span {
	if start >= len(m.text) {
		return source.At(m.pieces[len(m.pieces)-1].span.End)
	}
	first := m.pieceAt(start)
	span := first.span
	if first.copied {
		span.Start += start - first.offset
	}
	if start == end {
		return source.At(span.Start)
	}
	last := m.pieceAt(end - 1)
	span.End = last.span.End
	if last.copied {
		span.End = last.span.Start + end - last.offset
	}
	return span
}

func (m textMap) pieceAt(offset int) piece {
	return m.pieces[sort.Search(len(m.pieces), func(i int) bool { return m.pieces[i].offset > offset })-1]
}

// decoder reads one scalar from the file, and records where each part came from.
type decoder struct {
	source string
	out    strings.Builder
	pieces []piece
}

func decodeScalar(text string, n *Node) textMap {
	d := &decoder{source: text}
	switch n.Style {
	case Plain:
		d.flow(n.Span, Plain)
	case SingleQuoted, DoubleQuoted:
		d.flow(source.Span{Start: n.Span.Start + 1, End: n.Span.End - 1}, n.Style)
	default:
		if n.extra.indent < 0 { // nothing but white space
			return textMap{n.Text, []piece{{span: n.Span}}}
		}
		d.block(n)
	}
	return textMap{d.out.String(), d.pieces}
}

// copy writes bytes of the file as they are.
func (d *decoder) copy(start, end int) {
	if start == end {
		return
	}
	if last := len(d.pieces) - 1; last >= 0 && d.pieces[last].copied && d.pieces[last].span.End == start {
		d.pieces[last].span.End = end
	} else {
		d.pieces = append(d.pieces, piece{d.out.Len(), source.Span{Start: start, End: end}, true})
	}
	d.out.WriteString(d.source[start:end])
}

// put writes the text that span stands for.
func (d *decoder) put(text string, span source.Span) {
	d.pieces = append(d.pieces, piece{offset: d.out.Len(), span: span})
	d.out.WriteString(text)
}

// putBreaks writes line breaks. YAML 1.1 keeps U+2028 and U+2029, and reads the others as LF.
func (d *decoder) putBreaks(breaks ...source.Span) {
	for _, span := range breaks {
		if d.isLineFeed(span) {
			d.put("\n", span)
		} else {
			d.copy(span.Start, span.End)
		}
	}
}

func (d *decoder) isLineFeed(span source.Span) bool { return d.source[span.Start] != 0xE2 }

// fold writes a run of line breaks between two lines that are joined.
func (d *decoder) fold(breaks []source.Span) {
	switch {
	case !d.isLineFeed(breaks[0]):
		d.putBreaks(breaks...)
	case len(breaks) == 1:
		d.put(" ", breaks[0])
	default:
		d.putBreaks(breaks[1:]...)
	}
}

// breaks consumes line breaks, and calls skip for the indentation after each.
func (d *decoder) breaks(at int, skip func(int) int) (breaks []source.Span, end int) {
	for length := breakLength(d.source, at); length > 0; length = breakLength(d.source, at) {
		breaks = append(breaks, source.Span{Start: at, End: at + length})
		at = skip(at + length)
	}
	return breaks, at
}

func (d *decoder) skipBlanks(at int) int { return skipBlanks(d.source, at) }

// flow decodes a plain scalar, or the inside of a quoted one.
func (d *decoder) flow(body source.Span, style Style) {
	for at := body.Start; at < body.End; {
		switch c := d.source[at]; {
		case isBlank(c) || breakLength(d.source, at) > 0:
			breaks, end := d.breaks(d.skipBlanks(at), d.skipBlanks)
			if breaks == nil {
				d.copy(at, end)
			} else {
				d.fold(breaks)
			}
			at = end
		case c == '\'' && style == SingleQuoted:
			d.put("'", source.Span{Start: at, End: at + 2})
			at += 2
		case c == '\\' && style == DoubleQuoted:
			at = d.escape(at)
		default:
			d.copy(at, at+1)
			at++
		}
	}
}

// escape decodes the escape whose backslash is at offset.
func (d *decoder) escape(at int) (end int) {
	if breaks, end := d.breaks(at+1, d.skipBlanks); breaks != nil {
		d.putBreaks(breaks[1:]...)
		return end
	}
	r, length := hexEscape(d.source[at:])
	if length == 0 {
		r = rune(d.source[at+1])
		length = len(`\n`)
		if i := strings.IndexRune("0abtnvfreN_LP", r); i >= 0 {
			r = []rune("\x00\a\b\t\n\v\f\r\x1b\u0085\u00a0\u2028\u2029")[i]
		}
	}
	character := string(r)
	if utf16.IsSurrogate(r) { // Go would write U+FFFD for it, so it is encoded here
		character = string([]byte{0xED, 0x80 | byte(r>>6)&0x3F, 0x80 | byte(r)&0x3F})
	}
	d.put(character, source.Span{Start: at, End: at + length})
	return at + length
}

// block decodes literal or folded text.
func (d *decoder) block(n *Node) {
	indented := false // whether the last skip covered the whole indentation
	skipIndent := func(at int) int {
		limit := at + n.extra.indent
		for at < min(limit, len(d.source)) && d.source[at] == ' ' {
			at++
		}
		indented = at == limit
		return at
	}
	header := d.source[n.Span.Start:blockHeaderEnd(d.source, n.Span.Start)]
	breaks, at := d.breaks(lineEnd(d.source, n.Span.Start), skipIndent)
	d.putBreaks(breaks[1:]...)
	for {
		foldable := n.Style == Folded && !isBlank(d.source[at])
		end := lineEnd(d.source, at)
		d.copy(at, end)
		breaks, at = d.breaks(end, skipIndent)
		if !indented || at == len(d.source) {
			break
		}
		if foldable && !isBlank(d.source[at]) {
			d.fold(breaks)
		} else {
			d.putBreaks(breaks...)
		}
	}
	switch {
	case strings.Contains(header, "+"):
		d.putBreaks(breaks...)
	case !strings.Contains(header, "-") && breaks != nil:
		d.putBreaks(breaks[0])
	}
}

// Surrogates returns the offsets of the first run of escaped surrogates in a scalar's text.
// Python keeps them apart even where two form a pair.
func Surrogates(text string) (start, end int, found bool) {
	const lead, size = 0xED, 3 // of a surrogate's bytes
	isAt := func(i int) bool { return i+size <= len(text) && text[i] == lead && text[i+1] >= 0xA0 }
	for !isAt(start) {
		start = min(start+1, len(text))
		next := strings.IndexByte(text[start:], lead)
		if next < 0 {
			return 0, 0, false
		}
		start += next
	}
	end = start
	for isAt(end) {
		end += size
	}
	return start, end, true
}
