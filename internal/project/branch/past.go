package branch

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// This file finds out how a change stood at the commit of a trailer, since that is all that the trailer accepts.

// isSameAt reports whether a commit is known to have a change just as it is now, which accepts all its findings
// without comparing the commit. That is the usual case. It is false if more than the change's own file may decide.
func (a *acceptor) isSameAt(commit git.Commit, change *compare.Change) bool {
	_, text := change.New()
	if change.DependsOnOthers() || strings.Contains(text, "${") || !a.hasTodaysFile(commit, change) {
		return false
	}
	return commit.HasBase || a.followsSquash(commit, change)
}

// hasTodaysFile reports whether a commit is known to have a change's file where and as it is now, or to lack it too.
func (a *acceptor) hasTodaysFile(commit git.Commit, change *compare.Change) bool {
	old, _ := change.Old()
	new, text := change.New()
	hasLeft := old != nil && (new == nil || new.ID != old.ID)
	if hasLeft && !a.commits.IsKnownToLack(commit.ID, old.Real) {
		return false
	}
	if new == nil { // it may only have moved by then
		ids, err := a.transient()
		return err == nil && len(ids) == 0
	}
	then, found := a.commits.Read(commit.ID, new.Real)
	return found && then == strings.ReplaceAll(text, "\r\n", "\n")
}

// followsSquash reports whether the base has changed a file to a version that the branch had, with only the
// branch's own edits between then and a commit. So it is when the parent of a stacked branch is squashed.
func (a *acceptor) followsSquash(commit git.Commit, change *compare.Change) bool {
	old, text := change.Old()
	past, err := a.pasts[commit.ID]()
	if err != nil || old == nil || past.base.Has(old.Real, text) {
		return false
	}
	return slices.ContainsFunc(a.history.BackToMerge(commit), func(earlier git.Commit) bool {
		then, found := a.commits.Read(earlier.ID, old.Real)
		return found && a.base.Has(old.Real, then)
	})
}

// findTransient returns the IDs of the files that the branch added, and that are gone again.
func (a *acceptor) findTransient() (ids []string, err error) {
	files := a.sides.After.Finder.Files
	added, err := a.added()
	for _, path := range added {
		if !view.Exists(files, path) {
			ids = append(ids, files.System().ID(path))
		}
	}
	return ids, err
}

// state is how one finding or one of its parts stands, under one of the names of its change.
type state struct {
	name           string
	risk           compat.Risk
	subject, value string
	isPart         bool
}

func stateOf(name string, f *compare.Finding) state {
	return state{normal(name), f.Risk, f.Subject, f.State, false}
}

func stateOfPart(name string, f *compare.Finding, part string) state {
	return state{normal(name), f.Risk, f.Subject, part, true}
}

// statesOf returns the state of a finding, and those of its parts.
func statesOf(name string, f *compare.Finding) []state {
	states := []state{stateOf(name, f)}
	for _, part := range f.Parts {
		states = append(states, stateOfPart(name, f, part))
	}
	return states
}

// claim reports whether a trailer's commit had a finding just as it is now. Each finding of that commit can
// accept only one of today's, so claim uses it up.
func (a *acceptor) claim(t trailer, finding *compare.Finding) bool {
	states := a.statesAt(t.commit, a.ref)
	i := states.indexOf(t.name, finding)
	if i < 0 {
		return false
	}
	used := states[stateOf(t.name, finding)][i]
	for _, state := range statesOf(t.name, used) {
		states[state] = slices.DeleteFunc(states[state], func(other *compare.Finding) bool { return other == used })
	}
	return true
}

// claimParts accepts the parts of a finding that a trailer's commit had, and reports whether all are now accepted.
func (a *acceptor) claimParts(t trailer, finding *compare.Finding) bool {
	open, isKnown := a.openParts[finding]
	if !isKnown {
		open = slices.Clone(finding.Parts)
	}
	states := a.statesAt(t.commit, a.ref)
	open = slices.DeleteFunc(open, func(part string) bool { return states.hasPart(t.name, finding, part) })
	a.openParts[finding] = open
	return len(open) == 0
}

// made reports whether the commit of one of the ref's trailers made a finding's change, or a part of it.
func (a *acceptor) made(t trailer, finding *compare.Finding) bool {
	states := a.statesAt(t.commit, t.commit.ShortID+"~")
	return states.indexOf(t.name, finding) >= 0 || states.hasPartOf(t.name, finding)
}

