package prose

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
)

// maxUnclosed is how many backticks that open no code span a paragraph may have. The library
// searches the rest of the paragraph for each, so without a limit the time is quadratic.
const maxUnclosed = 32

// spanParser is the library's parser of code spans, which gives up on a paragraph at maxUnclosed.
type spanParser struct {
	parser.InlineParser
	unclosed parser.ContextKey
}

// NewSpanParser returns a goldmark parser of code spans that takes linear time.
func NewSpanParser() parser.InlineParser {
	return spanParser{parser.NewCodeSpanParser(), parser.NewContextKey()}
}

func (s spanParser) Parse(paragraph ast.Node, block text.Reader, context parser.Context) ast.Node {
	unclosed := context.ComputeIfAbsent(s.unclosed, func() any { return map[ast.Node]int{} }).(map[ast.Node]int)
	if unclosed[paragraph] == maxUnclosed {
		return nil
	}
	node := s.InlineParser.Parse(paragraph, block, context)
	if _, isSpan := node.(*ast.CodeSpan); !isSpan {
		unclosed[paragraph]++
	}
	return node
}
