package compare

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file finds the parts of a config that no longer apply to any action, since their actions have moved.

// scope is a policy or an override, which holds some files to a guard.
type scope struct {
	rule  string
	files config.Globs
	// name is what a sentence calls it.
	name string
	// isOverride is false for a policy.
	isOverride bool
}

// judgeAbandonedScopes reports each scope whose last action has moved away, as when a folder is renamed
// and the config is not. The finding stands at the first such action.
func (c *comparer) judgeAbandonedScopes() {
	moves := slices.DeleteFunc(slices.Clone(c.Changes), func(change *Change) bool {
		return change.Kind != index.Action || !change.isMoved()
	})
	order.By(moves, func(change *Change) string { return change.Path })
	type scopeKey struct {
		rule  string
		first config.Glob
	}
	isJudged := map[scopeKey]bool{}
	for _, change := range moves {
		for _, left := range c.scopesLeftBy(change) {
			key := scopeKey{left.rule, left.files[0]}
			if !isJudged[key] && !c.mayBeInUse(left) && !c.hasFollowed(left, moves) {
				c.reportAbandoned(change, left)
			}
			isJudged[key] = true
		}
	}
}

// scopesLeftBy returns the scopes that held a moved action to a guard that is laxer at its new path.
func (c *comparer) scopesLeftBy(change *Change) (scopes []scope) {
	ids := c.guardsLeftBy(change)
	if ids == nil {
		return nil
	}
	// If today's config has changed a policy so that the old path is free of it too, that edit is reported.
	oldPath := c.After.Finder.At(change.old.place.Real)
	for _, id := range ids {
		if files := oldPath.Config.PolicyDefinitions()[id].Files; files.Match(oldPath.Located) {
			scopes = append(scopes, scope{rule: id, files: files, name: "the policy " + message.Quote(id)})
		}
		if override, found := c.overrideLeftBy(change, id); found {
			scopes = append(scopes, override)
		}
	}
	return scopes
}

// overrideLeftBy returns the base's override that raised a guard's level for an action, if a move has lowered it.
func (c *comparer) overrideLeftBy(change *Change, id string) (override scope, found bool) {
	old, new := c.places(change)
	files := old.Config.OverriddenBy(old.Located, id)
	if files == nil || c.isSameProject(change) { // for which judgeConfigs compares the levels
		return scope{}, false
	}
	before := old.Settings().OfAction()
	was, is := c.guardLevels(id, before, new.Settings().OfAction())
	_, usual := c.guardLevels(id, before, c.Before.Finder.At(old.Config.Path).Settings().OfAction())
	name := "the override that set " + message.Quote(id) + " to " + levelName(was)
	return scope{rule: id, files: files, name: name, isOverride: true}, was > max(is, usual)
}

// guardsLeftBy returns the guards that a moved action had, and that have no equal at its new path.
func (c *comparer) guardsLeftBy(change *Change) (ids []string) {
	before := change.old.place.Settings().OfAction()
	after := change.new.place.Settings().OfAction()
	for _, id := range levelsThatMayDiffer(after, before) { // in this order it has the old policies
		was, is := c.guardLevels(id, before, after)
		isLost := policyOf(id, before) != nil && policyOf(id, after) == nil
		isLaxer := hasOtherConfig(change) && isLaxerAfterMove(change, id)
		if was > 0 && (is < was || isLost || isLaxer) {
			ids = append(ids, id)
		}
	}
	return ids
}

// mayBeInUse reports whether a scope still has a file that it is for, or a YAML file that the checkout lacks.
func (c *comparer) mayBeInUse(s scope) bool {
	isUser := func(place *discover.Place) bool {
		if place.Skipped != "" || !s.files.Match(place.Located) {
			return false
		}
		member, _ := c.After.Member(place)
		hasCalls := member.Is(index.Caller) && len(member.Facts.Script.Calls) > 0
		return member.Is(index.Action) || s.isOverride && hasCalls
	}
	if slices.ContainsFunc(c.After.Found.Places, isUser) {
		return true
	}
	absent, _ := c.After.Finder.Files.NotCheckedOut(c.Root) // without git's answer, the finding errs on the safe side
	return slices.ContainsFunc(absent, func(path string) bool { return discover.IsYAML(path) && s.files.Match(path) })
}

// hasFollowed reports whether one of an override's actions has kept its level, although it has moved.
func (c *comparer) hasFollowed(s scope, moves []*Change) bool {
	return s.isOverride && slices.ContainsFunc(moves, func(move *Change) bool {
		old := move.old.place
		hadItsLevel := s.files.Equal(old.Config.OverriddenBy(old.Located, s.rule))
		return hadItsLevel && !slices.Contains(c.guardsLeftBy(move), s.rule)
	})
}

func (c *comparer) reportAbandoned(change *Change, left scope) {
	help := "Add the new path to its 'files'"
	if left.isOverride { // the change may have removed it
		help = "Give the new path that level"
	}
	c.report(change, change.moveEdit(), compat.Concern{
		Risk: compat.Weakened, Subject: left.rule, State: "abandoned",
		Cause: "After this move, " + left.name + " applies to no action",
		Help:  help + ", or have the change reviewed",
	}, source.Span{})
}
