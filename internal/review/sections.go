package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/schema"
)

// Each section takes about room bytes at most, and is "" if it has nothing to say.

func (p *page) failureList() string {
	return titled("\n### Why the run did not complete\n\n", fit(p.Failures, sectionRoom, "failure", p.noteLine))
}

func (p *page) noteList(room int) string {
	return titled("\n### Notes\n\n", fit(p.Notes, room, "note", p.noteLine))
}

func (p *page) noteLine(note source.Note) string {
	if note.Path == "" {
		return "- " + sentence(message.Capitalised(secret.Mask(note.Text))) + "\n"
	}
	return "- " + name(p.place(note.Path, note.Position.Line)) + ": " + sentence(note.Text) + "\n"
}

// overview lists each kind of decision once, when there are too many blocks to see at a glance.
func (p *page) overview() string {
	const fewestBlocks = 6
	if len(p.blocks) < fewestBlocks || p.blocks[fewestBlocks-1].weight <= accepted {
		return ""
	}
	type decision struct{ verdict, what string }
	var kinds []decision
	where := map[decision][]*compare.Change{}
	for _, change := range p.undecided {
		for _, edit := range change.Edits {
			i := slices.IndexFunc(edit.Findings, func(f *compare.Finding) bool { return f.Acceptance == nil })
			if i < 0 {
				continue
			}
			kind := decision{verdict(change, edit.Findings[i]), edit.Label}
			if isRemoval(change, edit) {
				kind.what = KindName(change.Kind) + " removed"
			}
			known := where[kind]
			if known == nil {
				kinds = append(kinds, kind)
			}
			if known == nil || known[len(known)-1] != change {
				where[kind] = append(known, change)
			}
		}
	}
	return "\n" + header("", "What", "Where") + fit(kinds, sectionRoom, "row", func(kind decision) string {
		return row(kind.verdict, sentence(kind.what), some(where[kind], lineRoom/4, nameOf))
	})
}

// blockList has as many blocks as fit, and then the names of the rest.
func (p *page) blockList(room int) string {
	const namesRoom = 2 * lineRoom
	var out strings.Builder
	for i, b := range p.blocks {
		left := room - 2*namesRoom - out.Len()
		text := p.render(b, max(left/(len(p.blocks)-i), blockRoom))
		if len(text) > left {
			return out.String() + leftOut(p.blocks[i:], namesRoom)
		}
		out.WriteString(text)
	}
	return out.String()
}

func leftOut(blocks []block, room int) string {
	var open, others []*compare.Change
	for _, b := range blocks {
		if b.weight > accepted {
			open = append(open, b.all...)
		} else {
			others = append(others, b.all...)
		}
	}
	return "\n### " + leftOutMark + "\n\n`--format json` has every edit.\n\n" +
		between("- 🔴 For a decision: ", some(open, room/2, nameOf), "\n") +
		between("- To read: ", some(others, room/2, nameOf), "\n")
}

// howToAccept keeps the trailers within a sentence, so that a copy of the page in a commit message accepts nothing.
func (p *page) howToAccept(int) string {
	trailers := some(p.undecided, lineRoom, func(change *compare.Change) string { return name(change.Trailer()) })
	return between("\n### If it is intended\n\nAccept it with a line in a commit message: ", trailers, ".\n")
}

func (p *page) callList(room int) string {
	return titled("\n### Calls\n\n", fit(p.callers, room, "caller", func(change *compare.Change) string {
		where := "- " + p.file(change.Path)
		if change.Status == compare.Renamed {
			where += " (was " + p.file(change.OldPath) + ")"
		}
		describe := func(edit *compare.Edit) string { return where + callEdit(edit, room/8) + "\n" }
		return fit(change.Edits, room/2, "call", describe)
	}))
}

// callEdit returns what follows a caller's name in the line about one of its edits. room is for each value.
func callEdit(edit *compare.Edit, room int) string {
	d := newDiff(edit)
	switch {
	case !isCall(edit):
		return ": " + sentence(edit.Label) + ": " + joined(d.inline(), room)
	case edit.Before == nil:
		return " now calls " + joined(d.after, room)
	case edit.After == nil:
		return " no longer calls " + joined(d.before, room)
	case d.hunks == nil:
		return " calls " + joined(d.after, room) + ", which " + joined(d.unseen(), room)
	}
	return " calls " + joined(d.inline(), room)
}

func (p *page) slightList(room int) string {
	return titled("\n### Other changes\n\n", fit(p.slight, room, "file", func(change *compare.Change) string {
		subject := "- " + message.Capitalised(KindName(change.Kind)) + " " + name(cmp.Or(change.OldName, change.Name))
		switch statusOf(change) {
		case "moved":
			return subject + " moved to " + p.file(change.Path) + "\n"
		case "renamed":
			return subject + " renamed to " + name(change.Name) + "\n"
		}
		return subject + " " + string(change.Status) + "\n"
	}))
}

// store lists what a merge leaves to do, since CleverAgents runs actions from its store and not from their files.
func (p *page) store(room int) string {
	var files, names []string
	for _, change := range p.Changes {
		if change.Kind != index.Action {
			continue
		}
		isArchived := slices.ContainsFunc(change.Edits, func(edit *compare.Edit) bool {
			return edit.Key == format.State.Name && edit.Before != nil && edit.After == string(schema.Archived)
		})
		if change.LosesName || isArchived {
			names = append(names, change.OldName)
		}
		if change.LoadsDifferently && !isArchived && !p.refused[change.Path] {
			files = append(files, change.Path)
		}
	}
	return titled("\n### After the merge\n\n",
		between("- Create with `agents action create --config FILE`: ", some(files, room/2, p.file), "\n")+
			between("- Archive with `agents action archive NAME`: ", some(names, room/2, name), "\n"))
}
