package lint

// Off is the level of a rule that does not run. The other levels are the severities' names.
const Off = "off"

// Settings are what a config says about one file. The zero value is the default.
type Settings struct {
	// Rules maps a rule's ID to its level.
	Rules map[string]string
	// Own are the rules that the config itself defines.
	Own []*Rule
	Env map[string]string
	// Actors and Profiles are names or globs. Where one is empty, any name is accepted.
	Actors, Profiles []string
	// Deprecated maps the name of each action that is being retired to the advice for its callers, which may be empty.
	Deprecated map[string]string
}

// severity returns the severity of the rule's findings, or false if it is off.
func (s *Settings) severity(rule *Rule) (Severity, bool) {
	if len(s.Rules) == 0 { // even an empty map costs a call, for each rule in each file
		return rule.Severity, true
	}
	if level, set := s.Rules[rule.ID]; set {
		return ParseSeverity(level)
	}
	return rule.Severity, true
}
