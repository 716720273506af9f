package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var unknownVersion = &lint.Rule{
	ID: "unknown-version", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `schema_version` other than `\"1\"`",
		Why: "The key names the version of the file format, not of your action, and there is only one so far. " +
			"Another value loads today, and may mean something else later.",
		Bad:  `schema_version: "2.1"`,
		Good: `schema_version: "1"`,
	},
	Check: func(p *lint.Pass) {
		v := p.Top.Loaded(format.SchemaVersion)
		if v == nil || strings.Contains(v.Text, "${") {
			return
		}
		if _, known := v.Key.Choice(v.Text); !known {
			p.Report(lint.Problem{
				Span: v.Span(), Subject: v.Text,
				Cause: "Unknown schema version " + message.Quote(v.Text) + `: the format has only version "1"`,
				Help:  `Write "1", or remove the key`,
			})
		}
	},
}
