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

func (p *page) failureList(room int) string {
	return titled("\n### Why the run did not complete\n\n", fit(p.Failures, room, "failure", p.noteLine))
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

// blockList has as many blocks as fit, and then a line for each of the rest.
func (p *page) blockList(room int) string {
	titleLine := func(b block) string {
		if b.weight > accepted {
			return "- 🔴 " + p.title(b) + "\n"
		}
		return "- " + p.title(b) + "\n"
	}
	const titlesRoom = 2_000
	var out strings.Builder
	for i, b := range p.blocks {
		left := room - titlesRoom - out.Len()
		text := p.render(b, max(left/(len(p.blocks)-i), blockRoom))
		if len(text) > left {
			out.WriteString("\n### Left out for lack of room\n\n`--format json` has every edit.\n\n")
			out.WriteString(fit(p.blocks[i:], titlesRoom, "more change", titleLine))
			break
		}
		out.WriteString(text)
	}
	return out.String()
}

// howToAccept keeps the trailers within a sentence, so that a copy of the page in a commit message accepts nothing.
func (p *page) howToAccept(int) string {
	trailers := some(p.undecided, lineRoom, func(change *compare.Change) string { return name(change.Trailer()) })
	return titled("\n### If it is intended\n\nAccept it with a line in a commit message: ", suffixed(trailers, ".\n"))
}

func (p *page) callList(room int) string {
	return titled("\n### Calls\n\n", fit(p.callers, room, "caller", func(change *compare.Change) string {
		where := "- " + p.file(change.Path)
		if change.Status == compare.Renamed {
			where += " (was " + p.file(change.OldPath) + ")"
		}
		return fit(change.Edits, room/2, "call", func(edit *compare.Edit) string {
			if !isCall(edit) {
				return where + ": " + sentence(edit.Label) + ": " + joined(wordsOf(edit.After), room/8) + "\n"
			}
			verb := " calls "
			if edit.Before == nil {
				verb = " now calls "
			} else if edit.After == nil {
				verb = " no longer calls "
			}
			return where + verb + joined(newDiff(edit).inline(), room/8) + "\n"
		})
	}))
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
		if change.LoadsDifferently && !isArchived {
			files = append(files, change.Path)
		}
	}
	return titled("\n### After the merge\n\n",
		titled("- Create with `agents action create --config FILE`: ", suffixed(some(files, room/2, p.file), "\n"))+
			titled("- Archive with `agents action archive NAME`: ", suffixed(some(names, room/2, name), "\n")))
}
