package report

import "bufio"

// writeConcise writes one line for each finding, in the form that editors' problem matchers read.
func writeConcise(w *bufio.Writer, run *Run) error {
	asGiven := func(path string) string { return path }
	for result, d := range run.changesFirst() {
		where := run.Style.Paint(Bold, place(result.Path, result.Index().Position(d.Span.Start)))
		severity := run.Style.Paint(SeverityPaint(d.Severity), d.Severity.String())
		put(w, where, ": ", severity, ": ", oneLine(d, asGiven), " [", d.Rule.ID, "]\n")
	}
	return nil
}
