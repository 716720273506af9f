package compare

import (
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// This file finds the callers that seem to be gone, and have only moved to where no config names them.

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
	escaped.news = c.newUncheckedCallers(extensions)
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

// newUncheckedCallers returns the new files with one of some extensions that have calls, and that no config names.
func (c *comparer) newUncheckedCallers(extensions map[string]bool) (found []*version) {
	for _, file := range c.After.Unread(c.Root) {
		if !extensions[filepath.Ext(file)] || view.Exists(c.Before.Finder.Files, file) {
			continue
		}
		path := file
		if !c.After.Found.Request.Absolute {
			path = c.After.Finder.Short(path)
		}
		new := c.readAs(index.Caller, c.After, file, path)
		if new != nil && new.place.Calls == discover.Nothing && !isExcluded(new.place) && new.hasCalls() {
			new.unchecked = uncheckedCaller
			found = append(found, new)
		}
	}
	return found
}
