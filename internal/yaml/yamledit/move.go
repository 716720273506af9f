package yamledit

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Nest moves neighbouring pairs of a mapping one level down, under a new key.
func (e *Editor) Nest(mapping *yamltree.Node, pairs []yamltree.Pair, key string) []source.Edit {
	first := slices.Index(mapping.Pairs, pairs[0])
	end := first + len(pairs)
	if first < 0 || end > len(mapping.Pairs) || !slices.Equal(mapping.Pairs[first:end], pairs) {
		return nil
	}
	start, last := pairs[0].Key.Lead, pairs[len(pairs)-1]
	switch mapping.Style {
	case yamltree.FlowPair:
		return nil
	case yamltree.Flow:
		closer := "}"
		if last.Value.Span.Empty() { // a tag would absorb a brace that touches it
			closer = " }"
		}
		return []source.Edit{source.Insert(start, key+": {"), source.Insert(last.Span().End, closer)}
	}
	edits := []source.Edit{source.Insert(start, key+":"+e.lineBreak(e.column(start)+2))}
	for line := source.NextLine(e.text, start); line < last.Span().End; line = source.NextLine(e.text, line) {
		if line < source.LineEnd(e.text, line) {
			edits = append(edits, source.Insert(line, "  "))
		}
	}
	return edits
}

// MoveOut moves a pair with a plain value from the inner mapping to the outer one that holds it.
func (e *Editor) MoveOut(outer, inner *yamltree.Node, pair yamltree.Pair) []source.Edit {
	holder := slices.IndexFunc(outer.Pairs, func(p yamltree.Pair) bool { return p.Value == inner })
	at := slices.Index(inner.Pairs, pair)
	isShared := inner.Alias != nil || inner.Anchored
	if holder < 0 || at < 0 || len(inner.Pairs) == 1 || isShared {
		return nil
	}
	isOneLine := source.LineEnd(e.text, pair.Key.Lead) >= pair.Span().End
	if inner.Style == yamltree.Block && at == len(inner.Pairs)-1 && isOneLine { // it only needs less indentation
		excess := e.column(pair.Key.Lead) - e.column(outer.Target().Span.Start)
		return []source.Edit{{Span: source.Span{Start: pair.Key.Lead - excess, End: pair.Key.Lead}}}
	}
	removal := e.RemovePairs(pair)
	addition := e.AddField(outer, holder-1, Field{pair.Key.Text, pair.Value.Text})
	if removal == nil || addition == nil {
		return nil
	}
	return append(addition, removal...)
}
