package yamledit

import (
	"sort"
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// definesAlias reports whether removing n would leave an alias with no anchor.
func definesAlias(n *yamltree.Node) bool {
	for inner := range n.All() {
		if inner.Anchored && inner.Shared {
			return true
		}
	}
	return false
}

// RemovePairs deletes keys of one mapping, given in file order, with their values. Comments stay.
func (e *Editor) RemovePairs(pairs ...yamltree.Pair) (edits []source.Edit) {
	var spans []source.Span
	for _, pair := range pairs {
		if definesAlias(pair.Key) || definesAlias(pair.Value) {
			return nil
		}
		span := pair.Span()
		if last := len(spans) - 1; last >= 0 && e.skipSpace(spans[last].End) == span.Start {
			spans[last].End = span.End
		} else {
			spans = append(spans, span)
		}
	}
	for _, span := range spans {
		removal := e.remove(span, pairs[0].Key.InFlow)
		if removal == nil || len(edits) > 0 && removal[0].Span.Start < edits[len(edits)-1].Span.End {
			return nil
		}
		edits = append(edits, removal...)
	}
	return edits
}

// RemoveItem deletes an item of a list. Comments stay, and a list with no item left becomes [].
func (e *Editor) RemoveItem(list, item *yamltree.Node) []source.Edit {
	if definesAlias(item) || list.Kind != yamltree.Sequence {
		return nil
	}
	span := source.Span{Start: item.Lead, End: item.Span.End}
	edits := e.remove(span, item.InFlow)
	if len(list.Items) > 1 || item.InFlow || edits == nil {
		return edits
	}
	colon := len(strings.TrimRight(e.text[:item.Lead], " \r\n"))
	keyLine := source.Span{Start: source.LineStart(e.text, colon), End: colon}
	if strings.HasSuffix(keyLine.In(e.text), ":") && !e.HasComment(keyLine) {
		return append([]source.Edit{source.Insert(colon, " []")}, edits...)
	}
	return nil
}

// remove deletes a pair or an item, with the comma or the line that it leaves behind.
func (e *Editor) remove(span source.Span, inFlow bool) []source.Edit {
	if inFlow {
		span = e.withComma(span)
		if e.HasComment(span) {
			return nil
		}
	}
	// Comments inside a block keep their lines.
	var edits []source.Edit
	for e.HasComment(span) {
		comment, _ := e.CommentAfter(span.Start)
		edits = append(edits, source.Edit{Span: source.Span{Start: span.Start, End: comment.Start}})
		span.Start = min(e.skipSpace(comment.End), span.End)
	}
	whole := e.withLine(span, inFlow)
	above := e.scalarBefore(span.Start)
	if edits == nil && above.IsBlockText() && whole.End == source.NextLine(e.text, span.End) {
		return e.removeAfterBlockText(whole, e.column(span.Start), above)
	}
	return append(edits, source.Edit{Span: whole})
}

// scalarBefore returns the last scalar, or other node with nothing in it, that starts before offset.
func (e *Editor) scalarBefore(offset int) *yamltree.Node {
	for n := e.doc.Root; ; {
		pairs := sort.Search(len(n.Pairs), func(i int) bool { return n.Pairs[i].Value.Lead >= offset })
		items := sort.Search(len(n.Items), func(i int) bool { return n.Items[i].Lead >= offset })
		switch {
		case n.Alias != nil || pairs+items == 0:
			return n
		case pairs > 0:
			n = n.Pairs[pairs-1].Value
		default:
			n = n.Items[items-1]
		}
	}
}

// removeAfterBlockText deletes lines so that what follows them does not join the block text above them:
// an indented comment, lines of spaces, or empty lines that a "+" keeps.
func (e *Editor) removeAfterBlockText(lines source.Span, column int, above *yamltree.Node) []source.Edit {
	next := e.skipSpace(lines.End)
	line := max(source.LineStart(e.text, next), lines.End)
	header := e.text[above.Span.Start:min(above.Span.Start+len("|+2"), above.Span.End)]
	if strings.Contains(header, "+") || strings.ContainsAny(e.text[lines.End:line], " \t") {
		lines.End = line
	}
	edits := []source.Edit{{Span: lines}}
	if next-line > column && (next == len(e.text) || e.text[next] == '#') {
		edits = append(edits, source.Edit{Span: source.Span{Start: line + column, End: next}})
	}
	return edits
}

// withComma widens an entry in flow style to take one comma with it.
func (e *Editor) withComma(span source.Span) source.Span {
	next := e.skipSpace(span.End)
	before := strings.TrimRight(e.text[:span.Start], " ")
	hasTrailingComment := strings.HasPrefix(e.text[next:], "#") && !source.StartsLine(e.text, span.Start)
	switch {
	case strings.HasPrefix(e.text[next:], ","):
		span.End = next + 1
	case strings.HasSuffix(before, ","):
		span.Start = len(before) - 1
	case hasTrailingComment || e.commaAfterComment(next):
		span.End = next + 1 // reaches into the comment, so that remove sees it and gives up
	}
	return span
}

func (e *Editor) commaAfterComment(at int) bool {
	for strings.HasPrefix(e.text[at:], "#") {
		at = e.skipSpace(source.LineEnd(e.text, at))
	}
	return strings.HasPrefix(e.text[at:], ",")
}

// withLine widens a span to take the spaces or the line that it would leave empty.
func (e *Editor) withLine(span source.Span, inFlow bool) source.Span {
	rest := source.Skip(e.text, span.End, " \t")
	switch {
	case rest < len(e.text) && e.text[rest] != '\n' && e.text[rest] != '\r':
		if !strings.HasPrefix(span.In(e.text), ",") {
			span.End = rest
		}
	case source.StartsLine(e.text, span.Start):
		span = source.Span{Start: source.LineStart(e.text, span.Start), End: source.NextLine(e.text, rest)}
	case !inFlow: // the first key after a dash: the next key moves up
		if next := e.skipSpace(rest); e.column(next) == e.column(span.Start) {
			span.End = next
		}
	}
	return span
}
