package compare

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file judges the calls that seem to be gone, and may live on with a looser profile.

// judgeGoneCalls lists the old calls that have no successor, and reports a profile that went while its call may stay.
func (c *comparer) judgeGoneCalls(p pairing[*call]) {
	if len(p.olds) == 0 {
		return
	}
	successors := possibleSuccessors(p)
	kept := map[string][][2]*call{}
	for _, pair := range p.pairs {
		purpose := pair[1].purpose()
		kept[purpose] = append(kept[purpose], pair)
	}
	for _, old := range p.olds {
		edit := old.addEdit()
		edit.Before = old.String()
		if old.isRestraint() && old.mayRemain() && c.mayBeLooserWithout(old, successors[old.in]) {
			c.report(old.in, edit, compat.Concern{
				Risk: compat.Unchecked, Subject: old.profile, Help: strayHelp,
				Cause: "A call that is not fully checked may no longer run with " + describe(old.profile),
			}, source.Span{})
		} else {
			c.judgeTakeover(old, edit, kept[old.purpose()])
		}
	}
}

// purpose is equal for two calls of one file that may differ only in their projects and options.
func (c *call) purpose() string { return fmt.Sprintln(c.in.Path, c.action, c.arguments) }

// judgeTakeover reports a call that is gone, if one that stays runs its project with a looser profile.
func (c *comparer) judgeTakeover(gone *call, edit *Edit, kept [][2]*call) {
	if gone.action == "" || gone.isExample {
		return
	}
	own := c.profileOf(gone.action)
	was := cmp.Or(gone.profile, own)
	for _, pair := range kept {
		old, new := pair[0], pair[1]
		is := cmp.Or(new.profile, own)
		mayBeGones := func(project string) bool {
			isNewVariable := slices.Contains(new.unknownProjects, project) && !slices.Contains(old.projects, project)
			return isNewVariable || slices.Contains(gone.projects, project)
		}
		if slices.ContainsFunc(new.projects, mayBeGones) && !loosensNothing(was, is) {
			cause := "A call with " + describe(was) + " is gone, and this one may run its project with " + describe(is)
			c.report(gone.in, edit, compat.Concern{
				Risk: compat.Unchecked, Subject: gone.action, State: fmt.Sprintln(is, gone.projects),
				Cause: cause,
				Help:  "Keep the two calls apart, or have the change reviewed",
			}, new.span)
			return
		}
	}
}

// possibleSuccessors returns, for each caller, the profiles that may stand in for one that is gone: its strays,
// and those that a call did not have before.
func possibleSuccessors(p pairing[*call]) map[*Change][]string {
	news := slices.Clone(p.news)
	for _, pair := range p.pairs {
		if pair[1].action == "" || pair[0].profile != pair[1].profile {
			news = append(news, pair[1])
		}
	}
	profiles := map[*Change][]string{}
	for _, new := range news {
		if !slices.Contains(profiles[new.in], new.profile) {
			profiles[new.in] = append(profiles[new.in], new.profile)
		}
	}
	return profiles
}

// isRestraint reports whether the call passes a known profile, and not the loosest.
func (c *call) isRestraint() bool {
	ranks := format.AutomationProfile.Values()
	isKnown := slices.Contains(ranks[:len(ranks)-1], c.profile) || format.IsNamespaced(c.profile)
	return isKnown && !c.isExample && c.holder == ""
}

// mayRemain reports whether the caller may still make an old call, in a form that cannot be matched with it.
func (c *call) mayRemain() bool {
	if c.in.new == nil {
		return false
	}
	before := c.in.old.member.Facts.Script.Scan
	after := c.in.new.member.Facts.Script.Scan
	switch {
	case after.Count() < before.Count():
		return false
	case c.action != "":
		return len(after.Unchecked) > len(before.Unchecked)
	}
	return before.MayGetMore()
}

// mayBeLooserWithout reports whether a call that may have had an old profile may now run with a looser one.
func (c *comparer) mayBeLooserWithout(old *call, successors []string) bool {
	isAsStrict := func(profile string) bool { return loosensNothing(old.profile, profile) }
	if slices.ContainsFunc(successors, isAsStrict) {
		return false
	}
	after := old.in.new.member.Facts.Script
	return len(after.Unchecked) > 0 || slices.ContainsFunc(after.Calls, func(one calls.Call) bool {
		name, _ := one.Action(c.isAction)
		return one.Open && one.Profile == nil && !isAsStrict(c.profileOf(name.Text))
	})
}
