package lint

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
)

// Pass is one rule's view of one file.
type Pass struct {
	*loader.File
	Path     string
	Settings Settings
	// RequireEnv says that every ${VAR} must have a value.
	RequireEnv bool
	// Suppressions are the file's ignore comments.
	Suppressions []*Suppression
	// Notes say what the rules could not judge. They are no findings.
	Notes []Problem

	linter   *Linter
	withOwn  *Linter
	editor   *yamledit.Editor
	inputs   *inputschema.Schema
	aliased  *aliased
	silencer *silencer
	script   *index.Script // set if the file is a caller
	found    []Diagnostic
	hasError bool     // a rule whose own severity is Error reported, silenced or not
	finders  []string // the rules that found something
	noters   []string // the rules that could not judge something, silenced or not
	stopped  []*Rule  // the selected rules that were stopped at maxFindings
	// divert, if set, takes each finding in the place of found.
	divert func(Problem)

	// These describe the rule that is running.
	rule     *Rule
	severity Severity
	reported int
}

func (l *Linter) newPass(in Input, file *loader.File) *Pass {
	pass := &Pass{File: file, Path: in.Path, Settings: in.Settings, RequireEnv: l.RequireEnv, linter: l}
	if !l.Unsilenced {
		pass.Suppressions = parseSuppressions(file.YAML)
	}
	pass.silencer = newSilencer(file.YAML, pass.Suppressions)
	return pass
}

// newScriptPass returns the pass of a caller. Its loaded file is empty, and serves only to redact.
func (l *Linter) newScriptPass(in Input, script *index.Script) *Pass {
	pass := l.newPass(in, l.Load("", in.Settings))
	pass.script = script
	if !l.Unsilenced {
		pass.silencer = newScriptSilencer(script)
	}
	return pass
}

// start makes rule the one that reports, and returns false if it is off.
func (p *Pass) start(rule *Rule) (isOn bool) {
	if rule != p.rule {
		p.rule = rule
		p.reported = 0
	}
	p.severity = p.Settings.Level(rule)
	return p.severity != 0
}

// run runs the file rules in order, and returns the error of the first that panics.
func (p *Pass) run(groups ...[]*Rule) (err error) {
	isDone := false
	for _, rules := range groups {
		// One guard serves many rules. The loop goes round again only after a rule was stopped.
		for len(rules) > 0 && !isDone {
			failure := guard(&p.rule, func() {
				for len(rules) > 0 && !isDone {
					rule := rules[0]
					rules = rules[1:]
					if p.start(rule) && rule.Check != nil {
						rule.Check(p)
						isDone = rule.Has(Exclusive) && (p.HasFound(rule.ID) || p.silencer.hasSilenced(rule.ID))
					}
				}
			})
			if failure != nil {
				p.noters = append(p.noters, p.rule.ID) // so that its ignore comments do not look unused
				err = cmp.Or(err, errors.New(p.Mask(failure.Error())))
			}
		}
	}
	return err
}

// maxFindings is how many findings of one rule a file can have. A million would take a gigabyte.
const maxFindings = 100_000

// tooManyFindings is the panic that stops a rule at maxFindings.
type tooManyFindings struct{}

// Report records a finding, unless a comment silences it.
func (p *Pass) Report(problem Problem) {
	p.hasError = p.hasError || p.rule.Severity == Error
	if p.silencer.silences(p.rule.ID, problem.Span.Start) {
		return
	}
	if p.divert != nil {
		p.divert(problem)
		return
	}
	switch p.reported {
	case 0:
		p.finders = append(p.finders, p.rule.ID)
	case maxFindings:
		last := &p.found[len(p.found)-1]
		last.Help = message.Sentences(last.Help, "The file has more findings of this rule, which are not listed")
		if p.linter.IsSelected(p.rule.ID) {
			p.stopped = append(p.stopped, p.rule)
		}
		panic(tooManyFindings{})
	}
	p.reported++
	p.found = append(p.found, Diagnostic{Problem: problem, Rule: p.rule, Severity: p.severity})
}

// Note records that the rule could not judge something, unless a comment silences the rule there.
func (p *Pass) Note(problem Problem) {
	if !p.HasNoted(p.rule.ID) {
		p.noters = append(p.noters, p.rule.ID)
	}
	if p.linter.IsSelected(p.rule.ID) && !p.silencer.silences(p.rule.ID, problem.Span.Start) {
		problem.Subject = p.rule.ID
		problem.Cause = p.printable(problem.Cause)
		problem.Help = p.printable(problem.Help)
		p.Notes = append(p.Notes, problem)
	}
}

