// Package config parses .actionlint.yaml, and says which settings apply to each file.
// It reads no file itself, so the text can come from the disk, a buffer or a commit.
package config

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// FileName is the name of the config file.
const FileName = ".actionlint.yaml"

// Off is the level of a rule that does not run.
const Off = lint.Off

// Levels are what a rule can be set to.
var Levels = []string{"error", "warning", "info", Off}

// Settings are what applies to one file.
type Settings = lint.Settings

// Config is one config file. A nil Config is the default.
type Config struct {
	// File has an absolute path.
	*source.File
	// Problems are the file's mistakes. The rest of it still applies.
	Problems []source.Problem

	folder           string
	include, exclude []string
	settings         Settings
	overrides        []override
}

type override struct {
	files []string
	rules map[string]string
}

// SettingsFor returns the settings for the file at an absolute path.
func (c *Config) SettingsFor(file string) Settings {
	if c == nil {
		return Settings{}
	}
	settings := c.settings
	for _, override := range c.overrides {
		if c.matches(override.files, file) {
			rules := make(map[string]string, len(settings.Rules)+len(override.rules))
			maps.Copy(rules, settings.Rules)
			maps.Copy(rules, override.rules)
			settings.Rules = rules
		}
	}
	return settings
}

// Broken reports whether the file has a mistake.
func (c *Config) Broken() bool { return c != nil && len(c.Problems) > 0 }

// Failures returns the file's mistakes, one line each.
func (c *Config) Failures() []source.Remark {
	var failures []source.Remark
	for _, problem := range c.Problems {
		failures = append(failures, c.Remark(problem.Span, message.Sentences(problem.Cause, problem.Help)))
	}
	return failures
}

// Includes reports whether `include` makes the file at an absolute path an action.
func (c *Config) Includes(file string) bool { return c != nil && c.matches(c.include, file) }

// Excludes reports whether `exclude` covers the file or folder at an absolute path.
func (c *Config) Excludes(file string) bool { return c != nil && c.matches(c.exclude, file) }

// Names reports whether a glob of `include` spells out the folder at an absolute path.
func (c *Config) Names(folder string) bool {
	if c == nil {
		return false
	}
	prefix := c.relative(folder) + "/"
	return slices.ContainsFunc(c.include, func(glob string) bool { return strings.HasPrefix(glob+"/", prefix) })
}

// matches reports whether a glob matches the file, or a folder that holds it.
func (c *Config) matches(globs []string, file string) bool {
	if len(globs) == 0 {
		return false
	}
	for name := c.relative(file); name != "." && name != "/"; name = path.Dir(name) {
		for _, glob := range globs {
			if doublestar.MatchUnvalidated(glob, name) {
				return true
			}
		}
	}
	return false
}

func (c *Config) relative(file string) string {
	if relative, err := filepath.Rel(c.folder, file); err == nil {
		file = relative
	}
	return filepath.ToSlash(file)
}

// Allows reports whether one of the names or globs matches name.
func Allows(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool { return glob == "*" || doublestar.MatchUnvalidated(glob, name) })
}

// Literals returns the names that are not globs.
func Literals(globs []string) []string {
	return slices.DeleteFunc(slices.Clone(globs), func(glob string) bool { return strings.ContainsAny(glob, "*?[{") })
}
