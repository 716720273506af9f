package compare

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// This file finds the callers that a change keeps from being checked: those that seem to be gone and have only
// moved, and new ones that the config stops naming.

const uncheckedCaller = "no longer checked as a caller"

// pairEscaped gives the callers that moved their new versions.
func (c *comparer) pairEscaped(p *pairing[*version]) {
	var gone []*version
	for _, old := range p.olds {
		if old.kind == index.Caller && old.err == nil && c.isWanted(old) {
			gone = append(gone, old)
		}
	}
	if gone == nil {
		return
	}
	named := c.oldCallers()
	escaped := c.pairByCalls(gone, c.uncheckedOnlyIn(c.After, c.Before, func(file string) bool {
		isHiddenDocument := calls.IsDocument(file, "") && c.isHiddenFrom(named, file) // such as a release note
		return !isHiddenDocument && !isExcluded(c.After.Finder.At(file))
	}))
	escaped.by(c.callsButForProfiles)
	p.pairs = append(p.pairs, escaped.pairs...)
	isPaired := map[*version]bool{}
	for _, pair := range escaped.pairs {
		isPaired[pair[0]] = true
	}
	p.olds = slices.DeleteFunc(p.olds, func(old *version) bool { return isPaired[old] })
}

// pairByCalls recognises the callers that moved.
func (c *comparer) pairByCalls(olds, news []*version) *pairing[*version] {
	p := &pairing[*version]{olds: olds, news: news}
	p.by(func(v *version) string { // a name such as README.md is not enough
		if found := c.callsOf(v); found != nil {
			return fileNameOfCaller(v) + " " + found[0].written
		}
		return ""
	})
	p.by(c.callsKey)
	return p
}

// callsButForProfiles recognises a caller whose name, extension and profiles may all have changed.
func (c *comparer) callsButForProfiles(v *version) string {
	var key strings.Builder
	for _, one := range c.callsOf(v) {
		fmt.Fprintln(&key, one.isExample, one.written, one.arguments, one.others)
	}
	return key.String()
}

// judgeNewCallers reports each new caller that the old configs would check, and the new ones do not.
func (c *comparer) judgeNewCallers() {
	named := c.oldCallers()
	if named == nil || slices.EqualFunc(c.Before.Finder.Configs(), c.After.Finder.Configs(), haveSameCallers) {
		return
	}
	news := c.uncheckedOnlyIn(c.After, c.Before, func(file string) bool {
		return named.Match(file) && !c.isHiddenFrom(named, file) && !isExcluded(c.Before.Finder.At(file))
	})
	for _, new := range c.withoutMoved(news) {
		if isExcluded(new.place) {
			c.weaken(c.Before.Finder.At(new.place.Real), new.place, newlyExcluded)
		} else {
			c.reportDropped(new.place.Real)
		}
	}
}

// isHiddenFrom reports whether a file is in a hidden folder that none of the globs spells out.
func (c *comparer) isHiddenFrom(globs config.Globs, file string) bool {
	for folder := filepath.Dir(file); len(folder) > len(c.Root); folder = filepath.Dir(folder) {
		if strings.HasPrefix(filepath.Base(folder), ".") && !globs.SpellOut(folder) {
			return true
		}
	}
	return false
}

// reportDropped reports a new caller at each config that named it, which need not be the nearest to it.
func (c *comparer) reportDropped(file string) {
	for _, old := range c.Before.Finder.Configs() {
		if !old.Callers().Match(file) {
			continue
		}
		new := c.After.Finder.At(old.Path)
		new.Real = file // which the finding lists
		c.weaken(c.Before.Finder.At(old.Path), new, weakening{
			subject: "callers", keys: []string{"callers"}, listing: filesFirst,
			cause: "new, and not checked, since 'callers' now names less", help: "Have it checked",
		})
	}
}

func haveSameCallers(a, b *config.Config) bool {
	return a.Path == b.Path && a.Callers().Equal(b.Callers()) && a.Exclude().Equal(b.Exclude())
}

func (c *comparer) oldCallers() (named config.Globs) {
	for _, old := range c.Before.Finder.Configs() {
		named = append(named, old.Callers()...)
	}
	return named
}

// withoutMoved leaves out the new callers that are old ones at another path.
func (c *comparer) withoutMoved(news []*version) []*version {
	if news == nil {
		return nil
	}
	var retired pairing[*version]
	isReported := map[string]bool{}
	for _, change := range c.Changes {
		if change.Kind != index.Caller || change.old == nil {
			continue
		}
		if change.new == nil {
			retired.olds = append(retired.olds, change.old)
		} else {
			isReported[change.new.place.ID] = true
		}
	}
	retired.news = slices.DeleteFunc(news, func(new *version) bool { return isReported[new.place.ID] })
	retired.by(c.callsKey) // one whose calls change as it moves is still in use
	neverChecked := c.uncheckedOnlyIn(c.Before, c.After, c.oldCallers().Match)
	return c.pairByCalls(neverChecked, retired.news).news
}

// uncheckedOnlyIn returns those of the wanted files that one side has and does not check, though they have calls,
// and that the other side lacks.
func (c *comparer) uncheckedOnlyIn(side, other *project.Project, isWanted func(file string) bool) (found []*version) {
	for _, file := range side.Unread(c.Root, c.oldCallers()) {
		if !isWanted(file) || view.Exists(other.Finder.Files, file) || !hasCallsAt(side, file) {
			continue
		}
		v := c.readAs(index.Caller, side, file, side.Finder.Spell(side.Found.Request, file))
		if v == nil || isDefinition(side, file) {
			continue
		}
		if v.place.Calls == discover.Nothing || v.place.Skipped != "" {
			v.unchecked = uncheckedCaller
			found = append(found, v)
		}
	}
	return found
}

// hasCallsAt is cheaper than reading a version, which asks git about each file that it does not track.
func hasCallsAt(side *project.Project, file string) bool {
	text, err := view.ReadRegular(side.Reader.Files, file)
	return err == nil && hasCalls(calls.Find(file, text), file, text)
}

// isDefinition reports whether a side reads a file as an action, an actor or a profile.
func isDefinition(side *project.Project, file string) bool {
	place := side.AtPath(file)
	if place == nil {
		return false
	}
	member, err := side.Member(place)
	return err == nil && member.Facts != nil
}
