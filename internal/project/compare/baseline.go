package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/baseline"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file finds the findings that a change hides in a baseline.

// baselinesOf returns the paths of the baselines that a side uses.
func baselinesOf(side *project.Project) []string {
	paths := []string{side.Baseline}
	for _, used := range side.Finder.Configs() {
		paths = append(paths, cmp.Or(side.Baseline, used.Baseline()))
	}
	return slices.DeleteFunc(order.Unique(paths), func(path string) bool { return path == "" })
}

// baselineChanges returns a change for each baseline with entries that no old baseline had.
// An entry counts also if it hides nothing yet, since it would hide a later change's finding.
func (c *comparer) baselineChanges() (changes []*Change) {
	paths := baselinesOf(c.After)
	if len(paths) == 0 {
		return nil
	}
	known := knownEntries{}
	for _, path := range baselinesOf(c.Before) {
		entries, err := c.Before.BaselineEntries(path)
		if err != nil && view.Exists(c.Before.Finder.Files, path) {
			text := "at " + c.Ref + " this baseline cannot be read, so every entry counts as new"
			c.note(c.After.Finder.Short(path), text)
		}
		for _, entry := range entries {
			entry.Action = cmp.Or(c.renames[entry.Action], entry.Action)
			known.add(entry, c.After.Finder.Files)
		}
	}
	for _, path := range paths {
		added := map[string][]baseline.Entry{}     // by rule
		stored, _ := c.After.BaselineEntries(path) // the run reports the error
		for _, entry := range stored {
			entry.Action = cmp.Or(c.renames[entry.Action], entry.Action)
			entry.Count -= known.take(entry)
			if entry.Count > 0 && c.isAboutRun(entry) {
				added[entry.Rule] = append(added[entry.Rule], entry)
			}
		}
		if len(added) > 0 {
			changes = append(changes, c.baselineChange(path, stored, added))
		}
	}
	return changes
}

// knownEntries counts what the old baselines hid. An entry's File is "" if it may follow its findings to any file.
type knownEntries map[baseline.Entry]int

// add counts an old entry. That of a caller stays with its file for as long as that is there,
// since its key does not say whose call it is.
func (k knownEntries) add(entry baseline.Entry, now view.View) {
	slot := baseline.Entry{Key: entry.Key}
	if entry.Action == "" && view.Exists(now, entry.File) {
		slot.File = entry.File
	}
	k[slot] += entry.Count
}

// take uses up the old entries that a new one continues, and returns how many findings those hid.
func (k knownEntries) take(entry baseline.Entry) (taken int) {
	for _, file := range []string{entry.File, ""} {
		slot := baseline.Entry{File: file, Key: entry.Key}
		count := min(entry.Count-taken, k[slot])
		k[slot] -= count
		taken += count
	}
	return taken
}

// isAboutRun reports whether an entry can hide a finding in the paths given. One whose file is gone can.
func (c *comparer) isAboutRun(entry baseline.Entry) bool {
	files := c.After.Finder.Files
	if place := c.After.AtPath(entry.File); place != nil && c.isChecked(place) {
		return true
	}
	return !view.Exists(files, entry.File) || c.After.Found.Covers(entry.File) ||
		slices.ContainsFunc(c.After.Index.Defining(index.Action, entry.Action), isInPaths)
}

func (c *comparer) baselineChange(path string, stored []baseline.Entry, added map[string][]baseline.Entry) *Change {
	text, _ := view.Read(c.After.Finder.Files, path) // only to show a line of it
	var old *version
	if view.Exists(c.Before.Finder.Files, path) {
		old = c.fileVersion(c.Before, path, "")
	}
	change := newChange(old, c.fileVersion(c.After, path, text))
	for _, id := range slices.Sorted(maps.Keys(added)) {
		edit := change.edit("baseline."+secret.Mask(id), "baseline entries for "+message.Quote(id))
		edit.After = c.describeEntries(added[id])
		guarded := c.guardedAmong(added[id])
		if len(guarded) == 0 {
			continue
		}
		concern := compat.Concern{
			Risk: compat.Weakened, Subject: id, State: fmt.Sprint(guarded), Parts: partsOf(guarded),
			Cause: "The baseline now hides more of " + message.Quote(id) + ": " + c.describeEntries(guarded),
			Help:  "Fix what it hides, and remove the entries",
		}
		c.report(change, edit, concern, spanOfEntry(guarded[0], stored, text))
	}
	return change
}

