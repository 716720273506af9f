package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var unfinishedText = &lint.Rule{
	ID: "unfinished-text", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A text that is only `TODO`, `TBD`, `FIXME` or the like",
		Why: "The loader takes any text, so an agent would be told that the work is done when \"TODO\". " +
			"Text that only mentions such a word is fine.",
		Bad:  "definition_of_done: TODO",
		Good: "definition_of_done: No TODO comment is left.",
	},
	Check: func(p *lint.Pass) {
		for _, v := range p.Texts() {
			switch v.Key {
			case format.Description, format.LongDescription, format.DefinitionOfDone,
				format.Invariants, format.ArgumentDescription:
				if isStub(v.Text) {
					p.Report(lint.Problem{
						Span: v.Span(), Subject: v.Key.Name,
						Cause: nameOf(v) + " says only " + message.Quote(v.Text), Help: "Replace it with the real text",
					})
				}
			}
		}
	},
}

// isStub reports whether text only stands in for one that is still to be written.
func isStub(text string) bool {
	const longest = 24
	if len(text) > longest {
		return false
	}
	words := strings.Trim(strings.ToLower(text), " .:!?…<>[]()*_#-")
	return isOneOf(text, "...", "…", "???") || isOneOf(words,
		"todo", "to do", "to-do", "tbd", "t.b.d", "tbc", "tba", "fixme", "fix me", "xxx", "wip", "changeme",
		"change me", "fill me in", "fill in", "to be determined", "to be defined", "to be written", "lorem ipsum")
}
