// Package config parses .actionlint.yaml, and says which settings apply to each file.
// It opens no file itself, so the text can come from the disk, a buffer or a commit.
package config

import (
	"cmp"
	"maps"
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// FileName is the name of the config file.
const FileName = ".actionlint.yaml"

// MisnamedFile is what people often call it. Such a file is not read.
const MisnamedFile = ".actionlint.yml"

// Levels are what a rule can be set to.
var Levels = []string{"error", "warning", "info", lint.Off}

// Config is one config file, merged with those that it extends. A nil Config is the default.
type Config struct {
	Part
	// Bases are the files that it extends, directly or not.
	Bases []*Part

	include, exclude, callers Globs
	baseline                  string
	settings                  lint.Settings
	overrides                 []override
	definitions               map[string]PolicyDefinition
	notes                     []source.Note
	// deprecations has the place where each deprecated action is named.
	deprecations map[string]source.Related
}

// Part is one of the files that make up a config.
type Part struct {
	// The text's Path is absolute.
	*source.NamedText
	// Problems are the file's mistakes. The rest of it still applies.
	Problems []source.Problem
}

type override struct {
	files Globs
	rules map[string]string
}

// none stands in for a nil Config. Nothing changes it.
var none Config

func (c *Config) orDefault() *Config {
	if c == nil {
		return &none
	}
	return c
}

// Env returns the values of the variables, which are the same for all of the config's files.
func (c *Config) Env() map[string]string { return c.orDefault().settings.Env }

// SettingsFor returns the settings for the file at an absolute path.
func (c *Config) SettingsFor(file string) lint.Settings {
	c = c.orDefault()
	settings := c.settings
	for _, override := range c.overrides {
		if override.files.Match(file) {
			settings.Rules = merged(settings.Rules, override.rules)
		}
	}
	for _, policy := range settings.Own {
		if c.definitions[policy.ID].appliesTo(file) {
			continue
		}
		if policy.CheckProject != nil {
			level := cmp.Or(settings.Rules[policy.ID], policy.Severity.String())
			settings.OnCalls = merged(settings.OnCalls, map[string]string{policy.ID: level})
		}
		settings.Rules = merged(settings.Rules, map[string]string{policy.ID: lint.Off})
	}
	return settings
}

// OverriddenBy returns the files of the override that decides a rule's level at an absolute path, or nil.
func (c *Config) OverriddenBy(file, rule string) Globs {
	for _, override := range slices.Backward(c.orDefault().overrides) {
		if override.rules[rule] != "" && override.files.Match(file) {
			return override.files
		}
	}
	return nil
}

// merged returns a new map of levels, in which the second one's win.
func merged(first, second map[string]string) map[string]string {
	levels := make(map[string]string, len(first)+len(second))
	maps.Copy(levels, first)
	maps.Copy(levels, second)
	return levels
}

// Parts returns the config's own file, and then those that it extends.
func (c *Config) Parts() []*Part {
	if c == nil {
		return nil
	}
	return append([]*Part{&c.Part}, c.Bases...)
}

// Equal reports whether two configs are made of the same files, with the same texts.
func (c *Config) Equal(other *Config) bool {
	return c == other || slices.EqualFunc(c.Parts(), other.Parts(), func(a, b *Part) bool {
		// A file that cannot be read has no text, but a problem.
		return a.Path == b.Path && a.Text == b.Text && len(a.Problems) == len(b.Problems)
	})
}

// Broken reports whether the config has a mistake.
func (c *Config) Broken() bool {
	hasProblems := func(part *Part) bool { return len(part.Problems) > 0 }
	return c != nil && (hasProblems(&c.Part) || slices.ContainsFunc(c.Bases, hasProblems))
}

// Failures returns the mistakes of the config and its bases, one line each.
func (c *Config) Failures() (failures []source.Note) {
	for _, part := range c.Parts() {
		for _, problem := range part.Problems {
			failures = append(failures, part.Note(problem.Span, message.Sentences(problem.Cause, problem.Help)))
		}
	}
	return failures
}

// Notes returns what has no effect in the config, and is not refused since an earlier release took it.
func (c *Config) Notes() []source.Note { return c.orDefault().notes }

// Include returns the globs of the files that are actions whatever they hold.
func (c *Config) Include() Globs { return c.orDefault().include }

// Exclude returns the globs of the files that a walk skips.
func (c *Config) Exclude() Globs { return c.orDefault().exclude }

// Callers returns the globs of the files whose calls are checked.
func (c *Config) Callers() Globs { return c.orDefault().callers }

// Baseline returns the absolute path of the baseline, or "".
func (c *Config) Baseline() string { return c.orDefault().baseline }

// Policies returns the rules that the config defines.
func (c *Config) Policies() []*lint.Rule { return c.orDefault().settings.Own }

// Selectors returns the globs that are a mistake if they match no file.
func (c *Config) Selectors() Globs {
	c = c.orDefault()
	globs := slices.Clone(c.include)
	for _, override := range c.overrides {
		globs = append(globs, override.files...)
	}
	for _, rule := range c.settings.Own {
		if definition := c.definitions[rule.ID]; definition.Policy != nil {
			globs = append(globs, definition.Files...)
		}
	}
	return globs
}
