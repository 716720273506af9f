// Package review writes the Markdown page that a reviewer reads in place of the diff.
//
// review.go lays out the page, and block.go the part about one change. value.go shows values and
// their differences. All text from a project goes through text.go, which keeps it from coming alive.
package review

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Review is what the page is about.
type Review struct {
	// Against is the ref that was compared with. Without one the page lists only the findings.
	Against string
	Changes []*compare.Change
	// Results has the files that were checked. The findings of the change rules are taken from Changes instead.
	Results []*lint.Result
	// Notes say what was not judged, and Failures why the run did not complete.
	Notes, Failures []source.Note
	// Path, if set, turns a file's path into the one to show.
	Path func(string) string
}

// The room for the page and its parts, in bytes. A GitHub comment holds 65,536 characters.
const (
	pageRoom = 64_000
	// listRoom is the most that a list beside the changes takes.
	listRoom = 4_000
	// findingsRoom is kept for the other findings, if they need it. They also get what the changes leave.
	findingsRoom = 10_000
	// blockRoom is what a block may take even if that leaves none for a later one.
	blockRoom = 12_000
)

type page struct {
	Review
	findings []*finding
}

// Markdown returns the page, in GitHub's flavour. It has fewer than 65,000 bytes, and says what it left out.
func (r Review) Markdown() string {
	p := &page{Review: r}
	p.findings = findingsOf(r.Results)
	head := "## actionlint: " + p.verdict() + "\n\n" + p.summary() + "\n" +
		titled("\n### Why the run did not complete\n\n", fit(r.Failures, listRoom, "failure", p.remark))
	tail := titled("\n### Notes\n\n", fit(r.Notes, listRoom, "note", p.remark)) + p.store()
	room := pageRoom - len(head) - len(tail)
	changes := p.changes(room - len(p.findingList(findingsRoom)))
	return head + changes + p.findingList(room-len(changes)) + tail
}

// KindName returns what the review calls a kind of file.
func KindName(kind index.Kind) string {
	if kind == index.Profile {
		return "profile"
	}
	return kind.String()
}

// titled returns a section, or "" if it has no body.
func titled(title, body string) string {
	if body == "" {
		return ""
	}
	return title + body
}

func (p *page) path(path string) string {
	if p.Path != nil {
		path = p.Path(path)
	}
	return filepath.ToSlash(path)
}

func (p *page) file(path string) string { return name(p.path(path)) }

func (p *page) remark(remark source.Note) string {
	text := sentence(remark.Text)
	switch {
	case remark.Path == "":
		return "- " + sentence(message.Capitalised(remark.Text)) + "\n"
	case remark.Position.Line > 0:
		return "- " + name(p.path(remark.Path)+":"+strconv.Itoa(remark.Position.Line)) + ": " + text + "\n"
	}
	return "- " + p.file(remark.Path) + ": " + text + "\n"
}

func (p *page) verdict() string {
	counts := map[bool]int{} // by whether they need a decision
	for _, change := range p.Changes {
		for _, edit := range change.Edits {
			if weight := weightOf(edit); weight > 0 {
				counts[weight > accepted]++
			}
		}
	}
	var parts []string
	if len(p.Failures) > 0 {
		parts = append(parts, "the run did not complete")
	}
	if counts[true] == 1 {
		parts = append(parts, "1 change needs a decision")
	} else if counts[true] > 1 {
		parts = append(parts, message.Count(counts[true], "change")+" need a decision")
	}
	if counts[false] > 0 {
		parts = append(parts, message.Count(counts[false], "change")+" accepted")
	}
	parts = append(parts, p.findingCounts()...)
	switch {
	case parts != nil:
		return strings.Join(parts, " · ")
	case p.Against == "":
		return "no problems"
	case len(p.Changes) == 0:
		return "no change in meaning"
	}
	return "changes to read, and no rule objects"
}

// summary says what was compared and checked.
func (p *page) summary() string {
	checked := "Checked " + message.Count(len(p.Results), "file") + "."
	if p.Against == "" || len(p.Changes) == 0 && len(p.Failures) > 0 {
		return checked
	}
	var parts []string
	for kind := index.Action; kind <= index.Config; kind++ {
		counts := map[string]int{}
		for _, change := range p.Changes {
			if change.Kind == kind {
				counts[statusOf(change)]++
			}
		}
		for _, status := range []string{"changed", "added", "removed", "renamed", "moved"} {
			if counts[status] > 0 {
				parts = append(parts, message.Count(counts[status], KindName(kind))+" "+status)
			}
		}
	}
	return "Compared with " + name(p.Against) + titled(": ", message.And(parts)) + ". " + checked
}

