package ide

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/manual"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
)

// wordAround returns the run of letters, digits, underscores and extra characters around an offset.
func wordAround(text string, offset int, extra string) source.Span {
	isPart := func(i int) bool {
		continuesName := python.NameLength("_"+text[i:i+1]) == 2
		return continuesName || strings.IndexByte(extra, text[i]) >= 0
	}
	word := source.At(offset)
	for word.Start > 0 && isPart(word.Start-1) {
		word.Start--
	}
	for word.End < len(text) && isPart(word.End) {
		word.End++
	}
	return word
}

// placeholders offers the arguments after $ or ${.
// A closing brace is replaced too, so that the cursor ends up after it.
func (c *completer) placeholders() {
	c.Span = wordAround(c.Text, c.cursor, "")
	before, braced := strings.CutSuffix(c.Text[:c.Span.Start], "{")
	if dollars := len(before) - len(strings.TrimRight(before, "$")); dollars%2 == 0 {
		return // each $$ is a dollar sign
	}
	closer := ""
	if braced {
		closer = "}"
	}
	if braced && strings.HasPrefix(c.Text[c.Span.End:], closer) {
		c.Span.End += len(closer)
	} else if c.Symbol(c.Span.In(c.Text)) == nil {
		c.Span.End = c.cursor // what follows is the next word of the sentence
	}
	for _, a := range c.usableArguments() {
		if fitsPlaceholder(a.name()) {
			c.add(c.argumentItem(a, a.name()+closer))
		}
	}
}

// fitsPlaceholder is false for a non-ASCII identifier, which a placeholder cannot refer to.
func fitsPlaceholder(name string) bool { return python.NameLength(name) == len(name) }

// openRuleList matches an ignore comment up to a place inside its brackets.
var openRuleList = lazy.Pattern(`(?:#|//|<!--)[ \t]*actionlint:[ \t]*ignore(?:-file)? *\[([^\]]*)$`)

// ruleAt returns the rule ID at the cursor, and the whole list, if the cursor is in an ignore comment's brackets.
func (d *Document) ruleAt(comment source.Span, cursor int) (id source.Span, list string, ok bool) {
	match := openRuleList().FindStringSubmatch(d.Text[comment.Start:cursor])
	if match == nil {
		return id, "", false
	}
	return wordAround(d.Text, cursor, "-"), d.Text[cursor-len(match[1]) : comment.End], true
}

func (c *completer) ignoredRules(comment source.Span) {
	id, list, ok := c.ruleAt(comment, c.cursor)
	if !ok {
		return
	}
	c.Span = id
	list, _, closed := strings.Cut(list, "]")
	closer := ""
	if !closed && id.End == comment.End {
		closer = "]"
	}
	listed := map[string]bool{}
	for other := range strings.SplitSeq(list, ",") {
		listed[strings.TrimSpace(other)] = true
	}
	for _, rule := range c.Rules() {
		if !listed[rule.ID] || rule.ID == id.In(c.Text) {
			c.add(Item{
				Label: rule.ID, Kind: ValueItem, Detail: rule.Severity.String(), Text: rule.ID + closer,
				describe: func() string { return manual.Rule(rule) },
			})
		}
	}
}
