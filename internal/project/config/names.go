package config

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// This file matches the names of actors and profiles against a config's lists.

// Allows reports whether one of the names or globs matches an actor's or a profile's name.
func Allows(globs []string, name string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		return glob == "*" || doublestar.MatchUnvalidated(glob, name)
	})
}

// Literals returns the names that are not globs.
func Literals(globs []string) []string {
	return slices.DeleteFunc(slices.Clone(globs), func(glob string) bool { return !IsLiteral(glob) })
}

// IsLiteral reports whether a name has no wildcard.
func IsLiteral(name string) bool { return !strings.ContainsAny(name, "*?[{") }
