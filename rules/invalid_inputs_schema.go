package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var invalidInputsSchema = &lint.Rule{
	ID: "invalid-inputs-schema", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A mistake in the JSON Schema under `inputs_schema`",
		Why: "The loader takes any mapping, so a broken schema fails only when it is used, and a misspelt keyword silently checks nothing. " +
			"The schema is validated against its metaschema, which is 2020-12 unless `$schema` names draft 4, 6, 7 or 2019-09; under any other `$schema` it is not checked. " +
			"A local `$ref` must lead somewhere, and not back to itself. A pattern must be valid in Python or in ECMA-262. " +
			"Keys of your own are fine, and one that starts with `x-` is never taken for a typo. No other document is ever opened.",
		Bad:  "inputs_schema:\n  properties:\n    stage: {type: str}\n  requried: [stage]",
		Good: "inputs_schema:\n  properties:\n    stage: {type: string}\n  required: [stage]",
		Fix:  "Unsafe: respells a type, a keyword or a reference; adds or removes quotes; makes one name a list.",
	},
	Check: func(p *lint.Pass) {
		inputs := p.Top.Loaded(format.InputsSchema)
		if inputs == nil {
			return
		}
		problems := inputschema.Check(p.YAML, inputs.Node, p.Expand)
		if problems == nil {
			return
		}
		misread := misreadTexts(p, inputs.Node)
		for _, problem := range problems {
			if !misread[problem.Span] || problem.Fixes == nil || problem.Fixes[0].Title != inputschema.QuoteTitle {
				p.Report(problem)
			}
		}
	},
}

// misreadTexts returns the places where surprising-scalar or truncated-value already asks for quotes.
func misreadTexts(p *lint.Pass, root *yamltree.Node) map[source.Span]bool {
	misread := map[source.Span]bool{}
	for node := range root.All() {
		if isSurprisingNumber(node) {
			misread[node.Span] = true
		}
		for _, pair := range node.Pairs {
			if _, isCutShort := p.Edit().TrailingText(pair.Value); isCutShort && (pair.Key.Text == "title" || pair.Key.Text == "description") {
				misread[pair.ValueSpan()] = true
			}
		}
	}
	return misread
}
