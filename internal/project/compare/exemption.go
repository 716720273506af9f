package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/baseline"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// This file finds the findings that a change hides: with a comment, by a move, or in a baseline.

// findingsOf returns all the findings of a version under some settings, whichever rules the run selects.
func (c *comparer) findingsOf(v *version, settings lint.Settings, isUnsilenced bool) []lint.Diagnostic {
	linter := *c.linter
	linter.Selects = nil
	linter.Unsilenced = isUnsilenced
	return v.member.Recheck(&linter, settings, c.After.Index).Diagnostics
}

// without returns the findings that have no partner with the same key among the others.
func without[Key comparable](findings, others []lint.Diagnostic, keyOf func(lint.Diagnostic) Key) []lint.Diagnostic {
	counts := map[Key]int{}
	for _, d := range others {
		counts[keyOf(d)]++
	}
	return slices.DeleteFunc(findings, func(d lint.Diagnostic) bool {
		counts[keyOf(d)]--
		return counts[keyOf(d)] >= 0
	})
}

func byPlace(d lint.Diagnostic) string  { return fmt.Sprint(d.Rule.ID, d.Span) }
func byAnchor(d lint.Diagnostic) string { return fmt.Sprint(d.Rule.ID, " ", d.Anchor) }

// silenced returns the findings that the ignore comments of a version hide, under some settings.
func (c *comparer) silenced(v *version, settings lint.Settings) []lint.Diagnostic {
	if v == nil || v.member == nil || !lint.MayIgnore(v.text) {
		return nil
	}
	return without(c.findingsOf(v, settings, true), c.findingsOf(v, settings, false), byPlace)
}

// judgeComments lists each finding that an ignore comment hides now, and did not before.
// Both texts get the new settings, so that a stricter config does not make an old comment new.
func (c *comparer) judgeComments(change *Change) {
	old, new := c.places(change)
	hidden := c.silenced(change.new, new.Settings())
	if len(hidden) == 0 {
		return
	}
	hiddenBefore := c.silenced(change.old, new.Settings())
	for _, d := range without(hidden, hiddenBefore, byAnchor) {
		// An old comment for the whole file covers more of the same, unless it hid nothing and so passed unseen.
		wasInUse := slices.ContainsFunc(hiddenBefore, func(old lint.Diagnostic) bool { return old.Rule == d.Rule })
		if wasInUse && lint.IgnoresInWholeFile(change.old.text, d.Rule.ID) {
			continue
		}
		label := "ignore comment for " + message.Quote(d.Rule.ID)
		edit := &Edit{Key: "ignore." + d.Rule.ID, Label: label, After: d.Cause}
		change.Edits = append(change.Edits, edit)
		if c.guardOf(d.Rule.ID, old.Settings()) != nil || c.guardsNewFile(change, d.Rule.ID) {
			c.report(change, edit, hides("An ignore comment now", d, "Fix the finding, and remove the comment"), d.Span)
		}
	}
}

// guardsNewFile reports whether a rule was a guard at the place that a file has moved to.
func (c *comparer) guardsNewFile(change *Change, id string) bool {
	return change.isMoved() && c.guardOf(id, c.Before.Finder.At(change.new.place.Real).Settings()) != nil
}

func hides(what string, d lint.Diagnostic, help string) compat.Concern {
	return compat.Concern{
		Risk: compat.Weakened, Subject: d.Rule.ID, State: byAnchor(d) + d.Cause,
		Cause: what + " hides this finding of " + message.Quote(d.Rule.ID) + ": " + d.Cause, Help: help,
	}
}

// judgeMove reports each finding of a guard that a file would have had where it was, and does not have now.
func (c *comparer) judgeMove(change *Change) {
	if !change.isMoved() || change.new.member == nil {
		return
	}
	before := change.old.place.Settings()
	after := change.new.place.Settings()
	if len(before.Rules)+len(before.Own)+len(after.Rules) == 0 {
		return
	}
	byLevel := func(d lint.Diagnostic) string { return fmt.Sprint(byPlace(d), min(d.Severity, lint.Warning)) }
	lost := without(c.findingsOf(change.new, before, false), c.findingsOf(change.new, after, false), byLevel)
	for _, d := range lost {
		if c.guardOf(d.Rule.ID, before) != nil && d.Severity > lint.Info {
			edit := change.edit("file", "file")
			edit.Before = change.old.rooted
			edit.After = change.new.rooted
			c.report(change, edit, hides("Moving the file", d, "Fix the finding, or move the file back"), d.Span)
		}
	}
}

