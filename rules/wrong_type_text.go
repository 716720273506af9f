package rules

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// textRemedy returns the help and the fixes for a value that was meant as text, but that YAML reads as something else.
func textRemedy(p *lint.Pass, v *loader.Value) (string, []lint.Fix) {
	const title = "Put it in quotes"
	switch node := v.Node; {
	case node.Alias != nil:
		return "Write the text here, or put the anchored value in quotes", nil
	case node.Tagged:
		return "Remove the tag", nil
	case node.Kind == yamltree.Null:
		return "Give it a value, or put the word in quotes if it is the text", unsafeFix(title, p.Edit().QuoteScalar(node))
	case v.Key == format.AutomationProfile && node.Kind == yamltree.Bool:
		return "Name a profile, such as manual or supervised, or remove the key", nil
	case v.Key == format.SchemaVersion && node.IsScalar():
		return `Write "1", in quotes`, safeFix(p, node, title, p.Edit().QuoteScalar(node))
	case node.IsScalar():
		return title, safeFix(p, node, title, p.Edit().QuoteScalar(node))
	case isLabelledText(p, node) && slices.Contains(fieldNames, node.Pairs[0].Key.Text) && node.Pairs[0].Value.Kind == yamltree.String:
		label := source.Span{Start: node.Span.Start, End: node.Pairs[0].Value.Span.Start}
		remove := "Remove " + message.Quote(node.Pairs[0].Key.Text+":")
		return remove + ", and write the text alone", unsafeFix(remove, []source.Edit{{Span: label}})
	case isLabelledText(p, node):
		help := "A colon before a space makes a key: put the whole text in quotes"
		if v.Key == format.Invariants && node.Pairs[0].Key.Style == yamltree.Plain {
			return help, safeFix(p, node, title, p.Edit().Quote(node.Span))
		}
		return help, unsafeFix(title, p.Edit().Quote(node.Span))
	case node.Style == yamltree.Block && v.Role == loader.Whole:
		return "For text of several lines, put '|' after " + message.Quote(v.Key.Name+":"), unsafeFix("Make it block text", p.Edit().MakeBlockText(v.Pair()))
	case node.Style == yamltree.Flow && isLiteral(p, node):
		return "If it is text, put it in quotes", unsafeFix(title, p.Edit().Quote(node.Span))
	}
	return "Write it as one text, in quotes", nil
}

// fieldNames are keys that people give to text when they expect a mapping there, and do not mean as a label.
var fieldNames = []string{"text", "description", "name", "invariant", "constraint", "message", "value"}

// isLabelledText recognises "Label: text", which YAML reads as a mapping of one key.
func isLabelledText(p *lint.Pass, node *yamltree.Node) bool {
	if len(node.Pairs) != 1 || node.Style == yamltree.Flow || !isLiteral(p, node) {
		return false
	}
	key, value := node.Pairs[0].Key, node.Pairs[0].Value
	return key.Lead == key.Span.Start && (value.Style <= yamltree.DoubleQuoted || value.Style == yamltree.Flow)
}

// isLiteral reports whether a collection has no anchor, alias, tag or comment that quotes would undo.
func isLiteral(p *lint.Pass, collection *yamltree.Node) bool {
	for node := range collection.All() {
		if node != collection && (node.Anchored || node.Alias != nil || node.Tagged) {
			return false
		}
	}
	return !p.Edit().HasComment(collection.Span)
}
