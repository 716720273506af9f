package lint

import (
	"cmp"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/index"
)

// Off is the level of a rule that does not run. The other levels are the severities' names.
const Off = "off"

// Settings are what a config says about one file. The zero value is the default.
type Settings struct {
	// Rules maps a rule's ID to its level.
	Rules map[string]string
	// OnCalls has the level of each policy that judges calls, and that Rules turns off because its `files` leave
	// this file out. It still applies to a call here whose action is among those files.
	OnCalls map[string]string
	// Own are the rules that the config itself defines. One takes the place of a built-in rule with its ID.
	Own []*Rule
	Env map[string]string
	// Actors and Profiles are names or globs. Where one is empty, any name is accepted.
	Actors, Profiles []string
	// Deprecated maps the name of each action that is being retired to the advice for its callers, which may be empty.
	Deprecated map[string]string
}

// Level returns the severity of a rule's findings, or 0 if it is off.
func (s *Settings) Level(rule *Rule) Severity {
	if len(s.Rules)+len(s.Own) == 0 { // even an empty map costs a call, for each rule in each file
		return rule.Severity
	}
	if s.replaces(rule) {
		return 0
	}
	if level := cmp.Or(s.OnCalls[rule.ID], s.Rules[rule.ID]); level != "" {
		severity, _ := ParseSeverity(level)
		return severity
	}
	return rule.Severity
}

// OfAction returns the settings without the levels that are for a file's calls, since an action has none.
func (s Settings) OfAction() Settings {
	s.OnCalls = nil
	return s
}

// Lists reports whether the config lists the names of the actors, or of the profiles.
// The list then decides which exist, and not the files.
func (s *Settings) Lists(kind index.Kind) bool {
	return kind == index.Actor && len(s.Actors) > 0 || kind == index.Profile && len(s.Profiles) > 0
}

// WithOwn returns the built-in rules that apply, and then the config's own.
func (s *Settings) WithOwn(builtIn []*Rule) []*Rule {
	return append(slices.DeleteFunc(slices.Clone(builtIn), s.replaces), s.Own...)
}

// replaces reports whether one of the config's own rules takes the place of a built-in one with its ID.
func (s *Settings) replaces(rule *Rule) bool {
	return slices.ContainsFunc(s.Own, func(own *Rule) bool { return own.ID == rule.ID && own != rule })
}
