package yamledit

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Reversions returns ways to undo one of the differences from an older version of the document, the
// smallest first. Each copies the old text as it was written, which may not suit its new
// surroundings, so check that the result has the meaning that you want.
func (e *Editor) Reversions(old *yamltree.Document) [][]source.Edit {
	r := &reverter{Editor: e, old: New(old)}
	if isKind(yamltree.Mapping, old.Root, e.doc.Root) {
		r.mapping(old.Root, e.doc.Root)
	}
	overlaps := func(edits []source.Edit) bool { return source.Overlap(source.Sorted(edits)) }
	return slices.DeleteFunc(slices.Concat(r.single, r.combined), overlaps)
}

// reverter compares two trees. Each of its methods returns the edits that undo all the differences in a node.
type reverter struct {
	*Editor
	old *Editor
	// single has the edits for each difference, and combined those for all the differences in a node.
	single, combined [][]source.Edit
}

func isKind(kind yamltree.Kind, old, new *yamltree.Node) bool {
	return old != nil && new != nil && old.Kind == kind && new.Kind == kind
}

func (r *reverter) offer(edits ...source.Edit) []source.Edit {
	if len(edits) > 0 {
		r.single = append(r.single, edits)
	}
	return edits
}

// isSame reports whether two nodes have the same values in the same order.
func isSame(a, b *yamltree.Node) bool {
	return slices.EqualFunc(slices.Collect(a.All()), slices.Collect(b.All()), func(a, b *yamltree.Node) bool {
		return a.Kind == b.Kind && a.Text == b.Text && len(a.Items)+len(a.Pairs) == len(b.Items)+len(b.Pairs)
	})
}

// oldText returns a stretch of the old document, with its later lines moved from one column to another.
func (r *reverter) oldText(start, end, from, to int) string {
	lines := strings.Split(strings.ReplaceAll(r.old.text[start:end], "\r\n", "\n"), "\n")
	for i, line := range lines[1:] {
		if rest, isIndented := strings.CutPrefix(line, strings.Repeat(" ", from)); isIndented && line != "" {
			lines[i+1] = strings.Repeat(" ", to) + rest
		}
	}
	return strings.Join(lines, r.newline)
}

// value compares two mappings or two lists entry by entry.
// It returns false for a value that must be replaced as a whole.
func (r *reverter) value(old, new *yamltree.Node) (edits []source.Edit, isDone bool) {
	before := len(r.single)
	switch {
	case isSame(old, new) || new.Shared: // an edit of a shared value would change other places too
		return nil, true
	case new.Alias != nil || old.Alias != nil || len(new.Items)+len(new.Pairs) == 0:
		return nil, false
	case isKind(yamltree.Mapping, old, new):
		edits = r.mapping(old, new)
	case isKind(yamltree.Sequence, old, new):
		edits = r.list(old, new)
	default:
		return nil, false
	}
	hasMappings := slices.ContainsFunc(new.Items, func(item *yamltree.Node) bool { return !item.IsScalar() })
	if len(r.single) > before+1 && !hasMappings { // no one edit undoes several arguments
		r.combined = append(r.combined, edits)
	}
	return edits, true
}

// pairOf returns the index of the pair with a key, in snake_case or in camelCase, or -1.
func pairOf(mapping, key *yamltree.Node) int {
	folded := strings.ReplaceAll(key.Text, "_", "")
	return slices.IndexFunc(mapping.Pairs, func(pair yamltree.Pair) bool {
		return strings.EqualFold(strings.ReplaceAll(pair.Key.Text, "_", ""), folded)
	})
}

