package compare

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// pairing gives old files the new ones that took their place.
type pairing struct {
	// olds and news have no partner yet.
	olds, news []*version
	changes    []*Change
}

// pair returns a change for each file that the run is about. The keys go from the surest to the least sure.
func (c *comparer) pair(olds, news []*version) []*Change {
	p := &pairing{olds: olds, news: news}
	p.by(func(v *version) string { return v.name + "\x00" + v.place.ID })
	p.by(func(v *version) string { return v.name })
	p.by(func(v *version) string { return v.place.ID })
	p.olds = slices.DeleteFunc(p.olds, func(old *version) bool {
		new := c.stillThere(old)
		if new != nil {
			p.changes = append(p.changes, newChange(old, new))
		}
		return new != nil
	})
	p.by(c.contentOf)
	p.by(fileNameOfCaller)
	for _, old := range p.olds {
		p.changes = append(p.changes, newChange(old, nil))
	}
	for _, new := range p.news {
		p.changes = append(p.changes, newChange(nil, new))
	}
	return slices.DeleteFunc(p.changes, func(change *Change) bool { return !c.isWanted(change.old) && !c.isWanted(change.new) })
}

// by gives each old file the first new one of its kind that has the same key. "" matches nothing.
func (p *pairing) by(keyOf func(*version) string) {
	if len(p.olds) == 0 || len(p.news) == 0 {
		return
	}
	type key struct {
		kind index.Kind
		text string
	}
	waiting := map[key][]*version{}
	for _, new := range p.news {
		if k := (key{new.kind, keyOf(new)}); k.text != "" {
			waiting[k] = append(waiting[k], new)
		}
	}
	isPaired := map[*version]bool{}
	for _, old := range p.olds {
		k := key{old.kind, keyOf(old)}
		if len(waiting[k]) > 0 {
			new := waiting[k][0]
			waiting[k] = waiting[k][1:]
			isPaired[old] = true
			isPaired[new] = true
			p.changes = append(p.changes, newChange(old, new))
		}
	}
	p.olds = slices.DeleteFunc(p.olds, func(v *version) bool { return isPaired[v] })
	p.news = slices.DeleteFunc(p.news, func(v *version) bool { return isPaired[v] })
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

// stillThere returns the new version of a file that has not gone, though the run no longer takes it
// for what it was, or nil. A change must not escape the comparison by being excluded.
func (c *comparer) stillThere(old *version) *version {
	if old.err != nil || old.kind == index.Caller && !old.hasCalls() {
		return nil
	}
	finder := c.After.Finder
	file := filepath.Join(c.Root, filepath.FromSlash(old.rooted))
	text, err := view.ReadRegular(c.After.Reader.Files, finder.Files.Real(file))
	if err != nil {
		return nil
	}
	place := finder.Within("", file)
	place.Path = old.place.Path
	member := c.After.Reader.SurveyAs(old.kind, place, text)
	member.Shrink()
	new := c.versionOf(member, text)
	if place.IsOutOfGit() || new.name != old.name || c.isDefinedBy(place.ID, old.kind) {
		return nil
	}
	switch {
	case old.kind == index.Caller && new.hasCalls():
		new.unchecked = "no longer checked as a caller"
	case old.kind == index.Action:
		new.unchecked = "no longer linted: " + cmp.Or(place.Skipped, place.WhyNoAction(text), "no walk reaches it")
	case old.kind != index.Caller && place.Skipped != "":
		new.unchecked = "no longer compared: " + place.Skipped
	}
	return new
}

// isDefinedBy reports whether the run reads the file with an ID as that kind. It then has another partner.
func (c *comparer) isDefinedBy(id string, kind index.Kind) bool {
	place := c.After.At(id)
	if place == nil {
		return false
	}
	member, _ := c.After.Member(place)
	return member.Is(kind)
}

// isWanted reports whether a version is at or below the paths given, or is used by an action that is.
func (c *comparer) isWanted(v *version) bool {
	switch {
	case v == nil:
		return false
	case v.kind == index.Caller:
		return v.place.Calls == discover.Findings && (v.err != nil || v.hasCalls())
	case !v.place.Context:
		return true
	}
	return v.kind != index.Action && slices.ContainsFunc(c.After.Index.Using(v.kind, v.name), isInPaths)
}

func isInPaths(facts *index.Facts) bool { return !facts.Context }
