package rules

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// isFalselyIndented reports whether a key starts with an odd space, as in text that is copied from a web page.
// YAML reads that as part of the key.
func isFalselyIndented(key *yamltree.Node) bool {
	return isPlain(key) && source.OddSpaceAt(key.Text) != ""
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
		d.Help, d.Fixes = indentationRemedy(p, first)
		p.Report(d)
	}
}

// indentationRemedy offers to indent with plain spaces every line that starts a key or a value.
func indentationRemedy(p *lint.Pass, first *yamltree.Node) (help string, fixes []lint.Fix) {
	text := p.YAML.Source
	var edits []source.Edit
	for node := range p.Top.Node.All() {
		if !isFalselyIndented(node) {
			continue
		}
		// The lines of a list of plain items were folded into one scalar.
		for line := node.Span.Start; line < node.Span.End; line = source.NextLine(text, line) {
			content := strings.TrimLeft(text[line:node.Span.End], " "+source.OddSpaces)
			indent := between(line, node.Span.End-len(content))
			spaces := strings.Repeat(" ", utf8.RuneCountInString(indent.In(text)))
			edits = append(edits, overwrite(indent, spaces)...)
		}
	}
	if len(yamltree.Parse(source.Apply(text, edits)).Problems) > 0 {
		edits = nil
	}
	space := source.OddSpaceAt(first.Text)
	return "It is indented with " + space + ", which YAML reads as text: indent with plain spaces",
		unsafeFix("Indent with plain spaces", edits)
}

// lostItsContent reports whether a key is empty only because the lines under it are indented with odd spaces.
func lostItsContent(p *lint.Pass, v *loader.Value) bool {
	return v.Node.Span.Empty() && v.Parent == p.Top.Node &&
		source.OddSpaceAt(strings.TrimLeft(p.YAML.Source[v.Node.Span.End:], " \r\n")) != "" &&
		slices.ContainsFunc(p.Top.Unknown, func(pair yamltree.Pair) bool { return isFalselyIndented(pair.Key) })
}
