package yamltree

import (
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/cleveragents/actionlint/internal/source"
)

// builder walks the file and yaml.v3's tree side by side. yaml.v3 says what comes
// next, and the cursor finds where it starts and ends.
type builder struct {
	cursor
	patched  bool      // yaml.v3 read a patched copy, so its scalars are not the file's
	badBytes []Problem // the bytes that the encoding check replaced in text

	problems    []Problem
	limit       *Problem // the first limit that the file is past, which ends the walk
	gluedColons []int    // where yaml.v3 took the colon of {a:} for text

	hasRepeats bool

	size    size // of what is built so far
	deepest int  // the greatest depth in the node being built, with aliases expanded
	anchors map[*yaml.Node]*anchor
	names   map[string]source.Span // where each anchor's name is first defined
}

// anchor is what an alias needs to know about the node that it refers to.
type anchor struct {
	node   *Node // nil while the node is being built
	size   size
	height int
	// ignoredTag is a tag that is refused only where the node is used for more than a merge.
	ignoredTag source.Span
}

// size is how much there is to check, with aliases expanded.
type size struct{ nodes, text int }

// place is what a node's parent knows about it.
type place struct {
	depth  int
	inFlow bool
	isItem bool
	isKey  bool
	// isMerged marks the value of "<<", and each item of it.
	isMerged bool
}

// document builds the root node, or returns nil if the file is past a limit.
func (b *builder) document(p parsed) *Node {
	b.skipPrologue()
	root := b.node(new(Node), p.root, place{})
	if b.limit != nil {
		return nil
	}
	for b.skipGap(); isMarker(b.text, b.at, "..."); b.skipGap() {
		b.advance(b.at + len("..."))
	}
	if p.hasMore {
		b.report(secondDocument(source.Span{Start: b.at, End: tokenEnd(b.text, b.at)}))
	}
	if len(b.tabs) > 0 {
		b.report(tabProblem(b.text, b.tabs))
	}
	return root
}

// node fills in n, and returns it. A collection allocates all its children at once.
func (b *builder) node(n *Node, y *yaml.Node, at place) *Node {
	before := b.size
	b.count(size{1, len(y.Value)}, source.At(b.at))
	if b.limit != nil {
		return n
	}
	n.InFlow = at.inFlow
	if y.Kind == yaml.AliasNode {
		b.alias(n, y, at)
		return n
	}
	deepestBefore := b.deepest
	b.deepest = at.depth
	tag := b.properties(n, y, at)
	if y.Kind == yaml.ScalarNode {
		b.scalar(n, y)
	} else {
		b.collection(n, y, at)
	}
	if !n.Tagged && !n.Anchored {
		n.Start = n.Span.Start
	}
	n.Lead = n.Start
	if b.limit == nil {
		b.construct(n, y, tag, at)
	}
	if n.Anchored {
		a := b.anchors[y]
		a.node = n
		a.height = b.deepest - at.depth
		a.size = size{b.size.nodes - before.nodes, b.size.text - before.text}
	}
	b.deepest = max(b.deepest, deepestBefore)
	return n
}

// count adds to the size of the file, and stops at span if that passes a limit.
func (b *builder) count(more size, span source.Span) {
	b.size = size{b.size.nodes + more.nodes, b.size.text + more.text}
	if b.size.nodes > MaxNodes {
		b.stop(tooLarge(span, "With its aliases expanded the file has more than 1,000,000 nodes"))
	} else if b.size.text > maxText {
		b.stop(tooLarge(span, "With its aliases expanded the file has more than 64 MiB of text"))
	}
}

// reach notes that the node at span nests to depth, and stops if that is too deep.
func (b *builder) reach(depth int, span source.Span) {
	b.deepest = max(b.deepest, depth)
	if depth > MaxDepth {
		b.stop(tooDeep(span))
	}
}

func (b *builder) stop(limit Problem) {
	if b.limit == nil {
		b.limit = &limit
	}
}

// alias makes n a copy of the node that it refers to.
func (b *builder) alias(n *Node, y *yaml.Node, at place) {
	b.skipGap()
	span := b.advance(b.at + len("*") + len(y.Value))
	target := b.anchors[y.Alias]
	if target.node == nil {
		b.stop(Problem{TooLarge, source.Problem{
			Span: span, Cause: "The alias is inside the value that it refers to, so it expands without end",
			Help: "Remove the alias; in inputs_schema, use $ref for a recursive schema",
		}})
		return
	}
	b.count(size{target.size.nodes - 1, target.size.text}, span)
	b.reach(at.depth+target.height, span)
	for inner := range target.node.All() {
		if inner == target.node && inner.Shared {
			break // an earlier alias has marked them all
		}
		inner.Shared = true
	}
	*n = *target.node
	n.Alias = target.node
	n.Span = span
	n.Start = span.Start
	n.Lead = span.Start
	n.InFlow = at.inFlow
	n.Anchored = false
	n.Shared = false
	if n.Kind == mergeKey && !at.isKey {
		b.refuse(n, span, reservedWord(n.Text))
	} else if !target.ignoredTag.Empty() && !at.isMerged {
		b.refuse(n, target.ignoredTag, mismatchedTag(target.ignoredTag.In(b.text)))
		target.ignoredTag = source.Span{}
	}
}

