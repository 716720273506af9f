package compat

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
)

func (c *comparison) safety() {
	before, after := c.before, c.after
	if before.ReadOnly && !after.ReadOnly {
		c.atKey(Loosened, format.ReadOnly, "'read_only' changed from true to false, so the agents may now change things", "Keep it read-only, or have the change reviewed")
	}
	if !before.Reusable && after.Reusable {
		c.atKey(Loosened, format.Reusable, "'reusable' changed from false to true, so the action may now run more than once", "Keep it to one use, or have the change reviewed")
	}
	c.actor(format.ReviewActor, before.ReviewActor, after.ReviewActor, "no actor reviews the result")
	c.actor(format.InvariantActor, before.InvariantActor, after.InvariantActor, "no actor settles conflicts between invariants")
	c.profile(before.AutomationProfile, after.AutomationProfile)
	c.invariants()
}

func (c *comparison) actor(key *format.Key, before, after, effect string) {
	if before != "" && after == "" {
		c.atKey(Loosened, key, message.Quote(key.Name)+" was removed (it was "+message.Quote(before)+"), so "+effect, "Restore it, or name another actor")
	}
}

func (c *comparison) profile(before, after string) {
	ranks := format.AutomationProfile.Values() // from the most oversight to the least
	was, is := slices.Index(ranks, before), slices.Index(ranks, after)
	if before == after || is == 0 || was >= 0 && is >= 0 && is < was {
		return
	}
	name := func(profile string) string {
		if profile == "" {
			return "none"
		}
		return message.Quote(profile)
	}
	cause := "'automation_profile' changed from " + name(before) + " to " + name(after)
	if was >= 0 && is >= 0 {
		c.atKey(Loosened, format.AutomationProfile, cause+", which has less oversight", "Keep "+name(before)+", or have the change reviewed")
	} else {
		c.atKey(Loosened, format.AutomationProfile, cause+", which may have less oversight", "Compare the two, since only built-in profiles can be ranked")
	}
}

func (c *comparison) invariants() {
	before, after := c.before.Invariants, c.after.Invariants
	removed, added := unmatched(before, after), unmatched(after, before)
	reworded := pair(removed, added, func(old, added int) float64 { return sharedWords(before[old], after[added]) - 0.5 })
	for _, i := range removed {
		change := Change{
			Kind: Loosened, Path: []any{format.Invariants.Name}, Subject: before[i],
			Cause: "The invariant " + message.Quote(before[i]) + " was removed", Help: "Restore it, or have the change reviewed",
		}
		if j, found := reworded[i]; found {
			was, is := fromDifference(before[i], after[j])
			change.Path = append(change.Path, j)
			change.Cause, change.Help = "The invariant "+was+" was reworded to "+is, "Check that it forbids as much as before"
		}
		c.changes = append(c.changes, change)
	}
}

// sharedWords returns the share of the shorter text's words that the other has too.
func sharedWords(a, b string) float64 {
	words := func(text string) []string {
		const enough = 50
		all := strings.FieldsFunc(strings.ToLower(text[:min(len(text), 20*enough)]), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
		return all[:min(len(all), enough)]
	}
	shorter, longer := words(a), words(b)
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	return 1 - float64(len(unmatched(shorter, longer)))/float64(max(len(shorter), 1))
}
