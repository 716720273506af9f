package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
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
		return "Give it a value, or put the word in quotes if it is the text", quote(p, node)
	case v.Key == format.AutomationProfile && node.Kind == yamltree.Bool:
		return "Name a profile, such as manual or supervised, or remove the key", nil
	case v.Key == format.SchemaVersion && node.Kind == yamltree.Float && node.Float() == 1:
		return `Write "1", in quotes`, safeFix(p, node, `Write "1"`, p.Edit().SetYAML(node, `"1"`))
	case v.Key == format.SchemaVersion && node.IsScalar():
		return `Put it in quotes, as in "1"`, safeFix(p, node, title, p.Edit().QuoteScalar(node))
	case v.Key == format.ValidationPattern && node.Kind == yamltree.Bool:
		return "For no pattern, remove the key. If the word is the pattern, put it in quotes",
			source.Manual(quote(p, node))
	case node.IsScalar() && followsPhrase(p, node):
		return "In brackets a comma ends an item: put the whole text in quotes, or else this item alone",
			source.Manual(quote(p, node))
	case node.IsScalar():
		return title, keepingCutOff(p, node, node, safeFix(p, node, title, p.Edit().QuoteScalar(node)))
	case isLabelledText(p, node):
		return labelRemedy(p, v)
	case v.Key == format.ValidationPattern && isListOfWords(p, node): // in quotes it would be a set of characters
		return choicesRemedy(p, v)
	case node.Style == yamltree.Block && v.Role == loader.Whole && v.Key != format.ValidationPattern:
		return "For text of several lines, put '|' after " + message.Quote(v.Key.Name+":"),
			unsafeFix("Make it block text", p.Edit().MakeBlockText(v.Pair()))
	case node.Style == yamltree.Flow && isLiteral(p, node):
		fixes := unsafeFix(title, p.Edit().Quote(node.Span))
		return "If it is text, put it in quotes", keepingCutOff(p, node, node, fixes)
	}
	return "Write it as one text, in quotes", nil
}

// choicesRemedy is textRemedy for a list of words in the place of a pattern.
func choicesRemedy(p *lint.Pass, v *loader.Value) (string, []lint.Fix) {
	pattern := patternOf(v.Node)
	// A block list starts on a line of its own, and the pattern is to follow the key.
	afterKey := between(len(strings.TrimRight(p.YAML.Source[:v.Node.Span.Start], " \r\n")), v.Node.Span.End)
	var edits []source.Edit
	if !p.Edit().HasComment(between(v.KeyNode.Span.End, afterKey.End)) {
		edits = overwrite(afterKey, " "+yamledit.Scalar(pattern, v.Node.InFlow))
	}
	return "A list is no pattern: write " + message.Quote(pattern), unsafeFix("Write it as a pattern", edits)
}

// isListOfWords recognises [dev, prod], but neither [a-z, 0-9] nor [y, n].
func isListOfWords(p *lint.Pass, node *yamltree.Node) bool {
	isNoChoice := func(item *yamltree.Node) bool { return !choiceWord().MatchString(item.Text) }
	isPlainList := len(node.Items) > 1 && !node.Anchored && isLiteral(p, node)
	return isPlainList && !slices.ContainsFunc(node.Items, isNoChoice)
}

var choiceWord = lazy.Pattern(`^\pL[\pL\d][\pL\d_-]*$`)

// followsPhrase recognises the last item of [1,000], [Open ports 80, 443] and [Answer yes, no].
func followsPhrase(p *lint.Pass, node *yamltree.Node) bool {
	const reach = 80
	before := p.YAML.Source[max(node.Span.Start-reach, 0):node.Span.Start]
	isThousands := node.Text == "000" && strings.HasSuffix(before, ",")
	return node.InFlow && (isThousands || endsInPhrase().MatchString(before))
}

var (
	// endsInPhrase matches two words, or as much in a script with no spaces, and more of their list and line
	// with no quoted item, up to a comma.
	endsInPhrase = lazy.Pattern(`(?:[^\s,\["'] +[^\s,\["']|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{5})` +
		`(?:[^\["'\r\n]|\pL ["'][^"'\r\n]*["'])*, *$`)
	// startsFragment matches a comma, and an item with no quotes that is one word, or has no capital at its start.
	startsFragment = lazy.Pattern(`^\s*,\s*(?:[^\s\p{Lu}"'\]#]|\p{Lu}[^\s,\]]*\s*[,\]])`)
)

