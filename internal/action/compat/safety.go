package compat

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/schema"
)

// This file judges the keys at the top of an action. Each judge is given a key that changed and that
// loads on both sides, or would if its variables had values.

const orReview = ", or have the change reviewed"

func judgeState(c change) []Concern {
	switch {
	case c.is.data == string(schema.Available):
		return nil
	case c.hasUnsetVariable():
		return c.unchecked()
	}
	return concern(Breaking, c.fromTo()+", so every call fails", "Move its callers to another action first")
}

func judgeReusable(c change) []Concern {
	switch {
	case c.hasUnsetVariable():
		return c.unchecked()
	case c.is.data == true:
		return concern(Loosened, c.fromTo()+", so the action may now run more than once", "Keep it to one use"+orReview)
	}
	return concern(Breaking, c.fromTo()+", so every call after the first fails",
		"Keep it reusable while anything calls it more than once")
}

func judgeReadOnly(c change) []Concern {
	switch {
	case c.was.data == false || c.is.data == true:
		return nil
	case c.hasUnsetVariable():
		return c.unchecked()
	}
	return concern(Loosened, c.fromTo()+", so the agents may now change things", "Keep it read-only"+orReview)
}

// judgeRemoval judges an actor that oversees the work.
func judgeRemoval(c change, effect string) []Concern {
	if c.is.data != nil {
		return nil
	}
	cause := c.what + " was removed (it was " + c.was.String() + "), so " + effect
	return concern(Loosened, cause, "Restore it, or name another actor")
}

func (c *comparison) judgeReviewer(reviewer change) []Concern {
	if reviewer.is.data == nil {
		return judgeRemoval(reviewer, "no actor reviews the result")
	}
	return c.judgeSelfReview(reviewer)
}

func (c *comparison) judgeExecutor(executor change) []Concern {
	if !c.before.top[format.ReviewActor].equals(c.after.top[format.ReviewActor]) {
		return nil // the reviewer's edit has the concern
	}
	return c.judgeSelfReview(executor)
}

// judgeSelfReview objects if another actor reviewed the executing actor's work, and now it does so itself.
func (c *comparison) judgeSelfReview(changed change) []Concern {
	oldReviewer := c.before.top[format.ReviewActor]
	if oldReviewer.data == nil || oldReviewer.equals(c.before.top[format.ExecutionActor]) {
		return nil
	}
	reviewer, executor := c.after.top[format.ReviewActor], c.after.top[format.ExecutionActor]
	switch {
	case reviewer.equals(executor):
		return concern(Loosened, changed.fromTo()+", so the executing actor now reviews its own work",
			"Name another actor as the reviewer")
	case reviewer.mayEqual(executor):
		return needsVariables(changed.what, reviewer.unset, executor.unset)
	}
	return nil
}

// ProfileChange reports whether plans have less oversight under one automation profile than under
// another, or may have. "" means no profile. Only the built-in profiles can be ranked for certain.
func ProfileChange(before, after string) (isLooser, isCertain bool) {
	ranks := format.AutomationProfile.Values() // from the most oversight to the least
	was := slices.Index(ranks, before)
	is := slices.Index(ranks, after)
	switch {
	case before == after || is == 0:
		return false, true
	case was < 0 || is < 0:
		return true, false
	}
	return is > was, true
}

func judgeProfile(c change) []Concern {
	isLooser, isCertain := ProfileChange(c.was.text(), c.is.text())
	switch {
	case !isLooser:
		return nil
	case c.hasUnsetVariable():
		return c.unchecked()
	case isCertain:
		return concern(Loosened, c.fromTo()+", which has less oversight", "Keep "+c.was.String()+orReview)
	}
	return concern(Loosened, c.fromTo()+", which may have less oversight", "Check that it is as strict as before")
}
