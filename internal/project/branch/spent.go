package branch

import (
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// After a squash a long-lived branch keeps its commits, whose trailers must not accept a change a second time.

// wasUndone reports whether the ref made and accepted the same change after a trailer's commit had left it, as it
// does with a squash that keeps the message. The ref must have undone it since, or there would be no finding.
func (a *acceptor) wasUndone(t trailer, finding *compare.Finding) bool {
	later, err := a.refTrailers[t.commit.ID]()
	if err != nil {
		a.note(fmt.Sprintf("what %s has accepted since commit %s is not known: %v", a.ref, t.commit.ShortID, err))
	}
	return slices.ContainsFunc(later, func(other trailer) bool {
		return normal(other.name) == normal(t.name) && a.made(other, finding)
	})
}

// wasDropped reports whether the branch changed a file by a commit, and at a later merge had the ref's version of it.
// That shows a squash that did not keep the message.
func (a *acceptor) wasDropped(commit git.Commit, change *compare.Change) bool {
	hasRefsVersion := func(merge git.Merge) bool { return a.hasRefsVersion(merge, change) }
	// The merges go first: they seldom have it, and finding the commit's base starts a process.
	return slices.ContainsFunc(a.history.MergesAfter(commit), hasRefsVersion) && a.wasChangedBy(commit, change)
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
