package rules

import (
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var fusedItem = &lint.Rule{
	ID: "fused-item", Severity: lint.Warning, Traits: lint.FixedFirst,
	Doc: lint.Doc{
		Summary: "A list item that is indented under the one before it",
		Why: "YAML reads the line as more of the text above, so two invariants load as one, " +
			"with a dash in the middle. A sentence that a formatter wrapped just before a dash is left alone.",
		Bad:  "invariants:\n  - Tests pass\n    - Docs build",
		Good: "invariants:\n  - Tests pass\n  - Docs build",
		Fix:  "Unsafe: lines the dash up with the one above, unless only the item above starts with a capital.",
	},
	Check: func(p *lint.Pass) {
		for _, v := range p.Texts() {
			if v.Role == loader.Item && isPlain(v.Node) && !v.Node.InFlow && strings.Contains(v.Node.Text, "- ") {
				checkLaterLines(p, v.Node)
			}
		}
	},
}

// checkLaterLines reports each line of a plain item, after its first, that starts with a dash.
func checkLaterLines(p *lint.Pass, item *yamltree.Node) {
	text := p.YAML.Source
	indent := text[source.LineStart(text, item.Lead):item.Lead]
	for line := range laterLines(text, item.Span) {
		written := text[line.Start:min(line.End, item.Span.End)]
		content, hasDash := strings.CutPrefix(strings.TrimLeft(written, " "), "- ")
		if !hasDash || isWrapped(text, item, line, content) {
			continue
		}
		dash := line.Start + indentOf(written)
		d := lint.Problem{
			Span:  between(dash, dash+1),
			Cause: "This line is indented under the item above, so YAML joins the two into one text",
			Help:  "Line its dash up with the one above",
		}
		content = strings.TrimSpace(content)
		if yamledit.Scalar(content, false) == content { // on its own it needs no quotes
			d.Fixes = unsafeFix("Make it an item of its own", overwrite(between(line.Start, dash), indent))
		}
		if startsUpper(item.Text) && startsLower(content) { // a sub-list, which goes on with the item's sentence
			d.Help += ". If it is a part of that item, write the two as one sentence"
			d.Fixes = source.Manual(d.Fixes)
		}
		p.Report(d)
	}
}

// isWrapped reports whether a line goes on with the item's sentence, after a line that was too full for its dash.
func isWrapped(text string, item *yamltree.Node, line source.Span, content string) bool {
	const shortest, longest = 79, 95 // Prettier wraps before column 80, and PyYAML after the word that passes it
	above := strings.TrimRight(text[:line.Start], "\r\n")
	above = above[source.LineStart(above, len(above)):]
	width := utf8.RuneCountInString(above)
	isFull := shortest <= width && width <= longest && !endsWith(above, ".", "!", "?")
	return isFull && startsUpper(item.Text) && startsLower(content)
}
