package re

import (
	"math"
	"strings"

	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
)

// group is what references need to know of a capturing group.
type group struct {
	closed bool
	width  interval
}

// parenthesized reads what follows the "(" at start.
func (p *parser) parenthesized(start int) node {
	switch {
	case !p.accept("?"):
		return p.capture(start)
	case p.accept(":"):
		return p.body(start)
	case p.accept(">"):
		return p.wrap(kindAtomic, p.body(start))
	case p.at("=") || p.at("!"):
		return p.lookaround(start, kindLookahead)
	case p.at("<=") || p.at("<!"):
		p.next()
		return p.lookbehind(start)
	case p.accept("P<"):
		return p.namedCapture(start, p.name(start, ">", "group name"))
	case p.accept("<"):
		return p.foreignNamedCapture(start)
	case p.accept("P="):
		return p.backreference(p.namedReference(start, p.name(start, ")", "group name")))
	case p.accept("("):
		return p.conditional(start)
	case p.more() && strings.IndexByte(flagLetters+"-", p.pattern[p.pos]) >= 0:
		outer := p.flags
		p.flags = p.scopedFlags(start)
		body := p.body(start)
		p.flags = outer
		body.height++
		return body
	}
	p.failExtension(start)
	return node{}
}

func (p *parser) failExtension(start int) {
	help := `write (?:...) for a plain group, or \( for the character itself`
	switch r := p.next(); {
	case r == endOfPattern:
		p.fail(start, p.pos, `unexpected end of pattern after "(?"`, help)
		return
	case r == 'P' || r == '\'':
		help = "write (?P<name>...) to name a group, and (?P=name) to refer to it"
	case r == 'R' || r == '&' || isASCIIDigit(r):
		help = "write the part out again: Python has no recursive patterns"
	case isASCIILetter(r):
		help = flagsHelp
	}
	p.fail(start, p.pos, "unknown extension "+printable(p.since(start+1)), help)
}

// body reads the content and the ")" of the group that opens at start.
func (p *parser) body(start int) node {
	const frames = 2
	p.descend(start, frames)
	body := p.alternation()
	p.ascend(start, frames)
	return body
}

func (p *parser) descend(start, frames int) {
	p.depth += frames
	if p.depth > maxRecursion {
		p.failTooDeep(start, start+1)
	}
}

func (p *parser) ascend(start, frames int) {
	p.depth -= frames
	if !p.accept(")") {
		p.fail(start, start+1, "missing ), unterminated subpattern",
			`close the group with ")", or write \( for the character itself`)
	}
}

func (p *parser) capture(start int) node {
	p.groups = append(p.groups, group{})
	number := len(p.groups)
	capture := p.wrap(kindCapture, p.body(start))
	capture.group = number
	p.groups[number-1] = group{closed: true, width: capture.width}
	return capture
}

func (p *parser) namedCapture(start int, name string) node {
	p.checkGroupName(start, name)
	if _, taken := p.groupByName[name]; taken {
		p.fail(start, p.pos, "redefinition of group name "+python.Repr(name), "give each group a name of its own")
	}
	if p.groupByName == nil {
		p.groupByName = map[string]int{}
	}
	p.groupByName[name] = len(p.groups) + 1
	return p.capture(start)
}

// foreignNamedCapture reads (?<name>...), as most other engines spell it.
func (p *parser) foreignNamedCapture(start int) node {
	const cause = "unknown extension ?<"
	name, ok := p.acceptForeignName()
	if !ok {
		p.fail(start, p.pos, cause, "write (?P<name>...) to name a group, or (?<=...) to look behind")
		return node{}
	}
	p.respell(start, source.Insert(start+len("(?"), "P"), cause+name+">", "write (?P<"+name+">...)")
	return p.namedCapture(start, name)
}

// acceptForeignName consumes "name>" if it comes next.
func (p *parser) acceptForeignName() (string, bool) {
	name, _, found := strings.Cut(p.pattern[p.pos:], ">")
	if !found || !python.IsIdentifier(name) {
		return "", false
	}
	p.pos += len(name) + len(">")
	return name, true
}

func (p *parser) checkGroupName(start int, name string) {
	if !python.IsIdentifier(name) {
		p.fail(start, p.pos, "bad character in group name "+python.Repr(name),
			"use letters, digits and underscores, with no digit first")
	}
}

// lookaround reads on from the "=" or "!".
func (p *parser) lookaround(start int, k kind) node {
	negated := p.next() == '!'
	look := p.wrap(k, p.body(start))
	look.negated = negated
	look.count, look.width = look.width, interval{}
	return look
}

func (p *parser) lookbehind(start int) node {
	outer := p.firstInLookbehind
	if outer == 0 {
		p.firstInLookbehind = len(p.groups) + 1
	}
	look := p.lookaround(start, kindLookbehind)
	p.firstInLookbehind = outer
	if look.count.min > math.MaxUint32 {
		p.fail(start, p.pos, "looks too much behind", "shorten the look-behind")
	} else if look.count.min != look.count.max {
		p.fail(start, p.pos, "look-behind requires fixed-width pattern",
			"write one look-behind for each length, with no *, + or ? in it")
	}
	return look
}
