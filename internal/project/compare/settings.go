package compare

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
)

// This file finds the ways in which a new config checks less than the old one.

// judgeConfigs compares the old and the new config of each file that exists now.
func (c *comparer) judgeConfigs() {
	hasMoved := map[*config.Config]bool{}
	for _, change := range c.Changes {
		if change.isMoved() && c.isSameProject(change) {
			hasMoved[change.old.place.Config] = true
			c.judgeConfigOf(change.old.place, change.new.place)
		} else if change.old == nil {
			c.judgeConfigOf(c.places(change))
		}
	}
	before := c.Before.Finder.Configs()
	after := c.After.Finder.Configs()
	if slices.EqualFunc(before, after, (*config.Config).Equal) {
		return
	}
	for _, new := range c.After.Found.Places {
		if old := c.Before.At(new.ID); old != nil && c.isChecked(new) {
			c.judgeConfigOf(old, new)
		}
	}
	c.judgeExclusions()
	c.judgeNewCallers()
	// A config also guards its own file, and the actions that will be added beside it.
	for _, used := range slices.Concat(before, after) {
		if !hasMoved[used] && view.IsFolder(c.After.Finder.Files, filepath.Dir(used.Path)) {
			new := c.After.Finder.At(used.Path)
			new.Path = "" // so that a finding does not list it
			c.judgeConfigOf(c.Before.Finder.At(used.Path), new)
		}
	}
}

// isSameProject reports whether a file that moved is to have the checks that it had. It is if its config moved
// along, or if its new path had the same levels. A move to a folder that was laxer already is for judgeMove.
func (c *comparer) isSameProject(change *Change) bool {
	old := change.old.place
	there := c.Before.Finder.At(change.new.place.Real)
	if old.Config != nil && c.configChange(&old.Config.Part).new == nil {
		return true
	}
	return old.Config == there.Config && maps.Equal(old.Settings().Rules, there.Settings().Rules)
}

// judgeConfigOf compares the configs of the file that was and is at these places.
func (c *comparer) judgeConfigOf(old, new *discover.Place) {
	if old.Config.Equal(new.Config) {
		return
	}
	pair := [2]*config.Config{old.Config, new.Config}
	if c.reportedPolicies[pair] == nil {
		c.reportedPolicies[pair] = c.judgePolicies(old, new)
	}
	c.judgeSettings(old, new, c.reportedPolicies[pair])
}

// isChecked reports whether the file at a place of After is one that the run would report on.
func (c *comparer) isChecked(place *discover.Place) bool {
	if place.Skipped != "" || place.Context && place.Calls != discover.Findings {
		return false
	}
	member, _ := c.After.Member(place)
	if member.Is(index.Caller) {
		return len(member.Facts.Script.Calls) > 0
	}
	return member != nil && member.Facts != nil
}

// judgeSettings compares the settings of one file. It leaves out the policies that were reported as a whole.
func (c *comparer) judgeSettings(old, new *discover.Place, reported map[string]bool) {
	before := old.Settings()
	after := new.Settings()
	if len(before.OnCalls)+len(after.OnCalls) > 0 && c.isDefinedBy(new.ID, index.Action) {
		before = before.OfAction()
		after = after.OfAction()
	}
	for _, id := range levelsThatMayDiffer(before, after) {
		if was, is := c.guardLevels(id, before, after); is < was && !reported[id] {
			fall := " fell from " + levelName(was) + " to " + levelName(is)
			c.weaken(old, new, weakening{
				subject: id, help: "Restore its level", keys: []string{"rules." + id, "overrides", "policies." + id},
				cause: "The level of " + message.Quote(id) + fall, listing: filesLast,
			})
		}
	}
	c.judgeAllowed(old, new, "actors", before.Actors, after.Actors)
	c.judgeAllowed(old, new, "profiles", before.Profiles, after.Profiles)
}

// levelsThatMayDiffer returns the rules that either side gives a level, and the new side's policies.
func levelsThatMayDiffer(before, after lint.Settings) []string {
	ids := slices.Collect(maps.Keys(before.Rules))
	ids = slices.AppendSeq(ids, maps.Keys(after.Rules))
	for _, policy := range after.Own { // it may take the place of a built-in rule
		ids = append(ids, policy.ID)
	}
	return order.Unique(ids)
}

func levelName(level lint.Severity) string {
	if level == 0 {
		return lint.Off
	}
	return level.String()
}

// judgeAllowed compares two lists of the names that actions may use. An empty one allows any name.
func (c *comparer) judgeAllowed(old, new *discover.Place, key string, before, after []string) {
	if len(before) == 0 || slices.Contains(before, "*") {
		return
	}
	var gained []string
	for _, name := range after {
		isLiteral := config.IsLiteral(name)
		wasAllowed := slices.Contains(before, name) || isLiteral && config.Allows(before, name)
		if !wasAllowed && !isLiteral && name != "*" {
			wasAllowed = slices.ContainsFunc(before, func(old string) bool { return config.Includes(old, name) })
		}
		if !wasAllowed {
			gained = append(gained, message.Quote(name))
		}
	}
	if len(after) == 0 {
		gained = []string{"any name"}
	}
	if gained != nil {
		cause := message.Quote(key) + " now allows " + message.And(gained)
		c.weaken(old, new, weakening{
			subject: key, cause: cause, help: "Restore the list", keys: []string{key}, parts: gained,
		})
	}
}
