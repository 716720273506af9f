package compare

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
)

// This file finds the ways in which a new config checks less than the old one.

// guardIDs are the guards among the built-in warnings.
var guardIDs = []string{"exposed-secret", "invisible-character", "duplicate-name", "invalid-call"}

// guardOf returns the rule with an ID if it is a guard under these settings, and on. Otherwise it returns nil.
func (c *comparer) guardOf(id string, settings lint.Settings) *lint.Rule {
	rule := policyOf(id, settings)
	if rule == nil {
		rule = c.linter.Rule(id)
		isGuard := rule != nil && (isGuardByKind(rule) || settings.Level(rule) == lint.Error || enforcesList(id, settings))
		if !isGuard {
			return nil
		}
	}
	if settings.Level(rule) == 0 {
		return nil
	}
	return rule
}

func isGuardByKind(rule *lint.Rule) bool {
	return rule.Has(lint.AboutChange) || rule.Severity == lint.Error || slices.Contains(guardIDs, rule.ID)
}

// enforcesList reports whether a rule is what keeps actions to the names that 'actors' or 'profiles' allows.
func enforcesList(id string, settings lint.Settings) bool {
	return id == "unknown-actor" && len(settings.Actors) > 0 || id == "unknown-profile" && len(settings.Profiles) > 0
}

func policyOf(id string, settings lint.Settings) *lint.Rule {
	if i := slices.IndexFunc(settings.Own, func(rule *lint.Rule) bool { return rule.ID == id }); i >= 0 {
		return settings.Own[i]
	}
	return nil
}

// weakening is one way in which less is checked. It is reported once, however many files it concerns.
type weakening struct {
	// cause has a %s for the files, unless it is about the config as a whole. saysIs puts "is" or "are" after them.
	subject, cause, help string
	saysIs               bool
	// keys are the settings whose edit is likely to be the reason, the likeliest first.
	keys []string

	finding *Finding
	edit    *Edit
	files   []string
}

type weakeningKey struct {
	edit  *Edit
	cause string
}

func (w *weakening) concern(files []string) compat.Concern {
	list := brief(files)
	if w.saysIs && len(files) == 1 {
		list += " is"
	} else if w.saysIs {
		list += " are"
	}
	return compat.Concern{
		Risk: compat.Weakened, Subject: w.subject, Cause: strings.Replace(w.cause, "%s", list, 1),
		Help: w.help + ", or have the change reviewed", State: w.cause,
	}
}

// brief names the first few of some files.
func brief(files []string) string {
	const most = 3
	var names []string
	for _, file := range files[:min(len(files), most)] {
		names = append(names, message.Quote(file))
	}
	if len(files) > most {
		names[most-1] = message.Count(len(files)-most+1, "other file")
	}
	return message.And(names)
}

// weaken records that less is checked in the file that was and is at these places.
func (c *comparer) weaken(old, new *discover.Place, w weakening) {
	finding := c.newFinding(compat.Concern{Risk: compat.Weakened}, old, new)
	if finding == nil {
		return
	}
	if c.hidesConfig(old.Config, new.Config) {
		base, _ := filepath.Rel(filepath.Dir(new.Config.Path), old.Config.Path)
		w.help = "Only the nearest config counts, so add 'extends: " + filepath.ToSlash(base) + "' to this one"
	}
	edit := c.editBehind(old.Config, new.Config, w)
	known := c.byWeakening[weakeningKey{edit, w.cause}]
	if known == nil {
		known = &w
		known.finding = finding
		known.edit = edit
		c.byWeakening[weakeningKey{edit, w.cause}] = known
		c.weakenings = append(c.weakenings, known)
	}
	known.finding.level = max(known.finding.level, finding.level)
	if new.Path != "" {
		known.files = append(known.files, c.fromRoot(new.Real))
	}
}

// hidesConfig reports whether a new config takes the place of one that is still there, and does not extend it.
func (c *comparer) hidesConfig(old, new *config.Config) bool {
	if old == nil || new == nil || c.configChange(&new.Part).old != nil || c.configChange(&old.Part).new == nil {
		return false
	}
	return !slices.ContainsFunc(new.Parts(), func(part *config.Part) bool { return part.Path == old.Path })
}

// editBehind returns the edit of a config that is the likeliest reason for a weakening.
func (c *comparer) editBehind(old, new *config.Config, w weakening) *Edit {
	var changes []*Change
	for _, part := range slices.Concat(new.Parts(), old.Parts()) {
		changes = append(changes, c.configChange(part))
	}
	for _, key := range append(slices.Clip(w.keys), "extends") {
		for _, change := range changes {
			if i := slices.IndexFunc(change.Edits, func(edit *Edit) bool { return edit.Key == key }); i >= 0 {
				return change.Edits[i]
			}
		}
	}
	// A config that comes or goes as a whole changes settings that it does not mention.
	isEdited := func(change *Change) bool { return change.Status != Changed || change.Edits != nil }
	change := changes[max(slices.IndexFunc(changes, isEdited), 0)]
	edit := change.edit("file", "file")
	edit.Label = "config in force"
	if old != nil {
		edit.Before = c.fromRoot(old.Path)
	}
	if new != nil {
		edit.After = c.fromRoot(new.Path)
	}
	return edit
}

