package yamltree

import (
	"strings"
	"unicode/utf16"

	"github.com/cleveragents/actionlint/internal/source"
)

// Locate returns the span in the file of the bytes from start to end of a scalar's
// Text. For an alias it is the alias. It is not safe for concurrent use.
func (d *Document) Locate(n *Node, start, end int) source.Span {
	if n.Alias != nil || n.Text == "" {
		return n.Span
	}
	if n.Style == Plain && n.Span.In(d.Source) == n.Text {
		return source.Span{Start: n.Span.Start + start, End: n.Span.Start + end}
	}
	if n.ensureExtra().decoded == nil {
		n.extra.decoded = decodeScalar(d.Source, n)
	}
	return n.extra.decoded.Origin(source.Span{Start: start, End: end})
}

// decoder reads one scalar from the file, and records where each part came from.
type decoder struct {
	source.Derived
	source string
}

func decodeScalar(text string, n *Node) *source.Derived {
	d := &decoder{source: text}
	switch {
	case n.Style == Plain:
		d.flow(n.Span, Plain)
	case n.IsQuoted():
		d.flow(source.Span{Start: n.Span.Start + 1, End: n.Span.End - 1}, n.Style)
	case n.extra.indent < 0: // nothing but white space
		d.Put(n.Text, n.Span)
	default:
		d.block(n)
	}
	return &d.Derived
}

// copy writes bytes of the file as they are.
func (d *decoder) copy(start, end int) {
	d.Put(d.source[start:end], source.Span{Start: start, End: end})
}

// putBreaks writes line breaks. YAML 1.1 keeps U+2028 and U+2029, and reads the others as LF.
func (d *decoder) putBreaks(breaks ...source.Span) {
	for _, span := range breaks {
		if d.isLineFeed(span) {
			d.Put("\n", span)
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
		d.Put(" ", breaks[0])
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
			d.Put("'", source.Span{Start: at, End: at + 2})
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
	d.Put(character, source.Span{Start: at, End: at + length})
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
