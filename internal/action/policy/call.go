package policy

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// JudgesProfile reports whether the policy looks at automation_profile, which a call can override.
func (p *Policy) JudgesProfile() bool {
	return slices.ContainsFunc(slices.Concat(p.when, p.require), (*constraint).isOnProfile)
}

func (c *constraint) isOnProfile() bool { return c.key == format.AutomationProfile }

// CheckCall judges an action as a call runs it: with a profile, which is written at a place in the caller.
// The action is nil, and the profile "", if it is not known.
// What the action breaks by itself is left to [Policy.Check].
func (p *Policy) CheckCall(action *loader.File, profile string, at source.Span) Verdict {
	override := &yamltree.Node{Kind: yamltree.String, Text: profile, Span: at}
	if profile == "" {
		override.Kind = yamltree.Invalid
	}
	verdict := p.judge(subject{action, override})
	own := p.judge(subject{file: action})
	verdict.Problems = slices.DeleteFunc(verdict.Problems, func(problem source.Problem) bool {
		isSame := func(other source.Problem) bool { return other.Subject == problem.Subject }
		return problem.Subject != format.AutomationProfile.Name && slices.ContainsFunc(own.Problems, isSame)
	})
	for i := range verdict.Problems {
		verdict.Problems[i].Span = at
		verdict.Problems[i].Fixes = nil // they would edit the action
	}
	for i := range verdict.Notes {
		verdict.Notes[i].Span = at
	}
	return verdict
}
