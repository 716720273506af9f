package discover

import (
	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/lint"
)

// File is a file that may be an action or a caller.
type File struct {
	// Path is the path as the user spelt it.
	Path string
	// Real is the absolute path with links followed. It identifies the file.
	Real   string
	Config *config.Config
	// Skipped says why the file is skipped whatever it holds, or is empty.
	Skipped string
	// Context says that the file is outside the paths given: as an action, it only gives its facts.
	Context bool
	// Calls says what is wanted of the file's calls, if it turns out not to be an action.
	Calls Interest
	// LeavesRepository says that Path is in a repository, and leads out of it through a link.
	LeavesRepository bool

	claim   claim
	located string // the path that Config's globs see
}

// Interest says how much a run wants of a file.
type Interest uint8

// The degrees of interest.
const (
	Nothing Interest = iota
	OnlyFacts
	Findings
)

// claim is how strongly a file's place says that it is an action, from least to most.
type claim int8

const (
	neverAction claim = iota - 1 // not YAML, or in a hidden folder
	anywhere
	dotFile // below a folder named actions, and most likely some tool's settings
	belowActions
	included
	named
)

// Settings returns the settings that apply to the file.
func (f *File) Settings() lint.Settings { return f.Config.SettingsFor(f.located) }

// IsNamed reports whether the user named the file itself. It may then be a pipe, which can be read only once.
func (f *File) IsNamed() bool { return f.claim == named }

const notYAML = "its name does not end in .yaml or .yml"

// WhyNoAction returns why a file with this text is not linted as an action, or "" if it is.
func (f *File) WhyNoAction(text string) string {
	switch {
	case f.claim == neverAction:
		return notYAML
	case f.claim >= included || kind.HasActorKey(text):
		return ""
	case f.claim == anywhere:
		return "it has no strategy_actor or execution_actor, and is not below a folder named actions"
	case f.claim == dotFile:
		return "it is a hidden file with no strategy_actor or execution_actor"
	}
	if other, _ := kind.OtherOf(text); other != nil {
		return "it looks like " + other.Name
	}
	return ""
}

// Unsaved returns a file that has f's config and no place, so that only its text can make it an action.
func (f *File) Unsaved() *File { return &File{Config: f.Config, located: f.located} }
