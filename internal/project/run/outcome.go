package run

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/source"
)

// Outcome is the result of a run. Each list is in the order of its paths.
type Outcome struct {
	// Files are the linted files, with the findings of both stages.
	Files   []*File
	Changes []*Change
	// Skipped are the YAML files that are not actions, and Pruned the folders that were not entered.
	Skipped, Pruned []source.Remark
	// Notes are worth a line, and do not fail the run.
	Notes []source.Remark
	// Failures say why the run did not complete. The mistakes in configs come first.
	Failures []source.Remark
}

// Change is what the fixes do to one file.
type Change struct {
	Path, Old, New string
	Fixes          int
}

// NoActions is the failure of a run that found nothing to lint, so that nobody takes it for a clean run.
var NoActions = source.Remark{Text: "no action file found"}

func (r *runner) outcome(found discover.Found, jobs []job) *Outcome {
	outcome := &Outcome{Pruned: found.Pruned, Notes: found.Notes, Failures: found.Unreadable}
	for _, job := range jobs {
		switch {
		case job.checked != nil:
			job.file.Result, job.err = job.checked, cmp.Or(job.checked.Err, job.err)
			outcome.Files = append(outcome.Files, job.file)
		case job.file != nil:
			outcome.Skipped = append(outcome.Skipped, source.Remark{Path: job.found.Path, Text: job.file.Skipped})
		}
		if job.change != nil {
			outcome.Changes = append(outcome.Changes, job.change)
		}
		if job.err != nil {
			outcome.Failures = append(outcome.Failures, source.Remark{Path: job.found.Path, Text: disk.Cause(job.err).Error()})
		}
	}
	slices.SortStableFunc(outcome.Failures, func(a, b source.Remark) int { return strings.Compare(a.Path, b.Path) })
	outcome.Failures = append(r.Finder.ConfigFailures(), outcome.Failures...)
	if len(outcome.Files) == 0 && len(outcome.Failures) == 0 {
		outcome.Failures = append(outcome.Failures, NoActions)
	}
	return outcome
}
