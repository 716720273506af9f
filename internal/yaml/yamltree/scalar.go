package yamltree

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/cleveragents/actionlint/internal/source"
)

// scalar finds the span of a scalar, and what in it only yaml.v3 accepts.
func (b *builder) scalar(n *Node, y *yaml.Node) {
	n.Kind, n.Text = String, y.Value
	switch {
	case y.Style&yaml.DoubleQuotedStyle != 0:
		b.quoted(n, DoubleQuoted, '"')
	case y.Style&yaml.SingleQuotedStyle != 0:
		b.quoted(n, SingleQuoted, '\'')
	case y.Style&yaml.LiteralStyle != 0:
		b.block(n, Literal)
	case y.Style&yaml.FoldedStyle != 0:
		b.block(n, Folded)
	case y.Value == "":
		n.Span = source.At(b.last)
	default:
		b.plain(n)
	}
	if b.patched && n.Kind != Invalid {
		n.Text = decodeScalar(b.text, n).String()
	}
}

// plain finds the end of a scalar without quotes. PyYAML allows no tab in one.
func (b *builder) plain(n *Node) {
	b.skipGap()
	end := b.at + len(n.Text)
	if !strings.HasPrefix(b.text[b.at:], n.Text) {
		end = endOfContent(b.text, b.at, n.Text, " \t")
	}
	n.Span = b.advance(end)
	tabsBefore := len(b.tabs)
	b.noteTabs(n.Span)
	if len(b.tabs) > tabsBefore {
		n.Kind = Invalid
	}
	if n.InFlow && strings.HasSuffix(n.Text, ":") && end < len(b.text) && strings.IndexByte(",[]{}", b.text[end]) >= 0 {
		b.gluedColons = append(b.gluedColons, end)
	}
}

// endOfContent returns where value ends in text, given where it starts. Folding and
// indentation change only blanks and line breaks, so the other bytes are counted.
func endOfContent(text string, at int, value, blanks string) int {
	skipSpace := func(s string, i int) int {
		for i < len(s) {
			if length := breakLength(s, i); length > 0 {
				i += length
			} else if s[i] <= ' ' && strings.IndexByte(blanks, s[i]) >= 0 {
				i++
			} else {
				break
			}
		}
		return i
	}
	for i := skipSpace(value, 0); i < len(value) && at < len(text); i = skipSpace(value, i) {
		at = skipSpace(text, at)
		// The rest of a line is usually the same in both. If it is not, step through it byte by byte.
		line := strings.TrimRight(value[i:lineEnd(value, i)], blanks)
		if len(line) < 256 && strings.HasPrefix(text[at:], line) {
			i += len(line)
			at += len(line)
			continue
		}
		for end := i + len(line); i < end && at < len(text); i = min(skipSpace(value, i+1), end) {
			at = skipSpace(text, at) + 1
		}
	}
	return min(at, len(text))
}

// quoted finds the closing quote.
func (b *builder) quoted(n *Node, style Style, quote byte) {
	b.skipGap()
	n.Style = style
	end := b.at + 1
	for ; end < len(b.text); end++ {
		c := b.text[end]
		if c != quote && c != '\\' {
			continue
		}
		if style == DoubleQuoted && c == '\\' {
			end++
			if strings.HasPrefix(b.text[end:], "'") {
				b.refuse(n, source.Span{Start: end - 1, End: end + 1}, escapedApostrophe(end-1))
			}
		} else if style == SingleQuoted && strings.HasPrefix(b.text[end:], "''") {
			end++
		} else if c == quote {
			break
		}
	}
	n.Span = b.advance(end + 1)
}

// block finds the header, the indentation and the end of literal or folded text.
func (b *builder) block(n *Node, style Style) {
	b.skipGap()
	n.Style = style
	n.Span = b.advance(blockHeaderEnd(b.text, b.at))
	if strings.HasPrefix(b.text[b.at:], "#") {
		b.refuse(n, source.Span{Start: b.at, End: b.at + 1}, commentOnBlockHeader(b.at))
	}
	b.at = skipBlanks(b.text, b.at)
	b.noteTabs(source.Span{Start: b.last, End: b.at})
	if strings.HasPrefix(b.text[b.at:], "#") {
		b.skipComment()
	}
	n.extra = &extra{indent: -1}
	end := endOfContent(b.text, b.at, n.Text, " ")
	if end == b.at {
		return
	}
	n.extra.indent = firstIndent(b.text[b.at:]) - firstIndent(n.Text)
	n.Span.End = b.advance(lineEnd(b.text, end)).End
}

// blockHeaderEnd returns the end of a header such as "|" or ">+2" that starts at offset.
func blockHeaderEnd(text string, at int) int {
	for at++; at < len(text) && (isDigit(text[at]) || text[at] == '+' || text[at] == '-'); {
		at++
	}
	return at
}

// firstIndent counts the spaces before the first line of text that is not blank.
func firstIndent(text string) int {
	spaces := 0
	for at := 0; at < len(text); {
		if length := breakLength(text, at); length > 0 {
			spaces = 0
			at += length
		} else if text[at] == ' ' {
			spaces++
			at++
		} else {
			break
		}
	}
	return spaces
}
