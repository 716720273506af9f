package branch

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// acceptor is one use of the trailers.
type acceptor struct {
	*Branch
	sides compare.Sides
	// named has the changes that each commit's trailers name, by the commit's ID.
	named map[string][]*compare.Change
	all   []*compare.Change
	// states has the findings that each commit had, once they were needed.
	states    map[string]map[state]int
	transient func() []string
}

// Accept marks the findings that the branch's trailers accept, and those of the names given.
func (b *Branch) Accept(comparison *compare.Comparison, sides compare.Sides, names []string) {
	// A name's trailers are in the order in which they are tried. The flag's has no commit.
	byName := map[string][]trailer{}
	for _, name := range separate(names, comparison.Changes) {
		byName[normal(name)] = []trailer{{name: name}}
	}
	for _, t := range b.trailers {
		byName[normal(t.name)] = append(byName[normal(t.name)], t)
	}
	a := &acceptor{
		Branch: b, sides: sides, all: comparison.Changes,
		named: map[string][]*compare.Change{}, states: map[string]map[state]int{},
	}
	a.transient = sync.OnceValue(a.findTransient)
	unused := maps.Clone(byName)
	trailers := make([][]trailer, len(a.all))
	for i, change := range a.all {
		for _, name := range change.Names() {
			trailers[i] = append(trailers[i], byName[name]...)
			delete(unused, name)
		}
		for _, t := range trailers[i] {
			a.named[t.commit.ID] = append(a.named[t.commit.ID], change)
		}
	}
	isOpen := false
	for i, change := range a.all {
		for finding := range change.Findings() {
			a.accept(change, finding, trailers[i])
			isOpen = isOpen || finding.Acceptance == nil
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		text := "nothing called " + message.Quote(name) + " has changed, so accepting it has no effect"
		comparison.Notes = append(comparison.Notes, source.Note{Text: text})
	}
	if b.history.IsCut && isOpen {
		text := "this shallow clone lacks some of the branch's commits, so an '" + compare.TrailerKey +
			"' line in them is not seen. " + git.Deepen
		comparison.Notes = append(comparison.Notes, source.Note{Text: text})
	}
}

// separate splits lists of names at their spaces. It leaves whole the path of a changed file, which may have some.
func separate(lists []string, changes []*compare.Change) (names []string) {
	for _, list := range lists {
		whole := strings.TrimSpace(list)
		isNamed := func(change *compare.Change) bool { return slices.Contains(change.Names(), normal(whole)) }
		if words := strings.Fields(list); len(words) < 2 || !slices.ContainsFunc(changes, isNamed) {
			names = append(names, words...)
		} else {
			names = append(names, whole)
		}
	}
	return names
}

// normal spells a path as a change's names do.
func normal(name string) string { return strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./") }

func (a *acceptor) accept(change *compare.Change, finding *compare.Finding, trailers []trailer) {
	for _, t := range trailers {
		acceptance := &compare.Acceptance{Commit: t.commit.ShortID, Reason: t.reason}
		if t.commit.ID == "" || a.isSameAt(t.commit, change) || a.claim(t, finding) {
			finding.Acceptance = acceptance
			finding.Outdated = nil
			return
		}
		if finding.Outdated == nil {
			finding.Outdated = acceptance
		}
	}
}

// isSameAt reports whether a commit has a change just as it is now. That is the usual case, and
// spares comparing the commit. It is false if more than the change's own file may decide that.
func (a *acceptor) isSameAt(commit git.Commit, change *compare.Change) bool {
	old, _ := change.Old()
	new, text := change.New()
	if !commit.HasBase || change.DependsOnOthers() || strings.Contains(text, "${") {
		return false
	}
	if old != nil && (new == nil || new.ID != old.ID) {
		if _, wasStillThere := a.commits.Read(commit.ID, old.Real); wasStillThere {
			return false
		}
	}
	if new == nil { // it may only have moved by then
		return len(a.transient()) == 0
	}
	then, _ := a.commits.Read(commit.ID, new.Real)
	return then == strings.ReplaceAll(text, "\r\n", "\n")
}

// findTransient returns the IDs of the files that the branch added, and that are gone again.
func (a *acceptor) findTransient() (ids []string) {
	files := a.sides.After.Finder.Files
	added, _ := a.added() // without them a trailer accepts a removal that came after a move
	for _, path := range added {
		if !view.Exists(files, path) {
			ids = append(ids, files.System().ID(path))
		}
	}
	return ids
}

// state is how one finding stands, under one of the names of its change.
type state struct {
	name           string
	risk           compat.Risk
	subject, value string
}

func stateOf(name string, f *compare.Finding) state {
	return state{normal(name), f.Risk, f.Subject, f.State}
}

// claim reports whether a trailer's commit had a finding just as it is now. Each one there accepts only one here.
func (a *acceptor) claim(t trailer, finding *compare.Finding) bool {
	states := a.statesAt(t.commit)
	state := stateOf(t.name, finding)
	states[state]--
	return states[state] >= 0
}

// statesAt counts the findings that a commit had, in the files that its trailers name.
// It has none if the commit cannot be read.
func (a *acceptor) statesAt(commit git.Commit) map[state]int {
	if states, isKnown := a.states[commit.ID]; isKnown {
		return states
	}
	states := map[state]int{}
	a.states[commit.ID] = states
	ids := a.filesNamedBy(commit)
	sides, err := a.sidesAt(commit, ids)
	if err != nil {
		return states
	}
	for _, change := range sides.Compare(slices.Collect(maps.Keys(ids))).Changes {
		for finding := range change.Findings() {
			for _, name := range change.Names() {
				states[stateOf(name, finding)]++
			}
		}
	}
	return states
}

// filesNamedBy returns the IDs of the files that may have held, at a commit, what its trailers name.
func (a *acceptor) filesNamedBy(commit git.Commit) map[string]bool {
	changes := a.named[commit.ID]
	isCaller := func(change *compare.Change) bool { return change.Kind == index.Caller } // its calls may have moved
	if slices.ContainsFunc(changes, (*compare.Change).DependsOnOthers) || slices.ContainsFunc(changes, isCaller) {
		changes = a.all
	}
	ids := map[string]bool{}
	for _, change := range changes {
		old, _ := change.Old()
		new, _ := change.New()
		for _, place := range []*discover.Place{old, new} {
			if place != nil {
				ids[place.ID] = true
			}
		}
	}
	for _, id := range a.transient() {
		ids[id] = true
	}
	return ids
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