// properties skips the node's anchor and tag, and returns the tag's span.
func (b *builder) properties(n *Node, y *yaml.Node, at place) (tag source.Span) {
	for {
		next := b.peek()
		isAnchor := next == '&' && y.Anchor != "" && !n.Anchored
		isTag := next == '!' && !n.Tagged && (y.Style&yaml.TaggedStyle != 0 || b.ownsBareTag(y, at))
		if !isAnchor && !isTag {
			return tag
		}
		if !n.Anchored && !n.Tagged {
			n.Start = b.at
		}
		if isAnchor {
			n.Anchored = true
			b.define(y, b.advance(b.at+len("&")+len(y.Anchor)))
		} else {
			n.Tagged = true
			tag = b.advance(tokenEnd(b.text, b.at))
		}
	}
}

// ownsBareTag decides which node a lone "!" belongs to, since yaml.v3 drops it. Before a block
// mapping or an empty value it may belong to the key that follows.
func (b *builder) ownsBareTag(y *yaml.Node, at place) bool {
	if isBarePair(y, at) {
		return false
	}
	if y.Value != "" || y.Style != 0 || at.inFlow || at.isKey {
		return true
	}
	rest := skipBlanks(b.text, tokenEnd(b.text, b.at))
	if strings.HasPrefix(b.text[rest:], "&") {
		rest = skipBlanks(b.text, anchorEnd(b.text, rest))
	}
	return endsToken(b.text, rest) || b.text[rest] == '#'
}

// define records the anchor of y, which is written at span.
func (b *builder) define(y *yaml.Node, span source.Span) {
	if b.anchors == nil {
		b.anchors = map[*yaml.Node]*anchor{}
		b.names = map[string]source.Span{}
	}
	b.anchors[y] = &anchor{}
	if first, taken := b.names[y.Anchor]; taken {
		b.report(repeatedAnchor(y.Anchor, span, first))
		return
	}
	b.names[y.Anchor] = span
}

// isBarePair recognises the mapping in [key: value]: it starts where its key does.
func isBarePair(y *yaml.Node, at place) bool {
	isPairInList := at.inFlow && at.isItem && y.Kind == yaml.MappingNode && len(y.Content) == 2
	return isPairInList && y.Line == y.Content[0].Line && y.Column == y.Content[0].Column
}

func (b *builder) collection(n *Node, y *yaml.Node, at place) {
	next := b.peek()
	n.Span.Start = b.at
	b.reach(at.depth+1, source.Span{Start: b.at, End: min(b.at+1, len(b.text))})
	switch {
	case y.Style&yaml.FlowStyle == 0:
		n.Style = Block
	case next == '?' || isBarePair(y, at):
		n.Style = FlowPair
	default:
		n.Style = Flow
		b.advance(b.at + 1)
	}
	inner := place{depth: at.depth + 1, inFlow: n.Style != Block}
	if y.Kind == yaml.SequenceNode {
		inner.isMerged = at.isMerged
		b.items(n, y, inner)
	} else {
		b.pairs(n, y, inner)
	}
	if n.Style == Flow && b.limit == nil {
		b.take(',', true)
		if !b.take(']', true) {
			b.take('}', true)
		}
	}
	n.Span.End = max(b.last, n.Span.Start)
}

func (b *builder) items(n *Node, y *yaml.Node, at place) {
	n.Kind = Sequence
	n.Items = make([]*Node, len(y.Content))
	at.isItem = true
	children := make([]Node, len(y.Content))
	for i, child := range y.Content {
		if at.inFlow {
			b.take(',', true)
			n.Items[i] = b.node(&children[i], child, at)
		} else {
			n.Items[i] = b.nodeAfter('-', &children[i], child, at)
		}
		if b.limit != nil {
			return
		}
	}
}

func (b *builder) pairs(n *Node, y *yaml.Node, at place) {
	n.Kind = Mapping
	n.Pairs = make([]Pair, len(y.Content)/2)
	children := make([]Node, len(y.Content))
	keyPlace := at
	keyPlace.isKey = true
	for i := range n.Pairs {
		if n.Style == Flow {
			b.take(',', true)
		}
		key := b.nodeAfter('?', &children[2*i], y.Content[2*i], keyPlace)
		if n.Style == FlowPair && key.Start == key.Span.End {
			b.peek()
			b.advance(b.at + 1) // yaml.v3 drops the token after the empty key of [?, a]
		}
		b.take(':', at.inFlow)
		at.isMerged = key.Kind == mergeKey
		n.Pairs[i] = Pair{key, b.node(&children[2*i+1], y.Content[2*i+1], at)}
		if b.limit != nil {
			return
		}
	}
}

// nodeAfter builds a node that the indicator may introduce.
func (b *builder) nodeAfter(indicator byte, n *Node, y *yaml.Node, at place) *Node {
	introduced := b.take(indicator, at.inFlow)
	lead := b.last - 1
	b.node(n, y, at)
	if introduced {
		n.Lead = lead
	}
	return n
}
