package discover

import (
	"path/filepath"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/project/config"
)

// File is a file that may be an action.
type File struct {
	// Path is the path as the user spelt it.
	Path string
	// Real is the absolute path with links followed. It identifies the file.
	Real   string
	Config *config.Config
	// Skipped says why the file is skipped whatever it holds, or is empty.
	Skipped string

	located string // the path that Config's globs see
	claim   claim
}

// claim is what a file's place says about it, from least to most.
type claim uint8

const (
	anywhere claim = iota
	dotFile        // below a folder named actions, and most likely some tool's settings
	belowActions
	included
	named
)

// Settings returns the settings that apply to the file.
func (f *File) Settings() config.Settings { return f.Config.SettingsFor(f.located) }

// WhySkipped returns why a file with this text is not linted, or "" if it is.
func (f *File) WhySkipped(text string) string {
	if f.Skipped != "" || f.claim >= included || kind.HasActorKey(text) {
		return f.Skipped
	}
	switch f.claim {
	case anywhere:
		return "it has no strategy_actor or execution_actor, and is not below a folder named actions"
	case dotFile:
		return "it is a hidden file with no strategy_actor or execution_actor"
	}
	if other, _ := kind.OtherOf(text); other != nil {
		return "it looks like " + other.Name
	}
	return ""
}

// IsYAML reports whether a walk looks at a file with that name.
func IsYAML(name string) bool {
	extension := filepath.Ext(name)
	return strings.EqualFold(extension, ".yaml") || strings.EqualFold(extension, ".yml")
}

// Named returns a file that is linted whatever it holds. It need not exist.
// The path "" is nowhere, so no config is found for it.
func (f *Finder) Named(path string) *File {
	if path == "" {
		return &File{Config: f.fixed, claim: named}
	}
	file := f.locate(path, f.folderAt(RealPath(parentOf(path))), true)
	file.claim = named
	return file
}

// Unsaved returns a file that has f's config and no place, so that only its text can make it an action.
func (f *File) Unsaved() *File { return &File{Config: f.Config, located: f.located} }

// parentOf is filepath.Dir without the cleaning, which would misread link/../name.
func parentOf(path string) string {
	parent, _ := filepath.Split(path)
	return parent + "."
}

// locate finds the config of a file in the folder. That of a link's target comes first,
// so that a file has one config however it is reached.
func (f *Finder) locate(path string, in *folder, mayBeLink bool) *File {
	located := join(in.path, filepath.Base(path))
	file := &File{Path: path, Real: located, Config: in.config, located: located}
	if mayBeLink {
		file.Real = RealPath(located)
		if target := f.folderAt(filepath.Dir(file.Real)); target.config != nil {
			file.Config, file.located = target.config, file.Real
		}
	}
	f.use(file.Config)
	return file
}

// Within returns the file at an absolute path as a walk of the folder root would meet it.
// The file need not exist. If root is "" or does not hold it, the walk starts at its
// repository, or else at its own folder.
func (f *Finder) Within(root, path string) *File {
	in := f.folderAt(RealPath(filepath.Dir(path)))
	start := in.repository
	if root != "" && f.folderAt(RealPath(root)).holds(in) {
		start = f.folderAt(RealPath(root))
	} else if start == nil {
		start = in
	}
	file := f.place(path, in, start, true)
	for d := in; d != start && file.Skipped == ""; d = d.parent {
		file.Skipped = d.parent.prunes(d.path, start)
	}
	if !IsYAML(path) {
		file.Skipped = "its name does not end in .yaml or .yml"
	}
	return file
}

// place judges a file in the folder by where it stands. Outside a repository, top is
// the highest folder whose name and .gitignore count.
func (f *Finder) place(path string, in, top *folder, mayBeLink bool) *File {
	file := f.locate(path, in, mayBeLink)
	name := filepath.Base(path)
	met := file.located
	if mayBeLink {
		met = join(in.path, name)
	}
	switch {
	case name == config.FileName:
		file.Skipped = "it is a config file"
	case in.config.Excludes(met):
		file.Skipped = "the config excludes it"
	case in.isIgnored(met, false, top):
		file.Skipped = "git ignores it"
	case in.config.Includes(met):
		file.claim = included
	case !in.isBelowActions(top):
	case name[0] == '.':
		file.claim = dotFile
	default:
		file.claim = belowActions
	}
	return file
}

func (d *folder) isBelowActions(top *folder) bool {
	if d.repository != nil {
		top = d.repository
	}
	for ; filepath.Base(d.path) != "actions"; d = d.parent {
		if d == top || d.parent == nil {
			return false
		}
	}
	return true
}

// prunes returns why a walk does not enter the subfolder at path, or "".
func (d *folder) prunes(path string, top *folder) string {
	switch name := filepath.Base(path); {
	case d.config.Names(path):
	case name[0] == '.':
		return "a walk skips hidden folders"
	case name == "node_modules":
		return "a walk skips node_modules"
	case d.isIgnored(path, true, top):
		return "git ignores it"
	}
	return ""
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

// IsNamed reports whether the user named the file itself. It may then be a pipe, which can be read only once.
func (f *File) IsNamed() bool { return f.claim == named }
