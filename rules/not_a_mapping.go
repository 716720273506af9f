package rules

import (
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var notAMapping = &lint.Rule{
	ID: "not-a-mapping", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "A file that is empty, a list or a single value",
		Why:     "A file holds one action, as a mapping of keys at the top level.",
		Whole:   true,
		Bad:     "- name: local/tidy\n  description: Tidy the imports",
		Good: "name: local/tidy\ndescription: Tidy the imports\nstrategy_actor: local/planner\n" +
			"execution_actor: local/coder\ndefinition_of_done: No import is unused.",
	},
	Check: func(p *lint.Pass) {
		if p.Top != nil {
			return
		}
		const requiredKeys = "It needs name, description, strategy_actor, execution_actor and definition_of_done"
		root := p.YAML.Root
		isEmpty := root == nil || root.Span.Empty()
		switch {
		case isEmpty && len(p.YAML.Problems) == 0:
			start := source.TextStart(p.YAML.Source)
			p.Report(lint.Problem{
				Span:  source.At(start),
				Cause: "YAML string is empty. Provide a valid action YAML configuration.",
				Help:  requiredKeys,
			})
		case !isEmpty && root.Kind != yamltree.Invalid:
			d := lint.Problem{
				Span:  root.Span,
				Cause: "Action YAML must be a mapping (key: value), got " + pythonType(root.Kind),
				Help:  requiredKeys,
			}
			if root.Kind == yamltree.Sequence {
				d.Help = "Write one action in each file, with its keys at the top level and no dash"
			}
			p.Report(d)
		}
	},
}

// pythonType names a kind as the loader's own message does.
func pythonType(of yamltree.Kind) string {
	return map[yamltree.Kind]string{
		yamltree.Null: "NoneType", yamltree.Bool: "bool", yamltree.Int: "int", yamltree.Float: "float",
		yamltree.String:    "str",
		yamltree.Timestamp: "date", yamltree.Binary: "bytes", yamltree.Sequence: "list", yamltree.Set: "set",
	}[of]
}