// partsOf lets a line keep accepting some entries while others are pruned, or follow their action to another file.
func partsOf(entries []baseline.Entry) (parts []string) {
	for _, entry := range entries {
		parts = append(parts, fmt.Sprintln(cmp.Or(entry.Action, entry.File), entry.Fingerprint, entry.Count))
	}
	return parts
}

// spanOfEntry returns the place of an entry's fingerprint in the text of a baseline. Those of other files may be equal.
func spanOfEntry(wanted baseline.Entry, stored []baseline.Entry, text string) (span source.Span) {
	for _, entry := range stored {
		if entry.Fingerprint != wanted.Fingerprint {
			continue
		}
		next := strings.Index(text[span.End:], entry.Fingerprint)
		if next < 0 { // the text is cut at the size limit
			break
		}
		span.Start = span.End + next
		span.End = span.Start + len(entry.Fingerprint)
		if entry.File == wanted.File && entry.Rule == wanted.Rule {
			return span
		}
	}
	return source.Span{}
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

// guardedAmong keeps those of one rule's entries for which it was a guard. A file may have thousands,
// and is looked at once for each action.
func (c *comparer) guardedAmong(entries []baseline.Entry) []baseline.Entry {
	wasGuard := map[[2]string]bool{}
	return slices.DeleteFunc(entries, func(entry baseline.Entry) bool {
		place := [2]string{entry.File, entry.Action}
		if _, isKnown := wasGuard[place]; !isKnown {
			wasGuard[place] = c.wasGuard(entry)
		}
		return !wasGuard[place]
	})
}

// wasGuard reports whether an entry's rule was a guard for a file whose findings the entry can hide.
func (c *comparer) wasGuard(entry baseline.Entry) bool {
	if entry.Action == "" && c.isNewlyChecked(entry.File) {
		return false
	}
	paths := []string{entry.File}
	for _, action := range c.After.Index.Defining(index.Action, entry.Action) {
		if place := c.After.At(action.ID); place != nil {
			paths = append(paths, place.Real)
		}
	}
	wasDefined := c.previous[reference{index.Action, entry.Action}] != nil // by a file that was checked
	isGuardAt := func(path string) bool {
		settings := c.Before.Finder.At(path).Settings()
		if entry.Action != "" && c.Before.AtPath(path) != nil {
			settings = settings.OfAction() // a policy did not judge an action outside its files
		}
		return c.guardOf(entry.Rule, settings) != nil && (wasDefined || !c.isNewlyChecked(path))
	}
	if slices.ContainsFunc(paths, isGuardAt) {
		return true
	}
	// An entry whose file is gone, or holds another action, follows its own action or script to any folder.
	hasPolicy := func(used *config.Config) bool {
		_, found := used.PolicyDefinitions()[entry.Rule]
		return found
	}
	rule := c.linter.Rule(entry.Rule)
	isGuardSomewhere := rule != nil && isGuardByKind(rule) || slices.ContainsFunc(c.Before.Finder.Configs(), hasPolicy)
	return isGuardSomewhere && baseline.HasLeft(c.After.Finder.Files, entry.File, entry.Action)
}

// isNewlyChecked reports whether a path has an action or a caller that the base had just as it is, and did not check.
func (c *comparer) isNewlyChecked(path string) bool {
	id := c.After.Finder.Files.System().ID(path)
	old := c.Before.At(id)
	new := c.After.At(id)
	if new == nil || new.Calls == discover.OnlyFacts || !c.isChecked(new) {
		return false
	}
	wasChecked := old != nil
	if member, _ := c.After.Member(new); member.Is(index.Caller) {
		wasChecked = old != nil && old.Calls != discover.Nothing
	}
	if wasChecked {
		return false
	}
	text, err := c.After.ReadText(new)
	return err == nil && view.Has(c.Before.Reader.Files, path, text)
}
