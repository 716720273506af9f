package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// propertyEscapes escapes the value of a command's property.
var propertyEscapes = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")

// writeGitHub writes GitHub Actions workflow commands.
func writeGitHub(w *bufio.Writer, run *Run) error {
	commands := [...]string{lint.Info: "notice", lint.Warning: "warning", lint.Error: "error"}
	root := rootOf(run)
	// Failures come first, since GitHub shows only the first annotations of a step.
	for _, failure := range run.failures() {
		var path string
		if failure.Path != "" {
			path = root.slashed(failure.Path)
		}
		annotate(w, "error", failureName, path, rangeOf(failure), root.describe(failure))
	}
	for result, d := range run.changesFirst() {
		path := root.slashed(result.Path)
		at := result.Index().Range(d.Span)
		// The job's log shows only the message, so that has the place too.
		annotate(w, commands[d.Severity], d.Rule.ID, path, at, place(path, at.Start)+": "+oneLine(d, root.slashed))
	}
	return nil
}

// annotate writes one command. The path and the range may be empty, and the text must be one line.
func annotate(w *bufio.Writer, command, rule, path string, at source.Range, text string) {
	put(w, "::", command, " title=actionlint (", rule, ")")
	if path != "" {
		put(w, ",file=", message.Escape(propertyEscapes.Replace(path)))
	}
	if at.Start.Line > 0 {
		_, _ = fmt.Fprintf(w, ",line=%d,endLine=%d", at.Start.Line, at.End.Line)
		if at.Start.Line == at.End.Line { // GitHub takes no columns for several lines
			_, _ = fmt.Fprintf(w, ",col=%d,endColumn=%d", at.Start.Column, at.End.Column)
		}
	}
	put(w, "::", strings.ReplaceAll(text, "%", "%25"), "\n")
}
