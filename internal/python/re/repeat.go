package re

import (
	"math"

	"github.com/cleveragents/actionlint/internal/python"
)

// maxCount is the largest number that Python takes in braces.
const maxCount = math.MaxUint32 - 1

const globHelp = `write ".*" for any text and "\." for a dot: this is a regular expression, not a shell glob`

// item reads an atom, its quantifier and whatever is ignored after them.
func (p *parser) item() node {
	start := p.pos
	if _, found := p.quantifier(); found {
		p.failNothingToRepeat(start)
		return node{}
	}
	bare := !p.at("(")
	atom := p.atom()
	p.skipIgnored()

	start = p.pos
	count, found := p.quantifier()
	if !found {
		return atom
	}
	if bare && atom.kind == kindAnchor {
		p.failNothingToRepeat(start)
	}
	if p.flags&template != 0 {
		p.fail(start, p.pos, "repetition is not allowed with the flag t", "remove the flag t")
	}
	repeat := p.wrap(kindRepeat, atom)
	repeat.count = count
	repeat.width = atom.width.times(count)
	if p.accept("?") {
		repeat.greed = lazy
	} else if p.accept("+") {
		repeat.greed = possessive
	}
	p.skipIgnored()
	p.refuseSecondQuantifier(start)
	return repeat
}

func (p *parser) failNothingToRepeat(start int) {
	help := `put what is to be repeated before it, or write \` + p.pattern[start:start+1] + ` for the character itself`
	if p.pattern[start] == '*' {
		help = globHelp
	}
	p.fail(start, p.pos, "nothing to repeat", help)
}

func (p *parser) refuseSecondQuantifier(first int) {
	start := p.pos
	if _, found := p.quantifier(); !found {
		return
	}
	help := "remove one quantifier, or put the first and what it repeats in (?:...)"
	if p.since(first) == "**" {
		help = globHelp
	}
	p.fail(start, p.pos, "multiple repeat: one quantifier follows another", help)
}

func (p *parser) atQuantifierSign() bool {
	return p.at("*") || p.at("+") || p.at("?") || p.at("{")
}

// quantifier consumes *, +, ? or a count in braces, if one comes next.
func (p *parser) quantifier() (interval, bool) {
	switch {
	case p.accept("*"):
		return interval{0, unbounded}, true
	case p.accept("+"):
		return interval{1, unbounded}, true
	case p.accept("?"):
		return interval{0, 1}, true
	case p.at("{") && !p.at("{}"):
		return p.braces()
	}
	return interval{}, false
}

// braces consumes nothing where they hold no count, and so are plain text.
func (p *parser) braces() (interval, bool) {
	start := p.pos
	p.next()
	low := p.acceptRun(decimalDigits, math.MaxInt)
	high := low
	if p.accept(",") {
		high = p.acceptRun(decimalDigits, math.MaxInt)
	}
	if !p.accept("}") {
		p.pos = start
		return interval{}, false
	}
	count := interval{p.count(start, low, 0), p.count(start, high, unbounded)}
	if count.min > count.max {
		p.fail(start, p.pos, "min repeat greater than max repeat", "put the smaller number first")
	}
	return count, true
}

func (p *parser) count(start int, digits string, omitted int64) int64 {
	if digits == "" {
		return omitted
	}
	n, ok := python.Int(digits)
	if !ok || !n.IsInt64() || n.Int64() > maxCount {
		p.fail(start, p.pos, "the repetition number is too large", "use a smaller number, or * or + for no limit")
		return omitted
	}
	return n.Int64()
}
