package review

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
)

// block is the part of the page about one change, or about many that have the same edits.
type block struct {
	*compare.Change
	// all has the change itself, and those that are like it.
	all []*compare.Change
	// weight is greater for a graver block.
	weight int
}

var riskNames = map[compat.Risk]string{
	compat.Breaking:  "Breaks calls",
	compat.Loosened:  "Less safe",
	compat.Weakened:  "Checks less",
	compat.Unchecked: "Not compared",
}

// blocksOf returns the blocks of some changes, the gravest first.
func blocksOf(changes []*compare.Change) (blocks []block) {
	// A search and replace across a catalogue is one thing to review.
	const fewestAlike = 4
	keys := make([]string, len(changes))
	alike := map[string][]*compare.Change{}
	for i, change := range changes {
		keys[i] = likenessOf(change)
		alike[keys[i]] = append(alike[keys[i]], change)
	}
	for i, change := range changes {
		all := alike[keys[i]]
		if len(all) < fewestAlike || change.Status != compare.Changed {
			all = changes[i : i+1]
		}
		if all[0] == change {
			blocks = append(blocks, newBlock(all))
		}
	}
	slices.SortStableFunc(blocks, func(a, b block) int { return b.weight - a.weight })
	return blocks
}

// likenessOf is equal for two changes that the page would show alike.
func likenessOf(change *compare.Change) string {
	key := fmt.Append(nil, change.Kind, change.Status)
	for _, edit := range change.Edits {
		key = fmt.Appendf(key, "%q%#v%#v", edit.Key, edit.Before, edit.After)
		for _, f := range edit.Findings {
			key = fmt.Append(key, f.Cause, f.Acceptance, f.Outdated)
		}
	}
	return string(key)
}

func newBlock(all []*compare.Change) block {
	b := block{Change: all[0], all: all}
	for _, change := range all {
		for _, edit := range change.Edits {
			b.weight = max(b.weight, weightOf(edit))
		}
	}
	if b.weight == 0 && b.Status == compare.Added {
		b.weight = -1
	}
	return b
}

// The weights of an edit with a finding. One without has 0.
const (
	accepted = iota + 1
	mayBreakCalls
	undecided
	breaksKnownCalls
)

func weightOf(edit *compare.Edit) (weight int) {
	for _, f := range edit.Findings {
		switch {
		case f.Acceptance != nil:
			weight = max(weight, accepted)
		case f.Risk != compat.Breaking:
			weight = max(weight, undecided)
		case f.Uses == nil:
			weight = max(weight, mayBreakCalls)
		default:
			weight = breaksKnownCalls
		}
	}
	return weight
}

// render returns the block in about room bytes, or fewer.
func (p *page) render(b block, room int) string {
	const mostNames = 30
	text := "\n### " + p.title(b) + "\n"
	if len(b.all) > 1 {
		text += "\n" + some(b.all, mostNames, func(c *compare.Change) string { return name(c.Name) }) + ".\n"
	}
	edits := slices.Clone(b.Edits)
	slices.SortStableFunc(edits, func(a, b *compare.Edit) int { return weightOf(b) - weightOf(a) })
	var rows, prose []*compare.Edit
	for _, edit := range edits {
		switch {
		case b.Status == compare.Removed && edit.Key == format.Name.Name: // the title says it
		case isParagraph(edit):
			prose = append(prose, edit)
		default:
			rows = append(rows, edit)
		}
	}
	remarks := fit(p.remarks(b), room/3, "remark", func(line string) string { return "- " + line + "\n" })
	room -= len(text) + len(remarks)
	table := table(b.Change, rows, room-min(len(prose)*longestValue, room/3))
	paragraphs := fit(prose, room-len(table), "edit", paragraph)
	if b.Status == compare.Added { // what a new action is for comes first
		return text + paragraphs + table + titled("\n", remarks)
	}
	return text + table + paragraphs + titled("\n", remarks)
}

func (p *page) title(b block) string {
	title := name(b.Name)
	isRenamed := b.Status == compare.Renamed && b.Name != b.OldName
	switch {
	case len(b.all) > 1:
		title = message.Count(len(b.all), KindName(b.Kind)) + " changed in the same way"
	case isRenamed:
		title = name(b.OldName) + " renamed to " + title
	case b.Status == compare.Renamed:
		title += " changed, and moved to " + p.file(b.Path)
	default:
		title += " " + string(b.Status)
	}
	if b.Kind != index.Action && len(b.all) == 1 {
		title = message.Capitalised(KindName(b.Kind)) + " " + title
	}
	broken := len(p.places(b, usesOf))
	switch {
	case b.Kind == index.Action && broken == 1:
		return title + " · 1 call breaks"
	case b.Kind == index.Action && broken > 1:
		return title + " · " + countOf(broken, "call") + " break"
	case len(b.UsedBy) == 0 || len(b.all) > 1:
		return title
	case b.Kind == index.Action:
		return title + " · called in " + message.Count(len(b.UsedBy), "file")
	}
	return title + " · used by " + message.Count(len(b.UsedBy), "action")
}

// countOf counts places. A finding keeps only the first of very many.
func countOf(places int, noun string) string {
	if places >= compare.MostUses {
		return "at least " + message.Count(places, noun)
	}
	return message.Count(places, noun)
}

// isParagraph reports whether an edit is better shown as one text with marks than as two cells.
func isParagraph(edit *compare.Edit) bool {
	if !edit.IsProse || edit.Findings != nil || edit.Key == format.Invariants.Name {
		return false
	}
	return !slices.Equal(wordsOf(edit.Before), wordsOf(edit.After))
}

