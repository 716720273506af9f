package run

import (
	"path/filepath"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/kind"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/baseline"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
)

// scope knows which entries of one baseline a run can judge. Only those can be stale.
type scope struct {
	*runner
	path    string // of the baseline
	now     *project.Project
	checked map[string]*project.Member // by ID
	// refused has the actions that have an error, which can hide their other findings.
	refused map[string]bool
	// noted has each rule that could not judge something in a file.
	noted map[ruleInFile]bool
	// allCallsJudged keeps the answers of judgedAllCalls, since a caller may have thousands of entries.
	allCallsJudged map[*project.Member]bool
	outside        func() outside
	// notCheckedOut has the IDs of the files and submodules that git has and the working tree lacks.
	notCheckedOut func() map[string]bool
}

type ruleInFile struct {
	rule string
	file *project.Member
}

func (r *runner) newScope(path string, now *project.Project, checked []*project.Member) *scope {
	s := &scope{
		runner: r, path: path, now: now,
		checked: map[string]*project.Member{}, refused: map[string]bool{},
		noted: map[ruleInFile]bool{}, allCallsJudged: map[*project.Member]bool{},
	}
	s.outside = sync.OnceValue(s.readOutside)
	s.notCheckedOut = sync.OnceValue(s.askWhatIsNotCheckedOut)
	for _, member := range checked {
		s.checked[member.Place.ID] = member
		for _, note := range member.Notes {
			s.noted[ruleInFile{note.Subject, member}] = true
		}
		if member.Refused && baseline.ActionOf(member.Facts) != "" {
			s.refused[baseline.ActionOf(member.Facts)] = true
		}
	}
	return s
}

// has is a [baseline.Scope].
func (s *scope) has(path, action, id string) bool {
	if !s.reader.Linter.IsSelected(id) || s.refused[action] {
		return false
	}
	if member := s.checked[s.Finder.Files.System().ID(path)]; member != nil {
		// The entry's action may have moved out of the run, or have its duplicate there.
		mayBeElsewhere := action != baseline.ActionOf(member.Facts) || id == "duplicate-name"
		if mayBeElsewhere && s.outside().actions[action] {
			return false
		}
		return s.baselineOf(member.Place.Config) == s.path && s.isFullyChecked(member, id)
	}
	if s.isNotCheckedOut(path) {
		return false
	}
	if action == "" {
		return s.isDeletedCaller(path)
	}
	isUntracked := view.Exists(s.Finder.Files, path) && !s.Finder.Sees(path)
	if isUntracked || !s.now.Found.Covers(path) {
		return false
	}
	return !s.outside().actions[action]
}

// isFullyChecked reports whether the run saw all that a rule or a policy can find in a file.
func (s *scope) isFullyChecked(m *project.Member, id string) bool {
	if s.noted[ruleInFile{id, m}] {
		return false
	}
	if m.Is(index.Caller) {
		return s.judgedAllCalls(m)
	}
	rule := s.reader.Linter.Rule(id)
	lacksOtherFiles := m.Place.IsNamed && rule != nil && rule.Has(lint.AcrossFiles)
	return !m.Refused && !lacksOtherFiles && !s.lacksDefinitions(id, m.Place.Settings())
}

func (s *scope) judgedAllCalls(caller *project.Member) bool {
	if _, isKnown := s.allCallsJudged[caller]; !isKnown {
		script := caller.Facts.Script
		s.allCallsJudged[caller] = len(script.Notes) == 0 && !slices.ContainsFunc(script.Calls, s.isUnjudged)
	}
	return s.allCallsJudged[caller]
}

// isUnjudged reports whether a call was not judged, since its action does not load, or is outside the run.
func (s *scope) isUnjudged(call calls.Call) bool {
	name, _ := call.Action(s.now.Index.HasAction)
	actions := s.now.Index.Defining(index.Action, name.Text)
	for _, action := range actions {
		if definition := action.Definition(); definition == nil || definition.Action == nil {
			return true
		}
	}
	return actions == nil && (s.now.Index.MayDefine(index.Action, name.Text) || s.outside().actions[name.Text])
}

// isNotCheckedOut reports whether a file is missing only from this working tree.
func (s *scope) isNotCheckedOut(path string) bool {
	if view.Exists(s.Finder.Files, path) {
		return false
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if s.notCheckedOut()[s.Finder.Files.System().ID(path)] {
			return true
		}
	}
	return false
}

func (s *scope) askWhatIsNotCheckedOut() map[string]bool {
	root := s.Finder.Repository(s.path)
	if root == "" {
		return nil
	}
	paths, _ := s.Finder.Files.NotCheckedOut(root) // without git, a missing file is gone
	ids := map[string]bool{}
	for _, path := range paths {
		ids[s.Finder.Files.System().ID(path)] = true
	}
	return ids
}

// isDeletedCaller reports whether nothing is at a path where the run looked for callers.
func (s *scope) isDeletedCaller(path string) bool {
	if len(s.now.Found.Folders) == 0 || view.Exists(s.Finder.Files, path) {
		return false
	}
	namesIt := func(c *config.Config) bool { return c.Callers().Match(path) }
	return s.now.Found.Covers(path) || slices.ContainsFunc(s.Finder.Configs(), namesIt)
}

// outside is what lies below the baseline's folder, and outside the paths given.
type outside struct {
	// actions has their names. An entry's action may have moved there, and must then keep its entries.
	actions map[string]bool
	// unread has the kinds of which the run did not read a file.
	unread map[*kind.Other]bool
}

func (s *scope) readOutside() outside {
	o := outside{actions: map[string]bool{}, unread: map[*kind.Other]bool{}}
	for place, text := range s.filesOutside(s.now.Found, filepath.Dir(s.path)) {
		if place.WhyNoAction(text) == "" {
			o.actions[baseline.ActionIn(text)] = true
		} else if s.now.At(place.ID) == nil {
			o.unread[kind.DefinitionOf(place.Located, text)] = true
		}
	}
	delete(o.actions, "")
	return o
}

// lacksDefinitions reports whether a rule goes by the actor or profile files, and the run did not read them all.
func (s *scope) lacksDefinitions(id string, settings lint.Settings) bool {
	switch id {
	case "unknown-actor":
		return !settings.Lists(index.Actor) && s.outside().unread[kind.Actor]
	case "unknown-profile":
		return !settings.Lists(index.Profile) && s.outside().unread[kind.Profile]
	}
	return false
}
