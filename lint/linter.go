// Package lint is the engine: it runs rules on one file, honours the config and the
// ignore comments, and applies fixes. It knows no rule and touches no disk.
package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

// Linter runs a list of rules. It is safe for concurrent use.
type Linter struct {
	rules []*Rule
	order []*Rule // as they run
	env   map[string]string
}

// New returns a Linter. Values in env take precedence over those of a config.
func New(rules []*Rule, env map[string]string) *Linter {
	stage := func(rule *Rule) int {
		if rule.Has(Exclusive) {
			return -1
		}
		return int(rule.Traits & JudgesSuppressions)
	}
	order := slices.Clone(rules)
	slices.SortStableFunc(order, func(a, b *Rule) int { return stage(a) - stage(b) })
	return &Linter{rules, order, env}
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
func (l *Linter) Rule(id string) *Rule {
	if i := slices.IndexFunc(l.rules, func(rule *Rule) bool { return rule.ID == id }); i >= 0 {
		return l.rules[i]
	}
	return nil
}

// Input is one file to lint.
type Input struct {
	Path     string
	Text     string
	Settings config.Settings
	// Unsilenced makes the ignore comments count for nothing.
	Unsilenced bool
	// Twin returns another file that defines the action with that name, or nil. It may itself be nil.
	Twin func(name string) *Definition
}

// Result is what was found in one file. It is not safe for concurrent use.
type Result struct {
	Path string
	Text string
	// Diagnostics are in the order of their places.
	Diagnostics []Diagnostic
	// File is the loaded file. A caller that keeps many results may drop it.
	File *loader.File
	// Err is a fault of actionlint's own. The diagnostics are then incomplete.
	Err error

	index *source.Index
}

// Index returns the index of Text.
func (r *Result) Index() *source.Index {
	if r.index == nil {
		r.index = source.NewIndex(r.Text)
	}
	return r.index
}

// Place returns the file and the range of a related place.
func (r *Result) Place(related Related) (path string, at source.Range) {
	if related.File != nil {
		return related.File.Path, related.File.Index().Range(related.Span)
	}
	return r.Path, r.Index().Range(related.Span)
}

// Name returns the name of the action that the file defines, or "".
func (r *Result) Name() string {
	if r.File != nil {
		if name := r.File.Top.Loaded(format.Name); name != nil {
			return name.Text
		}
	}
	return ""
}

// Definition returns the action that the file defines, or nil.
func (r *Result) Definition() *Definition {
	if r.Name() == "" {
		return nil
	}
	span := r.File.Top.Field(format.Name).Span()
	return &Definition{r.Name(), span, &source.File{Path: r.Path, Text: r.Text}}
}

// Load runs only the loader's steps, with the environment and the keys that Lint would use.
func (l *Linter) Load(text string, settings config.Settings) *loader.File {
	options := loader.Options{Env: l.env}
	if len(settings.Env) > 0 {
		options.Env = maps.Clone(settings.Env)
		maps.Copy(options.Env, l.env)
	}
	if len(settings.Rules) > 0 {
		options.DomainKeys = slices.ContainsFunc(l.rules, func(rule *Rule) bool {
			return rule.Has(ForbidsDomainKeys) && settings.Rules[rule.ID] == config.Off
		})
	}
	return loader.Load(text, options)
}

// Lint checks one file. A panic in a rule becomes the result's Err.
func (l *Linter) Lint(in Input) (result *Result) {
	result = &Result{Path: in.Path, Text: in.Text}
	pass := &Pass{Path: in.Path, Settings: in.Settings, linter: l, twin: in.Twin}
	defer func() {
		if cause := recover(); cause != nil {
			result.Err = internalError(pass.rule, cause)
		}
		result.Diagnostics = finish(pass.found, pass.File)
	}()
	pass.File = l.Load(in.Text, in.Settings)
	result.File = pass.File
	if !in.Unsilenced {
		pass.Suppressions = parseSuppressions(pass.YAML)
	}
	pass.silencer = newSilencer(pass.YAML, pass.Suppressions)
	for rest := l.order; len(rest) > 0; {
		rest = pass.run(rest)
	}
	return result
}

func internalError(rule *Rule, cause any) error {
	where := "while reading the file"
	if rule != nil {
		where = "in the rule " + rule.ID
	}
	return fmt.Errorf("internal error %s: %s. This is a bug in the linter, not a mistake in the file", where, message.Escape(secret.Mask(fmt.Sprint(cause))))
}

// finish orders the findings, keeps one of each, and makes their texts fit to print.
func finish(found []Diagnostic, file *loader.File) []Diagnostic {
	clean := func(text string) string { return message.Escape(file.Mask(text)) }
	slices.SortStableFunc(found, func(a, b Diagnostic) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End, int(b.Severity)-int(a.Severity), strings.Compare(a.Rule.ID, b.Rule.ID))
	})
	kept := found[:0]
	for _, d := range found {
		d.Cause, d.Help = clean(d.Cause), clean(d.Help)
		if isRepeat(d, kept) {
			continue
		}
		for i := range d.Related {
			d.Related[i].Message = clean(d.Related[i].Message)
		}
		d.Fixes = slices.DeleteFunc(d.Fixes, func(fix Fix) bool { return len(fix.Edits) == 0 || repeatsCredential(fix) })
		for i := range d.Fixes {
			d.Fixes[i].Title = clean(d.Fixes[i].Title)
			if len(d.Fixes[i].Edits) > 1 {
				d.Fixes[i].Edits = source.Sorted(d.Fixes[i].Edits)
			}
		}
		kept = append(kept, d)
	}
	return kept
}

// isRepeat recognises a fault that was met again through an alias or a merge key.
func isRepeat(d Diagnostic, kept []Diagnostic) bool {
	const lookBack = 8
	for _, earlier := range kept[max(len(kept)-lookBack, 0):] {
		if earlier.Span == d.Span && earlier.Rule == d.Rule && earlier.Cause == d.Cause {
			return true
		}
	}
	return false
}

func repeatsCredential(fix Fix) bool {
	return slices.ContainsFunc(fix.Edits, func(edit source.Edit) bool { return secret.Find(edit.Text) != nil })
}