func (r *reverter) mapping(old, new *yamltree.Node) (all []source.Edit) {
	from := r.old.column(old.Span.Start)
	to := r.column(new.Span.Start)
	previous := -1 // the pair that a missing one goes after
	for _, was := range old.Pairs {
		i := pairOf(new, was.Key)
		if i < 0 {
			text := r.oldText(was.Span().Start, was.Span().End, from, to)
			all = append(all, r.offer(r.addPair(new, previous, []string{text})...)...)
			continue
		}
		previous = i
		is := new.Pairs[i]
		edits, isDone := r.value(was.Value, is.Value)
		if !isDone {
			afterKey := source.Span{Start: is.Key.Span.End, End: is.Span().End}
			edits = r.offer(source.Edit{Span: afterKey, Text: r.oldText(was.Key.Span.End, was.Span().End, from, to)})
		}
		all = append(all, edits...)
	}
	for _, is := range new.Pairs {
		if pairOf(old, is.Key) < 0 {
			all = append(all, r.offerRemoval(is)...)
		}
	}
	return all
}

// offerRemoval offers to remove a new pair, or one entry of its value. A key goes before the whole, since the
// others may have nothing to do with it. An item goes after, since there may be more than anyone tries.
func (r *reverter) offerRemoval(added yamltree.Pair) (whole []source.Edit) {
	value := added.Value
	if len(value.Pairs)+len(value.Items) < 2 || value.Alias != nil || value.Shared {
		return r.offer(r.RemovePairs(added)...)
	}
	for _, pair := range value.Pairs {
		r.offer(r.RemovePairs(pair)...)
	}
	whole = r.offer(r.RemovePairs(added)...)
	for _, item := range value.Items {
		r.offer(r.RemoveItem(value, item)...)
	}
	return whole
}

// isNamesake reports whether two items of a list are equal, or are mappings with the same name.
func isNamesake(a, b *yamltree.Node) bool {
	first, hasName := a.Entry("name")
	if second, bothHave := b.Entry("name"); hasName && bothHave {
		return first.Value.Text == second.Value.Text
	}
	return isSame(a, b)
}

func itemOf(list, item *yamltree.Node) int {
	return slices.IndexFunc(list.Items, func(other *yamltree.Node) bool { return isNamesake(item, other) })
}

func (r *reverter) list(old, new *yamltree.Node) (all []source.Edit) {
	isAdded := func(i int) bool { return i < len(new.Items) && itemOf(old, new.Items[i]) < 0 }
	previous := -1 // the item that a missing one goes after
	for _, was := range old.Items {
		if i := itemOf(new, was); i >= 0 {
			edits, _ := r.value(was, new.Items[i])
			all = append(all, edits...)
			previous = i
			continue
		}
		// A new item in its place may be the old one, edited or renamed.
		if isAdded(previous+1) && was.IsScalar() {
			is := new.Items[previous+1]
			for i := previous + 2; isAdded(i); i++ {
				if sharedEnds(was.Text, new.Items[i].Text) > sharedEnds(was.Text, is.Text) {
					is = new.Items[i]
				}
			}
			text := r.oldText(was.Span.Start, was.Span.End, r.old.column(was.Lead), r.column(is.Lead))
			r.offer(source.Edit{Span: is.Span, Text: text})
		}
		all = append(all, r.offer(r.insertItem(was, new, previous))...)
		if isAdded(previous+1) && !was.IsScalar() {
			r.value(was, new.Items[previous+1])
		}
	}
	for i, is := range new.Items {
		if isAdded(i) {
			all = append(all, r.offer(r.RemoveItem(new, is)...)...)
		}
	}
	return all
}

// sharedEnds counts the bytes that two texts have in common at their starts and their ends.
func sharedEnds(a, b string) int {
	head := source.SharedPrefix(a, b)
	return head + source.SharedSuffix(a[head:], b[head:])
}

// insertItem puts an old item after the one at index, or first if index is -1.
func (r *reverter) insertItem(was, list *yamltree.Node, index int) source.Edit {
	first := list.Items[0]
	column := r.column(first.Lead)
	text := r.oldText(was.Start, was.Span.End, r.old.column(was.Start), column+len("- "))
	newline := r.lineBreak(column)
	switch {
	case first.InFlow && index < 0:
		return source.Insert(first.Lead, text+", ")
	case first.InFlow:
		return source.Insert(list.Items[index].Span.End, ", "+text)
	case index < 0:
		return source.Insert(first.Lead, "- "+text+newline)
	}
	return source.Insert(source.LineEnd(r.text, list.Items[index].Span.End), newline+"- "+text)
}
