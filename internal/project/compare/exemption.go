package compare

import (
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

// This file finds the findings that a change hides with a comment.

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
	if v == nil || !lint.MayIgnore(v.text) {
		return nil
	}
	_, hidden := c.shownAndSilenced(v, settings)
	return hidden
}

// shownAndSilenced returns the findings of a version under some settings, and apart those that its comments hide.
func (c *comparer) shownAndSilenced(v *version, settings lint.Settings) (shown, hidden []lint.Diagnostic) {
	shown = c.findingsOf(v, settings, false)
	if lint.MayIgnore(v.text) {
		hidden = without(c.findingsOf(v, settings, true), shown, byPlace)
	}
	return shown, hidden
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
		// A comment for the whole file that hid this rule at the base may hide more of it. For a guard that is
		// listed, but is no finding. A comment that hid nothing was never reviewed, so it counts as new.
		wasInUse := slices.ContainsFunc(hiddenBefore, func(old lint.Diagnostic) bool { return old.Rule == d.Rule })
		isCovered := wasInUse && lint.IgnoresInWholeFile(change.old.text, d.Rule.ID)
		isGuard := c.guardOf(d.Rule.ID, old.Settings()) != nil || c.guardsNewFile(change, d.Rule.ID)
		if isCovered && !isGuard {
			continue
		}
		label := "ignore comment for " + message.Quote(d.Rule.ID)
		edit := &Edit{Key: "ignore." + d.Rule.ID, Label: label, After: d.Cause}
		change.Edits = append(change.Edits, edit)
		if isGuard && !isCovered {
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
