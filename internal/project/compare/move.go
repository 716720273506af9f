package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// This file finds the guards that a file loses by a move.

// judgeMove lists the guards that a file has moved away from, and reports each finding of theirs that it has lost.
func (c *comparer) judgeMove(change *Change) {
	if !change.isMoved() {
		return
	}
	before := change.old.place.Settings()
	after := change.new.place.Settings()
	hadLists := before.Lists(index.Actor) || before.Lists(index.Profile)
	setsLevels := len(before.Rules)+len(before.Own)+len(after.Rules) > 0
	if !hadLists && !setsLevels {
		return
	}
	if change.Kind == index.Action {
		c.listFallenLevels(change, before.OfAction(), after.OfAction())
	}
	if change.Kind == index.Action && hasOtherConfig(change) {
		listOtherNames(change, "actors", before.Actors, after.Actors)
		listOtherNames(change, "profiles", before.Profiles, after.Profiles)
		listLaxerPolicies(change)
	}
	byLevel := func(d lint.Diagnostic) string { return fmt.Sprint(byPlace(d), min(d.Severity, lint.Warning)) }
	shownBefore, hiddenBefore := c.shownAndSilenced(change.new, before)
	shownAfter, hiddenAfter := c.shownAndSilenced(change.new, after)
	// A comment that comes with the move does not count, since judgeComments sees only the rules that are on now.
	newlyHidden := without(hiddenBefore, c.silenced(change.old, before), byAnchor)
	lost := without(append(shownBefore, newlyHidden...), append(shownAfter, hiddenAfter...), byLevel)
	for _, d := range lost {
		if c.guardOf(d.Rule.ID, before) != nil && d.Severity > lint.Info {
			concern := hides("Moving the file", d, "Fix the finding, or move the file back")
			c.report(change, change.moveEdit(), concern, d.Span)
		}
	}
}

// hasOtherConfig reports whether a file has moved to another config. If not, the config's own edits say what differs.
func hasOtherConfig(change *Change) bool {
	return pathOf(change.old.place.Config) != pathOf(change.new.place.Config)
}

func (c *comparer) listFallenLevels(change *Change, before, after lint.Settings) {
	list := func(id string, was, is lint.Severity) {
		if is < was {
			edit := change.edit("rules."+id, "level of "+message.Quote(id))
			edit.Before = levelName(was)
			edit.After = levelName(is)
		}
	}
	for _, id := range levelsThatMayDiffer(before, after) {
		was, is := c.guardLevels(id, before, after)
		list(id, was, is)
	}
	for _, policy := range before.Own {
		if policyOf(policy.ID, after) == nil {
			list(policy.ID, before.Level(policy), 0)
		}
	}
}

// listOtherNames lists a change in the actors or the profiles that a moved action may use.
func listOtherNames(change *Change, key string, before, after []string) {
	if len(before) > 0 && !slices.Equal(before, after) {
		edit := change.edit("allowed."+key, "allowed "+key)
		edit.Before = strings.Join(before, ", ")
		edit.After = cmp.Or(strings.Join(after, ", "), "any name")
	}
}

// listLaxerPolicies lists the policies that may ask less of an action under the config that it has moved to.
func listLaxerPolicies(change *Change) {
	for _, policy := range change.old.place.Settings().OfAction().Own {
		if isLaxerAfterMove(change, policy.ID) {
			change.edit("policies."+policy.ID, "policy "+message.Quote(policy.ID)).After = "may accept more"
		}
	}
}

// isLaxerAfterMove reports whether both of a moved file's configs have a policy, and the new one may accept more.
func isLaxerAfterMove(change *Change, id string) bool {
	was := change.old.place.Config.PolicyDefinitions()[id].Policy
	is := change.new.place.Config.PolicyDefinitions()[id].Policy
	if was == nil || is == nil {
		return false
	}
	return !asksAllOf(is.Require(), was.Require()) || !asksAllOf(was.When(), is.When())
}

// judgeAbandonedPolicies reports each policy whose last action has moved away, as when a folder is renamed
// and the policy's files are not. The finding stands at the first such action.
func (c *comparer) judgeAbandonedPolicies() {
	moves := slices.DeleteFunc(slices.Clone(c.Changes), func(change *Change) bool {
		return change.Kind != index.Action || !change.isMoved()
	})
	order.By(moves, func(change *Change) string { return change.Path })
	isJudged := map[[2]string]bool{}
	for _, change := range moves {
		left := c.policiesLeftBy(change)
		if left == nil {
			continue
		}
		oldPath := c.After.Finder.At(change.old.place.Real)
		for _, id := range left {
			// If the config has changed so that the old path is free of it too, that edit is reported.
			key := [2]string{pathOf(oldPath.Config), id}
			files := oldPath.Config.PolicyDefinitions()[id].Files
			if isJudged[key] || !files.Match(oldPath.Located) {
				continue
			}
			isJudged[key] = true
			if !c.mayHaveActionIn(files) {
				c.reportAbandoned(change, id)
			}
		}
	}
}

// policiesLeftBy returns the policies that guarded a moved action, and that have no equal at its new path.
func (c *comparer) policiesLeftBy(change *Change) (ids []string) {
	before := change.old.place.Settings().OfAction()
	after := change.new.place.Settings().OfAction()
	for _, policy := range before.Own {
		was, is := c.guardLevels(policy.ID, before, after)
		isLaxer := hasOtherConfig(change) && isLaxerAfterMove(change, policy.ID)
		isKept := policyOf(policy.ID, after) != nil && is >= was && !isLaxer
		if was > 0 && !isKept {
			ids = append(ids, policy.ID)
		}
	}
	return ids
}

// mayHaveActionIn reports whether some globs match an action, or a YAML file that the checkout lacks.
func (c *comparer) mayHaveActionIn(files config.Globs) bool {
	isAction := func(place *discover.Place) bool {
		return files.Match(place.Located) && c.isDefinedBy(place.ID, index.Action)
	}
	if slices.ContainsFunc(c.After.Found.Places, isAction) {
		return true
	}
	absent, _ := c.After.Finder.Files.NotCheckedOut(c.Root) // without git's answer, the finding errs on the safe side
	return slices.ContainsFunc(absent, func(path string) bool { return discover.IsYAML(path) && files.Match(path) })
}

func (c *comparer) reportAbandoned(change *Change, policy string) {
	c.report(change, change.moveEdit(), compat.Concern{
		Risk: compat.Weakened, Subject: policy, State: "abandoned",
		Cause: "After this move, the policy " + message.Quote(policy) + " applies to no action",
		Help:  "Add the new path to its 'files', or have the change reviewed",
	}, source.Span{})
}

// moveEdit returns the edit of a change's path, and adds one if there is none.
func (c *Change) moveEdit() *Edit {
	edit := c.edit("file", "file")
	edit.Before = c.old.rooted
	edit.After = c.new.rooted
	return edit
}
