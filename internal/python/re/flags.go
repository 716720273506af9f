package re

import "strings"

type flags uint8

// The flags are in the order of flagLetters.
const (
	asciiOnly flags = 1 << iota
	ignoreCase
	locale
	multiline
	dotAll
	template
	unicodeAware
	verbose

	flagLetters = "aiLmstux"

	alphabetFlags = asciiOnly | unicodeAware
)

const flagsHelp = "write flags as (?i) at the start of the pattern, or as (?i:...) or (?-i:...); " +
	"they are a, i, m, s, u and x"

// globalFlags consumes and applies a group such as (?im), if one comes next.
func (p *parser) globalFlags(allowed bool) bool {
	start := p.pos
	if !p.accept("(?") {
		return false
	}
	on := p.flagRun()
	if on == 0 || !p.accept(")") {
		p.pos = start
		return false
	}
	if !allowed {
		group := p.since(start)
		p.fail(start, p.pos, "global flags not at the start of the expression",
			"move "+group+" to the very start, or write "+strings.TrimSuffix(group, ")")+":...) around a part")
	}
	p.flags |= on
	p.checkFlags(start, p.flags)
	return true
}

// scopedFlags reads the "i-s:" of (?i-s:...) and returns the flags of its body.
func (p *parser) scopedFlags(start int) flags {
	on := p.flagRun()
	p.checkFlags(start, on)
	var off flags
	if p.accept("-") {
		off = p.flagRun()
		if off == 0 {
			p.fail(start, p.pos, `missing flag after "-"`, flagsHelp)
		}
	}
	switch end := p.next(); {
	case isASCIILetter(end):
		p.fail(p.pos-1, p.pos, "unknown flag "+string(end), flagsHelp)
	case end != ':':
		p.fail(start, p.pos, `missing ":" after the flags`, flagsHelp)
	case off&(alphabetFlags|locale) != 0:
		p.fail(start, p.pos, "bad inline flags: cannot turn off flags 'a', 'u' and 'L'",
			"write (?a:...) for ASCII or (?u:...) for Unicode")
	case (on|off)&template != 0:
		p.fail(start, p.pos, "bad inline flags: the flag t cannot be scoped", "remove the flag t")
	case on&off != 0:
		p.fail(start, p.pos, "bad inline flags: flag turned on and off", `keep the flag on one side of "-"`)
	}
	if on&alphabetFlags != 0 {
		off |= alphabetFlags
	}
	return p.flags&^off | on
}

func (p *parser) flagRun() flags {
	var all flags
	for _, letter := range p.acceptRun(flagLetters, len(p.pattern)) {
		all |= 1 << strings.IndexRune(flagLetters, letter)
	}
	return all
}

func (p *parser) checkFlags(start int, on flags) {
	if on&locale != 0 {
		p.fail(start, p.pos, "bad inline flags: cannot use 'L' flag with a str pattern", "remove the flag L")
	} else if on&alphabetFlags == alphabetFlags {
		p.fail(start, p.pos, "bad inline flags: flags 'a' and 'u' are incompatible",
			"keep a for ASCII or u for Unicode")
	}
}
