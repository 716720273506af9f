package discover

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// IsYAML reports whether a file with that name can be an action in a walk.
func IsYAML(name string) bool {
	extension := filepath.Ext(name)
	return strings.EqualFold(extension, ".yaml") || strings.EqualFold(extension, ".yml")
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}

// RealPath returns the absolute path with every link in it followed, as far as the path exists.
func RealPath(path string) string {
	real, err := filepath.EvalSymlinks(path)
	if err != nil {
		path = absolute(path)
		if !errors.Is(err, fs.ErrNotExist) || filepath.Dir(path) == path {
			return path
		}
		return filepath.Join(RealPath(filepath.Dir(path)), filepath.Base(path))
	}
	if filepath.IsAbs(real) {
		return real
	}
	// The working folder may itself be reached through a link, and ".." starts from where that leads.
	if working, err := filepath.EvalSymlinks(absolute(".")); err == nil && !isRooted(real) {
		return filepath.Join(working, real)
	}
	return absolute(real)
}

// isRooted recognises the Windows paths that are neither absolute nor relative: \dir and C:dir.
func isRooted(path string) bool {
	return filepath.VolumeName(path) != "" || os.IsPathSeparator(path[0])
}

// ShortPath returns an absolute path relative to the working folder, if that is shorter.
func ShortPath(path string) string {
	if relative, err := filepath.Rel(RealPath("."), path); err == nil && len(relative) < len(path) {
		return relative
	}
	return path
}

// Holds reports whether path is folder or lies below it. Both are absolute and clean.
func Holds(folder, path string) bool {
	rest, found := strings.CutPrefix(path, folder)
	return found && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(folder[len(folder)-1]))
}

// parentOf is filepath.Dir without the cleaning, which would misread link/../name.
func parentOf(path string) string {
	parent, _ := filepath.Split(path)
	return parent + "."
}

// tidy cleans a path, unless a ".." after a link would then lead elsewhere.
func tidy(path string) string {
	clean := filepath.Clean(path)
	if strings.Contains(path, "..") && RealPath(clean) != RealPath(path) {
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
