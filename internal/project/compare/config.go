package compare

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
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

// setting is one value of a config, at the depth at which a reviewer wants to see it.
type setting struct {
	label string
	value any
	span  source.Span
}

func configEdits(old, new *version) (edits []*Edit) {
	before := settingsOf(old)
	after := settingsOf(new)
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	slices.Sort(keys)
	mask := secret.NewMasker(slices.Concat(passwordsIn(before), passwordsIn(after)))
	for _, key := range slices.Compact(keys) {
		was, is := before[key], after[key]
		if !reflect.DeepEqual(was.value, is.value) {
			edits = append(edits, &Edit{
				Key: secret.Mask(key), Label: cmp.Or(is.label, was.label),
				Before: redact(key, was.value, mask), After: redact(key, is.value, mask), span: is.span,
			})
		}
	}
	return edits
}

// settingsOf returns the settings of a version, which may be nil, by their dotted keys.
func settingsOf(v *version) map[string]setting {
	settings := map[string]setting{}
	if v == nil {
		return settings
	}
	root := yamltree.Parse(v.text).Root
	if root == nil {
		return settings
	}
	for _, top := range root.Entries() {
		key := top.Key.Text
		if top.Value.Kind != yamltree.Mapping {
			settings[key] = setting{message.Quote(key), plain(top.Value), top.Key.Span}
		}
		for _, entry := range top.Value.Entries() {
			label := cmp.Or(settingLabels[key], key) + " " + message.Quote(entry.Key.Text)
			settings[key+"."+entry.Key.Text] = setting{label, plain(entry.Value), entry.Key.Span}
		}
	}
	return settings
}

var settingLabels = map[string]string{
	"rules": "level of", "policies": "policy", "env": "variable", "deprecated": "deprecation of",
}

// plain returns a node as data in which each scalar is its text, so that `off` does not become false.
func plain(node *yamltree.Node) any {
	switch node.Kind {
	case yamltree.Mapping:
		entries := map[string]any{}
		for _, entry := range node.Entries() {
			entries[entry.Key.Text] = plain(entry.Value)
		}
		return entries
	case yamltree.Sequence:
		var items []any
		for _, item := range node.Items {
			items = append(items, plain(item))
		}
		return items
	}
	return node.Text
}

// redact returns a setting's value without its secrets. name is the key that holds it.
func redact(name string, value any, mask func(string) string) any {
	switch value := value.(type) {
	case map[string]any:
		entries := map[string]any{}
		for key, entry := range value {
			entries[secret.Mask(key)] = redact(name+"_"+key, entry, mask)
		}
		return entries
	case []any:
		var items []any
		for _, item := range value {
			items = append(items, redact(name, item, mask))
		}
		return items
	case string:
		if isPassword(name, value) {
			return secret.Redacted
		}
		return mask(value)
	}
	return nil
}

func isPassword(key, value string) bool {
	variable, isEnv := strings.CutPrefix(key, "env.")
	return isEnv && secret.IsDefault(variable, value)
}

// passwordsIn returns the values of the secret variables, which an alias may repeat under another name.
func passwordsIn(settings map[string]setting) (passwords []string) {
	for key, s := range settings {
		if text, _ := s.value.(string); isPassword(key, text) {
			passwords = append(passwords, text)
		}
	}
	return passwords
}
