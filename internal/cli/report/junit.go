package report

import (
	"bufio"
	"fmt"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// junitWriter writes a suite for each file: a failed test for each finding, or one test that passed.
type junitWriter struct {
	w        *bufio.Writer
	root     *root
	entities *strings.Replacer
}

// junitCounts are the totals of a suite, or of all.
type junitCounts struct{ tests, failures, errors int }

func writeJUnit(w *bufio.Writer, run *Run) error {
	// XML has no way to write U+FFFE and U+FFFF.
	entities := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\ufffe", `\ufffe`, "\uffff", `\uffff`)
	j := junitWriter{w, rootOf(run), entities}
	failures := run.failures()
	total := junitCounts{tests: len(failures), errors: len(failures)}
	for _, result := range run.Results {
		counts := countsOf(result)
		total.tests += counts.tests
		total.failures += counts.failures
	}
	put(w, `<?xml version="1.0" encoding="UTF-8"?>`, "\n")
	j.open("<testsuites", "actionlint", total)
	if len(failures) > 0 {
		j.failureSuite(failures)
	}
	for _, result := range run.Results {
		j.fileSuite(result)
	}
	put(w, "</testsuites>\n")
	return nil
}

func countsOf(result *lint.Result) junitCounts {
	return junitCounts{tests: max(len(result.Diagnostics), 1), failures: len(result.Diagnostics)}
}

func (j junitWriter) fileSuite(result *lint.Result) {
	path, names := j.root.slashed(result.Path), repeats{}
	j.open("  <testsuite", path, countsOf(result))
	if len(result.Diagnostics) == 0 {
		j.startCase("actionlint", path)
		put(j.w, "/>\n")
	}
	for i := range result.Diagnostics {
		d := &result.Diagnostics[i]
		at := result.Index().Position(d.Span.Start)
		j.startCase(names.distinct(testName(d)), path)
		put(j.w, ` line="`, strconv.Itoa(at.Line), `"`)
		j.endCase("failure", d.Severity.String(), d.Message(), place(path, at)+": "+oneLine(d, j.root.slashed))
	}
	put(j.w, "  </testsuite>\n")
}

// testName has no position, so that a service keeps a test's history when its line moves.
func testName(d *lint.Diagnostic) string {
	if d.Subject == "" {
		return d.Rule.ID
	}
	return d.Rule.ID + " " + message.Quote(d.Subject)
}

func (j junitWriter) failureSuite(failures []source.Remark) {
	j.open("  <testsuite", failureName, junitCounts{tests: len(failures), errors: len(failures)})
	names := repeats{}
	for _, failure := range failures {
		j.startCase(names.distinct(failureName), j.root.slashed(failure.Path))
		j.endCase("error", failureName, failure.Text, j.root.describe(failure))
	}
	put(j.w, "  </testsuite>\n")
}

func (j junitWriter) open(tag, name string, counts junitCounts) {
	_, _ = fmt.Fprintf(j.w, `%s name="%s" tests="%d" failures="%d" errors="%d">`+"\n", tag, j.escape(name), counts.tests, counts.failures, counts.errors)
}

// startCase leaves the tag open.
func (j junitWriter) startCase(name, path string) {
	path = j.escape(path)
	put(j.w, `    <testcase name="`, j.escape(name), `" classname="`, path, `" file="`, path, `"`)
}

func (j junitWriter) endCase(element, kind, message, details string) {
	put(j.w, ">\n      <", element, ` type="`, kind, `" message="`, j.escape(message), `">`, j.escape(details), "</", element, ">\n    </testcase>\n")
}

func (j junitWriter) escape(text string) string { return j.entities.Replace(message.Escape(text)) }
