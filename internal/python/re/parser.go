package re

import (
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/source"
)

// maxRecursion is Python's recursion limit of 1000, less the frames that a
// call of re.compile needs at the least.
const maxRecursion = 990

// Check returns nil if re.compile accepts pattern, and otherwise its first error.
func Check(pattern string) *Error {
	p := parser{pattern: pattern}
	p.parse()
	return p.err
}

// parser reads a pattern by recursive descent, and fails where Python's does.
type parser struct {
	pattern string
	pos     int
	flags   flags
	depth   int // the levels of recursion that Python needs to parse this far

	// room is how many more nodes and ranges the tree may hold. Once it is
	// negative the tree is incomplete, but widths and errors are still right.
	room int

	groups      []group // group n is at n-1
	groupByName map[string]int
	conditions  []reference // may name later groups, so are checked last

	// firstInLookbehind is the number of the first group that the outermost
	// open look-behind defines, or 0 outside any.
	firstInLookbehind int

	err    *Error
	failed bool // there is an error that edits do not fix
	edits  []source.Edit
}

func (p *parser) parse() node {
	root := p.alternation()
	if p.more() {
		p.fail(p.pos, p.pos+1, `unbalanced parenthesis: ")" closes nothing`,
			`add the missing "(", or write \) for the character itself`)
	}
	for _, ref := range p.conditions {
		p.requireGroup(ref)
	}
	if root.height > maxRecursion {
		p.failTooDeep(0, len(p.pattern))
	}
	if p.err != nil && !p.failed {
		p.err.Fixes = []source.Fix{{Title: "Use Python's syntax for named groups", Edits: p.edits}}
	}
	return root
}

func (p *parser) failTooDeep(start, end int) {
	p.fail(start, end, "groups are nested too deeply", "remove the parentheses that are not needed")
}

func (p *parser) alternation() node {
	first := p.sequence(p.depth == 0)
	if !p.at("|") {
		return first
	}
	choice := node{kind: kindAlternation, width: first.width}
	p.adopt(&choice, first)
	for p.accept("|") {
		branch := p.sequence(false)
		choice.width = choice.width.union(branch.width)
		p.adopt(&choice, branch)
	}
	choice.height++
	return choice
}

// sequence reads up to the next "|" or ")". Only the sequence that opens the
// pattern may start with global flags.
func (p *parser) sequence(opensPattern bool) node {
	seq := node{kind: kindSequence}
	for first := true; ; first = false {
		p.skipIgnored()
		for p.globalFlags(opensPattern && first) {
			p.skipIgnored()
		}
		if p.atSequenceEnd() {
			return seq
		}
		item := p.item()
		if first && p.atSequenceEnd() {
			return item
		}
		seq.width = seq.width.plus(item.width)
		p.adopt(&seq, item)
	}
}

func (p *parser) atSequenceEnd() bool { return !p.more() || p.at("|") || p.at(")") }

func (p *parser) atom() node {
	start := p.pos
	switch p.next() {
	case '(':
		return p.parenthesized(start)
	case '[':
		return p.class(start)
	case '\\':
		return p.escape(start)
	case '.':
		if p.flags&dotAll != 0 {
			return p.setNode(&anyCharacter)
		}
		return p.setNode(&anyButNewline)
	case '^':
		if p.flags&multiline != 0 {
			return p.anchorNode(lineStart)
		}
		return p.anchorNode(textStart)
	case '$':
		if p.flags&multiline != 0 {
			return p.anchorNode(lineEnd)
		}
		return p.anchorNode(lastLineEnd)
	default:
		return p.literal(start)
	}
}

// literal extends the character just read to a run of plain ones. It stops
// short of any that a quantifier might follow.
func (p *parser) literal(start int) node {
	last := p.pos
	for p.flags&verbose == 0 && p.more() && !isSpecial(p.pattern[p.pos]) {
		last = p.pos
		p.next()
	}
	if p.atQuantifierSign() || p.at("(?#") {
		p.pos = last
	}
	text := p.pattern[start:p.pos]
	return node{kind: kindLiteral, flags: p.flags, text: text, width: exactly(utf8.RuneCountInString(text))}
}

func isSpecial(c byte) bool { return strings.IndexByte(`\.^$|()[{*+?`, c) >= 0 }

func (p *parser) setNode(set *charSet) node {
	return node{kind: kindSet, flags: p.flags, set: set, width: exactly(1)}
}

func (p *parser) anchorNode(a anchor) node {
	return node{kind: kindAnchor, flags: p.flags, anchor: a}
}

// adopt appends child to parent, if the tree has room for it.
func (p *parser) adopt(parent *node, child node) {
	parent.height = max(parent.height, child.height)
	p.room--
	if p.room < 0 {
		return
	}
	parent.children = append(parent.children, child)
}

// wrap returns a node of the given kind around child.
func (p *parser) wrap(k kind, child node) node {
	parent := node{kind: k, width: child.width}
	p.adopt(&parent, child)
	parent.height++
	return parent
}

// skipIgnored skips comments, and whitespace in verbose mode.
func (p *parser) skipIgnored() {
	for p.more() {
		start := p.pos
		switch {
		case p.accept("(?#"):
			if !p.skipComment(')') {
				p.fail(start, start+len("(?#"), "missing ), unterminated comment", `close the comment with ")"`)
			}
		case p.flags&verbose == 0:
			return
		case p.accept("#"):
			p.skipComment('\n')
		case strings.IndexByte(asciiSpace, p.pattern[start]) >= 0:
			p.pos++
		default:
			return
		}
	}
}

// skipComment skips past the next unescaped terminator, if there is one.
func (p *parser) skipComment(terminator rune) bool {
	for p.more() {
		switch p.next() {
		case terminator:
			return true
		case '\\':
			p.escapedCharacter()
		}
	}
	return false
}
