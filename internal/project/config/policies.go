package config

import (
	"cmp"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/policy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// PolicyDefinition is a policy with the files that it is for.
type PolicyDefinition struct {
	// Policy is nil if it has a mistake. It then applies to no file, but levels and ignore comments may still name it.
	*policy.Policy
	// Files is nil if the policy applies to every file.
	Files Globs
}

// PolicyDefinitions returns the policies of the config and its bases, by name.
func (c *Config) PolicyDefinitions() map[string]PolicyDefinition { return c.orDefault().definitions }

func (d PolicyDefinition) appliesTo(file string) bool {
	return d.Policy != nil && (d.Files == nil || d.Files.Match(file))
}

// policies makes a rule of each policy. One with the name of a base's takes its place.
func (p *parser) policies(node *yamltree.Node) {
	c := p.config
	for _, pair := range p.entries(node, "'policies'") {
		id := pair.Key.Text
		if !p.isFreeName(pair.Key) {
			continue
		}
		compiled, problems := policy.Parse(pair, p.editor)
		p.part.Problems = append(p.part.Problems, problems...)
		p.noteRepeat(pair.Value)
		if compiled != nil {
			for _, note := range compiled.Notes {
				p.note(note.Span, message.Sentences(note.Cause, note.Help))
			}
		}
		definition := PolicyDefinition{Policy: compiled}
		if files, found := pair.Value.Entry("files"); found {
			definition.Files = append(Globs{}, p.fileGlobs(files)...) // an empty list is not nil, and matches no file
			isEmptyList := files.Value.IsList() && len(files.Value.Items) == 0
			if isEmptyList || files.Value.Kind == yamltree.Null {
				p.note(files.Key.Span, "'files' is empty, so this policy judges no file. To judge all, remove the key")
			}
		}
		c.definitions[id] = definition
		c.settings.Own = slices.DeleteFunc(c.settings.Own, func(rule *lint.Rule) bool { return rule.ID == id })
		c.settings.Own = append(c.settings.Own, ruleOf(id, compiled, definition.Files))
	}
}

// noteRepeat notes the first key that a policy has twice.
func (p *parser) noteRepeat(definition *yamltree.Node) {
	for node := range definition.All() {
		if repeats := node.Repeats(); repeats != nil {
			key := repeats[0].Last.Key
			text := message.Quote(key.Text) + " is given twice, so only this one counts. Join them"
			p.note(key.Span, text)
			return
		}
	}
}

// laterRules has each built-in rule that is newer than policies. A policy with its name takes its place, so that
// a release which adds a rule breaks no config.
var laterRules = []string{
	"delimited-pattern", "deprecated-action", "doubled-backslash",
	"unchecked-call", "unchecked-change", "weakened-check",
}

// IsReserved reports whether a name is among the built-in rules' IDs, and no policy may have it.
func IsReserved(name string, ruleIDs []string) bool {
	return slices.Contains(ruleIDs, name) && !slices.Contains(laterRules, name)
}

func (p *parser) isFreeName(name *yamltree.Node) bool {
	switch {
	case IsReserved(name.Text, p.ruleIDs):
		p.refuse(name.Span, "A built-in rule is called "+message.Quote(name.Text), "Give the policy another name")
	case !format.IsNamePart(name.Text):
		cause := "No policy can be called " + message.Quote(name.Text)
		p.refuse(name.Span, cause, "Use lower-case letters, digits, '-' and '_'")
	default:
		return true
	}
	return false
}

// ruleOf returns a policy's rule. If compiled is nil the policy has a mistake, and the rule checks nothing.
// It applies to every file if files is nil.
func ruleOf(id string, compiled *policy.Policy, files Globs) *lint.Rule {
	rule := &lint.Rule{
		ID: id, Severity: lint.Warning,
		Doc: lint.Doc{Summary: "A policy of this project", Why: "It has a mistake, and so is off.", Plain: true},
	}
	if compiled == nil {
		return rule
	}
	rule.Doc.Summary = message.Printable(cmp.Or(compiled.Message, rule.Doc.Summary))
	rule.Doc.Why = message.Printable(compiled.Description())
	rule.Check = func(pass *lint.Pass) {
		if _, isOutside := pass.Settings.OnCalls[id]; !isOutside {
			report(pass, compiled.Check(pass.File))
		}
	}
	if compiled.JudgesProfile() {
		rule.CheckProject = func(pass *lint.ProjectPass) { checkCalls(pass, compiled, files) }
	}
	return rule
}

func report(pass *lint.Pass, verdict policy.Verdict) {
	for _, problem := range verdict.Problems {
		pass.Report(problem)
	}
	for _, note := range verdict.Notes {
		pass.Note(note)
	}
}

// checkCalls judges each call that overrides its action's profile.
func checkCalls(pass *lint.ProjectPass, compiled *policy.Policy, files Globs) {
	script := pass.Facts.Script
	if script == nil {
		return
	}
	hasStrayProfile := sync.OnceValue(func() bool {
		return script.StrayProfiles(script.Source.Path, script.Source.Text) != nil
	})
	for _, call := range script.Calls {
		if call.Profile == nil && call.Open && hasStrayProfile() { // as when $FLAGS has the option
			call.Profile = &calls.Name{Span: call.Span}
		}
		if call.Profile == nil {
			continue
		}
		name, _ := call.Action(pass.Index.HasAction)
		actions := pass.Index.Defining(index.Action, name.Text)
		if actions == nil && files == nil { // an action on a server is in no file
			report(pass.Open(), compiled.CheckCall(nil, call.Profile.Text, call.Profile.Span))
		}
		for _, action := range actions {
			if file := loadIfAmong(action, files); file != nil {
				report(pass.Open(), compiled.CheckCall(file, call.Profile.Text, call.Profile.Span))
			}
		}
	}
}

// loadIfAmong returns an action's file if the globs are nil, or match it.
func loadIfAmong(action *index.Facts, files Globs) *loader.File {
	if files != nil && !files.Match(action.Located) {
		return nil
	}
	file, err := action.Origin.Load()
	if err != nil || file.Top == nil {
		return nil
	}
	return file
}
