package re

import "math/bits"

// positions has bit i set for the position before character i of a text.
type positions uint64

// maxDirectText is the longest text all of whose positions fit.
const maxDirectText = 63

// needsBacktracking spots the nodes that searchDirectly cannot match.
func needsBacktracking(n *node) bool {
	switch n.kind {
	case kindLiteral, kindSet, kindAnchor, kindSequence, kindAlternation, kindCapture:
		return false
	case kindRepeat:
		return n.greed == possessive || !n.children[0].isCharacter()
	}
	return true
}

func (n *node) isCharacter() bool {
	return n.kind == kindSet || n.kind == kindLiteral && n.width.min == 1
}

// searchDirectly matches a simple pattern in less time than regexp2 needs to
// compile it. It tries all positions at once, and so visits each node once.
func searchDirectly(root *node, text string) bool {
	var buffer [maxDirectText]rune
	s := subject(buffer[:0])
	for _, r := range text {
		s = append(s, r)
	}
	everywhere := ^positions(0) >> (maxDirectText - len(s))
	return s.advance(root, everywhere) != 0
}

type subject []rune

// advance returns where n can end if it starts at any position of from.
func (s subject) advance(n *node, from positions) positions {
	if from == 0 {
		return 0
	}
	switch n.kind {
	case kindLiteral:
		for _, want := range n.text {
			from = s.step(from, func(r rune) bool { return sameCharacter(want, r, n.flags) })
		}
	case kindSet:
		return s.step(from, func(r rune) bool { return n.set.matches(r, n.flags) })
	case kindAnchor:
		return from.where(func(i int) bool { return s.isAt(n, i) })
	case kindRepeat:
		return s.repeat(n, from)
	case kindAlternation:
		var ends positions
		for i := range n.children {
			ends |= s.advance(&n.children[i], from)
		}
		return ends
	default:
		for i := range n.children {
			from = s.advance(&n.children[i], from)
		}
	}
	return from
}

// step moves each position over one character that matches.
func (s subject) step(from positions, matches func(rune) bool) positions {
	return from.where(func(i int) bool { return i < len(s) && matches(s[i]) }) << 1
}

func (s subject) repeat(n *node, from positions) positions {
	afterMatch := s.advance(&n.children[0], ^positions(0))
	var ends positions
	for count := int64(0); from != 0 && count <= n.count.max; count++ {
		if count >= n.count.min {
			ends |= from
		}
		from = from << 1 & afterMatch
	}
	return ends
}

func (s subject) isAt(n *node, i int) bool {
	switch n.anchor {
	case textStart:
		return i == 0
	case textEnd:
		return i == len(s)
	case lastLineEnd:
		return i == len(s) || i == len(s)-1 && s[i] == '\n'
	case lineStart:
		return i == 0 || s[i-1] == '\n'
	case lineEnd:
		return i == len(s) || s[i] == '\n'
	}
	boundary := (i > 0 && isWord(s[i-1], n.flags)) != (i < len(s) && isWord(s[i], n.flags))
	// In Python 3.11 not even \B matches an empty text.
	return len(s) > 0 && boundary == (n.anchor == wordBoundary)
}

func (p positions) where(keep func(i int) bool) positions {
	for rest := p; rest != 0; rest &= rest - 1 {
		if i := bits.TrailingZeros64(uint64(rest)); !keep(i) {
			p &^= 1 << i
		}
	}
	return p
}
