package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var collapsedDollar = &lint.Rule{
	ID: "collapsed-dollar", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `$$` in code that escapes nothing",
		Why: "Rendering turns every `$$` into `$`, in Markdown code too. That breaks SQL's dollar quotes and a " +
			"shell's process ID. An escape such as `$$HOME`, `$$1` or `$$(date)` is fine.",
		Bad:  "definition_of_done: '`DO $$ BEGIN END $$` runs.'",
		Good: "definition_of_done: '`DO $$$$ BEGIN END $$$$` runs.'",
		Fix:  "Unsafe: writes `$$$$`.",
	},
	Check: func(p *lint.Pass) {
		for v := range p.Templates() {
			if !strings.Contains(v.Text, "$$") { // much quicker than a search for runs
				continue
			}
			for run := range runsOf(v.Text, func(r rune) bool { return r == '$' }) {
				if run.In(v.Text) == "$$" && !isEscape(v.Text, run) && v.InCode(run.Start) {
					p.Report(lint.Problem{
						Span:  p.Locate(v, run.Start, run.End),
						Cause: "Rendering turns this $$ into a single $",
						Help:  "Write $$$$ to keep both",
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
	before := text[max(dollars.Start-reach, 0):dollars.Start]
	after := text[dollars.End:]
	word := before[strings.LastIndexAny(before, " \t\n`")+1:]
	if name, rest := cutName(after); name != "" {
		// In AS $$BEGIN the dollars open an SQL quote, but in AS $$body$$ they escape its tag.
		opensQuote := endsWith(before, "AS ", "DO ") || endsWith(before, "as ") && startsSQL(name)
		return !opensQuote || startsWith(rest, "$")
	}
	switch {
	case startsWithAny(after, "0123456789{(?@#*!'"):
		return true
	case endsWith(before, `\`) && startsWith(after, "[", `\`): // a dollar sign in a regular expression
		return true
	case endsWith(before, "[") && startsWith(after, "€", "£", "¥"):
		return true
	case startsWith(after, "<", "^"): // make's, unless it starts a quote as in $$<a>x</a>$$
		return startsWithAny(after[1:], " \n`\"');")
	case startsWith(after, "/") && (endsWith(before, "*", "+") || startsWith(strings.TrimLeft(word, `'"`), "s/")):
		return true // the end of a regular expression, as in s/ *$$//
	case startsWith(after, `"`, "|") && searchPattern().MatchString(before):
		return true
	case startsWith(after, ".", "["): // JSONPath's $$.items, but not a process ID in tmp.$$.log
		return strings.Trim(word, `'"`) == ""
	case startsWith(after, " ") && endsWith(strings.TrimRight(before, " "), "\n"): // a shell's prompt
		return startsCommand(after[1:])
	case startsWith(after, " ") && endsWith(before, "`"): // the same in a code span, unless a quote ends there
		code, _, _ := strings.Cut(after[1:], "`")
		return startsCommand(code) && !strings.Contains(code, " $$")
	}
	// The end of a tagged quote, $$body$$, or of a regular expression, ^done$$.
	tag, isTagged := strings.CutPrefix(word, "$$")
	endsExtension := strings.Contains(word, `\.`) && !endsWith(word, ".") && !isTagged
	return isTagged && loader.IsVariableName(tag) || strings.Contains(word, "^") || endsExtension
}

// searchPattern matches the start of a pattern for grep or sed, up to where a $ would end it, and not name a file.
var searchPattern = lazy.Pattern(`\b(?:e?grep|sed)(?: -\w+)* "[^"\n]*[^"\s.$-]$`)

// startsCommand reports whether a text starts as a shell's command does, and not as SQL.
func startsCommand(text string) bool {
	name, rest := cutName(text)
	if name == "" {
		return startsWith(text, "./", "/", "~/") && !startsWith(text, "/*", "/ ")
	}
	isSQL := startsSQL(name) || name == "language"
	return startsWith(rest, "=") || name == strings.ToLower(name) && !isSQL
}

func startsSQL(word string) bool { return isOneOf(word, "begin", "declare", "select") }
