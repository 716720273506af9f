package compare

import (
	"cmp"
	"iter"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Change is what happened to one action, actor, profile, caller or config. A baseline counts as a config.
type Change struct {
	Kind   index.Kind
	Status Status
	// Name is the name that the file defines, or else its path from the repository's root.
	// Path is what reports call the file. For something removed, both are the old ones.
	Name, Path string
	// OldName and OldPath are empty for something added.
	OldName, OldPath string
	Edits            []*Edit
	// UsedBy has the actions that name an actor or a profile, or the callers of an action.
	UsedBy []*index.Facts
	// LoadsDifferently says that a definition itself was added or edited, and not only its comments or its path.
	// LosesName says that nothing defines OldName now.
	LoadsDifferently, LosesName bool

	old, new *version
	// replaced is the other file whose place an actor or a profile takes, or the first of several.
	replaced *version
	// predecessor is that file, if there is only one and its name is gone. The change is then a rename in effect.
	predecessor *version
	// isTied says that other files may decide a finding: a custom profile's, or the caller that a call came from.
	isTied bool
}

// Status says what became of a file as a whole.
type Status string

// The statuses.
const (
	Added   Status = "added"
	Changed Status = "changed"
	Renamed Status = "renamed" // it has another name, or another path
	Removed Status = "removed"
)

// Edit is one difference in meaning. Its fields are those of [compat.Edit].
type Edit struct {
	Key, Label    string
	Before, After any
	IsProse       bool
	// Findings is empty for an edit that only a person can judge.
	Findings []*Finding

	span source.Span // set for a key of a config
}

// Finding is a concern that a change rule reports.
type Finding struct {
	compat.Concern
	Rule *lint.Rule
	// Span is in the change's file.
	Span source.Span
	// Uses are the calls that break, or the places that name an actor or a profile.
	// Mentions are the places in callers that have the action's name, and are no checked call.
	Uses, Mentions []source.Related
	// Files are those in which an edit of a config has less checked, by their paths from the root.
	Files []string
	// NewProfile is set for a change to a profile that the base lacks. That has no findings of its own.
	NewProfile *loader.File
	// Acceptance is set if the change was declared to be intended.
	Acceptance *Acceptance
	// Outdated says why a trailer that names the change does not accept this finding.
	Outdated string

	level lint.Severity
}

// Acceptance says who called a change intended. Both fields are empty for the flag --accept.
type Acceptance struct{ Commit, Reason string }

// Severity is that of the finding's diagnostic.
func (f *Finding) Severity() lint.Severity {
	if f.Acceptance != nil {
		return lint.Info
	}
	return f.level
}

// Covers reports whether accepting a finding also accepts a later one with the same state.
func (f *Finding) Covers(later *Finding) bool {
	return later.NewProfile == nil || staysAsStrict(f.NewProfile, later.NewProfile)
}

// Findings yields the findings of all the edits.
func (c *Change) Findings() iter.Seq[*Finding] {
	return func(yield func(*Finding) bool) {
		for _, edit := range c.Edits {
			for _, finding := range edit.Findings {
				if !yield(finding) {
					return
				}
			}
		}
	}
}

// Names returns the names by which the change can be accepted. The first is the one to suggest.
func (c *Change) Names() (names []string) {
	for _, v := range []*version{c.new, c.old, c.predecessor} {
		if v == nil {
			continue
		}
		for _, name := range []string{v.name, v.rooted} {
			if name != "" && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// DependsOnOthers reports whether other files than the change's own may decide its findings.
func (c *Change) DependsOnOthers() bool {
	return c.Kind == index.Config || c.replaced != nil || c.isTied
}

// Replaces returns the path of the other file that an actor or a profile is compared with, or "".
func (c *Change) Replaces() string {
	if c.replaced == nil {
		return ""
	}
	return c.replaced.place.Path
}

// Old returns the place and the text of the file before the change. The place is nil if it was added.
func (c *Change) Old() (*discover.Place, string) { return c.old.placeAndText() }

// New returns the place and the text of the file now. The place is nil if it was removed.
func (c *Change) New() (*discover.Place, string) { return c.new.placeAndText() }

func (v *version) placeAndText() (*discover.Place, string) {
	if v == nil {
		return nil, ""
	}
	return v.place, v.text
}

// newChange returns a change with no edit yet. One of the versions may be nil.
func newChange(old, new *version) *Change {
	latest := cmp.Or(new, old)
	c := &Change{Kind: latest.kind, Path: latest.place.Path, old: old, new: new}
	c.Name = c.Names()[0]
	if old != nil {
		c.OldName = cmp.Or(old.name, old.rooted)
		c.OldPath = old.place.Path
	}
	switch {
	case old == nil:
		c.Status = Added
	case new == nil:
		c.Status = Removed
	case new.name == "" && old.name != "": // the file has an error, and most likely keeps its name
		c.Name = old.name
		c.Status = Changed
	case old.name != new.name && old.name != "", c.isMoved():
		c.Status = Renamed
	default:
		c.Status = Changed
	}
	return c
}

// isMoved is false for a link that leads to another file, and for a path that is only spelt differently.
func (c *Change) isMoved() bool {
	return c.old != nil && c.new != nil && c.old.place.ID != c.new.place.ID && c.old.rooted != c.new.rooted
}

// edit returns the change's edit with a key, and adds one if there is none.
func (c *Change) edit(key, label string) *Edit {
	for _, edit := range c.Edits {
		if edit.Key == key {
			return edit
		}
	}
	edit := &Edit{Key: key, Label: label}
	c.Edits = append(c.Edits, edit)
	return edit
}
