package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// checkArgumentQuotes looks at each default and pattern. In prose, curly quotes do no harm, and
// the keys that take a name or a choice refuse them.
func checkArgumentQuotes(p *lint.Pass) {
	if p.YAML.ASCII {
		return
	}
	for _, v := range p.Texts() {
		if v.Key == format.Default || v.Key == format.ValidationPattern {
			reportCurlyQuotes(p, v.Node.Target())
		}
	}
}

// checkKeywordQuotes looks at the keywords of a schema that a value is compared with.
func checkKeywordQuotes(p *lint.Pass, mapping *yamltree.Node, pair yamltree.Pair) {
	if p.YAML.ASCII || !isOneOf(pair.Key.Text, "required", "enum", "const", "default", "pattern") {
		return
	}
	reportCurlyQuotes(p, pair.Value.Target())
	for _, item := range pair.Value.Items {
		isConsistent := pair.Key.Text == "required" && isInCurlyQuotes(item) && hasProperty(mapping, item.Text)
		if !isConsistent {
			reportCurlyQuotes(p, item.Target())
		}
	}
}

func hasProperty(mapping *yamltree.Node, name string) bool {
	properties, found := mapping.Entry("properties")
	if found {
		_, found = properties.Value.Entry(name)
	}
	return found
}

// isInCurlyQuotes recognises the quotes that a word processor or a chat program puts around a value.
func isInCurlyQuotes(node *yamltree.Node) bool {
	if node.Kind != yamltree.String || node.Style != yamltree.Plain {
		return false
	}
	isBetween := func(opening, closing string) bool {
		hasOnePair := strings.Count(node.Text, opening) == 1 && strings.Count(node.Text, closing) == 1
		return strings.HasPrefix(node.Text, opening) && strings.HasSuffix(node.Text, closing) && hasOnePair
	}
	return isBetween("“", "”") || isBetween("‘", "’")
}

func reportCurlyQuotes(p *lint.Pass, node *yamltree.Node) {
	if !isInCurlyQuotes(node) {
		return
	}
	problem := lint.Problem{
		Span: node.Span, Cause: "Curly quotes are not quotes in YAML, so they are part of the value",
		Help: "Write straight quotes in their place, or around them if they are meant",
	}
	if straight := straightQuoteFor(node.Text); straight != "" {
		const width = len("“")
		problem.Fixes = unsafeFix("Use straight quotes", []source.Edit{
			{Span: between(node.Span.Start, node.Span.Start+width), Text: straight},
			{Span: between(node.Span.End-width, node.Span.End), Text: straight},
		})
	}
	p.Report(problem)
}

// straightQuoteFor returns a quote in which a text needs no escape, or "".
func straightQuoteFor(text string) string {
	switch {
	case !strings.ContainsAny(text, `"\`):
		return `"`
	case !strings.Contains(text, "'"):
		return "'"
	}
	return ""
}
