package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

var duplicateName = &lint.Rule{
	ID: "duplicate-name", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "Two files that define one action",
		Why: "A name is an action's whole identity, so only one of the files can be in use. It usually comes from " +
			"copying a file. The rule compares all files of a run, or of the editor's workspace.",
		Beside: "name: local/deploy",
		Bad:    "name: local/deploy",
		Good:   "name: local/deploy-staging",
	},
	CheckProject: func(p *lint.ProjectPass) {
		other := otherDefinition(p)
		if other == nil {
			return
		}
		file := p.Open()
		if name := file.Top.Loaded(format.Name); name != nil {
			file.Report(lint.Problem{
				Span: name.Span(), Subject: name.Text,
				Cause:   "Another file also defines the action " + message.Quote(name.Text),
				Help:    "Rename one of them, or delete it",
				Related: []lint.Related{{File: other.File, Span: other.Span, Message: "also defined here"}},
			})
		}
	},
}

// otherDefinition returns the first other file that defines the same action, or nil.
func otherDefinition(p *lint.ProjectPass) *index.Definition {
	if p.Facts.Kind != index.Action {
		return nil
	}
	for _, other := range p.Index.Defining(index.Action, p.Facts.Name) {
		if other.ID != p.Facts.ID && !other.Context && other.Definition() != nil {
			return other.Definition()
		}
	}
	return nil
}
