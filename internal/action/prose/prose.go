// Package prose tells the code in a Markdown text from its prose. Prompts quote shell, SQL and other
// tools' templates in code spans and fenced blocks, where a dollar sign or a brace is most likely literal.
package prose

import (
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

// Code is the content of each code span and fenced block of a text, in order. A block's language is part of it.
type Code []source.Span

// markdown is CommonMark without HTML, links and indented code. Prompts wrap their parts in tags such as
// <example>, where an HTML block would hide the code, and they indent prose as freely as code.
var markdown = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(newFenceParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized[parser.BlockParser](paragraphParser{parser.NewParagraphParser()}, 1000),
		),
		parser.WithInlineParsers(util.Prioritized(NewSpanParser(), 100)),
	)
})

// foldedFence matches a block between tildes that YAML has folded into one line. With backticks
// such a line is a code span, but with tildes it would open a block that never ends.
var foldedFence = lazy.Pattern(`~~~([^~\n].*?)~~~`)

// FindCode returns the code in text.
func FindCode(text string) (code Code) {
	hasTildes := strings.Contains(text, "~~~")
	if !hasTildes && !strings.Contains(text, "`") {
		return nil
	}
	if hasTildes {
		text = foldedFence().ReplaceAllString(text, "```$1```")
	}
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			for _, line := range node.Value.Indices() {
				code = append(code, source.Span{Start: line.Start, End: line.Stop})
			}
		case *ast.CodeBlock:
			block := source.Span{Start: node.Pos(), End: source.LineEnd(text, node.Pos())}
			if lines := node.Value.Segments(); len(lines) > 0 {
				block.End = lines[len(lines)-1].Stop
			}
			code = append(code, block)
		}
		for child := range node.Children() {
			visit(child)
		}
	}
	visit(markdown().Parse([]byte(text)))
	return code
}

// Has reports whether the byte at offset is code.
func (c Code) Has(offset int) bool {
	i := sort.Search(len(c), func(i int) bool { return c[i].End > offset })
	return i < len(c) && c[i].Start <= offset
}
