package lint

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project/index"
)

// ProjectPass is a project rule's view of one file: its facts, and those of the other files.
type ProjectPass struct {
	Facts    *index.Facts
	Index    *index.Index
	Settings Settings

	linter *Linter
	result *Result
	rule   *Rule
	opened *Pass
	text   string // of the opened file
	err    error
}

// Open returns the file as a file rule sees it, to report on. It may have to be read again,
// so a rule calls it only once the facts show a problem.
func (p *ProjectPass) Open() *Pass {
	in := Input{Path: p.result.Path, Settings: p.Settings}
	switch {
	case p.opened != nil:
	case p.Facts.Script != nil:
		p.opened = p.linter.newScriptPass(in, p.Facts.Script)
		p.text = p.Facts.Script.Source.Text
	default:
		p.opened = p.linter.newPass(in, p.load())
		p.text = p.opened.YAML.Source
	}
	p.opened.start(p.rule)
	return p.opened
}

func (p *ProjectPass) load() *loader.File {
	if p.result.File != nil {
		return p.result.File
	}
	file, err := p.Facts.Origin.Load()
	if err != nil {
		p.err = fmt.Errorf("it could not be read a second time: %w", err)
		return p.linter.Load(p.result.Text, p.Settings)
	}
	return file
}

// CheckProject runs the project rules on a file that Lint has checked. It returns linted itself
// if they find nothing, and otherwise a new result with the findings of both stages.
func (l *Linter) CheckProject(linted *Result, settings Settings, facts *index.Facts, project *index.Index) *Result {
	pass := &ProjectPass{Facts: facts, Index: project, Settings: settings, linter: l, result: linted}
	pass.run(l.projectRules)
	pass.run(settings.Own)
	if pass.err != nil {
		failed := *linted
		failed.Err = pass.err
		return &failed
	}
	if pass.opened == nil || len(pass.opened.found)+len(pass.opened.Notes) == 0 {
		return linted
	}
	return linted.With(&Result{Text: pass.text, Diagnostics: pass.opened.finish(), Notes: pass.opened.Notes})
}

func (p *ProjectPass) run(rules []*Rule) {
	for _, rule := range rules {
		if rule.CheckProject == nil || p.Settings.Level(rule) == 0 {
			continue
		}
		p.rule = rule
		err := guard(&p.rule, func() { rule.CheckProject(p) })
		p.err = cmp.Or(p.err, err)
	}
}

// HasFound reports whether the running rule's file check already has a finding about the subject.
func (p *ProjectPass) HasFound(subject string) bool {
	isSame := func(d Diagnostic) bool { return d.Rule == p.rule && d.Subject == subject }
	return slices.ContainsFunc(p.result.Diagnostics, isSame)
}
