package compare

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// pair returns a change for each file that the run is about.
func (c *comparer) pair(olds, news []*version) (changes []*Change) {
	p := &pairing[*version]{olds: olds, news: news}
	kindOf := func(v *version) string { return v.kind.String() }
	by := func(keyOf func(*version) string) { p.by(narrowed(keyOf, kindOf)) }
	by(func(v *version) string { return v.name + "\x00" + v.place.ID })
	by(func(v *version) string { return v.name })
	by(func(v *version) string { return v.place.ID })
	p.olds = slices.DeleteFunc(p.olds, func(old *version) bool {
		new := c.stillThere(old)
		if new != nil {
			changes = append(changes, newChange(old, new))
		}
		return new != nil
	})
	p.news = slices.DeleteFunc(p.news, func(new *version) bool {
		old := c.alreadyThere(new)
		wasCaller := old != nil && old.hasCalls() // or else a caller may have moved onto it
		if wasCaller {
			changes = append(changes, newChange(old, new))
		}
		return wasCaller
	})
	by(c.contentOf)
	by(narrowed(c.callsKey, fileNameOfCaller))
	by(fileNameOfCaller)
	by(c.callsKey)
	c.pairEscaped(p)
	for _, pair := range p.pairs {
		changes = append(changes, newChange(pair[0], pair[1]))
	}
	for _, old := range p.olds {
		changes = append(changes, newChange(old, nil))
	}
	for _, new := range p.news {
		changes = append(changes, newChange(c.alreadyThere(new), new))
	}
	return slices.DeleteFunc(changes, func(change *Change) bool {
		return !c.isWanted(change.old) && !c.isWanted(change.new) && !hidesFirstCall(change)
	})
}

// hidesFirstCall reports whether a file stops being checked as a caller just as it gets a call.
func hidesFirstCall(change *Change) bool {
	wasChecked := change.old != nil && change.old.place.Calls == discover.Findings
	return wasChecked && change.new != nil && change.new.unchecked == uncheckedCaller
}

// contentOf recognises a file that was both renamed and moved.
func (c *comparer) contentOf(v *version) string {
	if v.kind == index.Action {
		return compat.ContentOf(c.load(v))
	}
	return v.text
}

// fileNameOfCaller recognises a caller that was both moved and edited.
func fileNameOfCaller(v *version) string {
	if v.kind != index.Caller {
		return ""
	}
	return path.Base(v.rooted)
}

// callsKey recognises a caller that was both renamed and edited, and has the calls that it had.
// Its type must stay too, since an example in a document does not run.
func (c *comparer) callsKey(v *version) string {
	if v.kind != index.Caller || v.err != nil || !v.hasCalls() {
		return ""
	}
	var key strings.Builder
	fmt.Fprintln(&key, path.Ext(v.rooted))
	for _, one := range c.callsOf(v) {
		fmt.Fprintln(&key, one.written, one.arguments, one.profile)
	}
	return key.String()
}

// stillThere returns the new version of a file that has not gone, though the run no longer takes it
// for what it was, or nil. A change must not escape the comparison by being excluded.
func (c *comparer) stillThere(old *version) *version {
	if old.err != nil || old.kind == index.Caller && !old.hasCalls() && !c.gainsCall(old) {
		return nil
	}
	new := c.sameFileIn(c.After, old)
	// A file that the run reads as that kind has another partner.
	if new == nil || new.place.IsOutOfGit || new.name != old.name || c.isDefinedBy(new.place.ID, old.kind) {
		return nil
	}
	place := new.place
	switch {
	case old.kind == index.Caller && new.hasCalls():
		new.unchecked = uncheckedCaller
	case old.kind == index.Action && c.load(old).Top != nil: // excluding a template is how to repair the run
		new.unchecked = "no longer linted: " + cmp.Or(place.Skipped, place.WhyNoAction(new.text), "no walk reaches it")
	case (old.kind == index.Actor || old.kind == index.Profile) && place.Skipped != "":
		new.unchecked = "no longer compared: " + place.Skipped
	}
	return new
}

// gainsCall reports whether the file at the path of an old caller that had no call is now a caller with one.
func (c *comparer) gainsCall(old *version) bool {
	return hasCallsAt(c.After, old.place.Real) && !isDefinition(c.After, old.place.Real)
}

// alreadyThere returns the old version of a caller that only the new config names, or nil. Its calls are not new.
func (c *comparer) alreadyThere(new *version) *version {
	if new.kind != index.Caller || c.Before.At(new.place.ID) != nil {
		return nil
	}
	return c.sameFileIn(c.Before, new)
}

// sameFileIn reads the file at a version's path on the other side, as the same kind. It returns nil if there is none.
func (c *comparer) sameFileIn(side *project.Project, v *version) *version {
	return c.readAs(v.kind, side, filepath.Join(c.Root, filepath.FromSlash(v.rooted)), v.place.Path)
}

// readAs reads a side's file as one kind, whatever its place says, or returns nil. Reports call it path.
func (c *comparer) readAs(kind index.Kind, side *project.Project, file, path string) *version {
	text, err := view.ReadRegular(side.Reader.Files, side.Finder.Files.Real(file))
	if err != nil {
		return nil
	}
	place := side.Finder.Within("", file)
	place.Path = path
	member := side.Reader.SurveyAs(kind, place, text)
	member.Shrink()
	return c.versionOf(member, text)
}

// isDefinedBy reports whether the run reads the file with an ID as that kind.
func (c *comparer) isDefinedBy(id string, kind index.Kind) bool {
	place := c.After.At(id)
	if place == nil {
		return false
	}
	member, _ := c.After.Member(place)
	return member.Is(kind)
}

// isWanted reports whether a version is at or below the paths given, or may be used by an action that is.
func (c *comparer) isWanted(v *version) bool {
	switch {
	case v == nil:
		return false
	case v.kind == index.Caller:
		return v.place.Calls == discover.Findings && (v.err != nil || v.hasCalls())
	case !v.place.Context:
		return true
	case v.kind == index.Action:
		return false
	}
	// An actor or a profile that no action names may be used by a call, another actor or a variable.
	users := c.After.Index.Using(v.kind, v.name)
	return users == nil && !v.place.Distant || slices.ContainsFunc(users, isInPaths)
}

func isInPaths(facts *index.Facts) bool { return !facts.Context }
