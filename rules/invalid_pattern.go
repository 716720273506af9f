package rules

import (
	"fmt"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var invalidPattern = &lint.Rule{
	ID: "invalid-pattern", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A `validation_pattern` that Python's `re` refuses",
		Why: "The loader stores the pattern without compiling it, so it fails only when a value is checked. " +
			"Python's syntax differs from JavaScript's and Go's: it has no `\\p{L}`, `\\z` or `(?<name>…)`. " +
			"A shell glob is not a pattern.",
		Bad:  "arguments:\n  - name: file\n    validation_pattern: '*.py'",
		Good: "arguments:\n  - name: file\n    validation_pattern: '\\.py$'",
		Fix:  "Unsafe: rewrites `(?<name>` as `(?P<name>`.",
	},
	Check: func(p *lint.Pass) {
		checked := map[*yamltree.Node]*re.Error{} // a long pattern may have many aliases
		for _, v := range p.Texts() {
			if v.Key != format.ValidationPattern || awaitsEnv(p, v) {
				continue
			}
			invalid, known := checked[v.Node.Target()]
			if !known {
				invalid = re.Check(v.Text)
				checked[v.Node.Target()] = invalid
			}
			if invalid == nil {
				continue
			}
			at := utf8.RuneCountInString(v.Text[:invalid.Span.Start]) + 1
			problem := lint.Problem{
				Span: v.Span(), Subject: invalid.Subject,
				Cause: fmt.Sprintf("Python's re refuses the pattern at character %d: %s", at, invalid.Cause),
				Help:  invalid.Help,
			}
			for _, fix := range invalid.Fixes {
				problem.Fixes = unsafeFix(fix.Title, patternEdits(p, v, fix.Edits))
			}
			p.Report(problem)
		}
	},
}

// patternEdits turns edits of a pattern into edits of the file.
func patternEdits(p *lint.Pass, v *loader.Value, changes []source.Edit) (edits []source.Edit) {
	for _, change := range changes {
		edit := splice(p, v, change.Span, change.Text)
		// An edit that rewrites the whole scalar would overlap the others.
		if edit == nil || len(changes) > 1 && edit[0].Span == v.Node.Span {
			return nil
		}
		edits = append(edits, edit...)
	}
	return edits
}
