// Package project loads the files of a view, by the same code for the command, the language
// server and the old side of a comparison.
//
// A [Reader] takes one file through the first stage: the file rules, and its facts. The result is
// a [Member]. [Member.Check] is the second stage: the project rules, over the index of all facts.
package project

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/baseline"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// Project is the files that one walk found in a view.
type Project struct {
	Reader *Reader
	Finder *discover.Finder
	Found  *discover.Found
	// Index has the facts of the members that were read, and Known returns the one at a place, or nil.
	// Both are nil for a project whose files are read only where they are needed, as a commit's are.
	Index *index.Index
	Known func(*discover.Place) *Member
	// Baseline is the absolute path of a baseline that takes the place of the configs' own.
	Baseline string

	once    sync.Once
	byID    []*discover.Place // without those that are skipped
	callers []*discover.Place

	unreadOnce sync.Once
	unread     []string
}

func (p *Project) sortPlaces() {
	p.byID = make([]*discover.Place, 0, len(p.Found.Places))
	for _, place := range p.Found.Places {
		if place.Skipped != "" {
			continue
		}
		p.byID = append(p.byID, place)
		if place.Calls != discover.Nothing {
			p.callers = append(p.callers, place)
		}
	}
	order.By(p.byID, idOf)
}

func idOf(place *discover.Place) string { return place.ID }

// Callers returns the places of the files that may call actions.
func (p *Project) Callers() []*discover.Place {
	p.once.Do(p.sortPlaces)
	return p.callers
}

// Unread returns those of [discover.Finder.FilesBelow] that the walk did not take for callers.
// It takes another walk, which is done once, since an editor asks after each keystroke. So the
// arguments must be the same in every call.
func (p *Project) Unread(root string, callers config.Globs) []string {
	p.unreadOnce.Do(func() {
		p.unread = slices.DeleteFunc(p.Finder.FilesBelow(root, callers), func(file string) bool {
			place := p.AtPath(file)
			return place != nil && place.Calls != discover.Nothing
		})
	})
	return p.unread
}

// BaselineEntries returns the entries of the baseline at an absolute path, each with the absolute path
// of its file.
func (p *Project) BaselineEntries(path string) (entries []baseline.Entry, err error) {
	stored, err := baseline.Read(p.Finder.Files, path)
	if err != nil {
		return nil, err
	}
	for _, entry := range stored.Entries {
		entry.File = stored.Absolute(entry.File)
		entries = append(entries, entry)
	}
	return entries, nil
}

// At returns the place of the file with an ID, or nil if the walk did not meet it or skipped it.
func (p *Project) At(id string) *discover.Place {
	p.once.Do(p.sortPlaces)
	if found := order.Find(p.byID, id, idOf); found != nil {
		return *found
	}
	return nil
}

// AtPath is At for a file's real path.
func (p *Project) AtPath(real string) *discover.Place { return p.At(p.Finder.Files.System().ID(real)) }

func (p *Project) known(place *discover.Place) *Member {
	if p.Known == nil {
		return nil
	}
	return p.Known(place)
}

// HasOldText is [Member.HasOldText] for one of the project's places. It is false if the file was not read.
func (p *Project) HasOldText(place *discover.Place) bool {
	known := p.known(place)
	return known != nil && known.HasOldText
}

// Member returns the file at one of the project's places, and reads it if that is still to do.
func (p *Project) Member(place *discover.Place) (*Member, error) {
	if known := p.known(place); known != nil {
		return known, nil
	}
	member, err := p.Reader.Survey(place)
	if err == nil {
		member.Shrink()
	}
	return member, err
}

// ReadText returns the text of the file at one of the project's places. It does not read a named
// file twice, since that may be a pipe.
func (p *Project) ReadText(place *discover.Place) (string, error) {
	if known := p.known(place); known != nil {
		return known.ReadText()
	}
	return view.Read(p.Reader.Files, place.Real)
}

// In returns the project that the same request finds in another view, with none of its files read.
func (p *Project) In(files view.View) *Project {
	finder := discover.NewFinder(files, p.Finder.Options)
	if fixed := p.Finder.FixedConfig(); fixed != nil {
		if text, err := view.Read(files, fixed.Path); err == nil { // a view that lacks it is left with its own configs
			finder.UseConfig(fixed.Path, text)
		}
	}
	return &Project{
		Reader: &Reader{Linter: p.Reader.Linter, Files: files},
		Finder: finder, Found: finder.Walk(p.Found.Request), Baseline: p.Baseline,
	}
}

// StaleDeprecations notes the deprecated names that no action has, where the walk saw every action that might.
func (p *Project) StaleDeprecations() (notes []source.Note) {
	for _, c := range p.Finder.Configs() {
		for _, note := range c.StaleDeprecations(p.Index) {
			isSeen := p.Found.Covers(filepath.Dir(note.Path))
			note.Path = p.Finder.Short(note.Path)
			if isSeen && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}
