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
	if !s.filled && s.At == nil && s.touches(gap) {
		s.add(&Node{Kind: Scalar, Span: source.At(s.cursor), Column: s.cursor - s.line.Start, AfterColon: s.afterColon})
	}
}

func (s *scanner) endEntry(closes bool) {
	last := len(s.brackets) - 1
	s.parent, s.afterColon, s.filled = s.brackets[last].owner, false, closes
	s.at++
	if closes {
		s.brackets = s.brackets[:last]
	}
}

func (s *scanner) readToken(rest string) {
	n := &Node{Kind: Scalar, Column: s.at - s.line.Start, AfterColon: s.afterColon}
	switch c := rest[0]; {
	case s.filled && !s.inFlow(): // nothing may follow a value
		s.at = s.line.End
	case c == '[' || c == '{':
		s.parent = s.holder(n.Column, false)
		s.brackets = append(s.brackets, bracket{s.parent, c == '['})
		s.at, s.afterColon, s.filled = s.at+1, false, false
	case c == '&' || c == '!':
		s.readWord()
	case !s.inFlow() && !s.afterColon && startsWithWord(rest, "-"):
		n.Kind, n.Span = Item, s.readWord()
		s.add(n)
	case !s.inFlow() && (c == '|' || c == '>'):
		n.Block, n.Span, s.open = true, s.readWord(), n
		s.add(n)
	case c == '"' || c == '\'':
		s.at++
		n.Quote, n.Span.Start = c, s.at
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

func (s *scanner) addKeyOrScalar(n *Node) {
	if rest := strings.TrimLeft(s.rest(), " \t"); strings.HasPrefix(rest, ":") && (!s.afterColon || s.inFlow()) {
		n.Kind, n.AfterColon, s.at = Key, false, s.line.End-len(rest)+1
	}
	s.add(n)
}

func (s *scanner) endsPlain(c byte) bool { return s.inFlow() && strings.IndexByte(",[]{}", c) >= 0 }

func (s *scanner) readWord() source.Span {
	start := s.at
	for s.at < s.line.End && !isBlank(s.text[s.at]) && !s.endsPlain(s.text[s.at]) {
		s.at++
	}
	return source.Span{Start: start, End: s.at}
}

func (s *scanner) readPlain() source.Span {
	span := source.At(s.at)
	mayBeKey := !s.afterColon || s.inFlow()
	for ; s.at < s.line.End; s.at++ {
		c, isLast := s.text[s.at], s.at+1 == s.line.End
		if s.endsPlain(c) || c == ':' && mayBeKey && (isLast || isBlank(s.text[s.at+1]) || s.endsPlain(s.text[s.at+1])) {
			break
		}
		if !isBlank(c) {
			span.End = s.at + 1
		} else if !isLast && s.text[s.at+1] == '#' {
			break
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
			n.Span.End, n.Unclosed = s.at, false
			s.at++
			return
		}
	}
	n.Span.End, n.Unclosed, s.at = s.line.End, true, s.line.End
}
