package compare

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/policy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// judgePolicies compares the policies of two configs. It returns the names of those that it reported.
func (c *comparer) judgePolicies(old, new *discover.Place) map[string]bool {
	reported := map[string]bool{}
	before := old.Config.PolicyDefinitions()
	after := new.Config.PolicyDefinitions()
	for _, id := range slices.Sorted(maps.Keys(before)) {
		was := before[id]
		is, exists := after[id]
		what := ""
		switch {
		case !exists && c.hidesConfig(old.Config, new.Config):
			what = "no longer applies below this folder"
		case !exists:
			what = "was removed"
		case was.Policy == nil || is.Policy == nil: // one with a mistake is off, which the levels show
			continue
		case !asksAllOf(is.Require(), was.Require()):
			what = "has another 'require', so it may accept more"
		case !asksAllOf(was.When(), is.When()):
			what = "has another 'when', so it may apply to fewer actions"
		case is.Files != nil && (was.Files == nil || !coversAll(is.Files, was.Files, new.Config)):
			what = "has other 'files', so it may apply to fewer actions"
		default:
			continue
		}
		reported[id] = true
		cause := "The policy " + message.Quote(id) + " " + what
		keys := []string{"policies." + id}
		c.weakenConfig(old, new, weakening{subject: id, cause: cause, help: "Restore it", keys: keys})
	}
	return reported
}

// weakenConfig is weaken for a config as a whole. Its level is that of the config's own file, so
// that the first file that happens to be judged has no say.
func (c *comparer) weakenConfig(old, new *discover.Place, w weakening) {
	at := func(finder *discover.Finder, place *discover.Place) *discover.Place {
		if place.Config == nil {
			return place
		}
		return finder.At(place.Config.Path)
	}
	c.weaken(at(c.Before.Finder, old), at(c.After.Finder, new), w)
}

// asksAllOf reports whether some conditions are certainly as strict as others.
func asksAllOf(conditions, others policy.Schemas) bool {
	for key, other := range others {
		if own := conditions[key]; own == nil || !compat.Implies(key, own, other) {
			return false
		}
	}
	return true
}

// coversAll reports whether the globs of a config certainly match all that the old ones did.
func coversAll(globs, olds config.Globs, in *config.Config) bool {
	return !slices.ContainsFunc(olds, func(old config.Glob) bool {
		mayHaveMoved := old.Folder != filepath.Dir(pathOf(in))
		isPlainCover := func(glob config.Glob) bool { return covers(glob, old) || mayHaveMoved && isMoved(glob, old) }
		isWider := func(glob config.Glob) bool { // slower, so it is tried last
			return glob.Folder == old.Folder && config.Includes(glob.Pattern, old.Pattern)
		}
		return !slices.ContainsFunc(globs, isPlainCover) && !slices.ContainsFunc(globs, isWider)
	})
}

func covers(glob, old config.Glob) bool {
	absolute := func(g config.Glob) string { return filepath.Join(g.Folder, g.Pattern) }
	// A glob that matches a folder covers all that is in it.
	fixed := absolute(old)
	if wildcard := strings.IndexAny(old.Pattern, `*?[{\`); wildcard >= 0 {
		fixed = filepath.Join(old.Folder, path.Dir(old.Pattern[:wildcard]))
	}
	return absolute(glob) == absolute(old) || glob.Matches(fixed)
}

// isMoved reports whether a glob is an old one that came along with its project.
func isMoved(glob, old config.Glob) bool {
	return glob.Pattern == old.Pattern && !view.Host.Holds(glob.Folder, old.Folder)
}
