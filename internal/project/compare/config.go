package compare

import (
	"errors"
	"io/fs"
	"slices"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// configs is what a comparison knows about the config files.
type configs struct {
	// configChanges has a change for each file of a config in use, also if it has no edit.
	configChanges []*Change
	byConfigPath  map[string]*Change
	weakenings    []*weakening
	byWeakening   map[weakeningKey]*weakening
	// reportedPolicies has the policies that were weakened as a whole, for each old and new config.
	reportedPolicies map[[2]*config.Config]map[string]bool
}

func pathOf(c *config.Config) string {
	if c == nil {
		return ""
	}
	return c.Path
}

// compareConfigFiles lists the edits of each file that is part of a config in use, on either side.
func (c *comparer) compareConfigFiles() {
	c.byConfigPath = map[string]*Change{}
	c.byWeakening = map[weakeningKey]*weakening{}
	c.reportedPolicies = map[[2]*config.Config]map[string]bool{}
	for _, used := range slices.Concat(c.After.Finder.Configs(), c.Before.Finder.Configs()) {
		for _, part := range used.Parts() {
			c.configChange(part)
		}
	}
	for _, failure := range c.Before.Finder.ConfigFailures() {
		c.note(failure.Path, "at "+c.Ref+" this config has a mistake, so only the rest of it counts: "+failure.Text)
	}
}

// configChange returns the change to one file of a config.
func (c *comparer) configChange(part *config.Part) *Change {
	if known := c.byConfigPath[part.Path]; known != nil {
		return known
	}
	old := c.configVersion(c.Before, part.Path)
	new := c.configVersion(c.After, part.Path)
	if old == nil && new == nil { // a link that leads nowhere
		new = c.fileVersion(c.After, part.Path, "")
	}
	change := newChange(old, new)
	switch {
	case old != nil && old.err != nil && !errors.Is(old.err, view.ErrOutside):
		c.reportUnreadable(change)
	case old == nil || new == nil || old.text != new.text:
		change.Edits = configEdits(old, new)
	}
	c.byConfigPath[part.Path] = change
	c.configChanges = append(c.configChanges, change)
	return change
}

// isGone reports whether there was a config, and its file is no longer there.
func (c *comparer) isGone(old *config.Config) bool {
	return old != nil && c.configChange(&old.Part).new == nil
}

// isNew reports whether there is a config, and its file was not there before.
func (c *comparer) isNew(new *config.Config) bool {
	return new != nil && c.configChange(&new.Part).old == nil
}

// configVersion returns the config file at an absolute path on one side, or nil if that has none.
func (c *comparer) configVersion(side *project.Project, path string) *version {
	if fixed := side.Finder.FixedConfig(); pathOf(fixed) == path { // it may be a pipe
		return c.fileVersion(side, path, fixed.Text)
	}
	text, err := view.ReadRegular(side.Finder.Files, side.Finder.Files.Real(path))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	v := c.fileVersion(side, path, text)
	v.err = err
	return v
}

// fileVersion returns the version of a config or a baseline.
func (c *comparer) fileVersion(side *project.Project, path, text string) *version {
	place := side.Finder.At(path)
	place.Path = side.Finder.Short(path)
	return c.newVersion(index.Config, place, text)
}