// printable returns text on one line and without the file's secrets.
func (p *Pass) printable(text string) string { return message.Escape(p.Mask(text)) }

// HasFound reports whether a rule that ran earlier has a finding in the file.
func (p *Pass) HasFound(id string) bool { return slices.Contains(p.finders, id) }

// HasNoted reports whether a rule that ran earlier could not judge something in the file.
func (p *Pass) HasNoted(id string) bool { return slices.Contains(p.noters, id) }

// Edit returns the editor that makes the edits of a fix.
func (p *Pass) Edit() *yamledit.Editor {
	if p.editor == nil {
		p.editor = yamledit.New(p.YAML)
	}
	return p.editor
}

// InputsSchema returns the file's inputs_schema, read once for all rules, or nil if it has none that loads.
func (p *Pass) InputsSchema() *inputschema.Schema {
	if v := p.Top.Loaded(format.InputsSchema); v != nil && p.inputs == nil {
		p.inputs = inputschema.Read(v.Node, p.Expand, p.Edit())
	}
	return p.inputs
}

// Linter returns the linter that runs the pass, with the config's own rules among its rules.
func (p *Pass) Linter() *Linter {
	if p.withOwn == nil {
		rules := slices.DeleteFunc(slices.Clone(p.linter.rules), p.Settings.replaces)
		for _, own := range p.Settings.Own {
			inAction := *own
			inAction.CheckProject = nil // it judges calls, so no finding in an action depends on other files
			rules = append(rules, &inAction)
		}
		p.withOwn = New(rules, p.linter.env)
		p.withOwn.SkipsConfigs = p.linter.SkipsConfigs
	}
	return p.withOwn
}

// finish sorts the findings, drops repeats, and makes their texts safe to print.
func (p *Pass) finish() []Diagnostic {
	slices.SortStableFunc(p.found, byPlace)
	kept := p.found[:0]
	for _, d := range p.found {
		d.Subject = p.printable(message.Brief(d.Subject))
		d.Cause = p.printable(d.Cause)
		d.Help = p.printable(d.Help)
		if isRepeat(d, kept) || !p.linter.IsSelected(d.Rule.ID) {
			continue
		}
		p.setAnchors(&d)
		for i := range d.Related {
			d.Related[i].Message = p.printable(d.Related[i].Message)
		}
		d.Fixes = p.usable(d.Fixes)
		for i := range d.Fixes {
			d.Fixes[i].Title = p.printable(d.Fixes[i].Title)
		}
		kept = append(kept, d)
	}
	return kept
}

func byPlace(a, b Diagnostic) int {
	return cmp.Or(
		a.Span.Start-b.Span.Start, a.Span.End-b.Span.End,
		int(b.Severity)-int(a.Severity), strings.Compare(a.Rule.ID, b.Rule.ID),
	)
}

// isRepeat recognises a problem that was found again through an alias or a merge key.
func isRepeat(d Diagnostic, kept []Diagnostic) bool {
	const lookBack = 8
	return slices.ContainsFunc(kept[max(len(kept)-lookBack, 0):], func(earlier Diagnostic) bool {
		return earlier.Span == d.Span && earlier.Rule == d.Rule && earlier.Cause == d.Cause
	})
}

// usable drops the fixes that cannot be offered. It puts the manual ones last, and the edits of each in file order.
func (p *Pass) usable(fixes []Fix) []Fix {
	fixes = slices.DeleteFunc(fixes, p.isUnusable)
	p.leaveAliasedToAuthor(fixes)
	if len(fixes) > 1 {
		order.By(fixes, manualLast)
	}
	for i, fix := range fixes {
		if len(fix.Edits) > 1 {
			fixes[i].Edits = source.Sorted(fix.Edits)
		}
	}
	return fixes
}

func manualLast(fix Fix) int {
	if fix.Manual {
		return 1
	}
	return 0
}

// isUnusable reports whether a fix changes nothing, or would repeat a credential in a report.
func (p *Pass) isUnusable(fix Fix) bool {
	return len(fix.Edits) == 0 || slices.ContainsFunc(fix.Edits, p.hasCredential)
}

func (p *Pass) hasCredential(edit source.Edit) bool {
	if loader.HoldsSecret(edit.Text) {
		return true
	}
	if p.script != nil { // its loaded file is empty
		return false
	}
	old := strings.Trim(edit.Span.In(p.YAML.Source), `"'`)
	return strings.Contains(edit.Text, old) && old != secret.Redacted && p.Mask(old) == secret.Redacted
}
