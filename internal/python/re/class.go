package re

// member is one character, or one category such as \d, between brackets.
type member struct {
	char     rune
	category category
}

// class reads what follows the "[" at start.
func (p *parser) class(start int) node {
	set := &charSet{negated: p.accept("^")}
	// A "]" that comes first is a member.
	for first := true; first || !p.accept("]"); first = false {
		if !p.more() {
			p.fail(start, start+1, "unterminated character set",
				`close the set with "]", or write \[ for the character itself`)
			break
		}
		p.classItem(set)
	}
	return p.setNode(set)
}

// classItem adds one member, or a range of them, to set.
func (p *parser) classItem(set *charSet) {
	start := p.pos
	low := p.member()
	high := low
	if !p.at("-]") && p.accept("-") && p.more() {
		high = p.member()
		help := ""
		if low.category != 0 || high.category != 0 {
			help = `put "-" last in the set, or write \-`
		} else if low.char > high.char {
			help = `put the lower character first, or write \- for a hyphen`
		}
		if help != "" {
			p.fail(start, p.pos, "bad character range "+printable(p.since(start)), help)
		}
	}
	if low.category != 0 {
		set.categories |= low.category
		return
	}
	p.room--
	if p.room >= 0 {
		set.ranges = append(set.ranges, runeRange{low.char, high.char})
	}
}

func (p *parser) member() member {
	start := p.pos
	if r := p.next(); r != '\\' {
		return member{char: r}
	}
	letter := p.escapedCharacter()
	if c := categoryOf(letter); c != 0 {
		return member{category: c}
	}
	return member{char: p.characterEscape(start, letter)}
}
