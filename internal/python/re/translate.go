package re

import (
	"fmt"
	"time"
	"unicode/utf8"
)

const (
	// maxTranslation bounds the time that regexp2 takes to compile, which no
	// timeout covers.
	maxTranslation = 256 << 10

	// maxRanges does the same for one set, which regexp2 sorts once per range.
	maxRanges = 1000

	// maxForcedRepeats bounds regexp2's stack where repeats consume no text.
	maxForcedRepeats = 100_000

	never = `(?!)`
)

// translator writes a pattern for regexp2 that is good for one text only.
// Each set is spelt out as those characters of the text that Python would
// match, so regexp2's own ideas of \w and of case never come into play.
type translator struct {
	out      []byte
	text     preparedText
	length   int64 // of the text
	groups   int
	forced   int64 // how often the enclosing repeats must run, even on no text
	deadline time.Time
	err      error

	hasReferences bool
}

func translate(root *node, groups int, text preparedText, deadline time.Time) (string, error) {
	t := translator{text: text, length: int64(len(text.runes)), groups: groups, forced: 1, deadline: deadline}
	t.hasReferences = root.contains(func(n *node) bool { return n.kind == kindBackreference || n.kind == kindConditional })
	// The lookahead turns off regexp2's search for a prefix, which overlooks
	// U+FFFF and takes quadratic time to prepare.
	t.enclose("(?=", []node{*root}, "")
	return string(t.out), t.err
}

func (t *translator) write(format string, args ...any) {
	t.out = fmt.Appendf(t.out, format, args...)
	if len(t.out) > maxTranslation {
		t.err = ErrUnsupported
	}
}

func (t *translator) node(n *node) {
	if t.err != nil {
		return
	}
	switch n.kind {
	case kindSequence:
		t.enclose("(?:", n.children, "")
	case kindAlternation:
		// The dead branches keep regexp2 from merging sets, in quadratic time.
		t.enclose("(?:", n.children, "|"+never+"|")
	case kindCapture:
		t.enclose(fmt.Sprintf("(?<%d>", n.group), n.children, "")
	case kindAtomic:
		t.enclose("(?>", n.children, "")
	case kindConditional:
		t.enclose(fmt.Sprintf("(?(%d)", n.group), n.children, "|")
	case kindLookahead, kindLookbehind:
		t.lookaround(n)
	case kindRepeat:
		t.repeat(n)
	case kindBackreference:
		t.backreference(n)
	case kindAnchor:
		t.anchor(n)
	case kindSet:
		t.set(func(r rune) bool { return n.set.matches(r, n.flags) })
	case kindLiteral:
		t.literal(n)
	}
}

func (t *translator) enclose(opening string, children []node, separator string) {
	t.write("%s", opening)
	for i := range children {
		if i > 0 {
			t.write("%s", separator)
		}
		t.node(&children[i])
	}
	t.write(")")
}

func (t *translator) literal(n *node) {
	if n.width.min > t.length {
		t.write(never)
		return
	}
	for _, want := range n.text {
		if n.flags&ignoreCase == 0 {
			t.character(t.text.swap(want))
		} else {
			t.set(func(r rune) bool { return sameCharacter(want, r, n.flags) })
		}
		if t.err != nil {
			return
		}
	}
}

func (t *translator) character(r rune) {
	if r >= utf8.RuneSelf || isASCIILetter(r) || isASCIIDigit(r) {
		t.write("%c", r)
	} else {
		t.write(`\x%02x`, r)
	}
}

