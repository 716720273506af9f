package rules

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// windowsPath matches, as written in double quotes, a word that is surely a path: it has a drive letter,
// starts with .\ or has an escape that no text uses, such as the \b of src\bin. "Q:\nA:\nyes" is none.
var windowsPath = sync.OnceValue(func() *regexp.Regexp {
	const rest = `(?:[^\s"\\]|\\[^\s"])*`
	return regexp.MustCompile(`(?:^|[\s"'(=` + "`" + `])((?:[A-Za-z]:\\[abefrtv0_NLP]\w|[C-Ec-e]:\\n[a-z]|[A-Za-z]:\\n[a-z]+\\[a-mo-z]|\.\.?\\[a-z]\w|[\w%.:/-]*\w%?\\[abefrv][a-z])` + rest + `)`)
})

// checkWindowsPaths reports the paths whose backslashes YAML reads as escapes.
func checkWindowsPaths(p *lint.Pass) {
	if !strings.Contains(p.YAML.Source, `\`) {
		return
	}
	patterns := map[*yamltree.Node]bool{} // backspace-in-pattern looks at these
	for v := range texts(p) {
		patterns[v.Node.Target()] = v.Key == format.ValidationPattern
	}
	for node := range storedTexts(p) {
		written := node.Span.In(p.YAML.Source)
		if node.Style != yamltree.DoubleQuoted || patterns[node] || !strings.Contains(written, `\`) {
			continue
		}
		for _, match := range windowsPath().FindAllStringSubmatchIndex(written, -1) {
			reportPath(p, source.Span{Start: node.Span.Start + match[2], End: node.Span.Start + match[3]})
		}
	}
}

func reportPath(p *lint.Pass, path source.Span) {
	text := p.YAML.Source
	var edits []source.Edit
	for at := path.Start; at < path.End; at++ {
		if text[at] != '\\' {
			continue
		}
		// A \n with no lower-case letter after it is a line break that ends the path.
		if text[at+1] == 'n' && !unicode.IsLower(rune(text[at+2])) {
			path.End = at
			break
		}
		if text[at+1] != '\\' {
			edits = append(edits, source.Insert(at, `\`))
		}
		at++
	}
	if edits == nil {
		return
	}
	p.Report(lint.Problem{
		Span: path, Cause: "In double quotes YAML reads " + text[edits[0].Span.Start:][:2] + " as an escape, so this path loses its backslash",
		Help: "Use single quotes, or double each backslash", Fixes: unsafeFix("Double the backslashes", edits),
	})
}
