package re

import (
	"unicode"
	"unicode/utf8"
)

// maxDepth bounds the matcher's stack, which grows with each round of a repeated group.
const maxDepth = 200_000

// matcher backtracks over the syntax tree in the order that Python's engine does. It counts its
// steps and not the time, so the result is the same on every machine, however busy.
type matcher struct {
	text   []rune
	groups []capture // group n is at n-1
	steps  int       // left to take; once negative, every match fails at once
	depth  int
}

// capture is the part of the text that a group has matched, if it is set.
type capture struct {
	start, end int
	set        bool
}

// A continuation matches the rest of the pattern, from a position in the text.
type continuation func(at int) bool

// match reports whether n matches at a position in some way that the rest accepts.
func (m *matcher) match(n *node, at int, rest continuation) bool {
	m.steps--
	if m.depth == maxDepth {
		m.steps = -1
	}
	if m.steps < 0 {
		return false
	}
	m.depth++
	matched := m.matchKind(n, at, rest)
	m.depth--
	return matched
}

func (m *matcher) matchKind(n *node, at int, rest continuation) bool {
	switch n.kind {
	case kindSequence:
		return m.sequence(n.children, at, rest)
	case kindAlternation:
		return m.alternation(n, at, rest)
	case kindCapture:
		return m.capture(n, at, rest)
	case kindAtomic:
		return m.atomic(&n.children[0], at, rest)
	case kindLookahead, kindLookbehind:
		return m.lookaround(n, at, rest)
	case kindRepeat:
		return m.repeat(n, at, rest)
	case kindConditional:
		if m.groups[n.group-1].set {
			return m.match(&n.children[0], at, rest)
		}
		return m.match(&n.children[1], at, rest)
	case kindAnchor:
		return m.isAt(n, at) && rest(at)
	}
	end, ok := m.consume(n, at)
	return ok && rest(end)
}

func (m *matcher) alternation(n *node, at int, rest continuation) bool {
	for i := 0; i < len(n.children) && m.steps >= 0; i++ {
		if m.match(&n.children[i], at, rest) {
			return true
		}
	}
	return false
}

func (m *matcher) sequence(items []node, at int, rest continuation) bool {
	if len(items) == 0 {
		return rest(at)
	}
	return m.match(&items[0], at, func(next int) bool { return m.sequence(items[1:], next, rest) })
}

// consume matches a set, a literal or a backreference, each of which can match in only one way.
func (m *matcher) consume(n *node, at int) (end int, ok bool) {
	switch n.kind {
	case kindSet:
		m.steps -= len(n.set.ranges) / 8
		return at + 1, at < len(m.text) && n.set.matches(m.text[at], n.flags)
	case kindLiteral:
		for _, want := range n.text {
			if at == len(m.text) || !sameCharacter(want, m.text[at], n.flags) {
				return 0, false
			}
			at++
			m.steps--
		}
		return at, true
	}
	group := m.groups[n.group-1]
	for _, want := range m.text[group.start:group.end] {
		if at == len(m.text) || lower(want, n.flags) != lower(m.text[at], n.flags) {
			return 0, false
		}
		at++
		m.steps--
	}
	return at, group.set
}

// lower is how a backreference ignores case, which is simpler than how a literal does.
func lower(r rune, f flags) rune {
	if f&ignoreCase == 0 || f&asciiOnly != 0 && r >= utf8.RuneSelf {
		return r
	}
	return unicode.ToLower(r)
}

func (m *matcher) capture(n *node, start int, rest continuation) bool {
	group := &m.groups[n.group-1]
	return m.match(&n.children[0], start, func(end int) bool {
		earlier := *group
		*group = capture{start, end, true}
		if rest(end) {
			return true
		}
		*group = earlier
		return false
	})
}

// atomic takes the first way in which n matches, and tries no other.
func (m *matcher) atomic(n *node, at int, rest continuation) bool {
	earlier := append([]capture(nil), m.groups...)
	m.steps -= len(earlier)
	end := 0
	takeFirst := func(next int) bool {
		end = next
		return true
	}
	if m.match(n, at, takeFirst) && rest(end) {
		return true
	}
	copy(m.groups, earlier)
	return false
}

func (m *matcher) lookaround(n *node, at int, rest continuation) bool {
	start := int64(at)
	if n.kind == kindLookbehind {
		start -= n.count.min
	}
	found := false
	goOn := func(int) bool {
		found = true
		return !n.negated && rest(at)
	}
	if start >= 0 && m.atomic(&n.children[0], int(start), goOn) {
		return true
	}
	return !found && n.negated && rest(at)
}

func (m *matcher) repeat(n *node, at int, rest continuation) bool {
	body := &n.children[0]
	if body.kind == kindSet || body.kind == kindLiteral && body.width.min == 1 {
		return m.repeatCharacter(n, at, rest)
	}
	// More required rounds than this can neither consume text nor set a new group.
	least := min(n.count.min, int64(len(m.text)+len(m.groups)+1))
	return m.rounds(n, interval{least, least + n.count.max - n.count.min}, at, -1, rest)
}

// rounds matches the rounds that are left. The last optional round started at previous,
// and if it consumed nothing there are no more.
func (m *matcher) rounds(n *node, left interval, at, previous int, rest continuation) bool {
	matched := false
	again := func(previous int) bool {
		next := func(end int) bool {
			matched = true
			return m.rounds(n, interval{left.min - 1, left.max - 1}, end, previous, rest)
		}
		if n.greed == possessive {
			return m.atomic(&n.children[0], at, next)
		}
		return m.match(&n.children[0], at, next)
	}
	switch {
	case left.min > 0:
		return again(previous)
	case left.max == 0 || at == previous:
		return rest(at)
	case n.greed == lazy:
		return rest(at) || again(at)
	}
	return again(at) || (!matched || n.greed != possessive) && rest(at)
}

// repeatCharacter needs no recursion, so that a pattern such as ^\w+$ takes a text of any length.
func (m *matcher) repeatCharacter(n *node, start int, rest continuation) bool {
	end := start
	for ; int64(end-start) < n.count.max && m.steps >= 0; end++ {
		if n.greed == lazy && int64(end-start) >= n.count.min && rest(end) {
			return true
		}
		m.steps--
		if _, ok := m.consume(&n.children[0], end); !ok {
			break
		}
	}
	for ; int64(end-start) >= n.count.min && m.steps >= 0; end-- {
		if rest(end) {
			return true
		}
		if n.greed != greedy {
			break
		}
	}
	return false
}

// isAt reports whether the anchor n holds at position i.
func (m *matcher) isAt(n *node, i int) bool {
	text := m.text
	switch n.anchor {
	case textStart:
		return i == 0
	case textEnd:
		return i == len(text)
	case lastLineEnd:
		return i == len(text) || i == len(text)-1 && text[i] == '\n'
	case lineStart:
		return i == 0 || text[i-1] == '\n'
	case lineEnd:
		return i == len(text) || text[i] == '\n'
	}
	boundary := (i > 0 && isWord(text[i-1], n.flags)) != (i < len(text) && isWord(text[i], n.flags))
	// In Python 3.11 not even \B matches an empty text.
	return len(text) > 0 && boundary == (n.anchor == wordBoundary)
}
