package sketch

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// NoCursor is the cursor to pass when only the structure is wanted.
const NoCursor = -1

type scanner struct {
	Sketch
	text   string
	cursor int

	// line is being read, and at is the offset of its first unread byte.
	line source.Span
	at   int
	// parent is the last key or item, or in flow style the one that the next node belongs to.
	parent *Node
	// open is a block or quoted text that more deeply indented lines continue.
	open     *Node
	brackets []bracket
	last     token
}

// token is the kind of the last thing read, which decides what may come next.
type token uint8

const (
	start token = iota // a key, an item or a value may follow
	colon              // a key's value follows
	value              // a value has ended, and nothing may follow it
)

// bracket is a flow collection that is not closed yet.
type bracket struct {
	owner  *Node
	isList bool
}

// Read sketches text, with the cursor at an offset.
func Read(text string, cursor int) *Sketch {
	s := &scanner{text: text, cursor: cursor}
	s.Root = &Node{Column: -1}
	s.parent = s.Root
	s.at = source.TextStart(text)
	for {
		s.line = source.Span{Start: s.at, End: source.LineEnd(text, s.at)}
		s.readLine()
		if s.line.End == len(text) || s.tooDeep() {
			return &s.Sketch
		}
		s.at = source.NextLine(text, s.line.End)
	}
}

func (s *scanner) tooDeep() bool { return s.parent.depth > 2*yamltree.MaxDepth }

func (s *scanner) inFlow() bool { return len(s.brackets) > 0 }

func (s *scanner) rest() string { return s.text[s.at:s.line.End] }

func (s *scanner) touches(span source.Span) bool { return span.Contains(source.At(s.cursor)) }

func (s *scanner) readLine() {
	content := strings.TrimLeft(s.rest(), " \t")
	indent := len(s.rest()) - len(content)
	if content == "" {
		if !s.touches(s.line) {
			return
		}
		indent = s.cursor - s.line.Start
	}
	if s.open != nil && indent > s.open.limit() {
		s.continueText()
		s.readTokens()
		return
	}
	if content != "" {
		s.open = nil
	}
	// A line that returns to the margin shows that a bracket was left open.
	if s.inFlow() && indent <= s.brackets[0].owner.Column && strings.IndexAny(content, "]}#") != 0 {
		s.parent = s.brackets[0].owner
		s.brackets = nil
	}
	if !s.inFlow() {
		s.last = start
	}
	switch {
	case indent > 0:
	case strings.HasPrefix(content, "%"):
		return
	case startsWithWord(content, "---"), startsWithWord(content, "..."):
		s.at += len("---")
		if s.rest() == "" {
			s.last = value
		}
	}
	s.readTokens()
}

// limit returns the column that a line must be deeper than to continue the text.
func (n *Node) limit() int {
	if n.Block || n.AfterColon {
		return n.Parent.Column
	}
	return n.Column
}

func (s *scanner) continueText() {
	text := s.open
	text.Span.End = s.line.End
	s.at = s.line.End
	s.last = value
	if text.Quote != 0 {
		s.at = s.line.Start
		s.readQuoted(text)
		if !text.Unclosed {
			s.open = nil
		}
	}
	text.Text = text.Span.In(s.text)
	if s.touches(source.Span{Start: s.line.Start, End: text.Span.End}) {
		s.At = text
	}
}

// add gives the node its parent, and makes it the parent of what follows unless it is a scalar.
func (s *scanner) add(n *Node) {
	n.Parent = s.holder(n.Column, n.Kind == Item)
	n.InFlow = s.inFlow()
	n.Text = n.Span.In(s.text)
	n.depth = n.Parent.depth + 1
	n.Parent.Children = append(n.Parent.Children, n)
	if n.Kind != Scalar {
		s.parent = n
	}
	if n.Kind != Item && s.touches(n.Span) {
		s.At = n
	}
	s.last = [...]token{Key: colon, Item: start, Scalar: value}[n.Kind]
}

// holder returns the parent for a node that starts at the column.
func (s *scanner) holder(column int, isItem bool) *Node {
	if s.inFlow() {
		if open := s.brackets[len(s.brackets)-1]; open.isList && s.parent == open.owner && !isItem {
			s.add(&Node{Kind: Item, Span: source.At(s.line.Start + column), Column: column})
		}
		return s.parent
	}
	holder := s.parent
	for s.last != colon && holder.Column >= column {
		if isItem && holder.Kind == Key && holder.Column == column {
			break // a list may be at the same column as its key
		}
		holder = holder.Parent
	}
	return holder
}

func startsWithWord(text, word string) bool {
	rest, found := strings.CutPrefix(text, word)
	return found && (rest == "" || isBlank(rest[0]))
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' }