// judgeConfigs compares the old and the new config of each file that exists now.
func (c *comparer) judgeConfigs() {
	hasMoved := map[*config.Config]bool{}
	for _, change := range c.Changes {
		if change.isMoved() && c.isSameProject(change) {
			hasMoved[change.old.place.Config] = true
			c.judgeConfigOf(change.old.place, change.new.place)
		} else if change.old == nil && change.new.member != nil {
			c.judgeConfigOf(c.places(change))
		}
	}
	if !slices.EqualFunc(c.Before.Finder.Configs(), c.After.Finder.Configs(), (*config.Config).Equal) {
		for _, new := range c.After.Found.Places {
			if old := c.Before.At(new.ID); old != nil && c.isChecked(new) {
				c.judgeConfigOf(old, new)
			}
		}
		c.judgeExclusions()
		// A config also guards its own file, and the actions that will be added beside it.
		for _, used := range slices.Concat(c.Before.Finder.Configs(), c.After.Finder.Configs()) {
			if !hasMoved[used] && view.IsFolder(c.After.Finder.Files, filepath.Dir(used.Path)) {
				new := c.After.Finder.At(used.Path)
				new.Path = ""
				c.judgeConfigOf(c.Before.Finder.At(used.Path), new)
			}
		}
	}
	for _, w := range c.weakenings {
		if w.files == nil {
			w.files = []string{config.FileName}
		}
		w.finding.Concern = w.concern(w.files)
		w.finding.State += fmt.Sprint(w.edit.After)
		w.finding.Span = w.edit.span
		w.edit.Findings = append(w.edit.Findings, w.finding)
	}
}

// isSameProject reports whether a file that moved is to have the checks that it had. It is if its config moved
// along, or if its new path had the same levels. A move to a folder that was laxer already is for judgeMove.
func (c *comparer) isSameProject(change *Change) bool {
	old, there := change.old.place, c.Before.Finder.At(change.new.place.Real)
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

// judgeExclusions reports each new action, actor or profile that the config excludes, and the old one would not.
func (c *comparer) judgeExclusions() {
	isExcluded := func(place *discover.Place) bool { return place.Config.Exclude().Match(place.Located) }
	mayHaveMoved := map[string]bool{} // the names of the excluded files that are gone
	for _, old := range c.Before.Found.Places {
		if old.Skipped != "" && isExcluded(old) && !view.Exists(c.After.Finder.Files, old.Real) {
			mayHaveMoved[filepath.Base(old.Real)] = true
		}
	}
	for _, new := range c.After.Found.Places {
		if new.Skipped == "" || !isExcluded(new) || mayHaveMoved[filepath.Base(new.Real)] {
			continue
		}
		old := c.Before.Finder.At(new.Real)
		if isExcluded(old) || view.Exists(c.Before.Finder.Files, new.Real) {
			continue
		}
		text, err := c.After.ReadText(new)
		if err == nil && (new.WhyNoAction(text) == "" || kind.DefinitionOf(text) != nil) {
			c.weaken(old, new, weakening{
				subject: "exclude", keys: []string{"exclude"}, saysIs: true,
				cause: "%s new, and not checked, since the config now excludes more", help: "Have it checked",
			})
		}
	}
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
	before, after := old.Settings(), new.Settings()
	for _, id := range levelsThatMayDiffer(before, after) {
		rule := c.guardOf(id, before)
		if rule == nil || reported[id] {
			continue
		}
		was := before.Level(rule)
		if policy := policyOf(id, after); policy != nil && policyOf(id, before) != nil {
			rule = policy
		}
		if is := after.Level(rule); is < was {
			c.weaken(old, new, weakening{
				subject: id, help: "Restore its level", keys: []string{"rules." + id, "overrides", "policies." + id},
				cause: "The level of " + message.Quote(id) + " fell from " + levelName(was) + " to " + levelName(is) + " for %s",
			})
		}
	}
	c.judgeAllowed(old, new, "actors", before.Actors, after.Actors)
	c.judgeAllowed(old, new, "profiles", before.Profiles, after.Profiles)
}

// levelsThatMayDiffer returns the rules that either side gives a level, or defines.
func levelsThatMayDiffer(before, after lint.Settings) []string {
	ids := slices.Collect(maps.Keys(before.Rules))
	ids = slices.AppendSeq(ids, maps.Keys(after.Rules))
	for _, policy := range after.Own { // it may take the place of a built-in rule
		ids = append(ids, policy.ID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

func levelName(level lint.Severity) string {
	if level == 0 {
		return lint.Off
	}
	return level.String()
}

// judgeAllowed compares two lists of the names that actions may use. An empty one allows any name.
func (c *comparer) judgeAllowed(old, new *discover.Place, key string, before, after []string) {
	if len(before) == 0 {
		return
	}
	var gained []string
	for _, name := range after {
		isLiteral := len(config.Literals([]string{name})) > 0
		wasAllowed := slices.Contains(before, name) || slices.Contains(before, "*") || isLiteral && config.Allows(before, name)
		if !wasAllowed {
			gained = append(gained, message.Quote(name))
		}
	}
	if len(after) == 0 && !slices.Contains(before, "*") {
		gained = []string{"any name"}
	}
	if gained != nil {
		cause := message.Quote(key) + " now allows " + message.And(gained)
		c.weaken(old, new, weakening{subject: key, cause: cause, help: "Restore the list", keys: []string{key}})
	}
}
