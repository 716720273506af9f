package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var notAnAction = &lint.Rule{
	ID: "not-an-action", Severity: lint.Error, Traits: lint.Exclusive,
	Doc: lint.Doc{
		Summary: "A file named on the command line that is clearly another kind of YAML",
		Why: "A GitHub workflow, a CleverAgents actor, skill, tool, profile or resource type, " +
			"or another product's file would get a finding on every key, and fixes that rewrite it. " +
			"This one finding takes their place. A file counts as an action if it has an actor key, " +
			"`definition_of_done`, `automation_profile`, `invariants` or `inputs_schema`, " +
			"or has only keys of the format. Other files are skipped when a folder is searched.",
		Whole: true,
		Bad:   "name: CI\non: push\njobs:\n  test:\n    runs-on: ubuntu-latest",
		Good:  notAMapping.Doc.Good,
	},
	Check: func(p *lint.Pass) {
		hasActor := p.Top.Field(format.StrategyActor) != nil || p.Top.Field(format.ExecutionActor) != nil
		if hasActor || p.YAML.Has(yamltree.TooLarge) {
			return
		}
		other, key := kind.OtherOf(p.YAML.Source)
		if other == nil || kind.HasActorKey(p.YAML.Source) {
			return
		}
		d := lint.Problem{
			Subject: key,
			Cause: "This looks like " + other.Name + ", not an action: it has " + message.Quote(key) +
				" and no actor keys",
			Help: other.Advice,
		}
		if p.Top != nil {
			d.Span = p.Top.Node.FirstKey()
		} else if root := p.YAML.Root; root != nil && len(root.Items) > 0 {
			d.Span = root.Items[0].FirstKey()
		}
		p.Report(d)
	},
}
