package rules

import (
	"slices"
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
	before, after := text[max(dollars.Start-reach, 0):dollars.Start], text[dollars.End:]
	word := before[strings.LastIndexAny(before, " \t\n`")+1:]
	if name := loader.NameLength(after); name > 0 {
		// In AS $$BEGIN the dollars open an SQL quote, but in AS $$body$$ they escape its tag.
		isSQL := strings.HasSuffix(before, "AS ") || strings.HasSuffix(before, "DO ")
		return !isSQL || strings.HasPrefix(after[name:], "$")
	}
	switch next := after[:min(len(after), 1)]; {
	case strings.ContainsAny(next, "0123456789{(?@#*!'"):
		return true
	case next == "." || next == "[": // JSONPath's $$.items, but not a process ID in tmp.$$.log
		return strings.Trim(word, `'"`) == ""
	case next == " " && strings.HasSuffix(strings.TrimRight(before, " "), "\n"): // a shell's prompt
		command := after[1:][:loader.NameLength(after[1:])]
		return command != "" && command == strings.ToLower(command) && !slices.Contains([]string{"language", "begin", "declare", "select"}, command)
	}
	// The end of a tagged quote, $$body$$, or of a regular expression, ^done$$.
	return strings.Contains(word, "^") || strings.HasPrefix(word, "$$") && loader.IsVariableName(word[len("$$"):])
}
