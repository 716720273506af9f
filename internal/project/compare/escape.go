package compare

import (
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// This file finds the callers that a change keeps from being checked: those that seem to be gone and have only
// moved, and new ones that the config stops naming.

const uncheckedCaller = "no longer checked as a caller"

// pairEscaped gives such callers their new versions.
func (c *comparer) pairEscaped(p *pairing[*version]) {
	var escaped pairing[*version]
	extensions := map[string]bool{}
	for _, old := range p.olds {
		if old.kind == index.Caller && old.err == nil && c.isWanted(old) {
			escaped.olds = append(escaped.olds, old)
			extensions[filepath.Ext(old.rooted)] = true
		}
	}
	if escaped.olds == nil {
		return
	}
	escaped.news = c.newUncheckedCallers(func(file string) bool {
		return extensions[filepath.Ext(file)] && !isExcluded(c.After.Finder.At(file))
	})
	escaped.by(func(v *version) string { // a name such as README.md is not enough
		if found := c.callsOf(&Change{}, v); found != nil {
			return fileNameOfCaller(v) + " " + found[0].written
		}
		return ""
	})
	escaped.by(c.callsKey)
	p.pairs = append(p.pairs, escaped.pairs...)
	isPaired := map[*version]bool{}
	for _, pair := range escaped.pairs {
		isPaired[pair[0]] = true
	}
	p.olds = slices.DeleteFunc(p.olds, func(old *version) bool { return isPaired[old] })
}

// judgeNewCallers reports each new caller that the old configs would check, and the new ones do not.
func (c *comparer) judgeNewCallers() {
	named := globsOf(c.Before, (*config.Config).Callers)
	namesLess := !globsOf(c.After, (*config.Config).Callers).HasAll(named)
	excludesMore := !globsOf(c.Before, (*config.Config).Exclude).HasAll(globsOf(c.After, (*config.Config).Exclude))
	if named == nil || !namesLess && !excludesMore {
		return
	}
	wouldBeChecked := func(file string) bool { return named.Match(file) && !isExcluded(c.Before.Finder.At(file)) }
	for _, new := range c.newUncheckedCallers(wouldBeChecked) {
		if !c.mayHaveMoved(new) {
			c.weaken(c.Before.Finder.At(new.place.Real), new.place, weakening{
				subject: "callers", keys: []string{"callers", "exclude"}, saysIs: true,
				cause: "%s new, and not checked, since the config now has fewer callers", help: "Have it checked",
			})
		}
	}
}

// mayHaveMoved reports whether a new caller was paired with an old one, or has the name of an unchecked file that went.
func (c *comparer) mayHaveMoved(new *version) bool {
	isPaired := func(change *Change) bool { return change.new != nil && change.new.place.ID == new.place.ID }
	isGoneNamesake := func(file string) bool {
		return filepath.Base(file) == filepath.Base(new.place.Real) && !view.Exists(c.After.Finder.Files, file)
	}
	return slices.ContainsFunc(c.Changes, isPaired) || slices.ContainsFunc(c.unread(c.Before), isGoneNamesake)
}

// newUncheckedCallers returns those of the wanted files that are new and have calls, and that the run does not check.
func (c *comparer) newUncheckedCallers(isWanted func(file string) bool) (found []*version) {
	for _, file := range c.unread(c.After) {
		if !isWanted(file) || view.Exists(c.Before.Finder.Files, file) {
			continue
		}
		path := file
		if !c.After.Found.Request.Absolute {
			path = c.After.Finder.Short(path)
		}
		new := c.readAs(index.Caller, c.After, file, path)
		if new == nil || !new.hasCalls() {
			continue
		}
		if new.place.Calls == discover.Nothing || isExcluded(new.place) {
			new.unchecked = uncheckedCaller
			found = append(found, new)
		}
	}
	return found
}

func (c *comparer) unread(side *project.Project) []string {
	return side.Unread(c.Root, globsOf(c.Before, (*config.Config).Callers))
}

// globsOf returns one kind of glob from all of a side's configs.
func globsOf(side *project.Project, kind func(*config.Config) config.Globs) (all config.Globs) {
	for _, used := range side.Finder.Configs() {
		all = append(all, kind(used)...)
	}
	return all
}
