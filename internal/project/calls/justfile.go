package calls

import (
	"cmp"
	"path"
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
)

var (
	// justRecipe matches a recipe's attributes, its first line, and its indented body.
	justRecipe = lazy.Pattern(`(?m)^((?:[\[#].*\n)*)@?[\w-](?:.*\\\n)*.*:(?:[^=\n](?:.*\\\n)*.*)?\n` +
		`((?:[ \t].*\n|\n)+)`)
	justShell     = lazy.Pattern(`(?m)^set +shell *:= *\[\s*["']([^"']+)`)
	justScript    = lazy.Pattern(`(?m)^\[(?:.*, *)?script(?:[(:] *["']([^"']+)|[\],])`)
	justWindows   = lazy.Pattern(`(?m)^\[(.*, *)?windows[\],]`)
	justComment   = lazy.Pattern(`(?m)^#.*`)
	interpolation = lazy.Pattern(`(?s)\{\{\{\{|\{\{.*?\}\}`)
)

// justfile reads each recipe as just runs it: line by line, or as one script after a #! line or under [script].
func (f *finder) justfile(file excerpt) {
	f.mark(file.whole(), indirect)
	for _, match := range justComment().FindAllStringIndex(file.text, -1) {
		f.comment(file, source.Span{Start: match[0], End: match[1]})
	}
	shell := "sh"
	if match := justShell().FindStringSubmatch(file.text); match != nil {
		shell = path.Base(match[1])
	}
	for _, match := range justRecipe().FindAllStringSubmatchIndex(file.text, -1) {
		attributes := file.text[match[2]:match[3]]
		if strings.Contains(file.text[match[3]:match[4]], ":=") { // a variable's value, which goes on for some lines
			continue
		}
		// An ignore comment may stand above the attributes, or below them.
		for _, start := range []int{match[3], match[2] + strings.Index("\n"+attributes+"[", "\n[")} {
			f.blocks = append(f.blocks, file.locate(source.Span{Start: start, End: match[1] - len("\n")}))
		}
		body := dedented(file.slice(source.Span{Start: match[4], End: match[5]})).hide(interpolation())
		interpreter, hasShebang := interpreterOf(body.text)
		switch script := justScript().FindStringSubmatch(attributes); {
		case hasShebang:
			f.code(body, interpreter)
		case script != nil:
			f.code(body, path.Base(cmp.Or(script[1], "sh")))
		case justWindows().MatchString(attributes):
			f.lists(body, "")
		default:
			f.recipeLines(body, shell)
		}
	}
}

// dedented returns a recipe's body without the indentation of its first line.
func dedented(body excerpt) excerpt {
	first := strings.TrimLeft(body.text, "\n")
	indentation := first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	b := &builder{from: body}
	end := len(body.text) - len(first)
	for line := range strings.Lines(first) {
		end += len(line)
		b.copy(end-len(strings.TrimPrefix(line, indentation)), end)
	}
	return b.excerpt()
}

// recipeLines reads each line as a script of its own, without just's prefixes.
func (f *finder) recipeLines(body excerpt, shell string) {
	for line := range logicalLines(body.text) {
		f.blocks = append(f.blocks, body.locate(line))
		f.checkRecipeLine(body, line)
		line.Start = line.End - len(strings.TrimLeft(line.In(body.text), " \t@-"))
		f.code(body.slice(line), shell)
	}
}
