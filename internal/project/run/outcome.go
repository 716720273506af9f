package run

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Outcome is the result of a run. Each list is in the order of its paths.
type Outcome struct {
	// Files are the linted actions, the callers that have calls, and any other file with a finding.
	Files []*File
	// Rules are the built-in rules and the policies of the configs.
	Rules     []*lint.Rule
	Changes   []*Change
	Baselines BaselineCounts
	// Skipped are the YAML files that are not actions, and Pruned the folders that were not entered.
	Skipped, Pruned []source.Remark
	// Notes are worth a line, and do not fail the run.
	Notes []source.Remark
	// Failures say why the run did not complete. The mistakes in configs come first.
	Failures []source.Remark
	// Err is a mistake in the options. Nothing was linted.
	Err error
}

// Change is what the fixes do to one file.
type Change struct {
	Path, Old, New string
	Fixes          int
}

// NoActions is the failure of a run that found nothing to lint, so that nobody takes it for a clean run.
var NoActions = source.Remark{Text: "no action file found"}

// finish adds the jobs' results to the outcome.
func (r *runner) finish(outcome *Outcome, found discover.Found, jobs []*job) {
	var seen []*File
	for _, job := range jobs {
		outcome.add(job)
		if job.checked != nil && job.file.IsReported() {
			seen = append(seen, job.file)
		}
	}
	slices.SortStableFunc(outcome.Failures, func(a, b source.Remark) int { return strings.Compare(a.Path, b.Path) })
	outcome.Failures = append(r.Finder.ConfigFailures(), outcome.Failures...)
	mayBeEmpty := r.Finder.Tracked || r.Finder.ForceExclude
	if !mayBeEmpty && len(outcome.Failures) == 0 && !slices.ContainsFunc(jobs, func(job *job) bool { return r.wasAskedFor(job, found) }) {
		outcome.Failures = append(outcome.Failures, NoActions)
	}
	if r.Inspect == nil {
		r.applyBaselines(outcome, found, seen)
	}
}

func (o *Outcome) add(job *job) {
	file := job.file
	if job.checked != nil {
		file.Result, job.err = job.checked, cmp.Or(job.checked.Err, job.err)
		script := file.Facts.Script
		if file.IsLintedAction() || len(file.Diagnostics) > 0 || script != nil && (len(script.Calls) > 0 || !file.Found.Context) {
			o.Files = append(o.Files, file)
		}
		if script != nil {
			o.addNotes(script)
		}
	}
	if file != nil && file.Skipped != "" && !job.found.Context && !file.IsReported() {
		o.Skipped = append(o.Skipped, source.Remark{Path: job.found.Path, Text: file.Skipped})
	}
	if job.change != nil {
		o.Changes = append(o.Changes, job.change)
	}
	if job.err == nil {
		return
	}
	failure := source.Remark{Path: job.found.Path, Text: disk.Cause(job.err).Error()}
	if job.found.Context && file == nil {
		o.Notes = append(o.Notes, failure)
	} else {
		o.Failures = append(o.Failures, failure)
	}
}

func (o *Outcome) addNotes(script *index.Script) {
	for _, problem := range script.Notes {
		note := script.Source.Remark(problem.Span, message.Sentences(problem.Cause, problem.Help))
		if problem.Span == (source.Span{}) {
			note.Position = source.Position{}
		}
		o.Notes = append(o.Notes, note)
	}
}

// wasAskedFor reports whether the job checked something in the paths given. Callers that only a
// config names do not count, or a misspelt folder of actions would pass.
func (r *runner) wasAskedFor(job *job, found discover.Found) bool {
	switch {
	case job.checked == nil:
		return false
	case job.file.Facts.Script == nil || !job.found.Context:
		return true
	}
	return len(job.file.Facts.Script.Calls) > 0 && (len(r.Finder.Callers) > 0 || found.Covers(job.found.Real))
}
