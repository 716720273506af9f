package config

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

const separator = string(filepath.Separator)

// Glob matches files below a folder.
type Glob struct {
	// Folder is the absolute path that Pattern starts from: that of the config which holds it.
	Folder, Pattern string
	// In and Span say where it is written. In is nil for a glob from the command line.
	In   *source.NamedText
	Span source.Span
	// confined keeps ** from matching "..". Other globs allow that, for a --config that is kept elsewhere.
	confined bool
}

// PathGlob returns the glob that matches the file at an absolute path, or all that is in the folder there.
func PathGlob(file string) Glob {
	return Glob{Folder: filepath.Dir(file), Pattern: Escape(filepath.Base(file))}
}

// Escape returns the pattern that matches a name and nothing else.
func Escape(name string) string {
	var pattern strings.Builder
	for _, r := range name {
		if strings.ContainsRune(`*?[]{}\`, r) {
			pattern.WriteByte('\\')
		}
		pattern.WriteRune(r)
	}
	return pattern.String()
}

// Matches reports whether the glob matches the file at an absolute path, or a folder that holds it.
func (g Glob) Matches(file string) bool {
	if g.confined && !strings.HasPrefix(file, strings.TrimSuffix(g.Root(), separator)+separator) {
		return false
	}
	for name := g.relative(file); name != "." && name != "/"; name = path.Dir(name) {
		if strings.HasSuffix(g.Pattern, ".*") && path.Base(name) == ".." { // it is meant for hidden files
			return false
		}
		if doublestar.MatchUnvalidated(g.Pattern, name) {
			return true
		}
	}
	return false
}

func (g Glob) relative(file string) string {
	if rest, below := strings.CutPrefix(file, g.Folder); below && strings.HasPrefix(rest, separator) {
		return filepath.ToSlash(rest[1:]) // the usual case, for which Rel is slow
	}
	return view.Relative(g.Folder, file)
}

// Root returns the folder that holds everything that the glob is meant to match.
func (g Glob) Root() string {
	root := g.Folder
	for rest := g.Pattern; strings.HasPrefix(rest, "../"); rest = rest[len("../"):] {
		root = filepath.Dir(root)
	}
	return root
}

// Start returns the folder that the pattern spells out before its first wildcard. All its matches are below that.
func (g Glob) Start() string {
	literal, _ := doublestar.SplitPattern(g.Pattern)
	return filepath.Join(g.Folder, literal)
}

// Globs match what any one of them matches.
type Globs []Glob

// Match reports whether a glob matches the file or folder at an absolute path.
func (globs Globs) Match(file string) bool {
	return slices.ContainsFunc(globs, func(g Glob) bool { return g.Matches(file) })
}

// Equal reports whether two lists have the same folders and patterns, wherever they are written.
func (globs Globs) Equal(others Globs) bool {
	isSame := func(a, b Glob) bool { return a.Folder == b.Folder && a.Pattern == b.Pattern }
	return slices.EqualFunc(globs, others, isSame)
}

// SpellOut reports whether a glob names the folder at an absolute path, with no wildcard.
func (globs Globs) SpellOut(folder string) bool {
	return slices.ContainsFunc(globs, func(g Glob) bool {
		return strings.HasPrefix(g.Pattern+"/", g.relative(folder)+"/")
	})
}
