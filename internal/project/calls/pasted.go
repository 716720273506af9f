package calls

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/lazy"
)

// This file recognises the dashes and quotes that a word processor or a chat program puts into a call.

// retyped spells a word such as –arg with two hyphens and no invisible character. Any other word stays as it is.
func retyped(text string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII }) {
		return text
	}
	plain := dash().ReplaceAllString(invisible().ReplaceAllString(text, ""), "-")
	if !strings.HasPrefix(plain, "-") {
		return text
	}
	return "--" + strings.TrimLeft(plain, "-")
}

var (
	dash      = lazy.Pattern(`[\p{Pd}−]`)
	invisible = lazy.Pattern(`\p{Cf}`)
)

// oddOption takes a word that only looks like an option. What the call then lacks is most likely its value.
func (p *callParser) oddOption(w word, meant string) {
	written, _, hasValue := strings.Cut(w.text, "=")
	option := w.part(0, len(written))
	option.Text = meant
	p.OddOptions = append(p.OddOptions, option)
	p.addOther(w)
	p.afterUnknown = !hasValue
	p.afterVariable = false
	p.Open = true
}

// opensCurlyQuotes reports whether a word such as note=“two starts a quotation that one of the next words ends.
func opensCurlyQuotes(w word, rest []word) bool {
	const longestQuotation = 100
	closes := func(next word) bool {
		return strings.HasSuffix(next.text, "”") || strings.HasSuffix(next.text, "’")
	}
	isOpen := strings.ContainsAny(w.text, "“‘") && curlyOpening().MatchString(w.text) && !closes(w)
	hasSpace := strings.Contains(w.text, " ") // so it is in real quotes
	return isOpen && !hasSpace && slices.ContainsFunc(rest[:min(len(rest), longestQuotation)], closes)
}

var curlyOpening = lazy.Pattern(`^(?:[\w-]+=)*[“‘][^”]+$`)
