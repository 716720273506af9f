package prose

import (
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

// paragraphParser is the library's parser of paragraphs, at any indentation.
type paragraphParser struct{ parser.BlockParser }

func (paragraphParser) CanAcceptIndentedLine() bool { return true }

// fenceParser is the library's parser of fenced blocks, at any indentation.
type fenceParser struct {
	parser.BlockParser
	indent parser.ContextKey // of the opening fence
}

func newFenceParser() parser.BlockParser {
	return fenceParser{parser.NewFencedCodeBlockParser(), parser.NewContextKey()}
}

func (fenceParser) CanAcceptIndentedLine() bool { return true }

func (f fenceParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	context.Set(f.indent, context.BlockOffset())
	return f.BlockParser.Open(parent, reader, context)
}

// Continue skips the opening fence's indentation, so that a fence which lines up with it closes the block.
func (f fenceParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	if line, _ := reader.PeekLine(); !util.IsBlank(line) {
		reader.Advance(min(context.Get(f.indent).(int), util.TrimLeftSpaceLength(line)))
	}
	return f.BlockParser.Continue(node, reader, context)
}
