package re

import (
	"math"
	"strconv"

	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
)

// reference is a place in the pattern that names a group. Its group is 0 after an error.
type reference struct{ group, start, end int }

func (p *parser) namedReference(start int, name string) reference {
	p.checkGroupName(start, name)
	number, known := p.groupByName[name]
	if !known {
		p.fail(start, p.pos, "unknown group name "+python.Repr(name),
			"define the group earlier, with (?P<"+printable(name)+">...)")
	}
	return reference{number, start, p.pos}
}

// foreignBackreference reads \k<name>, as most other engines spell it.
func (p *parser) foreignBackreference(start int) node {
	if p.accept("<") {
		if name, ok := p.acceptForeignName(); ok {
			fixed := "(?P=" + name + ")"
			edit := source.Edit{Span: source.Span{Start: start, End: p.pos}, Text: fixed}
			p.respell(start, edit, `bad escape \k`, "write "+fixed)
			return p.backreference(p.namedReference(start, name))
		}
	}
	p.fail(start, start+len(`\k`), `bad escape \k`, escapeHelp('k'))
	return node{}
}

func (p *parser) backreference(ref reference) node {
	if !p.requireClosedGroup(ref) {
		return node{}
	}
	return node{kind: kindBackreference, flags: p.flags, group: ref.group, width: p.groups[ref.group-1].width}
}

func (p *parser) requireGroup(ref reference) bool {
	if ref.group < 1 || ref.group > len(p.groups) {
		p.fail(ref.start, ref.end, "invalid group reference "+strconv.Itoa(ref.group),
			"refer to an earlier group in parentheses, counting from 1")
		return false
	}
	return true
}

func (p *parser) requireClosedGroup(ref reference) bool {
	switch {
	case !p.requireGroup(ref):
	case !p.groups[ref.group-1].closed:
		p.fail(ref.start, ref.end, "cannot refer to an open group", `move the reference after the group's ")"`)
	case p.firstInLookbehind != 0 && ref.group >= p.firstInLookbehind:
		p.fail(ref.start, ref.end, "cannot refer to group defined in the same lookbehind subpattern",
			"define the group before the look-behind")
	default:
		return true
	}
	return false
}

// conditional reads what follows the "(?(" of (?(group)yes|no).
func (p *parser) conditional(start int) node {
	ref := p.condition(start)
	if p.firstInLookbehind != 0 {
		p.requireClosedGroup(ref)
	}
	p.conditions = append(p.conditions, ref)

	const frames = 1
	p.descend(start, frames)
	yes := p.sequence(false)
	var no node
	if p.accept("|") {
		no = p.sequence(false)
	}
	if p.at("|") {
		p.fail(p.pos, p.pos+1, "conditional backref with more than two branches", "put the further choices in (?:...)")
	}
	p.ascend(start, frames)

	choice := node{kind: kindConditional, group: ref.group, width: yes.width.union(no.width)}
	p.adopt(&choice, yes)
	p.adopt(&choice, no)
	choice.height++
	return choice
}

func (p *parser) condition(start int) reference {
	name := p.name(start, ")", "group name")
	if python.IsIdentifier(name) {
		return p.namedReference(start, name)
	}
	// Python 3.11 still takes whatever int() takes, such as "+1".
	number, ok := python.Int(name)
	if !ok || !number.IsUint64() || number.Uint64() > math.MaxInt32 {
		p.fail(start, p.pos, "bad character in group name "+python.Repr(name),
			"give the name or the number of a group as the condition")
		return reference{}
	}
	return reference{int(number.Uint64()), start, p.pos}
}
