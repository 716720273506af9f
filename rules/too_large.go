package rules

import (
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var tooLarge = &lint.Rule{
	ID: "too-large", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A file past one of actionlint's limits",
		Why: "actionlint reads up to 4 MiB and 200 levels of nesting, and up to 1,000,000 nodes and " +
			"64 MiB of text with aliases expanded. This is the one error that is actionlint's and not the loader's: " +
			"it keeps a hostile file from exhausting memory.",
		Bad:  "inputs_schema: &tree\n  type: array\n  items: *tree",
		Good: "inputs_schema:\n  type: array\n  items: {$ref: '#'}",
	},
	Check: func(p *lint.Pass) { reportYAMLProblems(p, yamltree.TooLarge) },
}
