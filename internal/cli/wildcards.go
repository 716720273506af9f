package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// expandWildcards does on Windows what the shell has done on any other system.
func expandWildcards(files view.View, paths []string) (expanded []string, _ error) {
	for _, path := range paths {
		matches := []string{path}
		if hasWildcard(path) {
			matches = matchesOf(files, filepath.Clean(path))
		}
		if len(matches) == 0 {
			return nil, fmt.Errorf("%s: no file matches it", path)
		}
		expanded = append(expanded, matches...)
	}
	return expanded, nil
}

// hasWildcard looks for the two characters that no name on Windows can have. A volume such as \\?\C: may.
func hasWildcard(path string) bool {
	return strings.ContainsAny(path[len(filepath.VolumeName(path)):], "*?")
}

// matchesOf differs from filepath.Glob in ignoring letter case, and in taking brackets as part of a name.
// As in a shell, a wildcard does not match the dot that starts a name such as .actionlint.yaml.
func matchesOf(files view.View, path string) (matches []string) {
	if !hasWildcard(path) {
		return []string{path}
	}
	pattern := strings.ReplaceAll(strings.ToLower(filepath.Base(path)), "[", "[[]")
	for _, folder := range matchesOf(files, filepath.Dir(path)) {
		entries, _ := files.List(folder) // it may be a file, which holds no match
		for _, entry := range entries {
			isMatch, _ := filepath.Match(pattern, strings.ToLower(entry.Name()))
			if isMatch && (entry.Name()[0] != '.' || pattern[0] == '.') {
				matches = append(matches, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return matches
}
