package calls

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/cleveragents/actionlint/internal/source"
)

// markdown reads a document's code blocks, code spans and HTML comments.
func (f *finder) markdown(file excerpt) {
	f.inDocument = true
	data := []byte(file.text)
	blocks := parser.DefaultBlockParsers()
	for i := range blocks {
		blocks[i].Value = shallow{blocks[i].Value.(parser.BlockParser)}
	}
	// The inline parsers are left out: links and emphasis do not change what is code, and can take quadratic time.
	reader := parser.NewParser(parser.WithBlockParsers(blocks...))
	_ = ast.Walk(reader.Parse(text.NewReader(data)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Type() != ast.TypeBlock || node.Lines().Len() == 0 {
			return ast.WalkContinue, nil
		}
		content := linesOf(file, node)
		start := node.Lines().At(0).Start
		switch node := node.(type) {
		case *ast.FencedCodeBlock:
			start = source.LineStart(file.text, source.LineStart(file.text, start)-1) // the opening fence
			f.codeBlock(content, strings.ToLower(strings.Trim(string(node.Language(data)), "{.},")))
		case *ast.CodeBlock:
			f.codeBlock(content, "")
		default:
			f.prose(content)
			return ast.WalkContinue, nil
		}
		f.blocks = append(f.blocks, file.locate(source.Span{Start: start, End: node.Lines().At(node.Lines().Len()-1).Stop - 1}))
		return ast.WalkContinue, nil
	})
}

// shallow limits the nesting of lists and quotes, for which goldmark takes quadratic time.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	const deepest = 50
	// A list must be able to open its item.
	if len(context.OpenedBlocks()) > deepest && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, context)
}

// linesOf returns a block's text, without the indentation and quote marks of what contains it.
func linesOf(file excerpt, block ast.Node) excerpt {
	b := &builder{from: file}
	for i := range block.Lines().Len() {
		line := block.Lines().At(i)
		b.copy(line.Start, line.Stop)
	}
	if html, ok := block.(*ast.HTMLBlock); ok && html.HasClosure() {
		b.copy(html.ClosureLine.Start, html.ClosureLine.Stop)
	}
	return b.excerpt()
}

func (f *finder) codeBlock(code excerpt, language string) {
	if !mentionsCall(code.text) && !strings.Contains(code.text, directive) {
		return
	}
	switch {
	case language == "yaml" || language == "yml":
		f.workflowDocuments(code) // a fragment that is not YAML is no cause for a note
	case language == "make" || language == "makefile":
		f.makefile(code)
	case isShell(language) || slices.Contains([]string{"", "console", "shell-session", "shellsession", "sh-session", "shellscript", "terminal", "text", "txt"}, language):
		f.example(code, language)
	}
}

// prose reads the code spans and comments of a paragraph, a heading or HTML.
func (f *finder) prose(block excerpt) {
	unclosed := map[string]bool{} // so that no delimiter is searched for in vain twice
	for at := 0; at < len(block.text); {
		rest := block.text[at:]
		opening, closing := rest[:len(rest)-len(strings.TrimLeft(rest, "`"))], ""
		switch {
		case opening != "":
			closing = opening
		case strings.HasPrefix(rest, "<!--"):
			opening, closing = "<!--", "-->"
		case rest[0] == '\\':
			at += len(`\x`)
			continue
		default:
			at++
			continue
		}
		length := -1
		if !unclosed[closing] {
			length = indexOfDelimiter(rest[len(opening):], closing)
		}
		inside := source.Span{Start: at + len(opening), End: at + len(opening) + length}
		if length < 0 {
			unclosed[closing], at = true, inside.Start
			continue
		}
		if closing == "-->" {
			f.comment(block, source.Span{Start: at, End: inside.End + len(closing)})
		} else {
			f.codeSpan(block.slice(inside))
		}
		at = inside.End + len(closing)
	}
}

// indexOfDelimiter is strings.Index, except that a run of backticks only matches one of the same length.
func indexOfDelimiter(text, delimiter string) int {
	for at := 0; ; {
		next := strings.Index(text[at:], delimiter)
		if next < 0 {
			return -1
		}
		start := at + next
		at = len(text) - len(strings.TrimLeft(text[start:], "`"))
		if delimiter[0] != '`' || at-start == len(delimiter) {
			return start
		}
	}
}

// codeSpan reads code in a sentence. One with no arguments mentions an action, and is not meant as a complete call.
func (f *finder) codeSpan(code excerpt) {
	if !mentionsCall(code.text) {
		return
	}
	code.text = strings.ReplaceAll(code.text, "\n", " ")
	calls, comments := len(f.Calls), len(f.Comments)
	f.example(code, "")
	f.Comments = f.Comments[:comments]
	for i := calls; i < len(f.Calls); i++ {
		f.Calls[i].Open = f.Calls[i].Open || len(f.Calls[i].Args) == 0
	}
}
