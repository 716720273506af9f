package compare

import (
	"cmp"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

// This file says which rules are guards: those that a change may not weaken unseen.

// guardIDs are the guards among the built-in warnings.
var guardIDs = []string{"exposed-secret", "invisible-character", "duplicate-name", "invalid-call"}

// guardOf returns the rule with an ID if it is a guard under these settings, and on. Otherwise it returns nil.
func (c *comparer) guardOf(id string, settings lint.Settings) *lint.Rule {
	policy := policyOf(id, settings)
	rule := cmp.Or(policy, c.linter.Rule(id))
	if rule == nil || settings.Level(rule) == 0 {
		return nil
	}
	if policy != nil || isGuardByKind(rule) || settings.Level(rule) == lint.Error || enforcesList(id, settings) {
		return rule
	}
	return nil
}

// guardLevels returns the old and the new level of a rule that was a guard. For any other, both are off.
func (c *comparer) guardLevels(id string, before, after lint.Settings) (was, is lint.Severity) {
	rule := c.guardOf(id, before)
	if rule == nil {
		return 0, 0
	}
	was = before.Level(rule)
	if policy := policyOf(id, after); policy != nil && policyOf(id, before) != nil {
		rule = policy
	}
	return was, after.Level(rule)
}

func isGuardByKind(rule *lint.Rule) bool {
	return rule.Has(lint.AboutChange) || rule.Severity == lint.Error || slices.Contains(guardIDs, rule.ID)
}

// enforcesList reports whether a rule is what keeps actions to the names that 'actors' or 'profiles' allows.
func enforcesList(id string, settings lint.Settings) bool {
	return id == "unknown-actor" && settings.Lists(index.Actor) ||
		id == "unknown-profile" && settings.Lists(index.Profile)
}

func policyOf(id string, settings lint.Settings) *lint.Rule { return lint.Find(settings.Own, id) }