// baselinesOf returns the paths of the baselines that a side uses.
func baselinesOf(side *project.Project) []string {
	paths := []string{side.Baseline}
	for _, used := range side.Finder.Configs() {
		paths = append(paths, cmp.Or(side.Baseline, used.Baseline()))
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" })
}

// baselineChanges returns a change for each baseline with entries that no old baseline had.
// An entry counts also if it hides nothing yet, since it would hide a later change's finding.
func (c *comparer) baselineChanges() (changes []*Change) {
	paths := baselinesOf(c.After)
	if len(paths) == 0 {
		return nil
	}
	known := map[baseline.Key]int{}
	for _, path := range baselinesOf(c.Before) {
		for _, entry := range c.Before.BaselineEntries(path) {
			entry.Action = cmp.Or(c.renames[entry.Action], entry.Action)
			known[entry.Key] += entry.Count
		}
	}
	for _, path := range paths {
		added := map[string][]baseline.Entry{} // by rule
		for _, entry := range c.After.BaselineEntries(path) {
			entry.Action = cmp.Or(c.renames[entry.Action], entry.Action)
			known[entry.Key] -= entry.Count
			entry.Count = min(entry.Count, -known[entry.Key])
			if entry.Count > 0 && c.isAboutRun(entry) {
				added[entry.Rule] = append(added[entry.Rule], entry)
			}
		}
		if len(added) > 0 {
			changes = append(changes, c.baselineChange(path, added))
		}
	}
	return changes
}

// isAboutRun reports whether an entry can hide a finding in the paths given. One whose file is gone can.
func (c *comparer) isAboutRun(entry baseline.Entry) bool {
	files := c.After.Finder.Files
	if place := c.After.At(files.System().ID(entry.File)); place != nil && c.isChecked(place) {
		return true
	}
	return !view.Exists(files, entry.File) || c.After.Found.Covers(entry.File) ||
		slices.ContainsFunc(c.After.Index.Defining(index.Action, entry.Action), isInPaths)
}

func (c *comparer) baselineChange(path string, added map[string][]baseline.Entry) *Change {
	text, _ := view.Read(c.After.Finder.Files, path) // only to show a line of it
	var old *version
	if view.Exists(c.Before.Finder.Files, path) {
		old = c.fileVersion(c.Before, path, "")
	}
	change := newChange(old, c.fileVersion(c.After, path, text))
	for _, id := range slices.Sorted(maps.Keys(added)) {
		edit := change.edit("baseline."+secret.Mask(id), "baseline entries for "+message.Quote(id))
		edit.After = c.describeEntries(added[id])
		guarded := slices.DeleteFunc(added[id], func(entry baseline.Entry) bool { return !c.wasGuard(entry) })
		if len(guarded) == 0 {
			continue
		}
		concern := compat.Concern{
			Risk: compat.Weakened, Subject: id, State: fmt.Sprint(guarded),
			Cause: "The baseline now hides more of " + message.Quote(id) + ": " + c.describeEntries(guarded),
			Help:  "Fix what it hides, and remove the entries",
		}
		var span source.Span
		if at := strings.Index(text, guarded[0].Fingerprint); at >= 0 {
			span = source.Span{Start: at, End: at + len(guarded[0].Fingerprint)}
		}
		c.report(change, edit, concern, span)
	}
	return change
}

func (c *comparer) describeEntries(entries []baseline.Entry) string {
	count := 0
	var files []string
	for _, entry := range entries {
		count += entry.Count
		files = append(files, c.fromRoot(entry.File))
	}
	return message.Count(count, "finding") + " in " + brief(slices.Compact(files))
}

// wasGuard reports whether an entry's rule was a guard for a file whose findings the entry can hide.
func (c *comparer) wasGuard(entry baseline.Entry) bool {
	paths := []string{entry.File}
	for _, action := range c.After.Index.Defining(index.Action, entry.Action) {
		if place := c.After.At(action.ID); place != nil {
			paths = append(paths, place.Real)
		}
	}
	isGuardAt := func(path string) bool { return c.guardOf(entry.Rule, c.Before.Finder.At(path).Settings()) != nil }
	if slices.ContainsFunc(paths, isGuardAt) {
		return true
	}
	// An entry whose file is gone follows its action or script to any folder.
	hasPolicy := func(used *config.Config) bool {
		_, found := used.PolicyDefinitions()[entry.Rule]
		return found
	}
	rule := c.linter.Rule(entry.Rule)
	isGuardSomewhere := rule != nil && isGuardByKind(rule) || slices.ContainsFunc(c.Before.Finder.Configs(), hasPolicy)
	return isGuardSomewhere && !view.Exists(c.After.Finder.Files, entry.File)
}
