package calls

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/cleveragents/actionlint/internal/action/prose"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

var htmlComment = lazy.Pattern(`(?s)<!--.*?-->`)

// commonMark leaves out links and emphasis, which do not change what is code and can take quadratic time.
var commonMark = sync.OnceValue(func() parser.Parser {
	var blocks []util.PrioritizedValue[parser.BlockParser]
	for priority, block := range []parser.BlockParser{
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(),
		shallow{parser.NewListParser()}, parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
		shallow{parser.NewBlockquoteParser()}, parser.NewHTMLBlockParser(), parser.NewParagraphParser(),
	} {
		blocks = append(blocks, util.Prioritized(block, priority))
	}
	return parser.New(
		parser.WithDefaultParsers(false), parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(
			util.Prioritized(prose.NewSpanParser(), 0),
			util.Prioritized(parser.NewRawHTMLParser(), 1),
		),
	)
})

// shallow limits the nesting of lists and quotes, for which goldmark takes quadratic time.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	const deepest = 50
	if len(context.OpenedBlocks()) > deepest && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, context)
}

// markdown reads a document's code blocks, code spans and HTML comments.
func (f *finder) markdown(file excerpt) {
	f.inDocument = true
	f.mark(file.whole(), nil) // prose runs nothing
	data := []byte(file.text)
	var visit func(ast.Node)
	visit = func(node ast.Node) {
		switch node := node.(type) {
		case *ast.CodeBlock:
			if lines := node.Value.Segments(); len(lines) > 0 {
				language, _ := node.Language(data)
				f.codeBlock(linesOf(file, lines), strings.ToLower(strings.Trim(language, "{.},")))
				block := source.Span{Start: node.Pos(), End: lines[len(lines)-1].Stop - len("\n")}
				f.blocks = append(f.blocks, file.locate(block))
			}
		case *ast.CodeSpan:
			f.codeSpan(partsOf(file, node.Value.Indices()))
		case *ast.HTMLBlock:
			f.htmlComments(linesOf(file, node.Value.Segments()))
		case *ast.RawHTML:
			f.htmlComments(partsOf(file, node.Value.Indices()))
		}
		for child := range node.Children() {
			visit(child)
		}
	}
	visit(commonMark().Parse(data))
}

// linesOf returns a block's text, without the indentation and quote marks of what contains it.
func linesOf(file excerpt, lines []text.Segment) excerpt {
	b := &builder{from: file}
	for _, line := range lines {
		b.copy(line.Start, line.Stop)
	}
	return b.excerpt()
}

// partsOf is linesOf for an inline node.
func partsOf(file excerpt, parts []text.Index) excerpt {
	lines := make([]text.Segment, len(parts))
	for i, part := range parts {
		lines[i] = text.NewSegment(part.Start, part.Stop)
	}
	return linesOf(file, lines)
}

func (f *finder) htmlComments(html excerpt) {
	f.mark(html.whole(), unread) // it may be a <pre>
	for _, match := range htmlComment().FindAllStringIndex(html.text, -1) {
		f.comment(html, source.Span{Start: match[0], End: match[1]})
	}
}

// sessionLanguages are those of a block that may mix commands with their output, as one of any shell may.
var sessionLanguages = []string{
	"", "console", "shell-session", "shellsession", "sh-session", "shellscript", "terminal", "text", "txt",
}

func (f *finder) codeBlock(code excerpt, language string) {
	switch {
	case !isWorthReading(code.text):
	case isShell(language) || slices.Contains(sessionLanguages, language):
		f.example(code, language)
	default:
		f.code(code, language)
	}
}

// codeSpan reads code in a sentence. One with no arguments mentions an action, and is not meant as a complete call.
func (f *finder) codeSpan(code excerpt) {
	if !mentionsCall(code.text) {
		return
	}
	code.text = strings.ReplaceAll(code.text, "\n", " ")
	calls := len(f.Calls)
	comments := len(f.Comments)
	f.example(code, "")
	f.Comments = f.Comments[:comments]
	for i := calls; i < len(f.Calls); i++ {
		f.Calls[i].Open = f.Calls[i].Open || len(f.Calls[i].Args) == 0
	}
}
