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
}

// judgeAbandonedScopes reports each scope whose last action has moved away, as when a folder is renamed
// and the config is not. The finding stands at the first such action.
func (c *comparer) judgeAbandonedScopes() {
	moves := slices.DeleteFunc(slices.Clone(c.Changes), func(change *Change) bool {
		return change.Kind != index.Action || !change.isMoved()
	})
	order.By(moves, func(change *Change) string { return change.Path })
	isJudged := map[config.Glob]bool{}
	for _, change := range moves {
		for _, left := range c.scopesLeftBy(change) {
			first := left.files[0] // which tells the scope from others by where it is written
			if !isJudged[first] && !c.mayHaveActionIn(left.files) {
				c.reportAbandoned(change, left)
			}
			isJudged[first] = true
		}
	}
}

// scopesLeftBy returns the scopes that have a moved action's old path, for each guard that is laxer at its new one.
// They are those of today's config: if that has changed so that the old path is free of one too, the edit is reported.
func (c *comparer) scopesLeftBy(change *Change) (scopes []scope) {
	ids := c.guardsLeftBy(change)
	if ids == nil {
		return nil
	}
	oldPath := c.After.Finder.At(change.old.place.Real)
	newPath := change.new.place
	for _, id := range ids {
		policyFiles := oldPath.Config.PolicyDefinitions()[id].Files
		if policyFiles.Match(oldPath.Located) {
			scopes = append(scopes, scope{id, policyFiles, "the policy " + message.Quote(id)})
		}
		was, is := c.guardLevels(id, oldPath.Settings().OfAction(), newPath.Settings().OfAction())
		if files := oldPath.Config.OverriddenBy(oldPath.Located, id); files != nil && is < was {
			name := "the override that sets " + message.Quote(id) + " to " + levelName(was)
			scopes = append(scopes, scope{id, files, name})
		}
	}
	return scopes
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

func (c *comparer) reportAbandoned(change *Change, left scope) {
	c.report(change, change.moveEdit(), compat.Concern{
		Risk: compat.Weakened, Subject: left.rule, State: "abandoned",
		Cause: "After this move, " + left.name + " applies to no action",
		Help:  "Add the new path to its 'files', or have the change reviewed",
	}, source.Span{})
}
