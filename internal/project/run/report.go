package run

import (
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Report is what the output formats tell of a run, in the command and in the editor.
type Report struct {
	// Results has every linted file, in order. One with no findings may have no Text.
	Results []*lint.Result
	// Against is the ref that the run was to compare with, or "". Changes are what differs from it.
	Against string
	Changes []*compare.Change
	// Notes say what was not judged, and Failures why the run did not complete.
	Notes, Failures []source.Note
	// Baselined counts the findings that a baseline hides.
	Baselined int
	// Rules are all the rules that could have run.
	Rules []*lint.Rule
}

// Report returns what there is to tell of the run.
func (o *Outcome) Report() Report {
	results := make([]*lint.Result, len(o.Files))
	for i, file := range o.Files {
		results[i] = file.Result
	}
	return Report{
		Results: results, Against: o.against, Changes: o.Changes,
		Notes: o.Notes, Failures: o.Failures, Baselined: o.Baselines.Hidden, Rules: o.Rules,
	}
}
