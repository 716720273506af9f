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
	w    *bufio.Writer
	root *root
}

// junitCounts are the totals of a suite, or of all.
type junitCounts struct{ tests, failures, errors int }

func writeJUnit(w *bufio.Writer, run *Run) error {
	j := junitWriter{w, rootOf(run)}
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
	path := j.root.slashed(result.Path)
	names := repeats{}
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

// testName names a finding without its position, so that a service keeps a test's history when its line moves.
func testName(d *lint.Diagnostic) string {
	if d.Subject == "" {
		return d.Rule.ID
	}
	return d.Rule.ID + " " + message.Quote(d.Subject)
}

func (j junitWriter) failureSuite(failures []source.Note) {
	j.open("  <testsuite", failureName, junitCounts{tests: len(failures), errors: len(failures)})
	names := repeats{}
	for _, failure := range failures {
		j.startCase(names.distinct(failureName), j.root.slashed(failure.Path))
		j.endCase("error", failureName, failure.Text, j.root.describe(failure))
	}
	put(j.w, "  </testsuite>\n")
}

// open writes the start tag of a suite, or of all suites.
func (j junitWriter) open(tag, name string, counts junitCounts) {
	_, _ = fmt.Fprintf(j.w, `%s name="%s" tests="%d" failures="%d" errors="%d">`+"\n",
		tag, escapeXML(name), counts.tests, counts.failures, counts.errors)
}

// startCase begins a test's start tag, and leaves it open for more attributes.
func (j junitWriter) startCase(name, path string) {
	path = escapeXML(path)
	put(j.w, `    <testcase name="`, escapeXML(name), `" classname="`, path, `" file="`, path, `"`)
}

// endCase completes a test that did not pass. The element is "failure" or "error".
func (j junitWriter) endCase(element, kind, message, details string) {
	put(j.w, ">\n      <", element, ` type="`, kind, `" message="`, escapeXML(message), `">`,
		escapeXML(details), "</", element, ">\n    </testcase>\n")
}

func escapeXML(text string) string { return entities.Replace(message.Escape(text)) }

var entities = strings.NewReplacer(
	"&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;",
	"\ufffe", `\ufffe`, "\uffff", `\uffff`, // XML has no way to write these two
)
