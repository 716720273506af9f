package compat

import (
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/source"
)

// each returns what convert makes of each item.
func each[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

func setOf[T comparable](items []T) map[T]bool {
	set := make(map[T]bool, len(items))
	for _, item := range items {
		set[item] = true
	}
	return set
}

// unmatched returns the indexes of the names that others lacks. A repeated name counts once.
func unmatched(names, others []string) (indexes []int) {
	seen := setOf(others)
	for i, name := range names {
		if !seen[name] {
			indexes = append(indexes, i)
			seen[name] = true
		}
	}
	return indexes
}

// removedAndAdded returns the indexes of the names that only before has, and of those that only after has.
func removedAndAdded(before, after []string) (removed, added []int) {
	return unmatched(before, after), unmatched(after, before)
}

// pair matches what was removed with what was added, the most alike first. A negative likeness is no match.
func pair(removed, added []int, likeness func(removed, added int) float64) map[int]int {
	const mostCompared = 10_000 // beyond this the file was rewritten, and nothing in it renamed
	if len(removed)*len(added) > mostCompared {
		return nil
	}
	type candidate struct {
		removed, added int
		likeness       float64
	}
	var candidates []candidate
	for _, i := range removed {
		for _, j := range added {
			if score := likeness(i, j); score >= 0 {
				candidates = append(candidates, candidate{i, j, score})
			}
		}
	}
	order.By(candidates, func(c candidate) float64 { return -c.likeness })
	pairs := map[int]int{}
	taken := map[int]bool{}
	for _, c := range candidates {
		if _, paired := pairs[c.removed]; !paired && !taken[c.added] {
			pairs[c.removed] = c.added
			taken[c.added] = true
		}
	}
	return pairs
}

// fromDifference quotes two texts. A quotation is cut short, so long ones start near their first difference.
func fromDifference(before, after string) (was, is string) {
	const visible, context = 50, 20
	same := source.SharedPrefix(before, after)
	if same <= visible {
		return message.Quote(before), message.Quote(after)
	}
	// Only whole words are dropped, so that a credential is still recognised and redacted.
	start := same - context
	for start > 0 && before[start-1] != ' ' && before[start-1] != '|' {
		start--
	}
	if start == 0 {
		return message.Quote(before), message.Quote(after)
	}
	return message.Quote("…" + before[start:]), message.Quote("…" + after[start:])
}

// patternChange words a change of pattern. The example is a text that only the old one matches, if one is known.
func patternChange(before, after string) (change string, example *string) {
	_, example = re.Includes(after, before)
	was, is := fromDifference(before, after)
	if before == "" {
		return "is now " + is + ", where there was none", example
	}
	return "changed from " + was + " to " + is, example
}

// includes reports whether one pattern is known to match every text that another matches.
func includes(wider, narrower string) bool {
	included, _ := re.Includes(wider, narrower)
	return included || inputschema.CheckPattern(narrower) != nil // an invalid one took nothing
}
