package sketch

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
)

// readTokens reads the rest of the line.
func (s *scanner) readTokens() {
	for !s.tooDeep() {
		gap := source.At(s.at)
		s.at = s.line.End - len(strings.TrimLeft(s.rest(), " \t"))
		gap.End = s.at
		rest := s.rest()
		switch {
		case rest == "":
			s.markGap(gap)
			return
		case rest[0] == '#':
			gap.End--
			s.markGap(gap)
			if s.touches(source.Span{Start: s.at + 1, End: s.line.End}) {
				s.Comment = source.Span{Start: s.at, End: s.line.End}
			}
			return
		case s.inFlow() && strings.IndexByte(",]}", rest[0]) >= 0:
			s.markGap(gap)
			s.endEntry(rest[0] != ',')
		default:
			s.readToken(rest)
		}
	}
}

// markGap puts an empty scalar at the cursor, if that is in a gap where one could be typed.
func (s *scanner) markGap(gap source.Span) {
	if s.last != value && s.At == nil && s.touches(gap) {
		s.add(s.scalarAt(s.cursor))
	}
}

func (s *scanner) scalarAt(offset int) *Node {
	return &Node{Kind: Scalar, Span: source.At(offset), Column: offset - s.line.Start, AfterColon: s.last == colon}
}

// endEntry reads the comma or the closing bracket after an entry of a flow collection.
func (s *scanner) endEntry(closes bool) {
	innermost := len(s.brackets) - 1
	s.parent = s.brackets[innermost].owner
	s.last = start
	s.at++
	if closes {
		s.brackets = s.brackets[:innermost]
		s.last = value
	}
}

func (s *scanner) readToken(rest string) {
	n := s.scalarAt(s.at)
	switch c := rest[0]; {
	case s.last == value && !s.inFlow():
		s.at = s.line.End
	case c != '-' && s.continuesPlainText(n.Column):
		n.Span = s.readPlain()
		s.addKeyOrScalar(n)
	case c == '[' || c == '{':
		s.parent = s.holder(n.Column, false)
		s.brackets = append(s.brackets, bracket{s.parent, c == '['})
		s.at++
		s.last = start
	case c == '&' || c == '!': // an anchor or a tag
		s.readWord()
	case !s.inFlow() && s.last != colon && startsWithWord(rest, "-"):
		n.Kind = Item
		n.Span = s.readWord()
		s.add(n)
	case !s.inFlow() && (c == '|' || c == '>'):
		n.Block = true
		n.Span = s.readWord()
		s.open = n
		s.add(n)
	case c == '"' || c == '\'':
		s.at++
		n.Quote = c
		n.Span.Start = s.at
		s.readQuoted(n)
		if n.Unclosed && !s.inFlow() {
			s.open = n
		}
		s.addKeyOrScalar(n)
	default:
		n.Span = s.readPlain()
		s.addKeyOrScalar(n)
	}
}

// continuesPlainText reports whether a line goes on with a value that has no quotes. A quote or a bracket is then text.
func (s *scanner) continuesPlainText(column int) bool {
	first := s.parent.Value()
	if first == nil || s.inFlow() || column <= s.parent.Column {
		return false
	}
	isPlain := first.Quote == 0 && !first.Block && first.Text != ""
	isSentence := strings.Count(first.Text, " ") > 1 // fewer words may be a key and a value that lack their colon
	return isPlain && (first.AfterColon || s.parent.Kind == Item || isSentence)
}

func (s *scanner) addKeyOrScalar(n *Node) {
	if rest := strings.TrimLeft(s.rest(), " \t"); strings.HasPrefix(rest, ":") && s.mayReadKey() {
		n.Kind = Key
		n.AfterColon = false
		s.at = s.line.End - len(rest) + len(":")
	}
	s.add(n)
}

func (s *scanner) mayReadKey() bool { return s.last != colon || s.inFlow() }

func (s *scanner) isFlowMark(c byte) bool { return s.inFlow() && strings.IndexByte(",[]{}", c) >= 0 }

// endsWord reports whether no word can go on at an offset of the line.
func (s *scanner) endsWord(at int) bool {
	return at >= s.line.End || isBlank(s.text[at]) || s.isFlowMark(s.text[at])
}

func (s *scanner) readWord() source.Span {
	first := s.at
	for !s.endsWord(s.at) {
		s.at++
	}
	return source.Span{Start: first, End: s.at}
}

// readPlain reads a key or a scalar that has no quotes.
func (s *scanner) readPlain() source.Span {
	span := source.At(s.at)
	for ; s.at < s.line.End; s.at++ {
		c := s.text[s.at]
		endsKey := c == ':' && s.mayReadKey() && s.endsWord(s.at+1)
		startsComment := isBlank(c) && strings.HasPrefix(s.rest()[1:], "#")
		if s.isFlowMark(c) || endsKey || startsComment {
			break
		}
		if !isBlank(c) {
			span.End = s.at + 1
		}
	}
	return span
}

// readQuoted extends n to its closing quote, or else to the end of the line.
func (s *scanner) readQuoted(n *Node) {
	for ; s.at < s.line.End; s.at++ {
		switch c := s.text[s.at]; {
		case n.Quote == '"' && c == '\\', n.Quote == '\'' && strings.HasPrefix(s.rest(), "''"):
			s.at++
		case c == n.Quote:
			n.Span.End = s.at
			n.Unclosed = false
			s.at++
			return
		}
	}
	s.at = s.line.End
	n.Span.End = s.at
	n.Unclosed = true
}
