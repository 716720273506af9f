package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var camelCaseKey = &lint.Rule{
	ID: "camel-case-key", Severity: lint.Warning, Traits: lint.Deprecation,
	Doc: lint.Doc{
		Summary: "A deprecated camelCase key",
		Why: "The loader still converts 15 old spellings, and logs a warning for each. " +
			"Keys inside `inputs_schema` are yours, and are left alone.",
		Bad:  "readOnly: true",
		Good: "read_only: true",
		Fix:  "Safe: renames the key.",
	},
	Check: func(p *lint.Pass) {
		var winsByMerge map[*format.Key]bool
		for o := range p.Objects() {
			for _, v := range o.Fields {
				if v.KeyNode.Text == v.Key.Name || isDuplicate(o, v) {
					continue
				}
				name := message.Quote(v.Key.Name)
				fixes := safeFix(p, v.KeyNode, "Rename to "+name, p.Edit().SetText(v.KeyNode, v.Key.Name))
				if winsByMerge == nil {
					winsByMerge = mergedWinners(p)
				}
				if winsByMerge[v.Key] {
					fixes[0].Safe = false
				}
				p.Report(lint.Problem{
					Span: v.KeyNode.Span, Subject: v.Key.Alias,
					Cause: "The key " + message.Quote(v.Key.Alias) + " is deprecated",
					Help:  "Rename it to " + name, Fixes: fixes,
				})
			}
		}
	},
}

// mergedWinners returns the keys whose merged spelling beats the other one in some mapping.
// With one spelling the other value would win, so a rename changes what loads.
func mergedWinners(p *lint.Pass) map[*format.Key]bool {
	keys := map[*format.Key]bool{}
	for o := range p.Objects() {
		for _, loser := range o.Overridden {
			if winner := o.Field(o.Keys.Lookup(loser.Key.Text)); !isOwn(o, winner.Pair()) {
				keys[winner.Key] = true
			}
		}
	}
	return keys
}
