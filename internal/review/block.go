package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/index"
)

// block is the part of the page about one change, or about many that have the same edits.
type block struct {
	*compare.Change
	// all has the change itself, and those that are like it.
	all []*compare.Change
	// weight is greater for a graver block.
	weight int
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
		if len(all) < fewestAlike || change.Status == compare.Added || change.Status == compare.Renamed {
			all = changes[i : i+1]
		}
		if all[0] == change {
			blocks = append(blocks, newBlock(all))
		}
	}
	order.By(blocks, func(b block) int { return -b.weight })
	return blocks
}

// likenessOf is equal for two changes that the page would show alike.
func likenessOf(change *compare.Change) string {
	key := fmt.Append(nil, change.Kind, change.Status)
	for _, edit := range change.Edits {
		isAlike := isRemoval(change, edit) // though each has its own name
		if !isAlike {
			key = fmt.Appendf(key, "%q%#v%#v", edit.Key, edit.Before, edit.After)
		}
		for _, f := range edit.Findings {
			key = fmt.Append(key, f.Acceptance, f.Outdated, f.Uses == nil)
			if !isAlike {
				key = fmt.Append(key, f.Cause)
			}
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
	title := "\n### " + p.title(b) + "\n" + between("\n", p.subtitle(b), ".\n")
	bullet := func(line string) string { return "- " + line + "\n" }
	remarks := titled("\n", fit(p.remarks(b), room/3, "remark", bullet))
	room -= len(title) + len(remarks)

	var rows, prose []*compare.Edit
	for _, edit := range safeguardsFirst(b.Change) {
		isInTitle := isRemoval(b.Change, edit) || b.Status == compare.Added && edit.Key == format.Name.Name
		switch {
		case isInTitle:
		case edit.IsProse && edit.Findings == nil && edit.Key != format.Invariants.Name:
			prose = append(prose, edit)
		default:
			rows = append(rows, edit)
		}
	}
	order.By(rows, func(e *compare.Edit) int { return -weightOf(e) })
	// A long value is cut to its share, so that it cannot push the other edits off the page.
	const leastShare = 2000
	share := max(room/(len(rows)/4+len(prose)+2), leastShare)
	table := table(b.Change, rows, room-min(len(prose)*share, room/2), share)
	paragraphs := fit(prose, room-len(table), "edit", func(edit *compare.Edit) string {
		return paragraph(b.Change, edit, share)
	})
	if b.Status == compare.Added { // what a new action is for comes first
		return title + paragraphs + table + remarks
	}
	return title + table + paragraphs + remarks
}

// safeguardsFirst returns a change's edits. Those of a new action start with each safeguard, even one that it lacks.
func safeguardsFirst(change *compare.Change) []*compare.Edit {
	if change.Kind != index.Action || change.Status != compare.Added {
		return change.Edits
	}
	safeguards := []string{
		format.ReadOnly.Name, format.AutomationProfile.Name, format.ReviewActor.Name, format.Invariants.Name,
	}
	edits := slices.Clone(change.Edits)
	for _, key := range safeguards {
		if !slices.ContainsFunc(edits, func(edit *compare.Edit) bool { return edit.Key == key }) {
			edits = append(edits, &compare.Edit{Key: key, Label: message.Quote(key)})
		}
	}
	order.By(edits, func(edit *compare.Edit) int {
		if rank := slices.Index(safeguards, edit.Key); rank >= 0 {
			return rank
		}
		return len(safeguards)
	})
	return edits
}

func isRemoval(change *compare.Change, edit *compare.Edit) bool {
	return change.Status == compare.Removed && change.Kind != index.Config && edit.Key == format.Name.Name
}

func (p *page) title(b block) string {
	title := name(b.Name)
	isRenamed := b.Status == compare.Renamed && b.Name != b.OldName
	switch {
	case len(b.all) > 1 && b.Status == compare.Removed:
		title = message.Count(len(b.all), KindName(b.Kind)) + " removed"
	case len(b.all) > 1:
		title = message.Count(len(b.all), KindName(b.Kind)) + " changed in the same way"
	case isRenamed:
		title = name(b.OldName) + " renamed to " + title
	case b.Status == compare.Renamed:
		title += " changed, and moved from " + p.file(b.OldPath)
	default:
		title += " " + string(b.Status)
	}
	if b.Kind != index.Action && len(b.all) == 1 {
		title = message.Capitalised(KindName(b.Kind)) + " " + title
	}
	broken := len(p.places(b, usesOf))
	switch {
	case p.refused[b.Path] && len(b.all) == 1:
		return title + " · does not load"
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

// subtitle says where to find what a block is about.
func (p *page) subtitle(b block) string {
	if len(b.all) > 1 {
		room := 3 * lineRoom
		if b.weight > 0 {
			room = blockRoom / 3
		}
		return some(b.all, room, nameOf) + p.users(b)
	}
	if isNamedByPath(b.Change) {
		return ""
	}
	if other := b.Replaces(); other != "" {
		return "In " + p.file(b.Path) + ", and shown only where it differs from " + p.file(other) + p.users(b)
	}
	return "In " + p.file(b.Path) + p.users(b)
}

// users returns a sentence with the actions that use a block's actors or profiles, or "".
func (p *page) users(b block) string {
	if b.Kind == index.Action {
		return ""
	}
	var names []string
	for _, change := range b.all {
		for _, action := range change.UsedBy {
			names = append(names, cmp.Or(action.Name, p.path(action.Path)))
		}
	}
	return titled(". Used by ", some(order.Unique(names), lineRoom, name))
}

func nameOf(change *compare.Change) string { return name(change.Name) }

// paragraph shows prose, with what went struck through and what came in bold.
func paragraph(change *compare.Change, edit *compare.Edit, room int) string {
	label := sentence(edit.Label) + ":"
	if format.ActionKeys.Lookup(edit.Key) != nil {
		label = "*" + message.Capitalised(strings.ReplaceAll(edit.Key, "_", " ")) + ":*"
	}
	d := newDiff(edit)
	text := d.inline()
	if change.Status == compare.Added && edit.Before == nil {
		text = d.after
	}
	return "\n" + label + " " + joined(text, room) + "\n"
}

// table has only the columns that its edits fill. share is the room for one row.
func table(change *compare.Change, edits []*compare.Edit, room, share int) string {
	if edits == nil {
		return ""
	}
	hasVerdicts := len(edits[0].Findings) > 0
	// A new file has old values only if it takes the place of another.
	hasBefore := func(edit *compare.Edit) bool { return edit.Before != nil }
	isAllNew := change.Status == compare.Added && !slices.ContainsFunc(edits, hasBefore)
	columns := func(verdict, what, before, after string) []string {
		cells := []string{verdict, what, before, after}
		if isAllNew {
			cells = slices.Delete(cells, 2, 3)
		}
		if !hasVerdicts {
			return cells[1:]
		}
		return cells
	}
	titles := columns("", "What", "Before", "After")
	if isAllNew {
		titles[len(titles)-1] = "Value"
	}
	cell := func(words []string) string { return cmp.Or(joined(words, share/2), "*none*") }
	return "\n" + header(titles...) + fit(edits, room, "edit", func(edit *compare.Edit) string {
		was, is := newDiff(edit).sides()
		return row(columns(verdictOf(change, edit), sentence(edit.Label), cell(was), cell(is))...)
	})
}
