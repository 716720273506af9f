// Package compare finds every difference in meaning between two projects, and judges them by the
// four change rules. It knows no git: each project may come from any view.
//
// The files that differ are read, and paired with those that took their place (pair.go, escape.go). Each pair
// becomes a [Change] with its edits. Some edits have findings: of an action, an actor or a profile
// (definition.go, replacement.go, profile.go), of a caller (call.go, caller.go), of a config (config.go, settings.go,
// policy.go), of a file that moved or is no longer checked (move.go, abandoned.go, unchecked.go, undecided.go), or of
// a new ignore comment or baseline entry (exemption.go, baseline.go). Last, usage.go finds the calls that break.
package compare

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Sides are two projects that the same request found.
type Sides struct {
	// Before needs no index.
	Before, After *project.Project
	// Root is the real path of the folder that names of files start from.
	Root string
	// Ref is what messages call Before.
	Ref string
}

// Comparison is what differs between two sides.
type Comparison struct {
	// Changes are in the order of their paths.
	Changes []*Change
	// Notes say what was not compared and can do no harm. Failures say why the comparison is incomplete.
	Notes, Failures []source.Note

	after *project.Project
	// distantCallers have the calls of changed actions in the callers that the run does not check otherwise.
	distantCallers []*project.Member
}

// comparer is one comparison at work.
type comparer struct {
	Sides
	Comparison
	configs
	linter *lint.Linter
	// previous has the old version of each definition that differs.
	previous map[reference]*version
	// renames has the new name of each changed action, by its old one.
	renames map[string]string
	// replaces has, for an actor that actions now name, those that the actions named before.
	replaces map[reference][]string
	// These cache readLasting and findCalledProfiles, which are slow and seldom needed.
	lasting        func() map[reference]*version
	calledProfiles func() map[string][]source.Related
	mutex          sync.Mutex // guards the notes and failures
}

// Differing returns the IDs of the files that may mean something else now.
// It reads every file of After that is not known to have its old text.
func (s Sides) Differing() (ids []string) {
	places := s.After.Found.Places
	differs := make([]bool, len(places))
	project.Parallel(context.Background(), len(places), func(i int) {
		differs[i] = places[i].Skipped == "" && !s.isUnchanged(places[i])
	})
	for i, place := range places {
		if differs[i] {
			ids = append(ids, place.ID)
		}
	}
	for _, place := range s.Before.Found.Places {
		if place.Skipped == "" && s.After.At(place.ID) == nil {
			ids = append(ids, place.ID)
		}
	}
	return ids
}

// Differs reports whether Differing would return an ID. It reads only that file.
func (s Sides) Differs(id string) bool {
	if new := s.After.At(id); new != nil {
		return !s.isUnchanged(new)
	}
	return s.Before.At(id) != nil
}

// isUnchanged reports whether Before has the same text at a place, and it meant the same there.
func (s Sides) isUnchanged(new *discover.Place) bool {
	old := s.Before.At(new.ID)
	if old == nil || !old.IsLike(new) {
		return false
	}
	hasSameEnv := maps.Equal(old.Config.Env(), new.Config.Env())
	if hasSameEnv && s.After.HasOldText(new) {
		return true
	}
	text, err := s.After.ReadText(new)
	if err != nil || !view.Has(s.Before.Reader.Files, old.Real, text) {
		return false
	}
	return hasSameEnv || !strings.Contains(text, "${")
}

// Compare returns the changes to the configs, and to the files with these IDs. Any other file must
// not differ. An editor can so compare after a keystroke without reading the whole project.
func (s Sides) Compare(ids []string) *Comparison {
	c := &comparer{Sides: s, linter: s.After.Reader.Linter}
	c.after = s.After
	c.calledProfiles = sync.OnceValue(c.findCalledProfiles)
	c.compareConfigFiles()
	olds, news := c.read(ids)
	c.indexOlds(olds)
	c.Changes = c.pair(olds, news)
	c.indexRenames()
	c.judgeCalls()
	project.Parallel(context.Background(), len(c.Changes), func(i int) { c.judge(c.Changes[i]) })
	c.judgeUnchecked()
	c.judgeAbandonedScopes()
	c.judgeConfigs()
	c.reportWeakenings()
	c.relateUses()
	c.Changes = slices.Concat(c.Changes, c.configChanges, c.baselineChanges(), c.unlistedFolders())

	isEmpty := func(change *Change) bool { return change.Status == Changed && len(change.Edits) == 0 }
	c.Changes = slices.DeleteFunc(c.Changes, isEmpty)
	order.By(c.Changes, func(change *Change) string { return change.Path })
	order.By(c.Notes, source.Note.Error)
	order.By(c.Failures, source.Note.Error)
	return &c.Comparison
}

// judge finds the edits of one change. It may run beside others, so it changes nothing else.
func (c *comparer) judge(change *Change) {
	switch {
	case change.old != nil && change.old.err != nil:
		c.reportUnreadable(change)
	case change.Kind != index.Caller:
		c.judgeDefinition(change)
	}
	if change.new != nil {
		c.judgeUndecided(change)
		c.judgeComments(change)
		c.judgeMove(change)
	}
}

// ruleIDs has the rule that reports each risk.
var ruleIDs = map[compat.Risk]string{
	compat.Breaking:  "breaking-change",
	compat.Loosened:  "loosened-safety",
	compat.Weakened:  "weakened-check",
	compat.Unchecked: "unchecked-change",
}

// report adds a finding to one of a change's edits, and returns it. If its rule is off on both sides, it returns nil.
func (c *comparer) report(change *Change, edit *Edit, concern compat.Concern, span source.Span) *Finding {
	old, new := c.places(change)
	if change.replaced != nil {
		old = change.replaced.place
	}
	finding := c.newFinding(concern, old, new)
	if finding != nil {
		finding.Span = span
		edit.Findings = append(edit.Findings, finding)
	}
	return finding
}

// places returns where a change's file was and is. On a side that lacks the file, that is where it would be.
func (c *comparer) places(change *Change) (old, new *discover.Place) {
	switch {
	case change.old == nil:
		return c.Before.Finder.At(change.new.place.Real), change.new.place
	case change.new == nil:
		return change.old.place, c.After.Finder.At(change.old.place.Real)
	}
	return change.old.place, change.new.place
}

// newFinding gives a concern the stricter of its rule's two levels, so that a change cannot turn
// off the check on itself. It returns nil if both are off.
func (c *comparer) newFinding(concern compat.Concern, old, new *discover.Place) *Finding {
	rule := c.linter.Rule(ruleIDs[concern.Risk])
	// A program's own rule may have taken the ID.
	if rule == nil || !rule.Has(lint.AboutChange) || !c.linter.IsSelected(rule.ID) {
		return nil
	}
	before := old.Settings()
	after := new.Settings()
	level := max(before.Level(rule), after.Level(rule))
	if level == 0 {
		return nil
	}
	return &Finding{Concern: concern, Rule: rule, level: level}
}

func (c *comparer) note(path, text string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.Notes = append(c.Notes, source.Note{Path: path, Text: text})
}
