package compare

import (
	"encoding/json"
	"maps"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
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
		case !asksAllOf(is.Require, was.Require):
			what = "has another 'require', so it may accept more"
		case !asksAllOf(was.When, is.When):
			what = "has another 'when', so it may apply to fewer actions"
		case is.Files != nil && (was.Files == nil || !coversAll(is.Files, was.Files)):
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

// asksAllOf reports whether the conditions in one JSON object are certainly as strict as those in another. "" has none.
func asksAllOf(object, other string) bool {
	if object == other || other == "" {
		return true
	}
	var has, wanted map[string]any
	if json.Unmarshal([]byte(object), &has) != nil || json.Unmarshal([]byte(other), &wanted) != nil {
		return false
	}
	for key, condition := range wanted {
		if own, found := has[key]; !found || !implies(schemaOf(own), schemaOf(condition)) {
			return false
		}
	}
	return true
}

// schemaOf writes out a condition, in which a list is short for an enum, and a scalar for an enum of one.
func schemaOf(condition any) map[string]any {
	switch condition := condition.(type) {
	case map[string]any:
		return condition
	case []any:
		return map[string]any{"enum": condition}
	}
	return map[string]any{"enum": []any{condition}}
}

// narrowingKeywords never make a schema take more, whichever keywords stand beside them.
var narrowingKeywords = strings.Fields(`type const enum not pattern required contains
	minLength maxLength minItems maxItems minimum maximum`)

// implies reports whether each value that fits one schema certainly fits another. It knows only the everyday edits.
func implies(schema, other map[string]any) bool {
	for keyword := range schema {
		if _, isShared := other[keyword]; !isShared && !slices.Contains(narrowingKeywords, keyword) {
			return false
		}
	}
	for keyword, wanted := range other {
		if own, found := schema[keyword]; !found || !isAsStrict(keyword, own, wanted) {
			return false
		}
	}
	return true
}

func isAsStrict(keyword string, own, wanted any) bool {
	switch own := own.(type) {
	case []any:
		if choices, isList := wanted.([]any); isList && keyword == "enum" {
			isNew := func(choice any) bool {
				return !slices.ContainsFunc(choices, func(old any) bool { return reflect.DeepEqual(old, choice) })
			}
			return !slices.ContainsFunc(own, isNew)
		}
	case map[string]any:
		if refused, isSchema := wanted.(map[string]any); isSchema && keyword == "not" {
			return implies(refused, own)
		}
	}
	return reflect.DeepEqual(own, wanted)
}

// coversAll reports whether some globs certainly match all that the old ones did.
func coversAll(globs, olds config.Globs) bool {
	return !slices.ContainsFunc(olds, func(old config.Glob) bool {
		return !slices.ContainsFunc(globs, func(glob config.Glob) bool { return covers(glob, old) })
	})
}

func covers(glob, old config.Glob) bool {
	absolute := func(g config.Glob) string { return filepath.Join(g.Folder, g.Pattern) }
	hasMoved := glob.Pattern == old.Pattern && !strings.HasPrefix(old.Folder, glob.Folder)
	// A glob that matches a folder covers all that is in it.
	fixed := absolute(old)
	if wildcard := strings.IndexAny(old.Pattern, `*?[{\`); wildcard >= 0 {
		fixed = filepath.Join(old.Folder, path.Dir(old.Pattern[:wildcard]))
	}
	return absolute(glob) == absolute(old) || hasMoved || glob.Matches(fixed)
}
