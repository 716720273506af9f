package yamltree

import (
	"math/big"
	"sort"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/cleveragents/actionlint/internal/source"
)

// construct gives a node the kind that PyYAML's safe constructor would, or refuses it.
func (b *builder) construct(n *Node, y *yaml.Node, tagSpan source.Span, at place) {
	if b.badBytes != nil && n.IsScalar() && b.holdsBadByte(n.Span) {
		n.Kind = Invalid
	}
	if n.Kind == Invalid {
		return
	}
	tag, kind, known := "", Invalid, true
	if y.Style&yaml.TaggedStyle != 0 {
		tag = y.Tag
		kind, known = tagKinds[tag]
	}
	isTagOfScalar := kind < Sequence || kind == mergeKey
	switch {
	case at.isMerged && !n.IsScalar(): // PyYAML takes the pairs, and never looks at the tag
		b.constructCollection(n, Invalid, tagSpan)
		if n.Anchored && tag != "" && kind != n.Kind && kind != Set {
			b.anchors[y].ignoredTag = tagSpan
		}
	case !known:
		b.refuse(n, tagSpan, unknownTag(b.text, n, tagSpan))
	case tag != "" && n.IsScalar() != isTagOfScalar:
		b.refuse(n, tagSpan, mismatchedTag(tagSpan.In(b.text)))
	case !n.IsScalar():
		b.constructCollection(n, kind, tagSpan)
	case tag != "":
		b.constructScalar(n, kind, at.isKey)
	case n.Style != Plain && !n.Tagged: // quoted or block text stays text
	case n.Text == "<<":
		b.constructScalar(n, mergeKey, at.isKey)
	case n.Text == "=" && at.isKey, n.Text == "\n": // these two stay text as well
	default:
		// After a bare "!", block text gets here too. PyYAML's patterns end in $, which allows its last line break.
		b.constructScalar(n, PlainKind(strings.TrimSuffix(n.Text, "\n")), at.isKey)
	}
}

// tagKinds has the tags that PyYAML's safe constructor knows. The kind of a list of pairs is that of its items.
var tagKinds = map[string]Kind{
	"!!null": Null, "!!bool": Bool, "!!int": Int, "!!float": Float, "!!str": String, "!!timestamp": Timestamp,
	"!!binary": Binary, "!!seq": Sequence, "!!map": Mapping, "!!set": Set, "!!omap": Tuple, "!!pairs": Tuple,
	"!!merge": mergeKey,
}

// constructScalar gives n the kind, or refuses it if its text is no value of that kind.
func (b *builder) constructScalar(n *Node, kind Kind, isKey bool) {
	n.Kind = kind
	ok := true
	switch kind {
	case Invalid, mergeKey:
		if kind == Invalid || !isKey {
			b.refuse(n, n.Span, reservedWord(n.Text))
		}
	case Bool:
		_, ok = boolWord(n.Text)
	case Int:
		var value *big.Int
		value, ok = parseInt(n.Text)
		if ok {
			n.ensureExtra().integer = value
			n.extra.number, _ = value.Float64()
		}
	case Float:
		n.ensureExtra().number, ok = parseFloat(n.Text)
	case Timestamp:
		ok = isRealTimestamp(n.Text)
	case Binary:
		_, ok = decodeBase64(n.Text)
	}
	if !ok {
		b.refuse(n, n.Span, impossibleScalar(n, kind))
	}
}

func (n *Node) ensureExtra() *extra {
	if n.extra == nil {
		n.extra = &extra{}
	}
	return n.extra
}

// constructCollection works out what a list or a mapping loads as. With no tag, tagged is Invalid.
func (b *builder) constructCollection(n *Node, tagged Kind, tagSpan source.Span) {
	needsMapping := tagged == Mapping || tagged == Set
	isMapping := n.Kind == Mapping
	if tagged != Invalid && isMapping != needsMapping {
		b.refuse(n, tagSpan, mismatchedTag(tagSpan.In(b.text)))
		return
	}
	if isMapping {
		b.constructMapping(n)
	}
	switch {
	case tagged == Set && n.Kind == Mapping:
		n.Kind = Set
		for _, pair := range n.Entries() {
			n.Items = append(n.Items, pair.Key)
		}
	case tagged == Tuple:
		for _, item := range n.Items {
			if len(item.Pairs) != 1 {
				b.refuse(n, item.Span, mismatchedTag(tagSpan.In(b.text)))
				return
			}
			item.Kind = Tuple
		}
	}
}

// refuse records a syntax problem at span, and takes n out of further checks.
func (b *builder) refuse(n *Node, span source.Span, problem source.Problem) {
	n.Kind = Invalid
	problem.Span = span
	b.report(problem)
}

func (b *builder) report(problem source.Problem) {
	b.problems = append(b.problems, Problem{Syntax, problem})
}

// holdsBadByte reports whether span has a substitute for a byte that the encoding check refused.
func (b *builder) holdsBadByte(span source.Span) bool {
	for _, problem := range b.badBytes {
		others := problem.Related
		next := sort.Search(len(others), func(i int) bool { return others[i].Span.Start >= span.Start })
		overlaps := problem.Span.Start < span.End && span.Start < problem.Span.End
		if overlaps || next < len(others) && span.Contains(others[next].Span) {
			return true
		}
	}
	return false
}
