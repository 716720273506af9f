package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var invisibleCharacter = &lint.Rule{
	ID: "invisible-character", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "Characters that hide text from a reviewer",
		Why: "A model reads Unicode tag characters that no editor shows, " +
			"and bidi controls show text in another order than it is read. " +
			"Zero-width characters do the same on a smaller scale. Emoji sequences, scripts that need joiners, " +
			"and visible escapes such as `\"\\u200b\"` are fine. The bad example has U+200B after its first word.",
		Bad:  "description: Tidy\u200b the imports",
		Good: "description: Tidy the imports",
		Fix:  "Unsafe: deletes the characters.",
	},
	Check: func(p *lint.Pass) {
		text := p.YAML.Source
		if p.Top == nil || p.YAML.ASCII {
			return
		}
		for node := range storedTexts(p) {
			for run := range hiddenRuns(node.Text) {
				if span := p.YAML.Locate(node, run.Start, run.End); strings.ContainsFunc(span.In(text), mayHide) {
					reportHidden(p, span, run.In(node.Text), p.Edit().Splice(node, run.Start, run.End, ""))
				}
			}
		}
		for _, comment := range p.YAML.Comments {
			for run := range hiddenRuns(comment.In(text)) {
				span := between(comment.Start+run.Start, comment.Start+run.End)
				reportHidden(p, span, span.In(text), overwrite(span, ""))
			}
		}
	},
}

// reportHidden reports a run of invisible characters that is written at span.
func reportHidden(p *lint.Pass, span source.Span, run string, removal []source.Edit) {
	first, _ := utf8.DecodeRuneInString(run)
	count := utf8.RuneCountInString(run)
	d := lint.Problem{
		Span: span, Cause: fmt.Sprintf("A reviewer cannot see the character U+%04X here, and a model reads it", first),
		Help: "Delete it", Fixes: unsafeFix("Delete "+message.Count(count, "invisible character"), removal),
	}
	if count > 1 {
		d.Cause = fmt.Sprintf("A reviewer cannot see these %d characters (U+%04X first), and a model reads them",
			count, first)
		d.Help = "Delete them"
	}
	if isBidiControl(first) {
		d.Cause = fmt.Sprintf(
			"The bidi control U+%04X can show a reviewer the text in another order than a model reads it", first)
	}
	p.Report(d)
}

const (
	zeroWidthSpace = '\u200b'
	nonJoiner      = '\u200c'
	joiner         = '\u200d'
	blackFlag      = '\U0001F3F4'
	firstTag       = '\U000E0000' // each tag stands for the ASCII character at its distance from this one
	cancelTag      = '\U000E007F'
)

func isBidiControl(r rune) bool {
	return '\u202a' <= r && r <= '\u202e' || '\u2066' <= r && r <= '\u2069'
}

func isBidiMark(r rune) bool { return r == '\u200e' || r == '\u200f' || r == '\u061c' }

func isTag(r rune) bool { return firstTag <= r && r <= cancelTag }

// isSelector reports whether r is a variation selector.
func isSelector(r rune) bool {
	return '\ufe00' <= r && r <= '\ufe0f' || '\U000E0100' <= r && r <= '\U000E01EF'
}

// isBlankGlyph reports whether r is a zero-width character, an invisible operator or a Hangul filler.
func isBlankGlyph(r rune) bool {
	return strings.ContainsRune("\u200b\u200c\u200d\ufeff\u2060\u2061\u2062\u2063\u2064\u3164\uffa0", r)
}

// mayHide reports whether r is one of the characters that a reviewer cannot see.
func mayHide(r rune) bool {
	if r < '\u061c' { // the lowest of them
		return false
	}
	isBidi := isBidiControl(r) || isBidiMark(r)
	return isBidi || isTag(r) || isSelector(r) || isBlankGlyph(r)
}

// hiddenRuns yields each run of invisible characters that no script or emoji needs.
func hiddenRuns(text string) iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		isRightToLeft := sync.OnceValue(func() bool { return strings.ContainsFunc(text, isRightToLeftLetter) })
		for run := range runsOf(text, mayHide) {
			before, _ := utf8.DecodeLastRuneInString(text[:run.Start])
			after, _ := utf8.DecodeRuneInString(text[run.End:])
			if !isNeeded(before, []rune(run.In(text)), after, isRightToLeft) && !yield(run) {
				return
			}
		}
	}
}

func isRightToLeftLetter(r rune) bool {
	return unicode.IsLetter(r) && unicode.In(r, unicode.Arabic, unicode.Hebrew, unicode.Syriac, unicode.Thaana)
}

// isNeeded reports whether a run of invisible characters is a proper part of the text around it.
func isNeeded(before rune, run []rune, after rune, isRightToLeft func() bool) bool {
	if isSelector(run[0]) { // one selector picks a glyph; more of them carry data
		run = run[1:]
	}
	switch {
	case len(run) == 0:
		return true
	case before == blackFlag && isTag(run[0]):
		return isRegionTag(run)
	case len(run) > 1:
		return false
	case run[0] == joiner && isEmoji(before) && isEmoji(after):
		return true
	case run[0] == joiner || run[0] == nonJoiner:
		return joinsLetters(before) || joinsLetters(after)
	case run[0] == zeroWidthSpace:
		return unicode.In(before, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar, unicode.Tibetan)
	}
	return isBidiMark(run[0]) && isRightToLeft()
}

// isRegionTag recognises the rest of a flag such as Scotland's: a short region code in tag characters.
func isRegionTag(run []rune) bool {
	code := run[:len(run)-1]
	isShort := 3 <= len(code) && len(code) <= 6
	isOther := func(r rune) bool { return !isTag(r) || !format.IsNamePart(string(r-firstTag)) }
	return isShort && run[len(run)-1] == cancelTag && !slices.ContainsFunc(code, isOther)
}

func isEmoji(r rune) bool {
	isSymbol := r > '\u2000' && r != utf8.RuneError && unicode.IsSymbol(r)
	return isSymbol || '\U0001F000' <= r && r <= '\U0001FAFF'
}

// joinsLetters reports whether r belongs to a script whose spelling may use joiners.
func joinsLetters(r rune) bool {
	return unicode.In(r, unicode.Letter, unicode.Mark) && !unicode.In(r,
		unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}
