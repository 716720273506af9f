package compare

import (
	"path/filepath"

	"github.com/cleveragents/actionlint/internal/action/kind"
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
	if change.isMoved() && pathOf(old.Config) == pathOf(new.Config) {
		return old.Config.Callers().Match(new.Located)
	}
	return !old.Config.Equal(new.Config)
}

// judgeExclusions reports each new action, actor or profile that the config excludes, and the old one would not.
func (c *comparer) judgeExclusions() {
	mayHaveMoved := map[string]bool{} // the names of the excluded files that are gone
	for _, old := range c.Before.Found.Places {
		if old.Skipped != "" && isExcluded(old) && !view.Exists(c.After.Finder.Files, old.Real) {
			mayHaveMoved[filepath.Base(old.Real)] = true
		}
	}
	for _, new := range c.After.Found.Places {
		isSkippedAnyway := new.IsOutOfGit || new.LeavesRepository
		if new.Skipped == "" || isSkippedAnyway || !isExcluded(new) || mayHaveMoved[filepath.Base(new.Real)] {
			continue
		}
		old := c.Before.Finder.At(new.Real)
		if isExcluded(old) || view.Exists(c.Before.Finder.Files, new.Real) {
			continue
		}
		text, err := view.ReadRegular(c.After.Reader.Files, new.Real)
		if err == nil && (new.WhyNoAction(text) == "" || kind.DefinitionOf(new.Located, text) != nil) {
			c.weaken(old, new, newlyExcluded)
		}
	}
}

// newlyExcluded is one weakening for actions and callers, so that an edit which excludes both is one finding.
var newlyExcluded = weakening{
	subject: "exclude", keys: []string{"exclude"}, listing: filesFirst,
	cause: "new, and not checked, since the config now excludes more", help: "Have it checked",
}

func isExcluded(place *discover.Place) bool { return place.Config.Exclude().Match(place.Located) }
