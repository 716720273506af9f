package discover

import (
	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/lint"
)

// Place is where a file stands, and all that follows from that before its text is read.
type Place struct {
	// Path is the path as the user spelt it, and Real the absolute one with links followed.
	Path, Real string
	// ID is the same for every path that leads to the file. See [view.System.ID].
	ID     string
	Config *config.Config
	// Located is the absolute path that Config's globs see.
	Located string
	// Skipped says why the file is skipped whatever it holds, or is empty.
	Skipped string
	// Context says that the file is outside the paths given: as an action, it only gives its facts.
	Context bool
	// Distant says that it is outside their project too, so that only a comparison reads it.
	Distant bool
	// Calls says what is wanted of the file's calls, if it turns out not to be an action.
	Calls Interest
	// LeavesRepository says that Path is in a repository, and leads out of it through a link.
	LeavesRepository bool
	// IsOutOfGit says that a commit is known not to have the file, whatever else it is skipped for.
	IsOutOfGit bool
	// IsNamed says that the user named the file itself. It may then be a pipe, which can be read only once.
	IsNamed bool

	claim claim
}

// Interest says how much a run wants of a file's calls.
type Interest uint8

// The degrees of interest, from least to most.
const (
	Nothing   Interest = iota
	OfChanged          // only the calls of actions that changed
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
func (p *Place) Settings() lint.Settings { return p.Config.SettingsFor(p.Located) }

// IsLike reports whether a text would play the same part in both places.
func (p *Place) IsLike(other *Place) bool {
	sameUse := p.Skipped == other.Skipped && (p.Calls == Nothing) == (other.Calls == Nothing)
	return sameUse && p.claim == other.claim
}

const notYAML = "its name does not end in .yaml or .yml"

// WhyNoAction returns why a file with this text is not linted as an action, or "" if it is.
func (p *Place) WhyNoAction(text string) string {
	switch {
	case p.claim == neverAction && IsYAML(p.Path):
		return "it is in a hidden folder that 'include' does not name"
	case p.claim == neverAction:
		return notYAML
	case p.claim >= included || kind.HasActorKey(text):
		return ""
	case p.claim == anywhere:
		return "it has no strategy_actor or execution_actor, and is not below a folder named actions"
	case p.claim == dotFile:
		return "it is a hidden file with no strategy_actor or execution_actor"
	}
	if other, _ := kind.OtherOf(text); other != nil {
		return "it looks like " + other.Name
	}
	return ""
}

// Untitled returns the place of a buffer that has no name yet. It has p's config, and only its
// text can make it an action.
func (p *Place) Untitled() *Place {
	return &Place{Config: p.Config, Located: p.Located}
}
