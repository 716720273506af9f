package review

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
)

// This file shows values, and how two of them differ.

const (
	struck = "~~"
	bold   = "**"
	// context is how many unchanged words stay on each side of a change.
	context = 8
	// longestValue is how many bytes of Markdown a value or a diff may take.
	longestValue = 6000
)

// wordsOf returns a value as words of Markdown. An absent value has none.
func wordsOf(value any) (all []string) {
	switch value := value.(type) {
	case nil:
		return nil
	case string:
		if len(strings.Fields(value)) > 1 {
			return words(value)
		}
		return literal(value)
	case []string:
		for _, item := range value {
			all = append(all, literal(item)...)
		}
	case []any:
		for _, item := range value {
			all = append(all, wordsOfItem(item)...)
		}
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, "·")
			all = append(all, words(key+":")...)
			all = append(all, wordsOfItem(value[key])...)
		}
		all = all[min(len(all), 1):]
	case float64:
		return []string{word(python.Number(value))}
	case int64:
		return []string{word(fmt.Sprint(value))}
	}
	if all == nil {
		return asJSON(value)
	}
	return all
}

// wordsOfItem is wordsOf for a value inside another, where it must be clear where it ends.
func wordsOfItem(value any) []string {
	switch value := value.(type) {
	case nil:
		return asJSON(nil)
	case string:
		return literal(value)
	case map[string]any, []any, []string:
		return slices.Concat([]string{"("}, wordsOf(value), []string{")"})
	}
	return wordsOf(value)
}

func literal(text string) []string { return appendPieces(nil, secret.Mask(text), code) }

// asJSON shows what words do not: the type of a value, and the spaces and line breaks in it.
func asJSON(value any) []string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return literal(fmt.Sprint(value))
	}
	return literal(strings.TrimSpace(text.String()))
}

// diff is how the words of two values differ.
type diff struct {
	before, after []string
	hunks         []lcs.Diff
}

func newDiff(before, after any) diff {
	d := diff{before: wordsOf(before), after: wordsOf(after)}
	for _, hunk := range lcs.DiffLines(d.before, d.after) {
		// A rewritten phrase reads better whole than around each "the" that it happens to keep.
		if last := len(d.hunks) - 1; last >= 0 && d.isSlight(d.hunks[last].End, hunk.Start) {
			d.hunks[last].End = hunk.End
			d.hunks[last].ReplEnd = hunk.ReplEnd
		} else {
			d.hunks = append(d.hunks, hunk)
		}
	}
	return d
}

// isSlight reports whether the unchanged words in a range are too little to be worth keeping apart.
func (d diff) isSlight(start, end int) bool {
	return end-start <= 2 && len(strings.Join(d.before[start:end], " ")) <= len("of the")
}

// show returns the words with the changes marked, and without the long unchanged stretches.
// It leaves out the removed or the added words if their mark is "".
func (d diff) show(removed, added string) string {
	var shown []string
	next := 0
	for i, hunk := range d.hunks {
		shown = append(shown, abridged(d.before[next:hunk.Start], min(i, 1)*context, context)...)
		shown = appendMarked(shown, d.before[hunk.Start:hunk.End], removed)
		shown = appendMarked(shown, d.after[hunk.ReplStart:hunk.ReplEnd], added)
		next = hunk.End
	}
	return joined(append(shown, abridged(d.before[next:], context, 0)...))
}

// abridged keeps the first and the last words of a stretch, unless that saves little.
func abridged(stretch []string, first, last int) []string {
	if len(stretch) <= first+last+context {
		return stretch
	}
	return slices.Concat(stretch[:first], []string{"…"}, stretch[len(stretch)-last:])
}

func appendMarked(shown, stretch []string, mark string) []string {
	if mark == "" {
		return shown
	}
	// Marking a long stretch in parts lets joined stop between any two.
	const mostWords = 50
	for part := range slices.Chunk(stretch, mostWords) {
		shown = append(shown, mark+strings.Join(part, " ")+mark)
	}
	return shown
}

// joined joins words, up to the longest value.
func joined(all []string) string {
	size := 0
	for i, text := range all {
		size += len(text) + len(" ")
		if size > longestValue {
			rest := len(strings.Fields(strings.Join(all[i:], " ")))
			return strings.Join(append(all[:i:i], "*… "+message.Count(rest, "more word")+" left out*"), " ")
		}
	}
	return strings.Join(all, " ")
}

// sides returns the cells for the old and the new value of an edit.
func sides(before, after any) (was, is string) {
	d := newDiff(before, after)
	switch {
	case before == nil || after == nil || len(d.before)+len(d.after) == 2 && d.hunks != nil:
		return joined(d.before), joined(d.after)
	case d.hunks != nil:
		return d.show(struck, ""), d.show("", bold)
	}
	was = joined(asJSON(before))
	is = joined(asJSON(after))
	switch {
	case was == is && strings.Contains(was, secret.Redacted):
		return d.show("", ""), "*differs in a secret*"
	case was == is || len(d.before) > context:
		return d.show("", ""), "*differs only in spacing, line breaks or type*"
	}
	return was, is
}
