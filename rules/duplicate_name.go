package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var duplicateName = &lint.Rule{
	ID: "duplicate-name", Severity: lint.Warning, Traits: lint.AcrossFiles,
	Doc: lint.Doc{
		Summary: "Two files that define one action",
		Why:     "A name is an action's whole identity, so only one of the files can be in use. It usually comes from copying a file. The rule compares all files of a run, or of the editor's workspace.",
		Beside:  "name: local/deploy",
		Bad:     "name: local/deploy",
		Good:    "name: local/deploy-staging",
	},
	Check: func(p *lint.Pass) {
		v := p.Top.Loaded(format.Name)
		if v == nil {
			return
		}
		if twin := p.Twin(v.Text); twin != nil {
			p.Report(lint.Problem{
				Span: v.Span(), Cause: "Another file also defines the action " + message.Quote(v.Text), Help: "Rename one of them, or delete it",
				Related: []lint.Related{{Span: twin.Span, Message: "also defined here", File: twin.File}},
			})
		}
	},
}
