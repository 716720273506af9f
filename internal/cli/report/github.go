package report

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// annotator writes GitHub Actions workflow commands.
type annotator struct {
	w        *bufio.Writer
	property *strings.Replacer // escapes the value of a command's property
}

func writeGitHub(w *bufio.Writer, run *Run) error {
	commands := [...]string{lint.Info: "notice", lint.Warning: "warning", lint.Error: "error"}
	a := annotator{w, strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")}
	root := rootOf(run)
	// Failures come first, since GitHub shows only the first annotations of a step.
	for _, failure := range run.failures() {
		var path string
		if failure.Path != "" {
			path = root.slashed(failure.Path)
		}
		a.annotate("error", failureName, path, rangeOf(failure), root.describe(failure))
	}
	for result, d := range run.changesFirst() {
		path := root.slashed(result.Path)
		at := result.Index().Range(d.Span)
		// The job's log shows only the message, so that has the place too.
		a.annotate(commands[d.Severity], d.Rule.ID, path, at, place(path, at.Start)+": "+oneLine(d, root.slashed))
	}
	return nil
}

// annotate writes one command. The path and the range may be empty, and the text must be one line.
func (a annotator) annotate(command, rule, path string, at source.Range, text string) {
	put(a.w, "::", command, " title=actionlint (", rule, ")")
	if path != "" {
		put(a.w, ",file=", message.Escape(a.property.Replace(path)))
	}
	if at.Start.Line > 0 {
		_, _ = fmt.Fprintf(a.w, ",line=%d,endLine=%d", at.Start.Line, at.End.Line)
		if at.Start.Line == at.End.Line { // GitHub takes no columns for several lines
			_, _ = fmt.Fprintf(a.w, ",col=%d,endColumn=%d", at.Start.Column, at.End.Column)
		}
	}
	put(a.w, "::", strings.ReplaceAll(text, "%", "%25"), "\n")
}