// statesAt returns the findings that a commit had, in the files that its trailers name.
// It has none if the commit cannot be read. A note then advises fetching the commits after fetchFrom.
func (a *acceptor) statesAt(commit git.Commit, fetchFrom string) byState {
	if states, isKnown := a.states[commit.ID]; isKnown {
		return states
	}
	states := byState{}
	a.states[commit.ID] = states
	changes, err := a.changesAt(commit)
	if err != nil {
		help := "If it is a partial clone, run 'git log --cc " + fetchFrom + ".. >/dev/null'"
		a.note(fmt.Sprintf("what commit %s accepts is not known: %v. %s", commit.ShortID, view.Cause(err), help))
	}
	for _, change := range changes {
		states.add(change)
	}
	return states
}

// byState has findings under each of their states.
type byState map[state][]*compare.Finding

// indexOf returns the first of the findings with a later one's state that covers it, or -1.
func (states byState) indexOf(name string, later *compare.Finding) int {
	covers := func(earlier *compare.Finding) bool { return earlier.Covers(later) }
	return slices.IndexFunc(states[stateOf(name, later)], covers)
}

// hasPartOf reports whether one of the findings shares a part with a later one.
func (states byState) hasPartOf(name string, later *compare.Finding) bool {
	return slices.ContainsFunc(later.Parts, func(part string) bool { return states.hasPart(name, later, part) })
}

func (states byState) hasPart(name string, later *compare.Finding, part string) bool {
	return len(states[stateOfPart(name, later, part)]) > 0
}

func (states byState) add(change *compare.Change) {
	for finding := range change.Findings() {
		for _, name := range change.Names() {
			for _, state := range statesOf(name, finding) {
				states[state] = append(states[state], finding)
			}
		}
	}
}

// changesAt compares a commit with its base, in the files that its trailers name.
func (a *acceptor) changesAt(commit git.Commit) ([]*compare.Change, error) {
	ids, err := a.filesNamedBy(commit)
	if err != nil {
		return nil, err
	}
	sides, err := a.sidesAt(commit, ids)
	if err != nil {
		return nil, err
	}
	for id := range ids {
		if place := sides.After.At(id); place != nil {
			if _, err := sides.After.ReadText(place); errors.Is(err, view.ErrNotFetched) {
				return nil, err
			}
		}
	}
	// The base may have moved a file since. Most such files do not matter, so they need not have been fetched.
	if !commit.HasBase {
		for _, place := range sides.Before.Found.Places {
			if place.Skipped == "" && a.sides.Before.At(place.ID) == nil {
				ids[place.ID] = true
			}
		}
	}
	return sides.Compare(slices.Collect(maps.Keys(ids))).Changes, nil
}

// filesNamedBy returns the IDs of the files that may have held, at a commit, what its trailers name.
func (a *acceptor) filesNamedBy(commit git.Commit) (map[string]bool, error) {
	ids := map[string]bool{}
	changes := a.changesNamedBy(commit)
	needsAll := func(change *compare.Change) bool { // a caller's calls may have moved
		return change.Kind == index.Caller || change.DependsOnOthers() && change.Kind != index.Action
	}
	switch {
	case slices.ContainsFunc(changes, needsAll):
		changes = a.all
		for _, id := range a.compared {
			ids[id] = true
		}
	case slices.ContainsFunc(changes, (*compare.Change).DependsOnOthers): // an action depends only on profiles
		for _, change := range a.all {
			if change.Kind == index.Profile {
				changes = append(changes, change)
			}
		}
	}
	for _, change := range changes {
		old, _ := change.Old()
		new, _ := change.New()
		for _, place := range []*discover.Place{old, new} {
			if place != nil {
				ids[place.ID] = true
			}
		}
	}
	transient, err := a.transient()
	for _, id := range transient {
		ids[id] = true
	}
	return ids, err
}

// changesNamedBy returns those of today's changes that a commit's trailers name.
func (a *acceptor) changesNamedBy(commit git.Commit) (changes []*compare.Change) {
	names := namesIn(commit)
	for _, change := range a.all {
		if slices.ContainsFunc(change.Names(), func(name string) bool { return names[normal(name)] }) {
			changes = append(changes, change)
		}
	}
	return changes
}

// sidesAt returns a commit, and the base as it was then. Of the files without one of the IDs it takes today's facts.
func (a *acceptor) sidesAt(commit git.Commit, ids map[string]bool) (compare.Sides, error) {
	sides := a.sides
	now := sides.After
	past, err := a.pasts[commit.ID]()
	if err != nil {
		return sides, err
	}
	if !commit.HasBase {
		sides.Before = a.projectIn(past.base, now)
	}
	then := a.projectIn(past.commit, now)
	then.Index = now.Index
	then.Known = func(place *discover.Place) *project.Member {
		if today := now.At(place.ID); today != nil && !ids[place.ID] {
			return now.Known(today)
		}
		return nil
	}
	sides.After = then
	return sides, nil
}
