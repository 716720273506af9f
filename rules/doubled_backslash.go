package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var doubledBackslash = &lint.Rule{
	ID: "doubled-backslash", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A pattern whose backslashes are all doubled, outside double quotes",
		Why: "Only in double quotes does YAML read `\\\\` as one backslash. Elsewhere Python gets both, so " +
			"`\\\\d+` asks for a backslash and the letter d. A pattern that may be about a Windows path, " +
			"such as `C:\\\\data`, is left alone.",
		Bad:  "arguments:\n  - name: version\n    validation_pattern: '^v\\\\d+$'",
		Good: "arguments:\n  - name: version\n    validation_pattern: '^v\\d+$'",
		Fix:  "Unsafe: writes each backslash once.",
	},
	Check: func(p *lint.Pass) {
		for pattern := range patterns(p) {
			if !hasDoubledBackslashes(pattern) {
				continue
			}
			problem := lint.Problem{
				Span:  pattern.Span,
				Cause: `Outside double quotes \\ stays two backslashes, so the value must have a backslash`,
				Help:  "Write each backslash once",
			}
			problem.Fixes = unsafeFix(problem.Help, halveBackslashes(p, pattern))
			p.Report(problem)
		}
	},
}

// doubledEscape matches what a pattern about real backslashes seldom has: a repeated class, as in \\d+,
// a class at the start of a set, as in [\\w-], or a dot before an extension, as in \\.py$.
var doubledEscape = lazy.Pattern(`\\\\[dws][+*{]|\[\\\\[dws][^a-z]|(?:^|[^\\])\\\\\.(?:[a-z]+|\([a-z|?:]+\))\$$`)

// windowsPattern matches a drive, as in C:\\ or [A-Z]:\\, a variable, as in %HOME%\\,
// or the name of a folder, as in [^"\\].
var windowsPattern = lazy.Pattern(`(?:\b[A-Z]|[Zz]\]):\\\\|%\w+%\\\\|\[\^[<>:"/|?*]*\\\\[]/]`)

func hasDoubledBackslashes(pattern *yamltree.Node) bool {
	if pattern.Style == yamltree.DoubleQuoted || !strings.Contains(pattern.Text, `\\`) {
		return false
	}
	hasSingle := strings.Contains(strings.ReplaceAll(pattern.Text, `\\`, ""), `\`)
	return !hasSingle && doubledEscape().MatchString(pattern.Text) && !windowsPattern().MatchString(pattern.Text)
}

func halveBackslashes(p *lint.Pass, pattern *yamltree.Node) (edits []source.Edit) {
	for run := range runsOf(pattern.Text, func(r rune) bool { return r == '\\' }) {
		edits = append(edits, source.Edit{Span: p.YAML.Locate(pattern, run.Start, (run.Start+run.End)/2)})
	}
	return edits
}
