// Package sketch reads the shape of YAML that is being typed: which keys and items there are,
// and which of them the cursor is in. It relies on indentation and never fails, so a half-typed
// key or an unclosed quote affects only its own lines. It neither decodes nor validates values.
package sketch

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/source"
)

// Sketch is the shape of a text.
type Sketch struct {
	Root *Node
	// At is the key or scalar that the cursor touches, or nil. Where one could be typed
	// and none is yet, it is an empty scalar.
	At *Node
	// Comment is the comment that holds the cursor, or is empty.
	Comment source.Span
}

// Kind says what a node is.
type Kind uint8

// The kinds of node.
const (
	Root   Kind = iota
	Key         // its children are its value
	Item        // its children are its value
	Scalar      // a value, one line of a plain one, or a key that has no colon yet
)

// Node is a key, an item or a scalar.
type Node struct {
	Parent   *Node
	Children []*Node
	// Span covers a key or a scalar without its quotes, or an item's dash. Text is the source text of Span.
	Span source.Span
	Text string
	// Column counts the bytes before the node on its line. It is -1 for the root.
	Column int
	Kind   Kind
	// Quote is the opening quote, or 0. Unclosed says that the closing quote is missing.
	Quote    byte
	Unclosed bool
	// AfterColon marks a scalar that directly follows its key, and so cannot be a key itself.
	AfterColon bool
	// Block marks text that is introduced by | or >.
	Block  bool
	InFlow bool

	depth int
}

// Child returns the first key of n's mapping with that name, or nil. n may be nil.
func (n *Node) Child(name string) *Node {
	for _, child := range n.Each(Key) {
		if child.Text == name {
			return child
		}
	}
	return nil
}

// Each returns the children of one kind. n may be nil.
func (n *Node) Each(kind Kind) (children []*Node) {
	if n != nil {
		for _, child := range n.Children {
			if child.Kind == kind {
				children = append(children, child)
			}
		}
	}
	return children
}

// Value returns the scalar that n's value starts with, or nil. n may be nil.
func (n *Node) Value() *Node {
	if n == nil || len(n.Children) == 0 || n.Children[0].Kind != Scalar {
		return nil
	}
	return n.Children[0]
}

// Content returns a scalar's text without the line that introduces a block. n may be nil.
func (n *Node) Content() string {
	switch {
	case n == nil:
		return ""
	case n.Block:
		return strings.TrimSpace(n.Text[source.LineEnd(n.Text, 0):])
	}
	return n.Text
}

// Extent covers the node with everything below it.
func (n *Node) Extent() source.Span {
	last := n
	for len(last.Children) > 0 {
		last = last.Children[len(last.Children)-1]
	}
	extent := source.Span{Start: n.Span.Start, End: last.Span.End}
	if n.Quote != 0 {
		extent.Start--
	}
	if last.Quote != 0 && !last.Unclosed {
		extent.End++
	}
	return extent
}

// Scalars returns every scalar below n, in file order. That is not the order of the tree where a half-typed
// key stands at the margin, and the lines after it go on with the mapping above.
func (n *Node) Scalars() []*Node {
	scalars := n.appendScalars(nil)
	order.By(scalars, func(scalar *Node) int { return scalar.Span.Start })
	return scalars
}

func (n *Node) appendScalars(scalars []*Node) []*Node {
	for _, child := range n.Children {
		if child.Kind == Scalar {
			scalars = append(scalars, child)
		}
		scalars = child.appendScalars(scalars)
	}
	return scalars
}

// Top returns the child of the root that n is, or is below.
func (n *Node) Top() *Node {
	for n.Parent.Kind != Root {
		n = n.Parent
	}
	return n
}

// Within converts a range of n.Text to a span of the file.
func (n *Node) Within(part source.Span) source.Span {
	return source.Span{Start: n.Span.Start + part.Start, End: n.Span.Start + part.End}
}
