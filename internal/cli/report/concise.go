package report

import (
	"bufio"
)

func writeConcise(w *bufio.Writer, run *Run) error {
	asGiven := func(path string) string { return path }
	for result, d := range run.findings() {
		put(w, run.Style.Paint(Bold, place(result.Path, result.Index().Position(d.Span.Start))), ": ",
			run.Style.Paint(SeverityPaint(d.Severity), d.Severity.String()), ": ", oneLine(d, asGiven), " [", d.Rule.ID, "]\n")
	}
	return nil
}
