// Package yamltree reads YAML as PyYAML's safe_load does, into a tree that knows
// where every key, value and character is in the file.
//
// yaml.v3 supplies the structure. This package finds the spans, resolves scalars by
// YAML 1.1, and closes the gaps between the two parsers in both directions.
package yamltree

import (
	"iter"
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/cleveragents/actionlint/internal/source"
)

// Kind is the Python type that a node loads as.
type Kind uint8

// The kinds of node.
const (
	// Invalid is a node that already has a Problem. Checks skip it.
	Invalid Kind = iota
	Null
	Bool
	Int
	Float
	String
	Timestamp
	Binary
	Sequence
	Mapping
	Set   // !!set: Items holds the members
	Tuple // an item of !!omap or !!pairs
	mergeKey
)

// String names the kind for a message, with its article.
func (k Kind) String() string {
	return [...]string{
		"an unreadable value", "null", "a boolean", "an integer", "a float", "text", "a date",
		"binary data", "a list", "a mapping", "a set", "a pair", "a merge key",
	}[k]
}

// Style is how a node is written.
type Style uint8

// The styles of scalars, then of collections.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Literal
	Folded
	Block
	Flow
	FlowPair // the mapping in [key: value], which has no braces
)

// Node is a key or a value. An alias is a copy of its target at the alias's own
// place: it has the target's kind, text and children.
type Node struct {
	// Span covers the content with its quotes or brackets, without an anchor or a tag.
	// It is empty, just after the colon or dash, where nothing is written.
	Span source.Span
	// Start is where the anchor or tag begins, and otherwise Span.Start.
	Start int
	// Lead is the offset of the "-" or "?" that introduces the node, and otherwise Start.
	Lead int
	// Text is a scalar's decoded text. An escaped surrogate is kept as its three bytes.
	Text string
	// Items are a sequence's values.
	Items []*Node
	// Pairs are a mapping's pairs as written, with merge keys and repeated keys.
	Pairs []Pair
	// Alias is the anchored node, if this node is an alias.
	Alias *Node

	Kind     Kind
	Style    Style
	InFlow   bool // is inside brackets or braces
	Tagged   bool
	Anchored bool
	// Shared says that an alias refers to this node or to one around it,
	// so that an edit here changes more than one place.
	Shared bool

	extra *extra
}

// extra holds what few nodes need, so that the rest stay small.
type extra struct {
	integer *big.Int
	number  float64
	entries []Pair
	repeats []Repeat
	indent  int             // of a block scalar's content, or -1 if it has none
	decoded *source.Derived // a scalar's text, with the place in the file of each part of it
}

// Pair is a key with its value.
type Pair struct{ Key, Value *Node }

// Span covers the pair from its key to the end of its value.
func (p Pair) Span() source.Span {
	return source.Span{Start: p.Key.Lead, End: max(p.Key.Span.End, p.Value.Span.End)}
}

// ValueSpan is what to underline for a mistake in the value. Where nothing is written, that is its dash or its key.
func (p Pair) ValueSpan() source.Span {
	switch value := p.Value; {
	case value.Span.Empty() && value.Lead < value.Span.End:
		return source.Span{Start: value.Lead, End: value.Span.End}
	case value.Span.Empty() && p.Key != nil:
		return p.Key.Span
	}
	return p.Value.Span
}

// IsMerge reports whether the key is "<<".
func (p Pair) IsMerge() bool { return p.Key.Kind == mergeKey }

// Repeat is a key that is written more than once in one mapping.
type Repeat struct {
	Earlier []Pair
	Last    Pair
}

// Entries returns the pairs that a mapping loads with, in the order of Python's
// dict: merge keys are resolved, and the last of equal keys wins.
func (n *Node) Entries() []Pair {
	if n.extra != nil && n.extra.entries != nil {
		return n.extra.entries
	}
	return n.Pairs
}

// Repeats returns the keys that a mapping writes more than once.
func (n *Node) Repeats() []Repeat {
	if n.extra == nil {
		return nil
	}
	return n.extra.repeats
}

// Entry returns the pair that a mapping loads with for a text key.
func (n *Node) Entry(key string) (Pair, bool) {
	for _, pair := range n.Entries() {
		if pair.Key.Kind == String && pair.Key.Text == key {
			return pair, true
		}
	}
	return Pair{}, false
}

// FirstKey returns where to report a problem with a mapping as a whole. With no key, that is the node itself.
func (n *Node) FirstKey() source.Span {
	if len(n.Pairs) == 0 {
		return n.Target().Span
	}
	return n.Pairs[0].Key.Span
}

// Bool returns the value of a Bool node.
func (n *Node) Bool() bool {
	value, _ := boolWord(n.Text)
	return value
}

// IsFalse reports whether n loads as false. A nil n does not.
func (n *Node) IsFalse() bool { return n != nil && n.Kind == Bool && !n.Bool() }

// Int returns the value of an Int node.
func (n *Node) Int() *big.Int { return n.extra.integer }

// Float returns the value of a Float node, or that of an Int node rounded.
func (n *Node) Float() float64 { return n.extra.number }

// Number returns a Float node with a value that is not written in that form.
func Number(value float64, at source.Span) *Node {
	return &Node{Kind: Float, Span: at, Text: strconv.FormatFloat(value, 'g', -1, 64), extra: &extra{number: value}}
}

// Bytes returns the value of a Binary node.
func (n *Node) Bytes() string {
	decoded, _ := decodeBase64(n.Text)
	return decoded
}

// IsScalar reports whether n is written as a scalar, or is an alias of one.
func (n *Node) IsScalar() bool { return n.Style <= Folded }

// IsList reports whether n loads as a list or a set.
func (n *Node) IsList() bool { return n.Kind == Sequence || n.Kind == Set }

// IsNumber reports whether n loads as an integer or a float.
func (n *Node) IsNumber() bool { return n.Kind == Int || n.Kind == Float }

// IsNaN reports whether n loads as the float that is not a number.
func (n *Node) IsNaN() bool { return n.Kind == Float && math.IsNaN(n.Float()) }

// IsQuoted reports whether n is written in quotes, or is an alias of a scalar that is.
func (n *Node) IsQuoted() bool { return n.Style == SingleQuoted || n.Style == DoubleQuoted }

// IsBlockText reports whether n is text that is written out under a | or a >.
func (n *Node) IsBlockText() bool { return n.Alias == nil && (n.Style == Literal || n.Style == Folded) }

// Target returns the node where n's content is written: n itself, unless it is an alias.
func (n *Node) Target() *Node {
	if n.Alias != nil {
		return n.Alias
	}
	return n
}

// All yields n and every node written inside it, in file order. It does not follow aliases.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	switch {
	case !yield(n):
		return false
	case n.Alias != nil:
		return true
	case n.Pairs != nil: // a set's items are its keys
		for _, pair := range n.Pairs {
			if !pair.Key.walk(yield) || !pair.Value.walk(yield) {
				return false
			}
		}
	default:
		for _, item := range n.Items {
			if !item.walk(yield) {
				return false
			}
		}
	}
	return true
}

// Any reports whether test holds for n or for a value inside it, with aliases followed.
func (n *Node) Any(test func(*Node) bool) bool {
	return slices.ContainsFunc(n.Items, func(item *Node) bool { return item.Any(test) }) ||
		slices.ContainsFunc(n.Entries(), func(pair Pair) bool { return pair.Value.Any(test) }) || test(n)
}
