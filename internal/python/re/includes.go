package re

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/order"
)

// Includes reports whether the pattern wider is known to match every text that narrower matches.
// If it is known not to, it returns one of the shortest texts that only narrower matches.
// Backreferences, lookarounds, word boundaries, and invalid or very large patterns may leave it unknown.
func Includes(wider, narrower string) (included bool, example *string) {
	if wider == narrower || wider == "" {
		return true, nil
	}
	// Both patterns become automata, which are run side by side on ever longer texts.
	a := automaton{alphabet: map[rune]bool{}, states: []state{{}}}
	narrowStart := a.add(narrower)
	// Without its conditions a pattern matches more. That can prove that it is included, but not that it is not.
	isNarrowerExact := !a.lostCondition
	a.lostCondition = false
	wideStart := a.add(wider)
	if a.unsupported || a.lostCondition {
		return false, nil
	}
	// A visit has the threads of both patterns after a text.
	type visit struct {
		text         string
		narrow, wide []thread
	}
	letters := a.letters()
	queue := []visit{{"", a.step(nil, narrowStart, beforeText), a.step(nil, wideStart, beforeText)}}
	seen := map[string]bool{}
	for ; len(queue) > 0 && a.work < maxInclusionWork; queue = queue[1:] {
		v := queue[0]
		if accepts(v.narrow) && !accepts(v.wide) {
			if isNarrowerExact {
				example = &v.text
			}
			return false, example
		}
		for _, r := range letters {
			narrow := a.step(v.narrow, narrowStart, r)
			wide := a.step(v.wide, wideStart, r)
			if key := identify(narrow) + ";" + identify(wide); !seen[key] {
				seen[key] = true
				queue = append(queue, visit{v.text + string(r), narrow, wide})
			}
		}
	}
	return len(queue) == 0, nil
}

const (
	maxStates        = 20_000
	maxInclusionWork = 3_000_000
	final            = 0  // the state that accepts, and stays
	beforeText       = -1 // the character that a search starts with
)

// An automaton is a Thompson construction of patterns.
type automaton struct {
	states      []state
	alphabet    map[rune]bool // characters at which some set starts or ends
	unsupported bool
	// lostCondition says that a lookaround, or an anchor other than at an end of the text, was left out.
	lostCondition bool
	work          int
}

// A state consumes a character of its set, or else moves on for free if its anchor, if any, holds.
type state struct {
	test *node
	next []int
}

func (s state) consumes() bool { return s.test != nil && s.test.kind == kindSet }

// A thread is a state, with what an anchor that it has passed still allows to follow.
type thread struct {
	state   int
	follows tail
}

// tail says what the rest of the text may be. Each value allows less than the one before it.
type tail uint8

const (
	anyText tail = iota
	onlyNewline
	noText
)

var tailAfter = [...]tail{textStart: anyText, textEnd: noText, lastLineEnd: onlyNewline}

// add adds the states of a pattern, and returns the first.
func (a *automaton) add(pattern string) (start int) {
	p := parser{pattern: pattern, room: maxStates}
	root := p.parse()
	if p.err != nil || p.room < 0 {
		a.unsupported = true
		return final
	}
	return a.build(&root, final)
}

func (a *automaton) state(test *node, next ...int) int {
	a.states = append(a.states, state{test, next})
	a.unsupported = a.unsupported || len(a.states) > maxStates
	return len(a.states) - 1
}

// build adds the states that match n and then continue at next, and returns the first.
func (a *automaton) build(n *node, next int) int {
	switch {
	case a.unsupported:
	case n.kind == kindSequence || n.kind == kindCapture:
		for i := range slices.Backward(n.children) {
			next = a.build(&n.children[i], next)
		}
	case n.kind == kindAlternation:
		var branches []int
		for i := range n.children {
			branches = append(branches, a.build(&n.children[i], next))
		}
		return a.state(nil, branches...)
	case n.kind == kindLiteral:
		for _, r := range slices.Backward([]rune(n.text)) {
			next = a.build(&node{kind: kindSet, flags: n.flags, set: &charSet{ranges: []runeRange{{r, r}}}}, next)
		}
	case n.kind == kindSet:
		for _, each := range n.set.ranges {
			a.alphabet[each.low], a.alphabet[each.high+1] = true, true
		}
		return a.state(n, next)
	case n.kind == kindAnchor && n.anchor <= lastLineEnd:
		return a.state(n, next)
	case n.kind == kindAnchor || n.kind == kindLookahead || n.kind == kindLookbehind:
		a.lostCondition = true
	case n.kind == kindRepeat && n.greed != possessive:
		return a.repeat(n, next)
	default:
		a.unsupported = true
	}
	return next
}

