package branch

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/source"
)

// acceptor is one use of the trailers.
type acceptor struct {
	*Branch
	sides compare.Sides
	all   []*compare.Change
	// compared has the IDs of the files that differ, also of those that a config stopped checking and have no Change.
	compared []string
	// states has the findings that each commit had, once they were needed.
	states map[string]byState
	// openParts has what is left of a finding, once a trailer has accepted some of its parts.
	openParts map[*compare.Finding][]string
	transient func() ([]string, error)
	// notes say which commits could not be read.
	notes []source.Note
}

// accept marks the findings that the branch's trailers accept, and those of the names given.
func (b *Branch) accept(comparison *compare.Comparison, sides compare.Sides, ids, names []string) {
	// A name from --accept becomes a trailer with no commit, and is tried first.
	byName := map[string][]trailer{}
	for _, name := range separate(names, comparison.Changes) {
		byName[normal(name)] = []trailer{{name: name}}
	}
	for _, t := range b.trailers {
		byName[normal(t.name)] = append(byName[normal(t.name)], t)
	}
	a := &acceptor{Branch: b, sides: sides, all: comparison.Changes, compared: ids, states: map[string]byState{}}
	a.openParts = map[*compare.Finding][]string{}
	a.transient = sync.OnceValues(a.findTransient)
	unused := maps.Clone(byName)
	mentions := wordsOfReasons(b.trailers)
	isOpen := false
	for _, change := range a.all {
		for _, name := range change.Names() {
			delete(unused, normal(name))
			for _, t := range byName[normal(name)] {
				a.apply(t, change)
			}
		}
		for _, finding := range openFindings(change) {
			isOpen = true
			if commit := mentions[change.Name]; commit != "" && finding.Outdated == "" {
				finding.Outdated = "Commit " + commit + onlyInReason
			}
		}
	}
	comparison.Notes = append(comparison.Notes, a.notes...)
	for _, name := range slices.Sorted(maps.Keys(unused)) {
		comparison.Notes = append(comparison.Notes, source.Note{Text: whyUnused(name, a.all)})
	}
	if b.history.IsCut && isOpen {
		text := "this shallow clone lacks some of the branch's commits, so an '" + compare.TrailerKey +
			"' line in them is not seen. " + git.Deepen
		comparison.Notes = append(comparison.Notes, source.Note{Text: text})
	}
}

func (a *acceptor) note(text string) {
	if note := (source.Note{Text: text}); !slices.Contains(a.notes, note) {
		a.notes = append(a.notes, note)
	}
}

// whyUnused explains why a name accepts nothing.
func whyUnused(name string, changes []*compare.Change) string {
	for _, change := range changes {
		for finding := range change.Findings() {
			if slices.Contains(finding.Files, name) {
				return "accepting " + message.Quote(name) + " has no effect, since the change is to its config. " +
					"Name " + message.Quote(change.Name)
			}
		}
	}
	return "nothing called " + message.Quote(name) + " has changed, so accepting it has no effect"
}

// separate splits lists of names at their spaces. It leaves whole the path of a changed file, which may have some.
func separate(lists []string, changes []*compare.Change) (names []string) {
	for _, list := range lists {
		whole := strings.TrimSpace(list)
		path := normal(whole)
		isWhole := func(name string) bool { return normal(name) == path }
		isNamed := func(change *compare.Change) bool { return slices.ContainsFunc(change.Names(), isWhole) }
		if slices.ContainsFunc(changes, isNamed) {
			names = append(names, whole)
		} else {
			names = append(names, strings.Fields(list)...)
		}
	}
	return names
}

// normal returns one spelling for the ways to write a path. Spaces count as in a trailer, which may be wrapped.
func normal(name string) string {
	name = strings.Join(strings.Fields(name), " ")
	return strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
}

const onlyInReason = " has this name in a reason, but each name needs a line of its own"

const undone = " does not accept this, since the same change was once undone. " +
	"Only a line after a merge of the base counts"

// apply accepts the findings of a change that a trailer covers, and tells the others why it does not.
func (a *acceptor) apply(t trailer, change *compare.Change) {
	findings := openFindings(change)
	if findings == nil {
		return
	}
	coversAll := t.commit.ID == "" || a.isSameAt(t.commit, change)
	isBeforeMerge := t.commit.ID != "" && !t.commit.HasBase
	wasDropped := sync.OnceValue(func() bool { return a.wasDropped(t.commit, change) })
	commit := "Commit " + t.commit.ShortID
	for _, finding := range findings {
		isWhole := coversAll || a.claim(t, finding)
		switch {
		case !isWhole && !a.statesAt(t.commit, a.ref).hasPartOf(t.name, finding):
			finding.Outdated = cmp.Or(finding.Outdated, commit+whyOutdated(finding))
		case isBeforeMerge && (wasDropped() || a.wasUndone(t, finding)):
			finding.Outdated = cmp.Or(finding.Outdated, commit+undone)
		case isWhole || a.claimParts(t, finding):
			finding.Acceptance = &compare.Acceptance{Commit: t.commit.ShortID, Reason: t.reason}
			finding.Outdated = ""
		default: // another trailer may accept the other parts
			finding.Outdated = cmp.Or(finding.Outdated, commit+whyOutdated(finding))
		}
	}
}

func whyOutdated(finding *compare.Finding) string {
	if finding.NewProfile != nil {
		return " accepted only what had changed by then, in the profile's file too"
	}
	return " accepted only what had changed by then"
}

// openFindings returns those that nothing has accepted yet.
func openFindings(change *compare.Change) (open []*compare.Finding) {
	for finding := range change.Findings() {
		if finding.Acceptance == nil {
			open = append(open, finding)
		}
	}
	return open
}
