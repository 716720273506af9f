package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var reservedNamespace = &lint.Rule{
	ID: "reserved-namespace", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "An action named in a reserved namespace",
		Why: "`system`, `internal`, `admin`, `root` and the model providers' names are reserved for CleverAgents. " +
			"The loader does not enforce that today, and may later. An actor can be in such a namespace.",
		Bad:  "name: openai/summarise",
		Good: "name: local/summarise",
	},
	Check: func(p *lint.Pass) {
		v, namespace := ownNamespace(p)
		if isProvider(namespace) || isOneOf(namespace, "system", "internal", "admin", "root") {
			p.Report(lint.Problem{
				Span: v.Span(), Subject: namespace,
				Cause: "The namespace " + message.Quote(namespace) + " is reserved",
				Help:  "Use 'local', or the name of your team",
			})
		}
	},
}

// ownNamespace returns the action's name and its namespace, which is "" unless the name is valid.
func ownNamespace(p *lint.Pass) (*loader.Value, string) {
	v := p.Top.Loaded(format.Name)
	if v == nil {
		return nil, ""
	}
	namespace, _, _ := strings.Cut(v.Text, "/")
	return v, namespace
}
