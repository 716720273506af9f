package run

import (
	"cmp"

	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Outcome is the result of a run. Each list is in the order of its paths.
type Outcome struct {
	// Files are the linted actions, the callers that have calls, and any other file with a finding.
	Files []*project.Member
	// Rules are the built-in rules and the policies of the configs.
	Rules    []*lint.Rule
	Rewrites []*Rewrite
	// Changes are what differs in meaning from the commit that the run compared with.
	Changes   []*compare.Change
	Baselines BaselineCounts
	// Baselined are the findings that the baselines hid, if the options ask for them.
	Baselined []source.Note
	// Skipped are the YAML files that are not actions, and Pruned the folders that were not entered.
	Skipped, Pruned []source.Note
	// Notes are worth a line, and do not fail the run.
	Notes []source.Note
	// Failures say why the run did not complete. The mistakes in configs come first.
	Failures []source.Note
	// Err is a mistake in the options. Nothing was linted.
	Err error

	against string
}

// Rewrite is what the fixes do to one file.
type Rewrite struct {
	Path, Old, New string
	Fixes          int
}

// NoActions is the failure of a run that found nothing to lint, so that nobody takes it for a clean run.
var NoActions = source.Note{Text: "no action file found"}

// finish adds the jobs' results to the outcome.
func (r *runner) finish(outcome *Outcome, now *project.Project, jobs []*job) {
	found := now.Found
	var seen []*project.Member
	isEmpty := len(outcome.Changes) == 0
	for _, job := range jobs {
		outcome.add(job)
		if job.member.IsReported() {
			seen = append(seen, job.member)
			isEmpty = isEmpty && !r.wasAskedFor(job.member, found)
		}
	}
	order.By(outcome.Failures, func(n source.Note) string { return n.Path })
	outcome.Failures = append(r.Finder.ConfigFailures(), outcome.Failures...)
	foundNothing := isEmpty && !r.Finder.Tracked && !r.Finder.ForceExclude && len(outcome.Failures) == 0
	isPruning := r.BaselineMode == PruneBaseline
	if foundNothing && !isPruning {
		outcome.Failures = append(outcome.Failures, NoActions)
	}
	if isEmpty && r.Finder.Tracked && len(found.Folders) > len(found.Missing) {
		if where := r.whereActionsAre(found, found.Folders[0]); where != "" {
			outcome.Notes = append(outcome.Notes, source.Note{Text: "No action is in the paths given, but " + where})
		}
	}
	if r.Inspect == nil {
		r.applyBaselines(outcome, now, seen)
	}
	if foundNothing && isPruning && outcome.Baselines.Stale == 0 { // stale entries show that the actions were here
		outcome.Failures = append(outcome.Failures, NoActions)
	}
}

func (o *Outcome) add(job *job) {
	member := job.member
	if job.checked != nil {
		member.Result = job.checked
		job.err = cmp.Or(job.checked.Err, job.err)
		if isListed(member) {
			o.Files = append(o.Files, member)
		}
	}
	o.Notes = append(o.Notes, member.NotesOn(job.checked)...)
	if member != nil && member.Skipped != "" && !job.place.Context && !member.IsReported() {
		o.Skipped = append(o.Skipped, source.Note{Path: job.place.Path, Text: member.Skipped})
	}
	if job.rewrite != nil {
		o.Rewrites = append(o.Rewrites, job.rewrite)
	}
	if job.err == nil {
		return
	}
	failure := source.Note{Path: job.place.Path, Text: view.Cause(job.err).Error()}
	if job.place.Context && member == nil {
		o.Notes = append(o.Notes, failure)
	} else {
		o.Failures = append(o.Failures, failure)
	}
}

// isListed reports whether a checked file counts as one of the run's files.
func isListed(m *project.Member) bool {
	if m.IsLintedAction() || len(m.Diagnostics) > 0 {
		return true
	}
	return m.IsReported() && (len(m.Facts.Script.Calls) > 0 || !m.Place.Context)
}

// wasAskedFor reports whether a checked file is in the paths given. Callers that only a
// config names do not count, or a misspelt folder of actions would pass.
func (r *runner) wasAskedFor(m *project.Member, found *discover.Found) bool {
	if !m.Place.Context {
		return true
	}
	return len(m.Facts.Script.Calls) > 0 && (len(r.Finder.Callers) > 0 || found.Covers(m.Place.Real))
}
