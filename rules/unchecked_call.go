package rules

import (
	"github.com/cleveragents/actionlint/lint"
)

var uncheckedCall = &lint.Rule{
	ID: "unchecked-call", Severity: lint.Info,
	Doc: lint.Doc{
		Summary: "A call that could not be tied to an action, and so was not checked",
		Why: "A change to the action can break this call with no warning. " +
			"Its action's name may be in a variable, or it may stand where calls are not read, as in PowerShell. " +
			"The rule reads the files that `callers` names. " +
			"It is quiet about comments, a document's `<name>`, and an `echo` whose text is not run.",
		Script: true,
		Bad:    `agents plan use "$ACTION"`,
		Good:   "agents plan use local/deploy",
	},
	CheckProject: func(p *lint.ProjectPass) {
		script := p.Facts.Script
		if script == nil {
			return
		}
		for _, problem := range script.Unchecked {
			p.Open().Report(problem)
		}
		for _, call := range script.Calls {
			if name, isClear := call.Action(p.Index.HasAction); !isClear {
				p.Open().Report(lint.Problem{
					Span: name.Span, Subject: name.Text,
					Cause: "This call was not checked, because it is not clear which word names its action",
					Help:  "Write the action's name right after 'plan use'",
				})
			}
		}
	},
}
