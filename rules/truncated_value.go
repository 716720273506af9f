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
	ID: "truncated-value", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `#` that cuts text short",
		Why:     "Outside quotes, a space and a `#` start a comment, so the agent is told only what comes before. A comment with a space after its `#` is assumed to be intended.",
		Bad:     "description: Fix issue #42 and close it",
		Good:    `description: "Fix issue #42 and close it"`,
		Fix:     "Unsafe: puts the whole text in quotes.",
	},
	Check: func(p *lint.Pass) {
		if len(p.YAML.Comments) == 0 {
			return
		}
		for _, v := range p.Values {
			isProse := v.Key.Choices == nil && (v.Key.Type == format.Text || v.Key.Type == format.AnyArgumentValue || v.Role == loader.Item)
			if isProse && v.Verdict == loader.Valid {
				checkTruncation(p, v.Node)
			}
		}
		for node := range schemaNodes(p) {
			for _, pair := range node.Pairs {
				if pair.Key.Text == "description" || pair.Key.Text == "title" {
					checkTruncation(p, pair.Value)
				}
			}
		}
	},
}

func checkTruncation(p *lint.Pass, node *yamltree.Node) {
	if node.Style != yamltree.Plain || node.Alias != nil || node.Kind != yamltree.String && !node.Span.Empty() {
		return
	}
	comment, ok := p.Edit().TrailingText(node)
	if !ok {
		return
	}
	ending := lastWords(node.Text)
	d := lint.Problem{
		Span: comment, Subject: ending, Cause: "YAML reads this as a comment, so the text ends at " + message.Quote(ending),
		Help: "Put the whole text in quotes. If it is a comment, put a space after the '#'",
	}
	whole := source.Span{Start: node.Span.Start, End: comment.End}
	if node.Span.Empty() {
		d.Cause, whole.Start = "YAML reads this as a comment, so the value is null", comment.Start
	}
	if !node.InFlow {
		d.Fixes = unsafeFix("Put the whole text in quotes", p.Edit().Quote(whole))
	}
	p.Report(d)
}

func lastWords(text string) string {
	const shown = 40
	text = secret.Mask(text)
	if len(text) <= shown {
		return text
	}
	return "…" + strings.ToValidUTF8(text[len(text)-shown:], "")
}
