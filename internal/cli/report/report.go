// Package report writes the findings of a run in each output format.
package report

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Run is what a report is about.
type Run struct {
	run.Report
	// Style is for the formats that people read.
	Style Style
}

// Format is one way to write a report.
type Format struct {
	Name string
	// A failed write shows when the caller flushes.
	write func(*bufio.Writer, *Run) error
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{"text", writeText},
	{"concise", writeConcise},
	{"json", writeJSON},
	{"sarif", writeSARIF},
	{"github", writeGitHub},
	{"gitlab", writeGitLab},
	{"junit", writeJUnit},
	{"markdown", writeMarkdown},
}

// Lookup returns the format with that name. If there is none, it returns the default format and false.
func Lookup(name string) (Format, bool) {
	i := slices.IndexFunc(Formats, func(format Format) bool { return format.Name == name })
	return Formats[max(i, 0)], i >= 0
}

// Write writes the report of a run.
func (f Format) Write(to io.Writer, about *Run) error {
	buffered := bufio.NewWriterSize(to, 64<<10)
	return errors.Join(f.write(buffered, about), buffered.Flush())
}

// findings yields each finding with its file.
func (r *Run) findings() iter.Seq2[*lint.Result, *lint.Diagnostic] {
	return func(yield func(*lint.Result, *lint.Diagnostic) bool) {
		for _, result := range r.Results {
			for i := range result.Diagnostics {
				if !yield(result, &result.Diagnostics[i]) {
					return
				}
			}
		}
	}
}

// changesFirst is findings in the order for people. A change comes before the calls that it breaks.
func (r *Run) changesFirst() iter.Seq2[*lint.Result, *lint.Diagnostic] {
	return func(yield func(*lint.Result, *lint.Diagnostic) bool) {
		for _, isChange := range []bool{true, false} {
			for result, d := range r.findings() {
				if d.Rule.Has(lint.AboutChange) == isChange && !yield(result, d) {
					return
				}
			}
		}
	}
}

// preferredFix returns a safe fix if there is one, else an unsafe one, else a manual one, else nil.
func preferredFix(d *lint.Diagnostic) *lint.Fix {
	if len(d.Fixes) == 0 {
		return nil
	}
	return cmp.Or(d.BestFix(false), d.BestFix(true), &d.Fixes[0])
}

// oneLine returns a finding's message with its first few places in other files, for the formats
// that cannot show related places. shown turns a path into the one to print.
func oneLine(d *lint.Diagnostic, shown func(path string) string) string {
	const mostPlaces = 3
	var places []string
	more := 0
	for _, related := range d.Related {
		switch other := related.File; {
		case other == nil:
		case len(places) < mostPlaces:
			places = append(places, place(shown(other.Path), other.Index().Position(related.Span.Start)))
		default:
			more++
		}
	}
	if more > 0 {
		places = append(places, strconv.Itoa(more)+" more")
	}
	if places == nil {
		return d.Message()
	}
	return message.Sentences(d.Message(), "See "+message.And(places))
}

// put writes texts. A bufio.Writer keeps its first error for Flush.
func put(w *bufio.Writer, texts ...string) {
	for _, text := range texts {
		_, _ = w.WriteString(text)
	}
}

// Path returns a path as it is safe to print at the start of a line, where a CI runner obeys "::command::".
func Path(path string) string {
	if strings.HasPrefix(strings.TrimSpace(path), "::") {
		path = "./" + path
	}
	return message.Escape(path)
}

// place returns path:line:column.
func place(path string, at source.Position) string {
	return Path(path) + ":" + strconv.Itoa(at.Line) + ":" + strconv.Itoa(at.Column)
}
