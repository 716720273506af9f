package compare

import (
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file reports the files that a change keeps from being checked: by a move, or by an edit of the config.

// judgeUnchecked reports the files that are still there, and that the run no longer checks.
func (c *comparer) judgeUnchecked() {
	for _, change := range c.Changes {
		if change.new == nil || change.new.unchecked == "" {
			continue
		}
		w := weakening{
			subject: change.new.unchecked, keys: []string{keyThatSkips(change.new)},
			cause: change.new.unchecked, help: "Keep it checked", listing: filesFirst,
		}
		if isUncheckedByConfig(change) {
			c.weaken(change.old.place, change.new.place, w)
			continue
		}
		edit := change.edit("file", "file")
		edit.After = change.new.unchecked
		c.report(change, edit, w.concern([]string{change.new.rooted}), source.Span{})
	}
}

// keyThatSkips returns the setting by which a config leaves a version unchecked.
func keyThatSkips(v *version) string {
	switch {
	case isExcluded(v.place):
		return "exclude"
	case v.kind == index.Caller:
		return "callers"
	}
	return "include"
}

// isUncheckedByConfig reports whether a config is the reason that a file is no longer checked. If the file's own move
// is, then a line that accepts an edit of the config must not cover it.
func isUncheckedByConfig(change *Change) bool {
	old := change.old.place
	new := change.new.place
	if change.isMoved() && !hasOtherConfig(change) {
		return old.Config.Callers().Match(new.Located)
	}
	return !old.Config.Equal(new.Config)
}

// judgeExclusions reports each new action, actor or profile that the config excludes, and the old one would not.
func (c *comparer) judgeExclusions() {
	nameOf := func(place *discover.Place, text string) string {
		return filepath.Base(place.Real) + " " + index.NamePattern(text)
	}
	mayHaveMoved := map[string]bool{} // the names of the excluded files that are gone
	for _, old := range c.Before.Found.Places {
		if old.Skipped != "" && isExcluded(old) && !view.Exists(c.After.Finder.Files, old.Real) {
			text, _ := view.ReadRegular(c.Before.Reader.Files, old.Real) // without it, the file's name must do
			mayHaveMoved[nameOf(old, text)] = true
		}
	}
	for _, new := range c.After.Found.Places {
		isSkippedAnyway := new.IsOutOfGit || new.LeavesRepository
		if new.Skipped == "" || isSkippedAnyway || !isExcluded(new) {
			continue
		}
		old := c.Before.Finder.At(new.Real)
		if isExcluded(old) || view.Exists(c.Before.Finder.Files, new.Real) {
			continue
		}
		text, err := view.ReadRegular(c.After.Reader.Files, new.Real)
		if err != nil || mayHaveMoved[nameOf(new, text)] {
			continue
		}
		if new.WhyNoAction(text) == "" || kind.DefinitionOf(new.Located, text) != nil {
			c.weaken(old, new, newlyExcluded)
		}
	}
}

// judgeInclusions reports each new action that only the old config's include would have a walk reach.
func (c *comparer) judgeInclusions() {
	includesSame := func(a, b *config.Config) bool { return a.Path == b.Path && a.Include().Equal(b.Include()) }
	includesAny := func(old *config.Config) bool { return len(old.Include()) > 0 }
	olds := c.Before.Finder.Configs()
	if !slices.ContainsFunc(olds, includesAny) || slices.EqualFunc(olds, c.After.Finder.Configs(), includesSame) {
		return
	}
	isIncluded := func(place *discover.Place) bool { return place.Config.Include().Match(place.Located) }
	for _, file := range c.After.Unread(c.Root, c.oldCallers()) {
		if !discover.IsYAML(file) || view.Exists(c.Before.Finder.Files, file) || isDefinition(c.After, file) {
			continue
		}
		old := c.Before.Finder.At(file)
		new := c.After.Finder.At(file)
		if !isIncluded(old) || isIncluded(new) || isExcluded(old) {
			continue
		}
		if text, err := view.ReadRegular(c.After.Reader.Files, file); err == nil && kind.HasActorKey(text) {
			c.weaken(old, new, weakening{
				subject: "include", keys: []string{"include"}, listing: filesFirst,
				cause: "new, and not checked, since 'include' now names less", help: "Have it checked",
			})
		}
	}
}

// newlyExcluded is one weakening for actions and callers, so that an edit which excludes both is one finding.
var newlyExcluded = weakening{
	subject: "exclude", keys: []string{"exclude"}, listing: filesFirst,
	cause: "new, and not checked, since the config now excludes more", help: "Have it checked",
}

func isExcluded(place *discover.Place) bool { return place.Config.Exclude().Match(place.Located) }
