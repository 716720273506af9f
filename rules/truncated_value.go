package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var truncatedValue = &lint.Rule{
	ID: "truncated-value", Severity: lint.Warning, Traits: lint.FixedFirst,
	Doc: lint.Doc{
		Summary: "A `#` that cuts text short",
		Why: "Outside quotes, a space and a `#` start a comment, so the agent is told only what comes before. " +
			"A Markdown `## Heading` in text with no `|` is lost in the same way. " +
			"A comment with a space after a single `#` is assumed to be intended, and so is one after a pattern's `$`.",
		Bad:  "description: Fix issue #42 and close it",
		Good: `description: "Fix issue #42 and close it"`,
		Fix:  "Unsafe: puts the whole text in quotes, or makes it block text.",
	},
	Check: func(p *lint.Pass) {
		if len(p.YAML.Comments) == 0 {
			return
		}
		for _, v := range p.Values {
			takesText := v.Key.Type == format.Text || v.Key.Type == format.AnyArgumentValue || v.Role == loader.Item
			if !takesText || v.Key.Choices != nil {
				continue
			}
			isWholePattern := v.Key == format.ValidationPattern && endsWith(v.Text, "$") && !endsWith(v.Text, `\$`)
			if v.Verdict == loader.Valid && !isWholePattern {
				checkTruncation(p, v.Node, v.Key == format.Default)
			}
			if v.Loads() && v.Role == loader.Whole && v.Key.Type == format.Text {
				checkHeadings(p, v)
			}
		}
		for node := range schemaNodes(p) {
			for _, pair := range node.Pairs {
				isLostValue := isOneOf(pair.Key.Text, "default", "const") && pair.Value.Span.Empty()
				if isOneOf(pair.Key.Text, "description", "title") || isLostValue {
					checkTruncation(p, pair.Value, false)
				}
			}
		}
	},
}

// checkTruncation reports a comment that reads as the rest of the plain text before it.
func checkTruncation(p *lint.Pass, node *yamltree.Node, isDefault bool) {
	if !isPlain(node) || node.Kind != yamltree.String && !node.Span.Empty() {
		return
	}
	comment, ok := p.Edit().TrailingText(node)
	if !ok {
		return
	}
	ending := lastWords(node.Text)
	d := lint.Problem{
		Span: comment, Subject: ending,
		Cause: "YAML reads this as a comment, so the text ends at " + message.Quote(ending),
		Help:  "Put the whole text in quotes. If it is a comment, put a space after the '#'",
	}
	whole := between(node.Span.Start, comment.End)
	if node.Span.Empty() {
		d.Cause = "YAML reads this as a comment, so the value is null"
		whole.Start = comment.Start
	}
	mayBeFused := !isOneLine(p, node.Span) && strings.Contains(node.Text, " - ") // fused-item must part it first
	if !node.InFlow && !mayBeFused {
		d.Fixes = unsafeFix("Put the whole text in quotes", p.Edit().Quote(whole))
	}
	isOneWord := node.Text != "" && !strings.Contains(node.Text, " ")
	if isDefault && isOneWord && startsLower(comment.In(p.YAML.Source)[len("#"):]) { // as in main #the usual one
		d.Fixes = source.Manual(d.Fixes)
	}
	p.Report(d)
}

// checkHeadings reports a Markdown heading that is indented under a key, before or after its plain text.
func checkHeadings(p *lint.Pass, v *loader.Value) {
	text, node := p.YAML.Source, v.Node
	if !isPlain(node) || node.InFlow {
		return
	}
	key := v.KeyNode.Span
	end := max(node.Span.End, key.End) // of the text and the comments after it
	for comment, ok := p.Edit().CommentAfter(key.End); ok; comment, ok = p.Edit().CommentAfter(comment.End) {
		isAfter := comment.Start >= end
		if isAfter && strings.TrimSpace(text[end:comment.Start]) != "" {
			return
		}
		end = max(end, comment.End)
		isBeside := isAfter && !node.Span.Empty() && !source.StartsLine(text, comment.Start)
		isUnderKey := source.Column(text, comment.Start) > source.Column(text, key.Start)
		if yamltree.IsHeading(comment.In(text)) && !isBeside && isUnderKey {
			p.Report(lint.Problem{
				Span: comment, Subject: v.Key.Name,
				Cause: "YAML reads this heading as a comment, so it is left out of " + nameOf(v),
				Help:  "Put '|' after " + message.Quote(v.KeyNode.Text+":") + ", and start the text on the next line",
				Fixes: unsafeFix("Make it block text", keepHeading(text, v, comment)),
			})
			return // one '|' keeps every heading
		}
	}
}

// keepHeading puts a '|' after the key, if the heading and the text line up below it.
func keepHeading(text string, v *loader.Value, heading source.Span) []source.Edit {
	if !startsWith(text[v.KeyNode.Span.End:], ":") {
		return nil
	}
	afterColon := v.KeyNode.Span.End + len(":")
	first := source.Skip(text, afterColon, " \r\n")
	indent := source.Column(text, first)
	linesUp := source.StartsLine(text, first) && indent == source.Column(text, heading.Start)
	if !linesUp || v.Node.Start != v.Node.Span.Start {
		return nil
	}
	for line := range laterLines(text, between(first, v.Node.Span.End)) {
		if content := line.In(text); !isBlank(content) && indentOf(content) < indent {
			return nil // it would end the block
		}
	}
	return []source.Edit{source.Insert(afterColon, " |")}
}

// lastWords returns the end of a text, for a message.
func lastWords(text string) string {
	const shown = 40
	text = secret.Mask(text)
	if len(text) <= shown {
		return text
	}
	return "…" + strings.ToValidUTF8(text[len(text)-shown:], "")
}