func paragraph(edit *compare.Edit) string {
	label := sentence(edit.Label)
	if format.ActionKeys.Lookup(edit.Key) != nil {
		label = message.Capitalised(strings.ReplaceAll(edit.Key, "_", " "))
	}
	if edit.Before == nil {
		return "\n" + label + ": " + joined(wordsOf(edit.After)) + "\n"
	}
	return "\n" + label + ": " + newDiff(edit.Before, edit.After).show(struck, bold) + "\n"
}

// table has only the columns that its edits fill.
func table(change *compare.Change, edits []*compare.Edit, room int) string {
	if edits == nil {
		return ""
	}
	hasVerdicts := edits[0].Findings != nil
	columns := func(verdict, what, before, after string) []string {
		cells := []string{verdict, what, before, after}
		if change.Status == compare.Added {
			cells = slices.Delete(cells, 2, 3)
		}
		if !hasVerdicts {
			return cells[1:]
		}
		return cells
	}
	titles := columns("", "What", "Before", "After")
	if change.Status == compare.Added {
		titles[len(titles)-1] = "Value"
	}
	return "\n" + header(titles...) + fit(edits, room, "edit", func(edit *compare.Edit) string {
		was, is := sides(edit.Before, edit.After)
		return row(columns(verdictOf(change, edit), sentence(edit.Label), cmp.Or(was, none), cmp.Or(is, none))...)
	})
}

const none = "*none*"

func verdictOf(change *compare.Change, edit *compare.Edit) string {
	var verdicts []string
	for _, f := range edit.Findings {
		verdicts = append(verdicts, verdict(change, f))
	}
	slices.Sort(verdicts)
	return strings.Join(slices.Compact(verdicts), ", ")
}

func verdict(change *compare.Change, f *compare.Finding) string {
	risk := riskNames[f.Risk]
	if f.Risk == compat.Breaking && change.Kind != index.Action {
		risk = "Breaks actions"
	}
	if f.Acceptance != nil {
		return "✅ " + risk + " (accepted)"
	}
	return "🔴 **" + risk + "**"
}

// remarks returns what a block's table does not say: why an edit matters, where, and who accepted it.
func (p *page) remarks(b block) (lines []string) {
	const mostPlaces = 10
	var acceptances []string
	for _, edit := range b.Edits {
		for _, f := range edit.Findings {
			if b.Status == compare.Removed {
				lines = append(lines, verdict(b.Change, f)+": "+sentence(f.Cause)+".")
			} else if !speaksForItself(b.Change, edit, f) {
				lines = append(lines, sentence(f.Cause)+"."+cureOf(f))
			}
			if line := acceptanceOf(f); line != "" && !slices.Contains(acceptances, line) {
				acceptances = append(acceptances, line)
			}
		}
	}
	if uses := p.places(b, usesOf); uses != nil {
		lines = append(lines, "Breaks "+some(uses, mostPlaces, name)+".")
	} else if b.Kind != index.Action && len(b.UsedBy) > 0 && len(b.all) == 1 {
		user := func(action *index.Facts) string { return name(cmp.Or(action.Name, p.path(action.Path))) }
		lines = append(lines, "Used by "+some(b.UsedBy, mostPlaces, user)+".")
	}
	switch mentions := p.places(b, mentionsOf); {
	case len(mentions) == 1:
		lines = append(lines, name(mentions[0])+" mentions it, and was not checked.")
	case len(mentions) > 1:
		lines = append(lines, some(mentions, mostPlaces, name)+" mention it, and were not checked.")
	}
	return append(lines, acceptances...)
}

// speaksForItself reports whether the row of an action's edit says all that its finding would.
func speaksForItself(change *compare.Change, edit *compare.Edit, f *compare.Finding) bool {
	isIntricate := strings.HasPrefix(edit.Key, format.InputsSchema.Name) ||
		strings.HasSuffix(edit.Key, format.ValidationPattern.Name)
	switch {
	case change.Kind != index.Action || isIntricate:
		return false
	case f.Risk == compat.Breaking:
		return !edit.IsProse
	}
	return f.Risk == compat.Loosened && edit.Key != format.ExecutionActor.Name &&
		(edit.Key != format.ReviewActor.Name || edit.After == nil)
}

// cureOf says what would let the next run compare what this one could not.
func cureOf(f *compare.Finding) string {
	if f.Risk != compat.Unchecked || f.Help == "" {
		return ""
	}
	return " " + sentence(f.Help) + "."
}

func acceptanceOf(f *compare.Finding) string {
	switch {
	case f.Acceptance == nil && f.Outdated == nil:
		return ""
	case f.Acceptance == nil:
		return "Commit " + f.Outdated.Commit + " accepted only what had changed by then."
	case f.Acceptance.Commit == "":
		return "Accepted with `--accept`."
	case f.Acceptance.Reason == "":
		return "Accepted in commit " + f.Acceptance.Commit + "."
	}
	return "Accepted in commit " + f.Acceptance.Commit + ": " + sentence(f.Acceptance.Reason)
}

func usesOf(f *compare.Finding) []source.Related     { return f.Uses }
func mentionsOf(f *compare.Finding) []source.Related { return f.Mentions }

// places returns path:line for the places of a block's breaking findings, once each.
func (p *page) places(b block, of func(*compare.Finding) []source.Related) (places []string) {
	seen := map[string]bool{}
	for _, change := range b.all {
		for f := range change.Findings() {
			if f.Risk != compat.Breaking {
				continue
			}
			for _, related := range of(f) {
				line := related.File.Index().Position(related.Span.Start).Line
				place := p.path(related.File.Path) + ":" + strconv.Itoa(line)
				if !seen[place] {
					seen[place] = true
					places = append(places, place)
				}
			}
		}
	}
	return places
}