// statusOf tells a file that only moved from a name that changed.
func statusOf(change *compare.Change) string {
	isNamedByPath := change.Kind == index.Caller || change.Kind == index.Config
	if change.Status == compare.Renamed && (isNamedByPath || change.Name == change.OldName) {
		return "moved"
	}
	return string(change.Status)
}

// changes returns the blocks that fit in room, then the changes that take a line each.
func (p *page) changes(room int) string {
	var detailed, callers, slight, undecided []*compare.Change
	for _, change := range p.Changes {
		weight := newBlock([]*compare.Change{change}).weight
		if weight > accepted {
			undecided = append(undecided, change)
		}
		switch {
		case len(change.Edits) == 0:
			slight = append(slight, change)
		case change.Kind == index.Caller && weight < accepted:
			callers = append(callers, change)
		default:
			detailed = append(detailed, change)
		}
	}
	const mostTrailers = 5
	trailers := some(undecided, mostTrailers, func(change *compare.Change) string { return name(change.Trailer()) })
	lists := titled("\n### Calls\n\n", fit(callers, 2*listRoom, "caller", p.callerLines)) +
		titled("\n### Other changes\n\n", fit(slight, listRoom, "file", p.slightLine))
	if undecided != nil {
		lists += "\nTo accept what is intended, give each name a line in a commit message: " + trailers + ".\n"
	}
	return p.blocks(blocksOf(detailed), room-len(lists)) + lists
}

// blocks renders as many blocks as fit in room, and gives the rest a line each.
func (p *page) blocks(blocks []block, room int) string {
	var out strings.Builder
	for i, b := range blocks {
		left := room - listRoom - out.Len()
		text := p.render(b, max(left/(len(blocks)-i), blockRoom))
		if len(text) > left {
			return out.String() + "\n### Left out for lack of room\n\n`--format json` has every edit.\n\n" +
				fit(blocks[i:], listRoom, "more change", p.titleLine)
		}
		out.WriteString(text)
	}
	return out.String()
}

func (p *page) titleLine(b block) string {
	if b.weight > accepted {
		return "- 🔴 " + p.title(b) + "\n"
	}
	return "- " + p.title(b) + "\n"
}

func (p *page) callerLines(change *compare.Change) string {
	where := "- " + p.file(change.Path)
	if change.Status == compare.Renamed {
		where += " (was " + p.file(change.OldPath) + ")"
	}
	return fit(change.Edits, listRoom, "call", func(edit *compare.Edit) string {
		if strings.HasPrefix(edit.Key, "calls.") {
			return where + ": " + newDiff(edit.Before, edit.After).show(struck, bold) + "\n"
		}
		return where + ": new " + sentence(edit.Label) + ": " + joined(wordsOf(edit.After)) + "\n"
	})
}

func (p *page) slightLine(change *compare.Change) string {
	subject := "- " + message.Capitalised(KindName(change.Kind)) + " " + name(cmp.Or(change.OldName, change.Name))
	switch statusOf(change) {
	case "moved":
		return subject + " moved to " + p.file(change.Path) + "\n"
	case "renamed":
		return subject + " renamed to " + name(change.Name) + "\n"
	}
	return subject + " " + string(change.Status) + "\n"
}

// store lists what a merge leaves to do, since CleverAgents runs actions from its store and not from their files.
func (p *page) store() string {
	var files, names []string
	for _, change := range p.Changes {
		if change.Kind != index.Action {
			continue
		}
		if change.IsToCreate() {
			files = append(files, change.Path)
		}
		if change.IsToArchive() {
			names = append(names, change.OldName)
		}
	}
	create := func(path string) string { return "- Create " + p.file(path) + "\n" }
	archive := func(action string) string { return "- Archive " + name(action) + "\n" }
	const title = "\n### After the merge\n\n" +
		"Update the store with `agents action create --config FILE` and `agents action archive NAME`.\n\n"
	return titled(title, fit(files, listRoom/2, "file", create)+fit(names, listRoom/2, "name", archive))
}
