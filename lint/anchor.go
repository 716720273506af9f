package lint

import (
	"hash/fnv"
	"slices"
	"sort"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Baselines store anchors, so what goes into one is part of that format and must not change.

// longest is how many bytes of one text count, so that a huge one costs no more than a short one.
const longest = 200

// setAnchors identifies a finding by its subject and by where it stands in the file's structure,
// such as in the default of the argument "region". Lines, indentation and order play no part.
func (p *Pass) setAnchors(d *Diagnostic) {
	steps := []string{d.Subject}
	var restyled []string
	if p.script != nil {
		steps = append(steps, p.calledAt(d.Span))
	} else if p.YAML.Root != nil {
		steps, restyled = p.stepsTo(d.Subject, d.Span)
	}
	d.Anchor = hashOf(steps, p.Mask)
	if restyled != nil {
		d.OtherAnchor = hashOf(restyled, p.Mask)
	} else {
		d.OtherAnchor = hashOf(steps, func(step string) string { return step })
	}
}

func hashOf(steps []string, mask func(string) string) uint64 {
	hash := fnv.New64a()
	for _, step := range steps {
		_, _ = hash.Write([]byte(mask(step[:min(len(step), longest)]) + "\x00"))
	}
	return hash.Sum64()
}

// calledAt returns the action of the call that holds span, or "" for a call that was not checked.
func (p *Pass) calledAt(span source.Span) string {
	startsThere := func(problem Problem, offset int) int { return problem.Span.Start - offset }
	if _, isUnchecked := slices.BinarySearchFunc(p.script.Unchecked, span.Start, startsThere); isUnchecked {
		return ""
	}
	calls := p.script.Calls
	if next := sort.Search(len(calls), func(i int) bool { return calls[i].Span.Start > span.Start }); next > 0 {
		return calls[next-1].Names[0].Text
	}
	return ""
}

// stepsTo returns the subject, and then the keys and the items' names that lead to span.
// A finding about a whole list or mapping stands at it in flow style, and otherwise at its key.
// For such a span, restyled leads to the other of the two.
func (p *Pass) stepsTo(subject string, span source.Span) (steps, restyled []string) {
	written := func() string {
		return strings.Join(strings.Fields(p.YAML.Source[span.Start:min(span.End, span.Start+longest)]), " ")
	}
	steps = []string{subject}
	for node := p.YAML.Root; node.Span != span; {
		if node.IsScalar() || node.Alias != nil {
			return append(steps, written()), nil
		}
		key, child := childAt(node, span.Start)
		switch {
		case key != nil && key.Span.Contains(span):
			// A key adds no step: the subject names it, or it only marks where its mapping starts.
			if !child.IsScalar() || child.Kind == yamltree.Null {
				restyled = append(slices.Clone(steps), message.Fold(key.Text))
			}
			return steps, restyled
		case child == nil || span.Start >= child.Span.End && !child.Span.Empty(): // in a comment
			return []string{subject, written()}, nil
		case key != nil:
			if child.Span == span && !child.IsScalar() {
				restyled = steps
			}
			steps = append(steps, message.Fold(key.Text)) // so that respelling a camelCase key changes no anchor
		default:
			steps = append(steps, nameOfItem(child))
		}
		node = child
	}
	return steps, restyled
}

// childAt returns the last pair or item of a collection that starts at or before offset.
func childAt(node *yamltree.Node, offset int) (key, value *yamltree.Node) {
	if next := sort.Search(len(node.Pairs), func(i int) bool { return node.Pairs[i].Key.Lead > offset }); next > 0 {
		return node.Pairs[next-1].Key, node.Pairs[next-1].Value
	}
	if next := sort.Search(len(node.Items), func(i int) bool { return node.Items[i].Lead > offset }); next > 0 {
		return nil, node.Items[next-1]
	}
	return nil, nil
}

func nameOfItem(item *yamltree.Node) string {
	for _, pair := range item.Pairs[:min(len(item.Pairs), 2*len(format.ArgumentKeys))] {
		if pair.Key.Text == format.ArgumentName.Name {
			return pair.Value.Text
		}
	}
	return item.Text
}
