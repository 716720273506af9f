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
	patched  bool    // yaml.v3 read a patched copy, so its scalars are not the file's
	badBytes []Fault // bytes of the file that are replaced in text

	faults      []Fault
	limit       *Fault
	gluedColons []int // where yaml.v3 took the colon of {a:} for text

	size    size // so far
	deepest int  // within the node being built, with aliases expanded
	anchors map[*yaml.Node]*anchor
	names   map[string]source.Span
}

type anchor struct {
	node     *Node
	size     size
	height   int
	complete bool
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
		b.report(tabFault(b.text, b.tabs))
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
		a.node, a.height, a.complete = n, b.deepest-at.depth, true
		a.size = size{b.size.nodes - before.nodes, b.size.text - before.text}
	}
	b.deepest = max(b.deepest, deepestBefore)
	return n
}

func (b *builder) count(more size, span source.Span) {
	b.size = size{b.size.nodes + more.nodes, b.size.text + more.text}
	if b.size.nodes > MaxNodes {
		b.stop(tooLarge(span, "With its aliases expanded the file has more than 1,000,000 nodes"))
	} else if b.size.text > maxText {
		b.stop(tooLarge(span, "With its aliases expanded the file has more than 64 MiB of text"))
	}
}

func (b *builder) reach(depth int, span source.Span) {
	b.deepest = max(b.deepest, depth)
	if depth > MaxDepth {
		b.stop(tooDeep(span))
	}
}

func (b *builder) stop(limit Fault) {
	if b.limit == nil {
		b.limit = &limit
	}
}

func (b *builder) alias(n *Node, y *yaml.Node, at place) {
	b.skipGap()
	span := b.advance(b.at + len("*") + len(y.Value))
	target := b.anchors[y.Alias]
	if !target.complete {
		b.stop(Fault{TooLarge, source.Problem{
			Span: span, Cause: "The alias is inside the value that it refers to, so it expands without end",
			Help: "Remove the alias; in inputs_schema, use $ref for a recursive schema",
		}})
		return
	}
	b.count(size{target.size.nodes - 1, target.size.text}, span)
	b.reach(at.depth+target.height, span)
	for inner := range target.node.All() {
		if inner == target.node && inner.Shared {
			break
		}
		inner.Shared = true
	}
	*n = *target.node
	n.Span, n.Start, n.Lead, n.Alias = span, span.Start, span.Start, target.node
	n.InFlow, n.Anchored, n.Shared = at.inFlow, false, false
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
		var span source.Span
		switch next := b.peek(); {
		case next == '&' && y.Anchor != "" && !n.Anchored:
			span = b.advance(b.at + len("&") + len(y.Anchor))
			b.define(y, span)
		case next == '!' && !n.Tagged && (y.Style&yaml.TaggedStyle != 0 || b.ownsBareTag(y, at)):
			span = b.advance(tokenEnd(b.text, b.at))
			tag = span
		default:
			return tag
		}
		if !n.Anchored && !n.Tagged {
			n.Start = span.Start
		}
		n.Anchored, n.Tagged = n.Anchored || span != tag, !tag.Empty()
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

func (b *builder) define(y *yaml.Node, span source.Span) {
	if b.anchors == nil {
		b.anchors, b.names = map[*yaml.Node]*anchor{}, map[string]source.Span{}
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
	return at.inFlow && at.isItem && y.Kind == yaml.MappingNode && len(y.Content) == 2 &&
		y.Line == y.Content[0].Line && y.Column == y.Content[0].Column
}

func (b *builder) collection(n *Node, y *yaml.Node, at place) {
	next := b.peek()
	n.Span.Start, n.Style = b.at, Block
	b.reach(at.depth+1, source.Span{Start: b.at, End: min(b.at+1, len(b.text))})
	switch {
	case y.Style&yaml.FlowStyle == 0:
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
	n.Kind, n.Items = Sequence, make([]*Node, len(y.Content))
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
	n.Kind, n.Pairs = Mapping, make([]Pair, len(y.Content)/2)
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