// set writes each run of the alphabet that matches as one range.
func (t *translator) set(matches func(rune) bool) {
	var runs []runeRange
	inRun := false
	for i, r := range t.text.alphabet {
		if i%64 == 0 && time.Now().After(t.deadline) {
			t.err = ErrTimeout
			return
		}
		matched := matches(t.text.swap(r))
		if matched && inRun {
			runs[len(runs)-1].high = r
		} else if matched {
			runs = append(runs, runeRange{r, r})
		}
		inRun = matched
	}
	switch {
	case len(runs) == 0:
		t.write(never)
	case len(runs) > maxRanges:
		t.err = ErrUnsupported
	default:
		t.write("[")
		for _, run := range runs {
			t.character(run.low)
			if run.high != run.low {
				t.write("-")
				t.character(run.high)
			}
		}
		t.write("]")
	}
}

func (t *translator) anchor(n *node) {
	switch n.anchor {
	case textStart:
		t.write(`\A`)
	case textEnd:
		t.write(`\z`)
	case lastLineEnd:
		t.write(`\Z`)
	case lineStart:
		t.write(`(?m:^)`)
	case lineEnd:
		t.write(`(?m:$)`)
	case wordBoundary:
		t.boundary(n.flags, "(?<=", "(?!", "|(?<!", "(?=")
	case notWordBoundary:
		// In Python 3.11 not even \B matches an empty text.
		t.write(`(?!\A\z)`)
		t.boundary(n.flags, "(?<=", "(?=", "|(?<!", "(?!")
	}
}

// boundary writes a group of lookarounds for a word character.
func (t *translator) boundary(f flags, openings ...string) {
	t.write("(?:")
	for _, opening := range openings {
		t.write("%s", opening)
		t.set(func(r rune) bool { return isWord(r, f) })
		t.write(")")
	}
	t.write(")")
}

func (t *translator) lookaround(n *node) {
	sign := "="
	if n.negated {
		sign = "!"
	}
	if n.kind == kindLookahead {
		t.enclose("(?"+sign, n.children, "")
		return
	}
	// Python steps back and matches forwards, where regexp2 would match backwards.
	t.enclose("(?<"+sign+"(?=", n.children, "")
	t.write("(?s:.){%d})", min(n.count.min, t.length+1))
}

func (t *translator) backreference(n *node) {
	if n.flags&ignoreCase == 0 {
		t.write(`\k<%d>`, n.group)
		return
	}
	// One text cannot serve references that fold ASCII and ones that fold all.
	if n.flags&asciiOnly == 0 && t.text.hasDisguises {
		t.err = ErrUnsupported
	}
	t.write(`(?i:\k<%d>)`, n.group)
}

func (t *translator) repeat(n *node) {
	// More rounds than this can neither consume text nor set a new group.
	enough := t.length + int64(t.groups) + 1
	least := min(n.count.min, enough)
	optional := n.count.max - n.count.min
	if optional >= enough {
		optional = unbounded
	}
	// Python tries an optional round even after a required one that was empty,
	// and regexp2 does not. That shows if the empty round has set a group.
	if t.hasReferences && n.width.min == 0 && least > 0 && optional > 0 {
		t.rounds(n, least, 0)
		least = 0
	}
	t.rounds(n, least, optional)
}

// rounds writes the repeat n with the given counts.
func (t *translator) rounds(n *node, least, optional int64) {
	body := &n.children[0]
	outer := t.forced
	if body.width.min == 0 {
		if t.forced = product(outer, max(least, 1)); t.forced > maxForcedRepeats {
			t.err = ErrUnsupported
		}
	}
	switch {
	case n.greed == possessive:
		// Python does not backtrack into an earlier round either.
		t.enclose("(?>(?>", n.children, "")
	case body.isCharacter():
		t.enclose("(?:", n.children, "")
	default:
		// A spare group keeps regexp2 from merging nested repeats.
		t.enclose(fmt.Sprintf("(?<%d>", t.groups+1), n.children, "")
	}
	t.forced = outer

	if optional < unbounded {
		t.write("{%d,%d}", least, least+optional)
	} else {
		t.write("{%d,}", least)
	}
	switch n.greed {
	case lazy:
		t.write("?")
	case possessive:
		t.write(")")
	}
}
