package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var invalidInputsSchema = &lint.Rule{
	ID: "invalid-inputs-schema", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A mistake in the JSON Schema under `inputs_schema`",
		Why: "The loader takes any mapping, so a broken schema fails only when it is used, and a misspelt keyword silently checks nothing. " +
			"The schema is held to its metaschema, which is 2020-12 unless `$schema` names draft 4, 6, 7 or 2019-09; under any other `$schema` it is not judged. " +
			"A local `$ref` must lead somewhere, and not back to itself. A pattern must be valid in Python or in ECMA-262. " +
			"Keys of your own are fine, and one that starts with `x-` is never taken for a slip. No other document is ever opened.",
		Bad:  "inputs_schema:\n  properties:\n    stage: {type: str}\n  requried: [stage]",
		Good: "inputs_schema:\n  properties:\n    stage: {type: string}\n  required: [stage]",
		Fix:  "Unsafe: respells a type, a keyword or a reference; adds or removes quotes; makes one name a list.",
	},
	Check: func(p *lint.Pass) {
		inputs := p.Top.Loaded(format.InputsSchema)
		if inputs == nil {
			return
		}
		for _, problem := range inputschema.Check(inputs.Node, p.Expand) {
			d := lint.Problem{Span: problem.Span, Cause: problem.Cause, Help: problem.Help}
			if problem.Fix != nil {
				if isMisreadText(p, problem) {
					continue
				}
				d.Fixes = unsafeFix(problem.Fix.Title, schemaEdits(p, problem.Fix))
			}
			p.Report(d)
		}
	},
}

// isMisreadText reports whether surprising-scalar or truncated-value already asks for the quotes that are missing.
func isMisreadText(p *lint.Pass, problem inputschema.Problem) bool {
	if problem.Fix.Change != inputschema.QuoteComment {
		return problem.Fix.Change == inputschema.SetText && isSurprisingNumber(problem.Fix.Node)
	}
	key := problem.Span.In(p.YAML.Source)
	_, isCutShort := commentBehind(p, problem.Fix.Node)
	return isCutShort && (key == "title" || key == "description")
}

func schemaEdits(p *lint.Pass, fix *inputschema.Fix) []source.Edit {
	node := fix.Node
	switch fix.Change {
	case inputschema.SetText:
		return p.Edit().SetText(node, fix.Text)
	case inputschema.WrapInList:
		item := node.Span.In(p.YAML.Source)
		if node.Kind == yamltree.String && node.Alias == nil {
			item = yamledit.Scalar(node.Text, true)
		}
		return p.Edit().SetYAML(node, "["+item+"]")
	case inputschema.QuoteComment:
		if comment, ok := commentBehind(p, node); ok && !node.InFlow {
			return p.Edit().Quote(comment)
		}
		return nil
	}
	return p.Edit().SetYAML(node, fix.Text)
}
