package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/lint"
)

var emptyValue = &lint.Rule{
	ID: "empty-value", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A blank `description` or `definition_of_done`",
		Why:     "Both need at least one character once the white space around them is stripped.",
		Bad:     `definition_of_done: " "`,
		Good:    "definition_of_done: Every test passes.",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.Blank) {
			d := lint.Problem{
				Span: v.Span(), Subject: v.Key.Name,
				Cause: nameOf(v) + " is blank",
				Help:  "Say in one line what the action does",
			}
			switch {
			case v.Substituted():
				d.Cause += " once the environment is substituted"
				d.Help = "Give the variable a value"
			case v.Node.Target().IsBlockText():
				d.Help = "Write the text on the next lines, indented further than the key"
			case v.Key == format.DefinitionOfDone:
				d.Help = "Say how an agent can tell that the work is finished"
			}
			p.Report(d)
		}
	},
}
