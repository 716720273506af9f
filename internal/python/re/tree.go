package re

import "math"

type kind uint8

const (
	kindSequence    kind = iota // the children in turn
	kindAlternation             // any one child
	kindLiteral                 // text
	kindSet                     // one character of set
	kindAnchor                  // the position that anchor names
	kindCapture                 // the child, saved as group
	kindAtomic                  // the child, without backtracking into it
	kindLookahead
	kindLookbehind
	kindRepeat
	kindBackreference // what group matched
	kindConditional   // the first child if group matched, or else the second
)

type anchor uint8

const (
	textStart anchor = iota
	textEnd
	lastLineEnd // the end, or before a final newline
	lineStart
	lineEnd
	wordBoundary
	notWordBoundary
)

type greed uint8

const (
	greedy greed = iota
	lazy
	possessive
)

// node is one element of a parsed pattern.
type node struct {
	kind     kind
	flags    flags // in force at the node
	anchor   anchor
	greed    greed
	negated  bool // of a lookaround
	group    int
	height   int  // the levels of recursion that Python needs to compile it
	count    span // of a repeat; for a lookaround, the width of its child
	width    span // in characters
	text     string
	set      *charSet
	words    *wordIndex // of a long alternation of literals
	children []node
}

// unbounded stands for every count or width too large to tell apart.
const unbounded = math.MaxInt64 / 2

// span is an inclusive range of counts, which saturate at unbounded.
type span struct{ min, max int64 }

func exactly(n int) span { return span{int64(n), int64(n)} }

func (s span) plus(t span) span {
	return span{min(s.min+t.min, unbounded), min(s.max+t.max, unbounded)}
}

func (s span) times(t span) span {
	return span{product(s.min, t.min), product(s.max, t.max)}
}

func (s span) union(t span) span {
	return span{min(s.min, t.min), max(s.max, t.max)}
}

func product(a, b int64) int64 {
	if a != 0 && b > unbounded/a {
		return unbounded
	}
	return a * b
}
