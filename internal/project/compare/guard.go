package compare

import (
	"slices"

	"github.com/cleveragents/actionlint/lint"
)

// This file says which rules are guards: those that a change may not weaken unseen.

// guardIDs are the guards among the built-in warnings.
var guardIDs = []string{"exposed-secret", "invisible-character", "duplicate-name", "invalid-call"}

// guardOf returns the rule with an ID if it is a guard under these settings, and on. Otherwise it returns nil.
func (c *comparer) guardOf(id string, settings lint.Settings) *lint.Rule {
	rule := policyOf(id, settings)
	if rule == nil {
		rule = c.linter.Rule(id)
		isGuard := rule != nil && (isGuardByKind(rule) || settings.Level(rule) == lint.Error || enforcesList(id, settings))
		if !isGuard {
			return nil
		}
	}
	if settings.Level(rule) == 0 {
		return nil
	}
	return rule
}

func isGuardByKind(rule *lint.Rule) bool {
	return rule.Has(lint.AboutChange) || rule.Severity == lint.Error || slices.Contains(guardIDs, rule.ID)
}

// enforcesList reports whether a rule is what keeps actions to the names that 'actors' or 'profiles' allows.
func enforcesList(id string, settings lint.Settings) bool {
	return id == "unknown-actor" && len(settings.Actors) > 0 || id == "unknown-profile" && len(settings.Profiles) > 0
}

func policyOf(id string, settings lint.Settings) *lint.Rule {
	if i := slices.IndexFunc(settings.Own, func(rule *lint.Rule) bool { return rule.ID == id }); i >= 0 {
		return settings.Own[i]
	}
	return nil
}
