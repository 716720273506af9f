package discover

import (
	"path/filepath"
	"strings"
)

// IsYAML reports whether a file with that name can be an action in a walk.
func IsYAML(name string) bool {
	extension := filepath.Ext(name)
	return strings.EqualFold(extension, ".yaml") || strings.EqualFold(extension, ".yml")
}

// parentOf is filepath.Dir without the cleaning, which would misread link/../name.
func parentOf(path string) string {
	parent, _ := filepath.Split(path)
	return parent + "."
}

// tidy cleans a path, unless a ".." after a link would then lead elsewhere.
func (f *Finder) tidy(path string) string {
	clean := filepath.Clean(path)
	if strings.Contains(path, "..") && f.Files.Real(clean) != f.Files.Real(path) {
		return path
	}
	return clean
}

// join is filepath.Join for a name that needs no cleaning.
func join(folder, name string) string {
	if folder == "." {
		return name
	}
	if strings.HasSuffix(folder, string(filepath.Separator)) {
		return folder + name
	}
	return folder + string(filepath.Separator) + name
}
