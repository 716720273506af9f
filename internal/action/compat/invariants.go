package compat

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/format"
)

// invariants matches the old invariants with the new ones, whatever their order.
func (c *comparison) invariants() {
	before, after := c.before.invariants, c.after.invariants
	oldTexts := each(before, item.text)
	newTexts := each(after, item.text)
	removed, added := removedAndAdded(oldTexts, newTexts)
	oldGists := each(oldTexts, visibleGist)
	newGists := each(newTexts, gist)
	kept := setOf(newGists)
	reworded := pair(removed, added, func(i, j int) float64 {
		switch {
		case oldGists[i] == newGists[j]:
			return 2
		case kept[oldGists[i]]:
			return -1
		case before[i].mayEqual(after[j].value):
			return 0
		}
		return sharedWords(oldGists[i], newGists[j]) - 0.5
	})
	isPaired := map[int]bool{}
	for _, i := range removed {
		var successor *item
		if j, found := reworded[i]; found {
			successor = &after[j]
			isPaired[j] = true
		}
		edit := c.lostInvariant(before[i], successor)
		if kept[oldGists[i]] {
			edit.Concerns = nil
		}
		c.edits = append(c.edits, edit)
	}
	for _, j := range slices.DeleteFunc(added, func(j int) bool { return isPaired[j] }) {
		c.edits = append(c.edits, Edit{Key: format.Invariants.Name, Label: "invariant", After: after[j].shown})
	}
}

// lostInvariant returns the edit of an invariant that was reworded, or removed if it has no successor.
func (c *comparison) lostInvariant(old item, successor *item) Edit {
	key := format.Invariants.Name
	what := "The invariant " + old.String()
	edit := Edit{Key: key, Label: "invariant", Before: old.shown}
	if successor == nil {
		concerns := concern(Loosened, what+" was removed", "Restore it"+orReview)
		if c.after.brokenInvariants > c.before.brokenInvariants {
			concerns = noLongerLoads(what)
		}
		edit.Concerns = about(concerns, old.shownText(), nil, key)
		return edit
	}
	was, is := fromDifference(old.shownText(), successor.shownText())
	concerns := concern(Loosened, "The invariant "+was+" was reworded to "+is,
		"Check that it forbids as much as before")
	if old.mayEqual(successor.value) {
		concerns = needsVariables(what, old.unset, successor.unset)
	}
	edit.After = successor.shown
	edit.IsProse = true
	edit.Concerns = about(concerns, old.shownText(), gist(successor.text()), key, successor.index)
	return edit
}

// gist returns an invariant without the differences that change no meaning: case, spacing and final punctuation.
// The name of a variable keeps its case.
func gist(invariant string) string {
	words := strings.Fields(invariant)
	for i, word := range words {
		if !strings.Contains(word, "${") {
			words[i] = strings.ToLower(word)
		}
	}
	return strings.TrimRight(strings.Join(words, " "), " .,;:!?…。！？")
}

// visibleGist is gist without the characters that do not show. It is for the old side alone:
// removing one, as another rule asks, is no rewording, but adding one is.
func visibleGist(invariant string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) {
			return -1
		}
		return r
	}, invariant)
	return gist(visible)
}

// sharedWords returns the share of the shorter text's words that the other has too.
func sharedWords(a, b string) float64 {
	shorter := firstWords(a)
	longer := firstWords(b)
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	return 1 - float64(len(unmatched(shorter, longer)))/float64(max(len(shorter), 1))
}

// firstWords returns enough of a text's words to tell what it is about.
func firstWords(text string) []string {
	const mostBytes, mostWords = 1000, 50
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	words := strings.FieldsFunc(text[:min(len(text), mostBytes)], isSeparator)
	return words[:min(len(words), mostWords)]
}
