package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var collapsedDollar = &lint.Rule{
	ID: "collapsed-dollar", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `$$` in code that escapes nothing",
		Why: "Rendering turns every `$$` into `$`, in Markdown code too. That breaks SQL's dollar quotes and a shell's process ID. " +
			"An escape such as `$$HOME`, `$$1` or `$$(date)` is fine.",
		Bad:  "definition_of_done: '`DO $$ BEGIN END $$` runs.'",
		Good: "definition_of_done: '`DO $$$$ BEGIN END $$$$` runs.'",
		Fix:  "Unsafe: writes `$$$$`.",
	},
	Check: func(p *lint.Pass) {
		for v := range p.Templates() {
			for at := 0; ; {
				next := strings.Index(v.Text[at:], "$$")
				if next < 0 {
					break
				}
				run := source.Span{Start: at + next, End: len(v.Text) - len(strings.TrimLeft(v.Text[at+next:], "$"))}
				at = run.End
				if run.In(v.Text) == "$$" && !isEscape(v.Text, run) && v.InCode(run.Start) {
					p.Report(lint.Problem{
						Span: p.Locate(v, run.Start, run.End), Cause: "Rendering turns this $$ into a single $", Help: "Write $$$$ to keep both",
						Fixes: rewrite(p, v, run, "$$$$"),
					})
				}
			}
		}
	},
}

// isEscape reports whether a $$ is likely meant as one dollar sign.
func isEscape(text string, dollars source.Span) bool {
	const reach = 80
	after := text[dollars.End:]
	if loader.NameLength(after) > 0 || strings.IndexAny(after[:min(len(after), 1)], "0123456789{(?@#*!") == 0 {
		return true
	}
	before := text[max(dollars.Start-reach, 0):dollars.Start]
	word := before[strings.LastIndexAny(before, " \t\n`")+1:]
	// The end of a tagged quote, $$body$$, or of a regular expression, ^done$$.
	return strings.Contains(word, "^") || strings.HasPrefix(word, "$$") && loader.IsVariableName(word[len("$$"):])
}
