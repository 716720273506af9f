package review

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
)

// This file shows values, and how two of them differ.

const (
	struck = "~~"
	bold   = "**"
	// context is how many unchanged words stay on each side of a change.
	context = 10
)

// wordsOf returns a value as words of Markdown. An absent value has none.
func wordsOf(value any) []string {
	switch value := value.(type) {
	case nil:
		return nil
	case string:
		if isPhrase(value) {
			return words(value)
		}
	case float64:
		return []string{word(python.Number(value))}
	case int64:
		return []string{word(fmt.Sprint(value))}
	}
	return appendData(nil, "", value)
}

func isPhrase(text string) bool {
	return strings.ContainsFunc(strings.TrimSpace(text), unicode.IsSpace) || strings.ContainsAny(text, wideStops)
}

// appendData appends a piece of code for each scalar in a value, with the dotted keys that lead to it.
func appendData(all []string, keys string, value any) []string {
	label := between("", keys, ": ")
	text, isText := value.(string)
	switch data := reflect.ValueOf(value); {
	case data.Kind() == reflect.Map && data.Len() > 0:
		entries := value.(map[string]any)
		// What a thing is comes first, and prose about it last.
		ranks := map[string]int{"name": -3, "type": -2, "required": -1, "description": 1, "message": 1}
		inOrder := func(a, b string) int { return cmp.Or(ranks[a]-ranks[b], strings.Compare(a, b)) }
		for _, key := range slices.SortedFunc(maps.Keys(entries), inOrder) {
			all = appendData(all, between("", keys, ".")+key, entries[key])
		}
		return all
	case data.Kind() == reflect.Slice && data.Len() > 0:
		for _, item := range data.Seq2() {
			all = appendData(all, keys, item.Interface())
		}
		return all
	case keys != "" && isPhrase(text):
		return append(all, append(literal(keys+":"), words(text)...)...)
	case !isText || strings.TrimSpace(text) != text:
		text = asJSON(value)
	}
	return append(all, literal(label+text)...)
}

func literal(text string) []string { return appendPieces(nil, secret.Mask(text), code) }

// asJSON shows what words do not: the type of a value, and the spaces and line breaks in it.
func asJSON(value any) string {
	text, err := message.JSON(value, "")
	if err != nil {
		return fmt.Sprint(value)
	}
	return text
}

// diff is how the words of an edit's two values differ.
type diff struct {
	edit          *compare.Edit
	before, after []string
	hunks         []lcs.Diff
}

func newDiff(edit *compare.Edit) diff {
	d := diff{edit: edit, before: wordsOf(edit.Before), after: wordsOf(edit.After)}
	if isCall(edit) {
		d.before = wordsOfCall(edit.Before)
		d.after = wordsOfCall(edit.After)
	}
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

// isCall goes by the values too, since an actor may have a key called calls.
func isCall(edit *compare.Edit) bool {
	_, wasText := edit.Before.(string)
	_, isText := edit.After.(string)
	return strings.HasPrefix(edit.Key, "calls.") && (wasText || isText)
}

// wordsOfCall keeps each flag with its value.
func wordsOfCall(value any) (all []string) {
	call, _ := value.(string)
	for part := range strings.Lines(strings.ReplaceAll(message.Escape(call), " --", "\n--")) {
		all = append(all, literal(strings.TrimSpace(part))...)
	}
	return all
}

// isSlight reports whether the unchanged words in a range are too little to be worth keeping apart.
func (d diff) isSlight(start, end int) bool {
	return end-start <= 2 && len(strings.Join(d.before[start:end], " ")) <= len("of the")
}

// show returns the words with the changes marked, and without the long unchanged stretches.
// It leaves out the removed or the added words if their mark is "".
func (d diff) show(removed, added string) []string {
	var shown []string
	next := 0
	trailing := 0 // how many words to keep as context of the previous hunk
	for _, hunk := range d.hunks {
		shown = append(shown, abridged(d.before[next:hunk.Start], trailing, context)...)
		shown = appendMarked(shown, d.before[hunk.Start:hunk.End], removed)
		shown = appendMarked(shown, d.after[hunk.ReplStart:hunk.ReplEnd], added)
		next = hunk.End
		trailing = context
	}
	return append(shown, abridged(d.before[next:], context, 0)...)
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
	const mostWords = 40
	for part := range slices.Chunk(stretch, mostWords) {
		shown = append(shown, mark+strings.Join(part, " ")+mark)
	}
	return shown
}

// joined joins as many words as fit in room bytes, and counts the rest.
func joined(all []string, room int) string {
	for i, text := range all {
		room -= len(text) + len(" ")
		if room < 0 {
			rest := len(strings.Fields(strings.Join(all[i:], " ")))
			return strings.Join(append(all[:i:i], "*… "+message.Count(rest, "more word")+" left out*"), " ")
		}
	}
	return strings.Join(all, " ")
}

// inline returns the words of both values as one text.
func (d diff) inline() []string {
	if d.hunks == nil {
		return d.unseen()
	}
	return d.show(struck, bold)
}

// sides returns the words for the cells of the old and the new value.
func (d diff) sides() (was, is []string) {
	isSingle := len(d.before) == 1 && len(d.after) == 1
	switch {
	case d.hunks == nil && isSingle && asJSON(d.edit.Before) != asJSON(d.edit.After):
		return literal(asJSON(d.edit.Before)), literal(asJSON(d.edit.After))
	case d.hunks == nil && d.before != nil:
		return d.show("", ""), d.unseen()
	case d.isAllNew():
		return d.before, d.after
	}
	return d.show(struck, ""), d.show("", bold)
}

// isAllNew reports whether the two values share no word, so that marks would say nothing.
func (d diff) isAllNew() bool {
	return d.hunks == nil || d.hunks[0] == lcs.Diff{End: len(d.before), ReplEnd: len(d.after)}
}

// unseen says why two values that differ have the same words.
func (d diff) unseen() []string {
	before := asJSON(d.edit.Before)
	var hidden []string
	if strings.Contains(before, secret.Redacted) {
		hidden = append(hidden, "a secret")
	}
	if isCall(d.edit) && strings.Contains(before, "…") {
		hidden = append(hidden, "a word that has a variable")
	}
	if hidden != nil && before == asJSON(d.edit.After) {
		return []string{"*differs in " + message.Or(hidden) + "*"}
	}
	return []string{"*differs only in spacing, line breaks or type*"}
}
