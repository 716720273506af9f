package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var fusedItem = &lint.Rule{
	ID: "fused-item", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A list item that is indented under the one before it",
		Why:     "YAML reads the line as more of the text above, so two invariants load as one, with a dash in the middle.",
		Bad:     "invariants:\n  - Tests pass\n    - Docs build",
		Good:    "invariants:\n  - Tests pass\n  - Docs build",
		Fix:     "Unsafe: lines the dash up with the one above.",
	},
	Check: func(p *lint.Pass) {
		text := p.YAML.Source
		for _, v := range p.Texts() {
			item := v.Node
			if v.Role != loader.Item || item.Style != yamltree.Plain || item.InFlow || item.Alias != nil || !strings.Contains(item.Text, "- ") {
				continue
			}
			indent := text[source.LineStart(text, item.Lead):item.Lead]
			for line := source.NextLine(text, item.Span.Start); line < item.Span.End; line = source.NextLine(text, line) {
				rest := strings.TrimLeft(text[line:item.Span.End], " ")
				if dash := item.Span.End - len(rest); strings.HasPrefix(rest, "- ") {
					d := lint.Problem{
						Span:  source.Span{Start: dash, End: dash + 1},
						Cause: "This line is indented under the item above, so YAML joins the two into one text",
						Help:  "Line its dash up with the one above",
					}
					if own := strings.TrimSpace(text[dash+1 : min(source.LineEnd(text, dash), item.Span.End)]); yamledit.Scalar(own, false) == own {
						d.Fixes = unsafeFix("Make it an item of its own", []source.Edit{{Span: source.Span{Start: line, End: dash}, Text: indent}})
					}
					p.Report(d)
				}
			}
		}
	},
}
