package rules

import (
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var syntax = &lint.Rule{
	ID: "syntax", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "YAML that PyYAML's `safe_load` refuses",
		Why: "The loader stops before it looks at any key. The usual causes are a colon and a space in text without " +
			"quotes, a tab, a backslash in double quotes, a value that starts with one of YAML's special characters, " +
			"and a quote or bracket left open. A second document, a custom tag, an anchor defined twice and a date " +
			"that does not exist are refused too. Nothing is reported past a mistake that hides the file's structure.",
		Bad:  "description: Step one: run the tests",
		Good: `description: "Step one: run the tests"`,
		Fix: "Unsafe: quotes the value, replaces tabs, or adds what is missing. " +
			"It is offered only if the file then parses.",
	},
	Check: func(p *lint.Pass) { reportYAMLProblems(p, yamltree.Syntax) },
}

// reportYAMLProblems reports the YAML reader's problems of one class.
func reportYAMLProblems(p *lint.Pass, class yamltree.Class) {
	for _, problem := range p.YAML.Problems {
		if problem.Class != class {
			continue
		}
		problem.Related = problem.Related[:min(len(problem.Related), mostRelated)]
		p.Report(problem.Problem)
	}
}
