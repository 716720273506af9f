package rules

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var domainOnlyKey = &lint.Rule{
	ID: "domain-only-key", Severity: lint.Error, Traits: lint.ForbidsDomainKeys,
	Doc: lint.Doc{
		Summary: "`tags`, `created_by` or `safety_profile`, which the file loader forbids",
		Why: "The domain model documents these keys, but a file passes through a stricter loader first. " +
			"If your version of CleverAgents takes them, turn this rule off: " +
			"`tags` and `created_by` are then type-checked, and shown by `actionlint show`.",
		Bad:  "tags: [ci, nightly]",
		Good: "long_description: Runs in CI every night.",
		Fix:  "Unsafe: removes the key.",
	},
	Check: func(p *lint.Pass) {
		if p.Top == nil {
			return
		}
		for _, pair := range p.Top.Unknown {
			if key := domainKey(pair); key != nil {
				p.Report(lint.Problem{
					Span: pair.Key.Span, Subject: key.Name,
					Cause: "The domain model has " + message.Quote(key.Name) +
						", but a file cannot set it (Extra inputs are not permitted)",
					Help:  "Remove it, or keep it as a comment",
					Fixes: removeKey(p, p.Top, pair),
				})
			}
		}
	},
}

// domainKey returns the pair's key if only the domain model has it, or nil.
func domainKey(pair yamltree.Pair) *format.Key {
	if pair.Key.Kind != yamltree.String {
		return nil
	}
	return format.DomainKeys.Lookup(pair.Key.Text)
}
