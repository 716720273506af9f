package report

import (
	"bufio"

	"github.com/cleveragents/actionlint/lint"
)

// gitLabIssue is an entry of a Code Quality report. GitLab keeps one entry for each fingerprint.
type gitLabIssue struct {
	Description string         `json:"description"`
	CheckName   string         `json:"check_name"`
	Fingerprint string         `json:"fingerprint"`
	Severity    string         `json:"severity"`
	Location    gitLabLocation `json:"location"`
}

type gitLabLocation struct {
	Path  string      `json:"path"`
	Lines gitLabLines `json:"lines"`
}

type gitLabLines struct {
	Begin int `json:"begin"`
	End   int `json:"end"`
}

func writeGitLab(w *bufio.Writer, run *Run) error {
	severities := [...]string{lint.Info: "info", lint.Warning: "minor", lint.Error: "major"}
	root := rootOf(run)
	issues := openJSONList(w)
	seen := repeats{}
	for _, failure := range run.failures() {
		path := root.slashed(failure.Path)
		line := max(failure.Position.Line, 1)
		issues.add(gitLabIssue{
			Description: failure.Text,
			CheckName:   failureName,
			Severity:    "blocker",
			Fingerprint: seen.fingerprint(path, failureName, failure.Text),
			Location:    gitLabLocation{path, gitLabLines{line, line}},
		})
	}
	for result, path := range root.withFindings(run) {
		fingerprints := newFingerprinter(path, result)
		for i := range result.Diagnostics {
			d := &result.Diagnostics[i]
			at := result.Index().Range(d.Span)
			issues.add(gitLabIssue{
				Description: oneLine(d, root.slashed),
				CheckName:   d.Rule.ID,
				Severity:    severities[d.Severity],
				Fingerprint: fingerprints.next(d),
				Location:    gitLabLocation{path, gitLabLines{at.Start.Line, at.End.Line}},
			})
		}
	}
	return issues.close("\n")
}
