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

	"github.com/cleveragents/actionlint/internal/source"
)

// Code is the content of each code span and fenced block of a text, in order.
type Code []source.Span

// markdown is CommonMark without HTML and links. Prompts wrap their parts in tags such as <example>,
// and an HTML block would hide the code inside them.
var markdown = sync.OnceValue(func() parser.Parser {
	return parser.New(
		parser.WithDefaultParsers(false),
		parser.WithBlockParsers(
			util.Prioritized(parser.NewThematicBreakParser(), 200),
			util.Prioritized(parser.NewListParser(), 300),
			util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500),
			util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		),
		parser.WithInlineParsers(util.Prioritized(newSpanParser(), 100)),
	)
})

// FindCode returns the code in text.
func FindCode(text string) (code Code) {
	if !hasDelimiter(text) {
		return nil
	}
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		switch node := node.(type) {
		case *ast.CodeSpan:
			for _, line := range node.Value.Indices() {
				code = append(code, source.Span{Start: line.Start, End: line.Stop})
			}
		case *ast.CodeBlock:
			code = append(code, blockCode(text, node)...)
		}
		for child := range node.Children() {
			visit(child)
		}
	}
	visit(markdown().Parse([]byte(text)))
	return code
}

// blockCode returns the code in a fenced or an indented block. People indent prose as freely as code,
// so an indented block counts only from its first backtick or fence to its last.
func blockCode(text string, block *ast.CodeBlock) Code {
	lines := block.Value.Segments()
	if len(lines) == 0 {
		return nil
	}
	span := source.Span{Start: lines[0].Start, End: lines[len(lines)-1].Stop}
	switch content := span.In(text); {
	case block.CodeBlockKind == ast.CodeBlockKindFenced:
		return Code{span}
	case hasDelimiter(content):
		return Code{{Start: span.Start + strings.IndexAny(content, "`~"), End: span.Start + strings.LastIndexAny(content, "`~")}}
	}
	return nil
}

func hasDelimiter(text string) bool {
	return strings.Contains(text, "`") || strings.Contains(text, "~~~")
}

// Has reports whether the byte at offset is code.
func (c Code) Has(offset int) bool {
	i := sort.Search(len(c), func(i int) bool { return c[i].End > offset })
	return i < len(c) && c[i].Start <= offset
}
