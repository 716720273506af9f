package report

import (
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
)

// failureName stands where a format wants the rule of a Failure.
const failureName = "incomplete-run"

// failures returns the Failures with messages that are fit to print. A run that
// linted nothing has one without a path, so that no service takes it for a clean run.
func (r *Run) failures() []Failure {
	if len(r.Results) == 0 && len(r.Failures) == 0 {
		return []Failure{{Message: "no action file found"}}
	}
	failures := make([]Failure, len(r.Failures))
	for i, failure := range r.Failures {
		failure.Message = message.Escape(secret.Mask(failure.Message))
		failures[i] = failure
	}
	return failures
}

// describe returns a failure as one line, with its path from the root.
func (r *root) describe(failure Failure) string {
	if failure.Path == "" {
		return failure.Message
	}
	failure.Path = r.slashed(failure.Path)
	return failure.String()
}
