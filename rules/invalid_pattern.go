package rules

import (
	"fmt"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var invalidPattern = &lint.Rule{
	ID: "invalid-pattern", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `validation_pattern` that Python's `re` refuses",
		Why: "The loader stores the pattern without compiling it, so it fails only when a value is checked. " +
			"Python's syntax differs from JavaScript's and Go's: it has no `\\p{L}`, `\\z` or `(?<name>…)`. A shell glob is no pattern.",
		Bad:  "arguments:\n  - name: file\n    validation_pattern: '*.py'",
		Good: "arguments:\n  - name: file\n    validation_pattern: '\\.py$'",
		Fix:  "Unsafe: rewrites `(?<name>` as `(?P<name>`.",
	},
	Check: func(p *lint.Pass) {
		for v := range texts(p) {
			if v.Key != format.ValidationPattern || awaitsEnv(p, v) {
				continue
			}
			if fault := re.Check(v.Text); fault != nil {
				p.Report(lint.Problem{
					Span:  v.Span(),
					Cause: fmt.Sprintf("Python's re refuses the pattern at character %d: %s", utf8.RuneCountInString(v.Text[:fault.Start])+1, fault.Message),
					Help:  message.Capitalised(fault.Hint),
					Fixes: unsafeFix("Use Python's syntax for named groups", patternEdits(p, v, fault.Edits)),
				})
			}
		}
	},
}

func patternEdits(p *lint.Pass, v *loader.Value, changes []re.Edit) (edits []source.Edit) {
	for _, change := range changes {
		edit := splice(p, v, source.Span{Start: change.Start, End: change.End}, change.Text)
		if edit == nil || len(changes) > 1 && edit[0].Span == v.Node.Span {
			return nil
		}
		edits = append(edits, edit...)
	}
	return edits
}
