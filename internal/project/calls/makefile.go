package calls

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

var (
	oneShell     = lazy.Pattern(`(?m)^\.ONESHELL\s*:`)
	defineBlock  = lazy.Pattern(`(?ms)^ *(?:(?:export|override) +)*define\s.*?^\s*endef\b`)
	inlineRecipe = lazy.Pattern(`^[^#=:;]+:[^#=;]*;`)
)

// makefile reads each line of a recipe as a script of its own, as make runs it, or each whole recipe under .ONESHELL.
func (f *finder) makefile(file excerpt) {
	f.mark(file.whole(), indirect)
	joined := oneShell().MatchString(file.text)
	recipe := &builder{from: file}
	finish := func() {
		f.script(recipe.excerpt(), "")
		recipe = &builder{from: file}
	}
	for line := range logicalLines(file.text) {
		text := line.In(file.text)
		if strings.HasPrefix(text, "\t") {
			f.blocks = append(f.blocks, file.locate(line))
			f.checkRecipeLine(file, line)
			expandRecipeLine(recipe, line)
			if !joined {
				finish()
			}
			continue
		}
		before, _, hasComment := strings.Cut(text, "#")
		if strings.TrimSpace(before) == "endef" {
			finish()
			f.leaveOpen(file.locate(source.At(line.Start)).Start)
		}
		if strings.ContainsAny(before, ":=") { // a rule or a variable ends the recipe, and a conditional does not
			finish()
		}
		if rule := inlineRecipe().FindString(text); rule != "" {
			expandRecipeLine(recipe, source.Span{Start: line.Start + len(rule), End: line.End})
			finish()
		} else if hasComment {
			f.comment(file, source.Span{Start: line.Start + len(before), End: line.End})
		}
	}
	finish()
	f.markDefines(file)
}

// markDefines lets a comment above a define cover it, since one inside becomes a part of the variable's text.
func (f *finder) markDefines(file excerpt) {
	for _, match := range defineBlock().FindAllStringIndex(file.text, -1) {
		block := file.locate(source.Span{Start: match[0], End: match[1]})
		f.blocks = append(f.blocks, block)
		f.Defines = append(f.Defines, block)
	}
}

// leaveOpen marks a call that ends a variable's text, at an offset, since words may follow where that is used.
func (f *finder) leaveOpen(end int) {
	if len(f.Calls) == 0 {
		return
	}
	last := &f.Calls[len(f.Calls)-1]
	if last.Span.End == len(strings.TrimRight(f.text[:end], " \t\r\n")) {
		last.Open = true
	}
}

// expandRecipeLine appends a line as the shell gets it: without make's prefixes, with $$ as $, and with
// make's references masked.
func expandRecipeLine(b *builder, line source.Span) {
	text := b.from.text[:line.End]
	at := source.Skip(text, line.Start, " \t@+-")
	for at < len(text) {
		special := strings.IndexAny(text[at:], "$\n")
		if special < 0 {
			b.copy(at, len(text))
			break
		}
		b.copy(at, at+special)
		at += special
		replacement, length := someWords, 0
		switch rest := text[at:]; {
		case rest[0] == '\n':
			replacement = "\n"
			length = len(rest) - len(strings.TrimPrefix(rest[1:], "\t"))
		case strings.HasPrefix(rest, "$$"):
			replacement = "$"
			length = len("$$")
		default:
			length = referenceLength(rest)
		}
		b.Put(replacement, source.Span{Start: at, End: at + length})
		at += length
	}
	b.Put("\n", source.At(line.End))
}

// referenceLength returns the length of the $X, $(…) or ${…} that text starts with.
func referenceLength(text string) int {
	if !strings.HasPrefix(text, "$(") && !strings.HasPrefix(text, "${") {
		return min(len("$X"), len(text))
	}
	opening := text[1]
	closing := byte(')')
	if opening == '{' {
		closing = '}'
	}
	depth := 0
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case opening:
			depth++
		case closing:
			depth--
		}
		if depth == 0 {
			return i + 1
		}
	}
	return len(text)
}
