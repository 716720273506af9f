package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var duplicateArgument = &lint.Rule{
	ID: "duplicate-argument", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "Two arguments with one name",
		Why: "A user can give only one value for the name, so one declaration's type, " +
			"default and limits are not the ones that its author expects.",
		Bad:  "arguments:\n  - name: branch\n  - name: branch",
		Good: "arguments:\n  - name: base_branch\n  - name: head_branch",
	},
	Check: func(p *lint.Pass) {
		if len(p.Arguments) < 2 {
			return
		}
		for _, argument := range p.Arguments {
			name := argument.Loaded(format.ArgumentName)
			if name == nil || p.Argument(name.Text) == argument {
				continue
			}
			span := name.Span() // or, if the name is written elsewhere, the item that brings it in
			if argument.Node.Alias != nil {
				span = argument.Node.Span
			} else if !isOwn(argument, name.Pair()) {
				span = argument.Node.FirstKey()
			}
			p.Report(lint.Problem{
				Span: span, Subject: name.Text,
				Cause:   "The argument " + message.Quote(name.Text) + " is declared twice",
				Help:    "Rename one, or remove it",
				Related: relatedTo(declarationOf(p, name.Text), "first declared here"),
			})
		}
	},
}
