package branch

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// After a squash a long-lived branch keeps its commits, whose trailers must not accept a change a second time.

// isSpent reports whether the ref has had a trailer's change. A squash that kept the message shows that. For one
// that did not, it is that the branch changed the file by the commit, and at a later merge had the ref's version.
func (a *acceptor) isSpent(t trailer, change *compare.Change) bool {
	if t.commit.ID == "" || t.commit.HasBase {
		return false
	}
	later, err := a.refTrailers[t.commit.ID]()
	if err != nil {
		text := fmt.Sprintf("whether %s has had commit %s is not known: %v", a.ref, t.commit.ShortID, err)
		a.notes = append(a.notes, source.Note{Text: text})
	}
	if slices.ContainsFunc(later, t.isRepeatedBy) {
		return true
	}
	hasRefsVersion := func(merge git.Merge) bool { return a.hasRefsVersion(merge, change) }
	return slices.ContainsFunc(a.history.MergesAfter(t.commit), hasRefsVersion) && a.wasChangedBy(t.commit, change)
}

// isRepeatedBy reports whether another trailer is a copy of this one, as a squash or a cherry-pick makes.
// The subject counts too, since a team may always give the same reason.
func (t trailer) isRepeatedBy(other trailer) bool {
	subject, _, _ := strings.Cut(t.commit.Message, "\n")
	return t.name == other.name && t.reason == other.reason && strings.Contains(other.commit.Message, subject)
}

// hasRefsVersion reports whether a merge is known to have a change's file as the ref had it.
// For a removed file, that is if the ref lacked it too.
func (a *acceptor) hasRefsVersion(merge git.Merge, change *compare.Change) bool {
	old, _ := change.Old()
	new, _ := change.New()
	if new == nil {
		return a.commits.IsKnownToLack(merge.From, old.Real)
	}
	ours, isOurs := a.commits.Read(merge.ID, new.Real)
	theirs, isTheirs := a.commits.Read(merge.From, new.Real)
	return isOurs && isTheirs && ours == theirs
}

// wasChangedBy reports whether a commit is known to differ from its base in a change's file.
// For a removed file, that is if its base had it.
func (a *acceptor) wasChangedBy(commit git.Commit, change *compare.Change) bool {
	past, err := a.pasts[commit.ID]()
	if err != nil {
		return false
	}
	old, _ := change.Old()
	new, _ := change.New()
	if new == nil {
		return view.Exists(past.base, old.Real)
	}
	then, found := a.commits.Read(commit.ID, new.Real)
	return found && !past.base.Has(new.Real, then)
}
