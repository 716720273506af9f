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
	switch in := (Input{Path: p.result.Path, Settings: p.Settings}); {
	case p.opened != nil:
	case p.Facts.Script != nil:
		p.opened, p.text = p.linter.newScriptPass(in, p.Facts.Script), p.Facts.Script.Source.Text
	default:
		p.opened = p.linter.newPass(in, p.load())
		p.text = p.opened.YAML.Source
	}
	p.opened.start(p.rule)
	if p.rule.Has(AboutChange) && p.Facts.Change.Accepted {
		p.opened.severity = Info
	}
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
	if pass.err == nil && (pass.opened == nil || pass.opened.found == nil) {
		return linted
	}
	result := *linted
	if pass.err != nil {
		result.Err = pass.err
		return &result
	}
	result.Text, result.index, result.masked = pass.text, nil, ""
	result.Diagnostics = slices.Concat(linted.Diagnostics, pass.opened.finish())
	slices.SortStableFunc(result.Diagnostics, byPlace)
	return &result
}

func (p *ProjectPass) run(rules []*Rule) {
	for _, rule := range rules {
		if rule.CheckProject == nil {
			continue
		}
		applies := rule.Has(AboutChange) && p.Facts.Change != nil || !rule.Has(AboutChange) && !p.isOnlyCompared()
		if _, isOn := p.Settings.severity(rule); isOn && applies {
			p.rule = rule
			err := guard(&p.rule, func() { rule.CheckProject(p) })
			p.err = cmp.Or(p.err, err)
		}
	}
}

// isOnlyCompared reports whether the file is in the run only for its change.
func (p *ProjectPass) isOnlyCompared() bool {
	return p.Facts.Change != nil && (p.Facts.Change.Removed || p.Facts.Context)
}

// HasFound reports whether the running rule's file check already has a finding about the subject.
func (p *ProjectPass) HasFound(subject string) bool {
	return slices.ContainsFunc(p.result.Diagnostics, func(d Diagnostic) bool { return d.Rule == p.rule && d.Subject == subject })
}
