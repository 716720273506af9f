package rules

import (
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/lint"
)

var multilineDescription = &lint.Rule{
	ID: "multiline-description", Severity: lint.Info,
	Doc: lint.Doc{
		Summary: "A `description` of several lines",
		Why:     "Lists of actions show the description on one line. Longer text belongs in `long_description`.",
		Bad:     "description: |\n  Update the dependencies.\n  One commit for each.",
		Good:    "description: Update the dependencies\nlong_description: One commit for each.",
	},
	Check: func(p *lint.Pass) {
		if v := p.Top.Loaded(format.Description); v != nil && strings.Contains(v.Text, "\n") {
			lines := strings.Count(v.Text, "\n") + 1
			p.Report(lint.Problem{
				Span: v.Span(), Subject: v.Key.Name,
				Cause: "'description' is meant to be one line, and this one has " + strconv.Itoa(lines),
				Help:  "Move the rest to 'long_description'",
			})
		}
	},
}
