package compare

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// TrailerKey starts the line of a commit message that accepts a change.
const TrailerKey = "Action-Change"

// Result is findings of a comparison in one file. That need not exist, or be one that the run lints.
type Result struct {
	*lint.Result
	Place *discover.Place
	// Change is nil for the findings of a call in a caller that the run does not check otherwise.
	Change *Change
}

// Results returns the findings as diagnostics. Call it once their acceptances are set.
// A file may have more than one result.
func (c *Comparison) Results() (results []Result) {
	for _, change := range c.Changes {
		if result := c.resultOf(change); result != nil {
			results = append(results, Result{result, cmp.Or(change.new, change.old).place, change})
		}
	}
	for _, caller := range c.distantCallers {
		results = append(results, Result{caller.Check(c.after.Index), caller.Place, nil})
	}
	return slices.DeleteFunc(results, func(result Result) bool { return len(result.Diagnostics) == 0 })
}

func (c *Comparison) resultOf(change *Change) *lint.Result {
	findings := slices.Collect(change.Findings())
	if findings == nil {
		return nil
	}
	v := cmp.Or(change.new, change.old)
	text := v.text
	if place := c.after.At(v.place.ID); change.new == nil && place != nil { // another file has taken its path
		text, _ = c.after.ReadText(place)
	}
	var found []lint.Diagnostic
	for _, finding := range findings {
		problem := finding.problem(change)
		if problem.Span == (source.Span{}) {
			problem.Span = source.NewIndex(text).Line(1)
		}
		found = append(found, lint.Diagnostic{Problem: problem, Rule: finding.Rule, Severity: finding.Severity()})
	}
	linter := c.after.Reader.Linter
	if change.Kind != index.Caller && change.Kind != index.Config {
		return linter.ResultOf(change.Path, linter.Load(text, v.place.Settings()), found)
	}
	result := linter.ResultOf(change.Path, linter.Load("", v.place.Settings()), found)
	result.Text = text
	return result
}

func (f *Finding) problem(change *Change) lint.Problem {
	problem := lint.Problem{Span: f.Span, Subject: f.Subject, Cause: f.Cause}
	problem.Related = slices.Concat(f.Uses, f.Mentions)
	if f.Acceptance != nil {
		problem.Help = f.Acceptance.String()
		return problem
	}
	advice := "If it is intended, put '" + change.Trailer() + "' in a commit message"
	if f.Outdated != "" {
		advice = message.Sentences(f.Outdated, advice)
	}
	problem.Help = advice
	if f.Help != "" {
		problem.Help = message.Sentences(f.Help, advice)
	}
	return problem
}

// Trailer returns the line that accepts the change, with REASON for its author to replace.
func (c *Change) Trailer() string {
	name := c.Names()[0]
	if strings.ContainsAny(name, " \t") {
		name = strconv.Quote(name)
	}
	return TrailerKey + ": " + name + " REASON"
}

func (a *Acceptance) String() string {
	switch {
	case a.Commit == "":
		return "This change was accepted as intended"
	case a.Reason == "":
		return "Accepted in commit " + a.Commit
	}
	return "Accepted in commit " + a.Commit + ": " + a.Reason
}
