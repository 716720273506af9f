package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// Text that is copied from a web page is often indented with no-break spaces, which YAML reads as part of a key.
const noBreakSpace = "\u00a0"

// isFalselyIndented reports whether a key starts with a no-break space.
func isFalselyIndented(key *yamltree.Node) bool {
	return isPlain(key) && startsWith(key.Text, noBreakSpace)
}

// checkIndentation reports all such keys as one mistake, since one paste makes them all.
func checkIndentation(p *lint.Pass) {
	var first *yamltree.Node
	for o := range p.Objects() {
		if o.Unknown == nil { // such a key is always unknown
			continue
		}
		for _, pair := range o.Node.Pairs {
			if isFalselyIndented(pair.Key) && (first == nil || pair.Key.Span.Start < first.Span.Start) {
				first = pair.Key
			}
		}
	}
	if first != nil {
		d := lint.Problem{Span: first.Span, Subject: first.Text, Cause: unknownKeyCause(first)}
		d.Help, d.Fixes = indentationRemedy(p)
		p.Report(d)
	}
}

// indentationRemedy offers to indent with plain spaces every line that starts a key or a value.
func indentationRemedy(p *lint.Pass) (help string, fixes []lint.Fix) {
	text := p.YAML.Source
	var edits []source.Edit
	for node := range p.Top.Node.All() {
		if !isFalselyIndented(node) {
			continue
		}
		// The lines of a list of plain items were folded into one scalar.
		for line := node.Span.Start; line < node.Span.End; line = source.NextLine(text, line) {
			content := strings.TrimLeft(text[line:node.Span.End], " "+noBreakSpace)
			indent := between(line, node.Span.End-len(content))
			edits = append(edits, overwrite(indent, strings.ReplaceAll(indent.In(text), noBreakSpace, " "))...)
		}
	}
	if len(yamltree.Parse(source.Apply(text, edits)).Problems) > 0 {
		edits = nil
	}
	return "It is indented with a no-break space (U+00A0), which YAML reads as text: indent with plain spaces",
		unsafeFix("Indent with plain spaces", edits)
}

// lostItsContent reports whether a key is empty only because the lines under it are indented with no-break spaces.
func lostItsContent(p *lint.Pass, v *loader.Value) bool {
	return v.Node.Span.Empty() && v.Parent == p.Top.Node &&
		startsWith(strings.TrimLeft(p.YAML.Source[v.Node.Span.End:], " \r\n"), noBreakSpace) &&
		slices.ContainsFunc(p.Top.Unknown, func(pair yamltree.Pair) bool { return isFalselyIndented(pair.Key) })
}
