package re

import "math"

// kind says what a node matches.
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

// anchor is a position that a pattern can ask for.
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

// greed says whether a repeat tries the most rounds first, the fewest first, or only the most.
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
	height   int      // the levels of recursion that Python needs to compile it
	count    interval // of a repeat; for a lookaround, the width of its child
	width    interval // in characters
	text     string
	set      *charSet
	children []node
}

// unbounded stands for every count or width too large to tell apart.
const unbounded = math.MaxInt64 / 2

// interval is an inclusive range of counts, which saturate at unbounded.
type interval struct{ min, max int64 }

func exactly(n int) interval { return interval{int64(n), int64(n)} }

func (s interval) plus(t interval) interval {
	return interval{min(s.min+t.min, unbounded), min(s.max+t.max, unbounded)}
}

func (s interval) times(t interval) interval {
	return interval{product(s.min, t.min), product(s.max, t.max)}
}

func (s interval) union(t interval) interval {
	return interval{min(s.min, t.min), max(s.max, t.max)}
}

func product(a, b int64) int64 {
	if a != 0 && b > unbounded/a {
		return unbounded
	}
	return a * b
}
