// Package review writes the Markdown page that a reviewer reads in place of the diff.
//
// review.go lays out the page, and sections.go and findings.go write its sections. block.go and verdict.go
// write the part about one change. value.go shows values and their differences.
// All text from a project goes through text.go, which escapes it, so that it cannot become a link or markup.
package review

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/run"
)

// Review is what the page is about. If the run compared nothing, the page lists only the findings.
// Those of the change rules are taken from the Changes, and not from the Results.
type Review struct {
	run.Report
	// Path, if set, turns a file's path into the one to show.
	Path func(string) string
}

// The room for the page and its parts, in bytes. A GitHub comment holds 65,536 characters.
const (
	pageRoom = 63_000
	// sectionRoom is what each section may take, however much the others want.
	sectionRoom = 5_000
	// blockRoom is what a block may take even if that leaves none for a later one.
	blockRoom = 12_000
	// lineRoom is for a list of places or names within a line.
	lineRoom = 400
)

type page struct {
	Review
	// blocks are the gravest first. callers have no finding, and slight have no edit.
	blocks          []block
	callers, slight []*compare.Change
	// undecided have a finding that nobody accepted.
	undecided []*compare.Change
	findings  []*finding
	// refused has the paths of the files that do not load.
	refused map[string]bool
}

// Markdown returns the page, in GitHub's flavour. It has fewer than 65,000 bytes, and says what it left out.
func (r Review) Markdown() string {
	p := newPage(r)
	head := "## actionlint: " + p.verdict() + "\n\n" + p.summary() + "\n" + p.failureList() + p.overview()
	sections := []func(room int) string{p.howToAccept, p.callList, p.slightList, p.findingList, p.noteList, p.store}
	texts := make([]string, len(sections))
	spare := pageRoom - len(head)
	for i, section := range sections {
		texts[i] = section(sectionRoom)
		spare -= len(texts[i])
	}
	// What is spare goes to the blocks, and then to the first sections that can use it.
	blocks := p.blockList(spare)
	spare -= len(blocks)
	for i, section := range sections {
		if spare > sectionRoom && strings.Contains(texts[i], leftOutMark) {
			spare += len(texts[i])
			texts[i] = section(spare)
			spare -= len(texts[i])
		}
	}
	return head + blocks + strings.Join(texts, "")
}

func newPage(r Review) *page {
	p := &page{Review: r, findings: findingsOf(r.Results), refused: map[string]bool{}}
	for _, result := range r.Results {
		p.refused[result.Path] = p.refused[result.Path] || result.Refused
	}
	var detailed []*compare.Change
	for _, change := range r.Changes {
		weight := weightOf(change.Edits...)
		if weight > accepted {
			p.undecided = append(p.undecided, change)
		}
		switch {
		case len(change.Edits) == 0:
			p.slight = append(p.slight, change)
		case change.Kind == index.Caller && weight == 0:
			p.callers = append(p.callers, change)
		default:
			detailed = append(detailed, change)
		}
	}
	p.blocks = blocksOf(detailed)
	return p
}

// KindName returns what the review calls a kind of file.
func KindName(kind index.Kind) string {
	if kind == index.Profile {
		return "profile"
	}
	return kind.String()
}

// titled returns a section, or "" if it has no body.
func titled(title, body string) string { return between(title, body, "") }

// between returns body with a text on each side, or "" if there is no body.
func between(before, body, after string) string {
	if body == "" {
		return ""
	}
	return before + body + after
}

func (p *page) path(path string) string {
	if p.Path != nil {
		path = p.Path(path)
	}
	return filepath.ToSlash(path)
}

// place returns path:line, or only the path for line 0.
func (p *page) place(path string, line int) string {
	if line == 0 {
		return p.path(path)
	}
	return p.path(path) + ":" + strconv.Itoa(line)
}

func (p *page) file(path string) string { return name(p.path(path)) }

// counted returns "1 call breaks" or "2 calls break".
func counted(count int, noun, verb string) string {
	if count == 1 {
		verb += "s"
	}
	return message.Count(count, noun) + " " + verb
}

// tally counts the edits that need a decision, those that were accepted, and the other things to read.
func (p *page) tally() (open, settled, others int) {
	for _, b := range p.blocks {
		for _, edit := range b.Edits {
			switch weight := weightOf(edit); {
			case weight > accepted:
				open += len(b.all)
			case weight == accepted:
				settled += len(b.all)
			case b.Status != compare.Added:
				others++
			}
		}
		if b.Status == compare.Added && b.weight <= 0 { // a new file is one change
			others++
		}
	}
	for _, change := range p.callers {
		others += len(change.Edits)
	}
	for _, change := range p.slight {
		if statusOf(change) != "moved" {
			others++
		}
	}
	return open, settled, others
}

// verdict starts with what fails the run.
func (p *page) verdict() string {
	open, settled, others := p.tally()
	var parts []string
	add := func(count int, part string) {
		if count > 0 {
			parts = append(parts, part)
		}
	}
	add(len(p.Failures), "the run did not complete")
	add(open, counted(open, "change", "need")+" a decision")
	parts = append(parts, p.findingCounts()...)
	add(settled, message.Count(settled, "change")+" accepted")
	if open+settled > 0 {
		add(others, strconv.Itoa(others)+" more to read")
	} else {
		add(others, message.Count(others, "change")+" to read")
	}
	if parts == nil && p.Against == "" {
		parts = []string{"no problems"}
	} else if parts == nil {
		parts = []string{"no change in meaning"}
	}
	add(len(p.Notes), message.Count(len(p.Notes), "note"))
	return strings.Join(parts, " · ")
}

// summary says what was compared and checked.
func (p *page) summary() string {
	checked := "Checked " + message.Count(len(p.Results), "file") + "."
	if p.Baselined > 0 {
		checked += " A baseline hides " + message.Count(p.Baselined, "finding") + "."
	}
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

// statusOf tells a file that only moved from one whose name or meaning changed.
func statusOf(change *compare.Change) string {
	isMoved := change.Status == compare.Renamed && (isNamedByPath(change) || change.Name == change.OldName)
	switch {
	case !isMoved:
		return string(change.Status)
	case len(change.Edits) > 0:
		return "changed"
	}
	return "moved"
}

func isNamedByPath(change *compare.Change) bool {
	return change.Kind == index.Caller || change.Kind == index.Config
}
