package report

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

// failureName is what a format gives as the rule of a failure.
const failureName = "incomplete-run"

// failures returns the Failures with texts that are safe to print.
func (r *Run) failures() []source.Note {
	failures := slices.Clone(r.Failures)
	for i := range failures {
		failures[i].Path = secret.Mask(failures[i].Path) // it may be a NAME=VALUE that lacks its --env
		failures[i].Text = message.Printable(failures[i].Text)
	}
	return failures
}

// rangeOf returns the place of a failure as an empty range.
func rangeOf(failure source.Note) source.Range {
	return source.Range{Start: failure.Position, End: failure.Position}
}

// describe returns a failure as one line, with its path from the root.
func (r *root) describe(failure source.Note) string {
	if failure.Path != "" {
		failure.Path = Path(r.slashed(failure.Path))
	}
	return failure.Error()
}
