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

// windowsPath matches, as written in double quotes, a word that is surely a path.
var windowsPath = sync.OnceValue(func() *regexp.Regexp {
	starts := []string{
		`[C-PR-Zc-z]:\\[abefrtv0_NLP\\]\w`, // a drive letter, but not the labels in "Q:\twhat\nA:\tyes"
		`[C-HZc-e]:\\n[a-z]`,
		`[A-Za-z]:\\n[a-z]+\\[a-mo-z]`,
		`(?:\.\.?\\[a-mo-z]|%\w+%\\[a-z])\w`,
		// The \n in "cd ..\nmake" is a line break, so more must show that it is a path.
		`\.\.?\\n(?:ode_modules|[\w-]*(?:\.[a-z]|\\[a-mo-z]))`,
		`(?:[\w%.:/-]|\\[\\t])*\w\\[abefrv][a-z]`, // an escape that no text uses, such as the \b of src\bin
	}
	const (
		before = `(?:^|[\s"'(=\x60])` // \x60 is a backtick
		rest   = `(?:[^\s"\x60\\]|\\[^\s"])*`
	)
	return regexp.MustCompile(before + `((?:` + strings.Join(starts, "|") + `)` + rest + `)`)
})

// checkWindowsPaths reports the paths whose backslashes YAML reads as escapes.
func checkWindowsPaths(p *lint.Pass) {
	if !strings.Contains(p.YAML.Source, `\`) {
		return
	}
	isPattern := map[*yamltree.Node]bool{} // backspace-in-pattern looks at these
	for _, v := range p.Texts() {
		if v.Node.Style == yamltree.DoubleQuoted {
			isPattern[v.Node.Target()] = v.Key == format.ValidationPattern
		}
	}
	for node := range storedTexts(p) {
		written := node.Span.In(p.YAML.Source)
		if node.Style != yamltree.DoubleQuoted || isPattern[node] || !strings.Contains(written, `\`) {
			continue
		}
		hasLabels := strings.Contains(written, `B:\n`) // as in "Option B:\nwait\nOption C:\nroll back"
		for _, match := range windowsPath().FindAllStringSubmatchIndex(written, -1) {
			isLabel := hasLabels && startsWith(written[match[2]+1:], `:\n`)
			if !isLabel {
				reportPath(p, between(node.Span.Start+match[2], node.Span.Start+match[3]))
			}
		}
	}
}

// reportPath reports a path in double quotes, if it has a backslash that is not doubled.
func reportPath(p *lint.Pass, path source.Span) {
	text := p.YAML.Source
	var edits []source.Edit
	for at := path.Start; at < path.End; at++ {
		if text[at] != '\\' {
			continue
		}
		// A \n is a line break that ends the path if no lower-case letter follows it,
		// or if the author doubled the backslashes before it.
		isDoubled := edits == nil && strings.Contains(text[path.Start:at], `\`)
		if text[at+1] == 'n' && (isDoubled || !unicode.IsLower(rune(text[at+2]))) {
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
	escape := text[edits[0].Span.Start:][:2]
	if written := path.In(text); startsWith(written, `\\`) && !startsWith(written, `\\\`) { // \\server needs both
		edits = append(edits, source.Insert(path.Start, `\\`))
	}
	p.Report(lint.Problem{
		Span: path, Cause: "In double quotes YAML reads " + escape + " as an escape, so this path loses its backslash",
		Help: "Use single quotes, or double each backslash", Fixes: unsafeFix("Double the backslashes", edits),
	})
}