// repeat is build for a repeat: a copy of its child for each round, and a loop if there is no limit.
func (a *automaton) repeat(n *node, next int) int {
	exit := next
	if n.count.max == unbounded {
		next = a.state(nil)
		body := a.build(&n.children[0], next)
		a.states[next].next = []int{body, exit}
	}
	for i := n.count.min; i < n.count.max && n.count.max != unbounded && !a.unsupported; i++ {
		next = a.state(nil, a.build(&n.children[0], next), exit)
	}
	for i := int64(0); i < n.count.min && !a.unsupported; i++ {
		next = a.state(nil, a.build(&n.children[0], next))
	}
	return next
}

// borders returns the characters at which a range starts or has ended. Between two of
// them it adds the first letter, digit, space and other character, which \w, \d and \s tell apart.
func (a *automaton) borders() []rune {
	edges := slices.Sorted(maps.Keys(a.alphabet))
	borders := slices.DeleteFunc(slices.Clone(edges), func(r rune) bool { return r > utf8.MaxRune })
	if len(edges) > 0 && edges[len(edges)-1] > utf8.RuneSelf { // otherwise the usual candidates are enough
		edges = slices.Concat([]rune{0}, edges, []rune{utf8.MaxRune + 1})
	}
	for i := 1; i < len(edges); i++ {
		if edges[i] <= utf8.RuneSelf { // every ASCII character is tried anyway
			continue
		}
		changes := categoryChanges()
		from, _ := slices.BinarySearch(changes, edges[i-1])
		to, _ := slices.BinarySearch(changes, edges[i])
		seen := map[category]bool{}
		for _, r := range changes[from:to] {
			if !seen[categoriesOf(r, 0)] {
				seen[categoriesOf(r, 0)] = true
				borders = append(borders, r)
			}
		}
	}
	return borders
}

// categoryChanges has each character that is in other categories than the one before it.
var categoryChanges = sync.OnceValue(func() (changes []rune) {
	const endOfLetters = 0x40000 // Unicode has none in the later planes
	for r := rune(1); r < endOfLetters; r++ {
		if categoriesOf(r, 0) != categoriesOf(r-1, 0) {
			changes = append(changes, r)
		}
	}
	return changes
})

// letters returns one character of each kind that the sets tell apart, the most readable first.
func (a *automaton) letters() (letters []rune) {
	candidates := []rune("abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_. \n\x1cé٣\u00a0—")
	for _, r := range slices.Concat(candidates, a.borders()) {
		for variant := nextCase(r, ignoreCase); variant != r; variant = nextCase(variant, ignoreCase) {
			candidates = append(candidates, variant)
		}
		candidates = append(candidates, r)
	}
	for r := range rune(0x80) {
		candidates = append(candidates, r)
	}
	kinds := map[string]bool{} // a kind is the list of the states that take a character
	for _, r := range candidates {
		kind := []byte(strconv.FormatBool(r == '\n'))
		for i, s := range a.states {
			if s.consumes() && a.work < maxInclusionWork && s.test.set.matches(r, s.test.flags) {
				kind = strconv.AppendInt(append(kind, ','), int64(i), 36)
			}
		}
		a.work += len(a.states) / 8
		if !kinds[string(kind)] {
			kinds[string(kind)] = true
			letters = append(letters, r)
		}
	}
	return letters
}

// step moves the threads over a character, and starts a new one as a search does.
func (a *automaton) step(threads []thread, start int, r rune) (moved []thread) {
	reached := map[thread]bool{}
	var reach func(t thread)
	reach = func(t thread) {
		s := a.states[t.state]
		a.work++
		switch {
		case reached[t]:
			return
		case t.state == final || s.consumes():
			reached[t] = true
			moved = append(moved, t)
			return
		case s.test != nil && s.test.anchor == textStart && r != beforeText:
			return
		}
		reached[t] = true
		if s.test != nil {
			t.follows = max(t.follows, tailAfter[s.test.anchor])
		}
		for _, next := range s.next {
			reach(thread{next, t.follows})
		}
	}
	reach(thread{start, anyText})
	for _, t := range threads {
		a.work++
		if t.follows == noText || t.follows == onlyNewline && r != '\n' {
			continue
		}
		if t.follows == onlyNewline {
			t.follows = noText
		}
		if s := a.states[t.state]; t.state == final {
			reach(t)
		} else if s.test.set.matches(r, s.test.flags) {
			reach(thread{s.next[0], t.follows})
		}
	}
	if reached[thread{final, anyText}] { // nothing that follows can undo the match
		return []thread{{final, anyText}}
	}
	return moved
}

func accepts(threads []thread) bool {
	return slices.ContainsFunc(threads, func(t thread) bool { return t.state == final })
}

// identify returns a key that is the same for the same threads in any order.
func identify(threads []thread) string {
	number := func(t thread) int { return 4*t.state + int(t.follows) }
	order.By(threads, number)
	var key strings.Builder
	for _, t := range threads {
		key.WriteString(strconv.Itoa(number(t)) + ",")
	}
	return key.String()
}
