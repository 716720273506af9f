package view

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// System is an operating system, by its GOOS. It is a value so that tests can try the rules of each.
type System string

// The systems. Any other treats paths as Linux does.
const (
	Linux   System = "linux"
	MacOS   System = "darwin"
	Windows System = "windows"
	Host           = System(runtime.GOOS)
)

// ID is the identity of a real path: it is equal for the spellings that the system's usual file
// system takes for one file. Every map of files is keyed by it.
func (s System) ID(path string) string {
	switch s {
	case Windows:
		return strings.ToLower(path)
	case MacOS:
		return strings.ToLower(norm.NFC.String(path))
	}
	return path
}

// Holds reports whether path is the folder or lies below it. Both are absolute and clean.
func (s System) Holds(folder, path string) bool {
	separator := "/"
	if s == Windows {
		separator = `\`
	}
	rest, found := strings.CutPrefix(s.ID(path), strings.TrimSuffix(s.ID(folder), separator))
	return found && (rest == "" || strings.HasPrefix(rest, separator))
}

// AnyHolds reports whether one of the folders holds path.
func (s System) AnyHolds(folders []string, path string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool { return s.Holds(folder, path) })
}

// Relative returns a path from a folder, with slashes. One on another Windows drive stays absolute.
func Relative(folder, path string) string {
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}

// Absolute is the inverse of Relative.
func Absolute(folder, slashed string) string {
	path := filepath.FromSlash(slashed)
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}
