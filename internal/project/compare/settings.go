package compare

import (
	"cmp"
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
		switch {
		case change.isMoved() && c.isSameProject(change):
			hasMoved[change.old.place.Config] = true
			c.judgeConfigOf(c.places(change))
		case change.isMoved():
			c.judgeDestination(change)
		case change.old == nil:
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
	c.judgeInclusions()
	c.judgeNewCallers()
	// A config also guards its own file, and the actions that will be added beside it.
	oldPaths := c.oldPathsOfConfigs()
	for _, used := range slices.Concat(before, after) {
		if !hasMoved[used] && view.IsFolder(c.After.Finder.Files, filepath.Dir(used.Path)) {
			new := c.After.Finder.At(used.Path)
			new.Path = "" // so that a finding does not list it
			c.judgeConfigOf(c.Before.Finder.At(cmp.Or(oldPaths[used], used.Path)), new)
		}
	}
}

// isSameProject reports whether a file that moved is to have the checks that it had. It is if its config moved
// along, or if its new path had the same levels. A move to a folder that was laxer already is for judgeMove.
func (c *comparer) isSameProject(change *Change) bool {
	old := change.old.place
	there := c.Before.Finder.At(change.new.place.Real)
	if c.isGone(old.Config) {
		return true
	}
	return old.Config == there.Config && maps.Equal(old.Settings().Rules, there.Settings().Rules)
}

// oldPathsOfConfigs returns the old path of each config that moved along with its files. It leaves out one that
// has come into a folder with other checks than the one it left, since it may hide those.
func (c *comparer) oldPathsOfConfigs() map[*config.Config]string {
	oldPaths := map[*config.Config]string{}
	mayHide := map[*config.Config]bool{}
	for _, change := range c.Changes {
		if !change.isMoved() {
			continue
		}
		old, new := c.places(change)
		if !c.isNew(new.Config) || !c.isGone(old.Config) {
			continue
		}
		oldPaths[new.Config] = old.Config.Path
		if !haveSameChecks(c.After.Finder.At(old.Real), c.Before.Finder.At(new.Real)) {
			mayHide[new.Config] = true
		}
	}
	maps.DeleteFunc(oldPaths, func(moved *config.Config, _ string) bool { return mayHide[moved] })
	return oldPaths
}

func haveSameChecks(a, b *discover.Place) bool {
	first := a.Settings().OfAction()
	second := b.Settings().OfAction()
	hasSameID := func(x, y *lint.Rule) bool { return x.ID == y.ID }
	haveSamePolicies := slices.EqualFunc(first.Own, second.Own, hasSameID)
	return pathOf(a.Config) == pathOf(b.Config) && maps.Equal(first.Rules, second.Rules) && haveSamePolicies
}

// judgeConfigOf compares the configs of the file that was and is at these places.
func (c *comparer) judgeConfigOf(old, new *discover.Place) {
	if !old.Config.Equal(new.Config) {
		c.judgeSettings(old, new, c.weakenedPolicies(old, new))
	}
}

// judgeDestination is judgeConfigOf for the path that a file has moved to. It leaves out the levels that were
// as low at the old path, since an override may follow its file.
func (c *comparer) judgeDestination(change *Change) {
	from, new := c.places(change)
	there := c.Before.Finder.At(new.Real)
	if there.Config.Equal(new.Config) {
		return
	}
	leftOut := maps.Clone(c.weakenedPolicies(there, new))
	for _, id := range levelsThatMayDiffer(there.Settings(), new.Settings()) {
		if was, is := c.guardLevels(id, from.Settings(), new.Settings()); is >= was {
			leftOut[id] = true
		}
	}
	c.judgeSettings(there, new, leftOut)
}

// weakenedPolicies is judgePolicies, run once for each pair of configs.
func (c *comparer) weakenedPolicies(old, new *discover.Place) map[string]bool {
	pair := [2]*config.Config{old.Config, new.Config}
	if c.reportedPolicies[pair] == nil {
		c.reportedPolicies[pair] = c.judgePolicies(old, new)
	}
	return c.reportedPolicies[pair]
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

// judgeSettings compares the settings of one file. It leaves out the levels of some rules.
func (c *comparer) judgeSettings(old, new *discover.Place, leftOut map[string]bool) {
	before := old.Settings()
	after := new.Settings()
	if len(before.OnCalls)+len(after.OnCalls) > 0 && c.isDefinedBy(new.ID, index.Action) {
		before = before.OfAction()
		after = after.OfAction()
	}
	for _, id := range levelsThatMayDiffer(before, after) {
		if was, is := c.guardLevels(id, before, after); is < was && !leftOut[id] {
			fall := " fell from " + levelName(was) + " to " + levelName(is)
			c.weaken(old, new, weakening{
				subject: id, help: "Restore its level", keys: keysOfLevel(id, old, new),
				cause: "The level of " + message.Quote(id) + fall, outcome: levelName(is), listing: filesLast,
			})
		}
	}
	c.judgeAllowed(old, new, "actors", before.Actors, after.Actors)
	c.judgeAllowed(old, new, "profiles", before.Profiles, after.Profiles)
}

// keysOfLevel returns the settings that may decide a rule's level at one of two places.
func keysOfLevel(id string, old, new *discover.Place) []string {
	if old.Config.OverriddenBy(old.Located, id) == nil && new.Config.OverriddenBy(new.Located, id) == nil {
		return []string{"rules." + id, "policies." + id}
	}
	return []string{"rules." + id, "overrides", "policies." + id}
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
