package review

import (
	"cmp"
	"fmt"
	"slices"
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
		b.weight = max(b.weight, weightOf(change.Edits...))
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

// weightOf returns the weight of the gravest of some edits.
func weightOf(edits ...*compare.Edit) (weight int) {
	for f := range (&compare.Change{Edits: edits}).Findings() {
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
	title := "\n### " + p.title(b) + "\n"
	remarks := titled("\n", fit(p.remarks(b), room/3, "remark", func(line string) string { return "- " + line + "\n" }))
	room -= len(title) + len(remarks)

	var rows, prose []*compare.Edit
	for _, edit := range withMissingSafeguards(b.Change) {
		switch {
		case isRemoval(b.Change, edit): // the title says it
		case edit.IsProse && edit.Findings == nil && edit.Key != format.Invariants.Name:
			prose = append(prose, edit)
		default:
			rows = append(rows, edit)
		}
	}
	slices.SortStableFunc(rows, func(a, b *compare.Edit) int { return weightOf(b) - weightOf(a) })
	// A long value is cut to its share, so that it cannot push the other edits off the page.
	const leastShare = 2000
	share := max(room/(len(rows)/4+len(prose)+2), leastShare)
	table := table(b.Change, rows, room-min(len(prose)*share, room/2), share)
	paragraphs := fit(prose, room-len(table), "edit", func(edit *compare.Edit) string { return paragraph(edit, share) })
	if b.Status == compare.Added { // what a new action is for comes first
		return title + paragraphs + table + remarks
	}
	return title + table + paragraphs + remarks
}

// withMissingSafeguards returns a change's edits. For a new action it adds the safeguards that are not there.
func withMissingSafeguards(change *compare.Change) []*compare.Edit {
	edits := slices.Clone(change.Edits)
	if change.Kind != index.Action || change.Status != compare.Added {
		return edits
	}
	for _, key := range (format.Table{format.ReviewActor, format.AutomationProfile, format.Invariants}) {
		if !slices.ContainsFunc(edits, func(edit *compare.Edit) bool { return edit.Key == key.Name }) {
			edits = append(edits, &compare.Edit{Key: key.Name, Label: message.Quote(key.Name)})
		}
	}
	return edits
}

func isRemoval(change *compare.Change, edit *compare.Edit) bool {
	return change.Status == compare.Removed && change.Kind != index.Config && edit.Key == format.Name.Name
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
	case b.Kind == index.Action && broken >= compare.MostUses: // a finding keeps only the first of very many
		return title + " · at least " + message.Count(broken, "call") + " break"
	case b.Kind == index.Action && broken > 0:
		return title + " · " + counted(broken, "call", "break")
	case len(b.UsedBy) == 0 || len(b.all) > 1:
		return title
	case b.Kind == index.Action:
		return title + " · called in " + message.Count(len(b.UsedBy), "file")
	}
	return title + " · used by " + message.Count(len(b.UsedBy), "action")
}

// paragraph quotes prose, with what went struck through and what came in bold.
func paragraph(edit *compare.Edit, room int) string {
	label := sentence(edit.Label)
	if format.ActionKeys.Lookup(edit.Key) != nil {
		label = "*" + message.Capitalised(strings.ReplaceAll(edit.Key, "_", " ")) + "*"
	}
	d := newDiff(edit)
	text := d.inline()
	if edit.Before == nil {
		text = d.after
	}
	return "\n> " + label + ": " + joined(text, room) + "\n"
}

// table has only the columns that its edits fill. share is the room for one row.
func table(change *compare.Change, edits []*compare.Edit, room, share int) string {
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
	cell := func(words []string) string { return cmp.Or(joined(words, share/2), "*none*") }
	return "\n" + header(titles...) + fit(edits, room, "edit", func(edit *compare.Edit) string {
		was, is := newDiff(edit).sides()
		return row(columns(verdictOf(change, edit), sentence(edit.Label), cell(was), cell(is))...)
	})
}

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
		return "✅\u00a0" + risk + " (accepted)"
	}
	return "🔴\u00a0**" + risk + "**" + titled(": ", sentence(effectOf(change, f)))
}

// effectOf returns why a definition is less safe, without the values, which its row has. It may be "".
func effectOf(change *compare.Change, f *compare.Finding) string {
	_, effect, _ := strings.Cut(f.Cause, ", so ")
	isInvariant := len(f.Path) > 0 && f.Path[0] == format.Invariants.Name // its own text may have a "so"
	if f.Risk != compat.Loosened || change.Kind == index.Caller || isInvariant {
		return ""
	}
	return effect
}

// remarks returns what a block's table does not say: why an edit matters, where, and who accepted it.
func (p *page) remarks(b block) (lines []string) {
	if len(b.all) > 1 {
		lines = append(lines, some(b.all, 3*lineRoom, func(c *compare.Change) string { return name(c.Name) })+".")
	}
	var acceptances []string
	for _, edit := range b.Edits {
		for _, f := range edit.Findings {
			if isRemoval(b.Change, edit) {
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
		lines = append(lines, "Breaks "+some(uses, lineRoom, name)+".")
	} else if b.Kind != index.Action && len(b.UsedBy) > 0 && len(b.all) == 1 {
		user := func(action *index.Facts) string { return name(cmp.Or(action.Name, p.path(action.Path))) }
		lines = append(lines, "Used by "+some(b.UsedBy, lineRoom, user)+".")
	}
	switch mentions := p.places(b, mentionsOf); {
	case len(mentions) == 1:
		lines = append(lines, name(mentions[0])+" mentions it, and was not checked.")
	case len(mentions) > 1:
		lines = append(lines, some(mentions, lineRoom, name)+" mention it, and were not checked.")
	}
	return append(lines, acceptances...)
}

// speaksForItself reports whether an edit's row says all that its finding would.
func speaksForItself(change *compare.Change, edit *compare.Edit, f *compare.Finding) bool {
	if f.Risk == compat.Loosened {
		return edit.Key == format.Invariants.Name || effectOf(change, f) != ""
	}
	isIntricate := edit.IsProse ||
		strings.HasPrefix(edit.Key, format.InputsSchema.Name) ||
		strings.HasSuffix(edit.Key, format.ValidationPattern.Name)
	return f.Risk == compat.Breaking && !isIntricate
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
				place := p.place(related.File.Path, line)
				if !seen[place] {
					seen[place] = true
					places = append(places, place)
				}
			}
		}
	}
	return places
}
