package actionlint

import (
	"fmt"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"   // the loader refuses the file
	Warning Severity = "warning" // it loads, and will not do what its author meant
	Info    Severity = "info"    // worth knowing
)

// Position is a place in a file.
type Position struct {
	// Offset counts bytes from 0.
	Offset int `json:"offset"`
	// Line and Column start at 1. A column counts code points, the BOM not among them.
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Range is a part of a file. End is exclusive.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Diagnostic is one finding.
type Diagnostic struct {
	File     string   `json:"file"`
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	// Message gives the cause and the remedy in one line.
	Message string    `json:"message"`
	Range   Range     `json:"range"`
	Related []Related `json:"related"`
	// Fixes are alternatives, the best first.
	Fixes []Fix `json:"fixes"`
}

// String returns the finding as the command's concise format has it, but for its related places.
// It leaves out the file if that has no name.
func (d Diagnostic) String() string {
	line := fmt.Sprintf("%d:%d: %s: %s [%s]", d.Range.Start.Line, d.Range.Start.Column, d.Severity, d.Message, d.Rule)
	if d.File == "" {
		return line
	}
	return message.Escape(d.File) + ":" + line
}

// Related is another place that a finding involves.
type Related struct {
	File    string `json:"file"`
	Message string `json:"message"`
	Range   Range  `json:"range"`
}

// Fix is a change that removes its finding.
type Fix struct {
	Title string `json:"title"`
	// Safe says that the fix leaves what the file loads as unchanged, or repairs a
	// refused file in the only way that its author can have meant.
	Safe bool `json:"safe"`
	// Edits are in file order, and do not overlap.
	Edits []Edit `json:"edits"`
	// Manual marks one of several likely readings of a mistake: offer it to a person, and do not
	// apply it automatically. It is never Safe.
	Manual bool `json:"manual,omitzero"`
}

// Edit replaces a range with new text.
type Edit struct {
	Range Range  `json:"range"`
	Text  string `json:"text"`
}

func diagnosticsOf(result *lint.Result) (found []Diagnostic) {
	rangeOf := func(span source.Span) Range { return newRange(span, result.Index().Range(span)) }
	for _, d := range result.Diagnostics {
		out := Diagnostic{
			File: result.Path, Rule: d.Rule.ID, Severity: Severity(d.Severity.String()),
			Message: d.Message(), Range: rangeOf(d.Span),
		}
		for _, related := range d.Related {
			path, at := result.Place(related)
			out.Related = append(out.Related, Related{path, related.Message, newRange(related.Span, at)})
		}
		for _, fix := range d.Fixes {
			edits := make([]Edit, len(fix.Edits))
			for i, edit := range fix.Edits {
				edits[i] = Edit{rangeOf(edit.Span), edit.Text}
			}
			out.Fixes = append(out.Fixes, Fix{fix.Title, fix.Safe, edits, fix.Manual})
		}
		found = append(found, out)
	}
	return found
}

func newRange(span source.Span, at source.Range) Range {
	return Range{Position{span.Start, at.Start.Line, at.Start.Column}, Position{span.End, at.End.Line, at.End.Column}}
}
