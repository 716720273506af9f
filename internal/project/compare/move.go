package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/index"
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

// moveEdit returns the edit of a change's path, and adds one if there is none.
func (c *Change) moveEdit() *Edit {
	edit := c.edit("file", "file")
	edit.Before = c.old.rooted
	edit.After = c.new.rooted
	return edit
}
