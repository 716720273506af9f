package yamltree

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
)

// cursor moves through a file from token to token, and notes what lies between them.
type cursor struct {
	text     string
	at       int
	last     int // the end of the last token
	comments []source.Span
	tabs     []source.Span // runs of tabs where PyYAML allows none
}

// advance moves past a token that ends at end.
func (c *cursor) advance(end int) source.Span {
	span := source.Span{Start: c.at, End: min(end, len(c.text))}
	c.at, c.last = span.End, span.End
	return span
}

// peek returns the first byte of the next token, or 0 at the end.
func (c *cursor) peek() byte {
	c.skipGap()
	if c.at < len(c.text) {
		return c.text[c.at]
	}
	return 0
}

// take consumes the indicator if it comes next. Outside flow style, white space must follow it.
func (c *cursor) take(indicator byte, inFlow bool) bool {
	if c.peek() != indicator || !inFlow && !endsToken(c.text, c.at+1) {
		return false
	}
	c.advance(c.at + 1)
	return true
}

// skipGap moves past the white space and the comments before the next token.
func (c *cursor) skipGap() {
	for c.at < len(c.text) {
		switch c.text[c.at] {
		case ' ', '\n', '\r':
			c.at++
		case '\t':
			c.noteTab(c.at)
			c.at++
		case '#':
			c.skipComment()
		case 0xC2, 0xE2: // the first bytes of the other line breaks
			length := breakLength(c.text, c.at)
			if length == 0 {
				return
			}
			c.at += length
		default:
			return
		}
	}
}

func (c *cursor) skipComment() {
	end := lineEnd(c.text, c.at)
	c.comments = append(c.comments, source.Span{Start: c.at, End: end})
	c.at = end
}

// noteTab adds the tab at offset to the last run, or starts a new run.
func (c *cursor) noteTab(at int) {
	if last := len(c.tabs) - 1; last >= 0 && c.tabs[last].End == at {
		c.tabs[last].End++
		return
	}
	c.tabs = append(c.tabs, source.Span{Start: at, End: at + 1})
}

// noteTabs notes every tab in span.
func (c *cursor) noteTabs(span source.Span) {
	for at := span.Start; ; at++ {
		next := strings.IndexByte(c.text[at:span.End], '\t')
		if next < 0 {
			return
		}
		at += next
		c.noteTab(at)
	}
}

// skipPrologue skips the BOM, the directives and the "---".
func (c *cursor) skipPrologue() {
	if strings.HasPrefix(c.text, source.BOM) {
		c.advance(len(source.BOM))
	}
	for c.peek() == '%' {
		line := c.text[c.at:lineEnd(c.text, c.at)]
		if isMarker(line, 0, "%YAML") || isMarker(line, 0, "%TAG") {
			directive, _, _ := strings.Cut(line, " #")
			c.noteTabs(c.advance(c.at + len(directive)))
		} else {
			c.advance(c.at + len(line))
		}
	}
	if isMarker(c.text, c.at, "---") && (c.at == 0 || !isBlank(c.text[c.at-1])) {
		c.advance(c.at + len("---"))
	}
}