// labelRemedy is textRemedy for "Label: text".
func labelRemedy(p *lint.Pass, v *loader.Value) (string, []lint.Fix) {
	label, text := v.Node.Pairs[0].Key, v.Node.Pairs[0].Value
	// People give text these keys when they expect a mapping there, and do not mean them as a label.
	isField := isOneOf(label.Text, "text", "description", "name", "invariant", "constraint", "message", "value")
	if isField && text.Kind == yamltree.String {
		remove := "Remove " + message.Quote(label.Text+":")
		edits := overwrite(between(v.Node.Span.Start, text.Span.Start), "")
		return remove + ", and write the text alone", unsafeFix(remove, edits)
	}
	fixes := unsafeFix("Put it in quotes", p.Edit().Quote(v.Node.Span))
	if isMisplacedKey(p, v.Node.Pairs[0]) { // as text it would have no effect, and no finding
		return message.Quote(label.Text) + " is a key of the action: move it out to the top level. " +
			"If it is meant as text, put it in quotes", source.Manual(fixes)
	}
	if v.Node.InFlow && startsFragment().MatchString(p.YAML.Source[v.Node.Span.End:]) {
		return "A colon before a space makes a key, and in brackets a comma ends an item: put the whole text in quotes",
			source.Manual(fixes)
	}
	// The items below a heading would each load without it.
	mayBeHeading := text.Span.Empty() && v.Node.Span.End < v.Parent.Span.End
	mayHideMistake := mayBeFused(p, v.Node) || mayBeHeading || mayBeActionKey(p, v.Node.Pairs[0])
	isInvariant := v.Key == format.Invariants && label.Style == yamltree.Plain
	fixes[0].Safe = isInvariant && !mayHideMistake && p.Confined(v.Node)
	return "A colon before a space makes a key: put the whole text in quotes", keepingCutOff(p, v.Node, text, fixes)
}

// mayBeActionKey reports whether a label is a key of the action, or is like one that its text would suit.
func mayBeActionKey(p *lint.Pass, pair yamltree.Pair) bool {
	if format.ActionKeys.Lookup(pair.Key.Text) != nil {
		return true
	}
	meant := guessKey(p.Top, pair).key
	if meant == nil || !suits(meant, pair.Value) {
		return false
	}
	// With a capital, one word such as "State" is a label, and so is what only resembles a key.
	spellsKey := strings.Contains(meant.Name, "_") && message.Fold(meant.Name) == message.Fold(pair.Key.Text)
	return spellsKey || !startsUpper(pair.Key.Text)
}

// mayBeFused reports whether an item may have taken in the next one, which is indented too far or lacks its dash.
func mayBeFused(p *lint.Pass, item *yamltree.Node) bool {
	return itemAtLineStart().MatchString(item.Span.In(p.YAML.Source))
}

// itemAtLineStart matches a dash, or the start of a short argument.
var itemAtLineStart = lazy.Pattern(`[\r\n] *(?:- |\w+:\w+:(?i:required|optional))`)

// isCutShort reports whether a comment after a value with no quotes reads as more of its text.
func isCutShort(p *lint.Pass, node *yamltree.Node) bool {
	_, hasMore := p.Edit().TrailingText(node)
	return hasMore && (isPlain(node) || node.Style == yamltree.Flow) && !node.InFlow
}

// keepingCutOff returns the fixes that quote a node, or one that takes in the comment which cuts its last value short.
// Quotes that ended before the comment would lose that text, and truncated-value would no longer say so.
func keepingCutOff(p *lint.Pass, node, last *yamltree.Node, fixes []lint.Fix) []lint.Fix {
	if !isCutShort(p, last) {
		return fixes
	}
	comment, _ := p.Edit().TrailingText(last)
	return unsafeFix("Put the whole text in quotes", p.Edit().Quote(between(node.Span.Start, comment.End)))
}

// isLabelledText recognises "Label: text", which YAML reads as a mapping of one key.
func isLabelledText(p *lint.Pass, node *yamltree.Node) bool {
	if len(node.Pairs) != 1 || node.Style == yamltree.Flow || !isLiteral(p, node) {
		return false
	}
	key, value := node.Pairs[0].Key, node.Pairs[0].Value
	isInline := value.Style == yamltree.Plain || value.IsQuoted() || value.Style == yamltree.Flow
	return key.Lead == key.Span.Start && isInline
}

// isLiteral reports whether a collection has no anchor, alias, tag or comment that quotes would undo.
func isLiteral(p *lint.Pass, collection *yamltree.Node) bool {
	for node := range collection.All() {
		if node != collection && isMarked(node) {
			return false
		}
	}
	return !p.Edit().HasComment(collection.Span)
}
