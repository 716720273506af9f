// Package lint is the engine that the command and the language server share. It knows no rule
// and reads no file.
//
// A [Linter] works in two stages. [Linter.Lint] loads one text and runs the file rules on it,
// each through a [Pass]. [Linter.CheckProject] then runs the project rules, which compare the
// file's facts with those of the others. Both apply the levels in [Settings] and the file's
// ignore comments. [ApplyFixes] applies the findings' fixes to a text.
//
// This package may change in any release. To lint from your own program, use package
// github.com/cleveragents/actionlint.
package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
)

// Linter runs a list of rules. Once its fields are set, it is safe for concurrent use.
type Linter struct {
	// RequireEnv makes each ${VAR} that has no value a finding.
	RequireEnv bool
	// SkipsConfigs says that the run may pass over a config that other runs read, such as an untracked one.
	SkipsConfigs bool
	// Unsilenced turns the ignore comments off.
	Unsilenced bool
	// Selects, if set, says which rules' findings are wanted. The other rules still run, so that
	// a selection never changes what the wanted ones find.
	Selects func(id string) bool

	rules []*Rule
	// fileRules run first, then a config's own, and then lastRules.
	fileRules, lastRules, projectRules []*Rule
	env                                map[string]string
}

// New returns a Linter. Values in env take precedence over those of a config.
func New(rules []*Rule, env map[string]string) *Linter {
	l := &Linter{rules: rules, env: env}
	for _, rule := range rules {
		switch {
		case rule.Check == nil:
		case rule.Has(Exclusive):
			l.fileRules = slices.Insert(l.fileRules, 0, rule)
		case rule.Has(JudgesSuppressions):
			l.lastRules = append(l.lastRules, rule)
		default:
			l.fileRules = append(l.fileRules, rule)
		}
		if rule.CheckProject != nil {
			l.projectRules = append(l.projectRules, rule)
		}
	}
	return l
}

// Rules returns the linter's rules.
func (l *Linter) Rules() []*Rule { return l.rules }

// RuleIDs returns the ID of each rule.
func (l *Linter) RuleIDs() []string {
	ids := make([]string, len(l.rules))
	for i, rule := range l.rules {
		ids[i] = rule.ID
	}
	return ids
}

// Rule returns the rule with that ID, or nil.
func (l *Linter) Rule(id string) *Rule { return Find(l.rules, id) }

// Find returns the one of the rules that has an ID, or nil.
func Find(rules []*Rule, id string) *Rule {
	if i := slices.IndexFunc(rules, func(rule *Rule) bool { return rule.ID == id }); i >= 0 {
		return rules[i]
	}
	return nil
}

// IsSelected reports whether the findings of the rule with that ID are wanted.
func (l *Linter) IsSelected(id string) bool { return l.Selects == nil || l.Selects(id) }

// Input is one file to lint.
type Input struct {
	Path     string
	Text     string
	Settings Settings
}

// Load runs only the loader's steps, with the environment and the keys that Lint would use.
func (l *Linter) Load(text string, settings Settings) *loader.File {
	options := loader.Options{Env: l.env}
	if len(settings.Env) > 0 {
		options.Env = maps.Clone(settings.Env)
		maps.Copy(options.Env, l.env)
	}
	if len(settings.Rules) > 0 {
		options.DomainKeys = slices.ContainsFunc(l.rules, func(rule *Rule) bool {
			return rule.Has(ForbidsDomainKeys) && settings.Rules[rule.ID] == Off
		})
	}
	return loader.Load(text, options)
}

// Survey is Lint without the rules, for a file of which only the facts are needed.
func (l *Linter) Survey(in Input) *Result {
	result := &Result{Path: in.Path, Text: in.Text}
	result.Err = guard(nil, func() { result.File = l.Load(in.Text, in.Settings) })
	return result
}

// Lint runs the file rules on one file.
func (l *Linter) Lint(in Input) *Result {
	result := l.Survey(in)
	if result.Err != nil {
		return result
	}
	pass := l.newPass(in, result.File)
	result.Err = pass.run(l.fileRules, in.Settings.Own, l.lastRules)
	result.Diagnostics = pass.finish()
	result.Notes = pass.Notes
	result.Refused = pass.hasError && !result.File.Loads()
	if pass.stopped != nil {
		result.unfinished = pass
	}
	if len(result.Diagnostics) > 0 {
		load := func(text string) *loader.File { return l.Load(text, in.Settings) }
		err := guard(nil, func() { verifySafeFixes(result.Diagnostics, result.File, load) })
		result.Err = cmp.Or(result.Err, err)
	}
	return result
}

// guard calls do, and returns a panic as an error, so that one file cannot end a whole run.
// If running is set, it points to the rule that do is running, for the error to name.
func guard(running **Rule, do func()) (err error) {
	defer func() {
		cause := recover()
		if cause == nil || cause == (tooManyFindings{}) {
			return
		}
		where := "while reading the file"
		if running != nil {
			where = "in the rule " + (*running).ID
		}
		what := message.Printable(fmt.Sprint(cause))
		const meaning = "This is a bug, not a mistake in the file, which was not fully checked"
		err = fmt.Errorf("internal error %s: %s. %s", where, what, meaning)
	}()
	do()
	return nil
}
