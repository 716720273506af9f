package report

import (
	"bufio"
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// textWriter writes findings for people: each with its source lines, related places and help.
type textWriter struct {
	w      *bufio.Writer
	style  Style
	masked map[*source.NamedText]string // the texts of related files
	gutter int                          // the width of the line numbers in the current finding
}

// label is an underline, with what it says.
type label struct {
	span    source.Span
	mark    string
	paint   Paint
	message string
}

func writeText(w *bufio.Writer, run *Run) error {
	t := textWriter{w: w, style: run.Style, masked: map[*source.NamedText]string{}}
	for result, d := range run.changesFirst() {
		t.finding(result, d)
	}
	return nil
}

func (t *textWriter) finding(result *lint.Result, d *lint.Diagnostic) {
	paint := SeverityPaint(d.Severity)
	labels := []label{{d.Span, "^", paint, ""}}
	lastLine := result.Index().Position(d.Span.End).Line
	for _, related := range d.Related {
		_, at := result.Place(related)
		lastLine = max(lastLine, at.End.Line)
		if related.File == nil {
			labels = append(labels, label{related.Span, "-", Blue, related.Message})
		}
	}
	t.gutter = len(strconv.Itoa(lastLine))

	t.put(paint, d.Severity.String(), "[", d.Rule.ID, "]")
	t.put(Bold, ": ", d.Cause)
	put(t.w, "\n")
	t.location(result.Path, result.Index().Position(d.Span.Start))
	isBinary := d.Span == (source.Span{}) && strings.Contains(result.Text, "\x00")
	if !isBinary { // binary data has no line worth showing
		t.frame(result.Index(), result.Masked(), labels)
	}
	for _, related := range d.Related {
		if other := related.File; other != nil {
			t.location(other.Path, other.Index().Position(related.Span.Start))
			t.frame(other.Index(), t.maskedText(other), []label{{related.Span, "-", Blue, related.Message}})
		}
	}
	if d.Help != "" {
		put(t.w, t.style.Paint(Cyan, "help"), ": ", d.Help, "\n")
	}
	if fix := preferredFix(d); fix != nil {
		put(t.w, t.style.Paint(Green, " fix"), ": ", fix.Title, " (", howToApply(fix), ")\n")
	}
	put(t.w, "\n")
}

// put writes texts in a paint, without joining them first.
func (t *textWriter) put(paint Paint, texts ...string) {
	if t.style.Color {
		texts = []string{t.style.Paint(paint, strings.Join(texts, ""))}
	}
	put(t.w, texts...)
}

// howToApply says what a user does to get the fix.
func howToApply(fix *lint.Fix) string {
	switch {
	case fix.Safe:
		return "--fix"
	case fix.Manual:
		return "if that is what you meant; by hand or in an editor"
	}
	return "--fix --unsafe-fixes"
}

func (t *textWriter) location(path string, at source.Position) {
	put(t.w, spaces(t.gutter), t.style.Paint(Blue, "-->"), " ", place(path, at), "\n")
}

// row writes one line of a frame.
func (t *textWriter) row(number string, texts ...string) {
	put(t.w, spaces(t.gutter-len(number)))
	t.put(Blue, number, " |")
	if slices.ContainsFunc(texts, func(text string) bool { return text != "" }) {
		put(t.w, " ")
		put(t.w, texts...)
	}
	put(t.w, "\n")
}

// frame shows the lines of the labels in file order. The finding's own line comes with the one
// above it, and a long label loses its middle lines.
func (t *textWriter) frame(index *source.Index, masked string, labels []label) {
	const mostLines = 4
	order.By(labels, func(l label) int { return l.span.Start })
	f := frame{textWriter: t, index: index, text: masked}
	t.row("")
	for _, label := range labels {
		first := index.Position(label.span.Start).Line
		last := index.Position(max(label.span.End-1, label.span.Start)).Line
		above := first - 1
		if label.mark == "^" && above > f.shown && strings.TrimSpace(index.Line(above).In(masked)) != "" {
			f.line(above, nil, false)
		}
		for number := first; number <= last; number++ {
			if number-first == mostLines-1 {
				number = last
			}
			f.line(number, &label, number == last)
		}
	}
	t.row("")
}

func (t *textWriter) maskedText(file *source.NamedText) string {
	text, known := t.masked[file]
	if !known {
		text = loader.MaskSource(file.Text)
		t.masked[file] = text
	}
	return text
}

// frame is a run of source lines being written.
type frame struct {
	*textWriter
	index     *source.Index
	text      string
	shown     int // the number of the last line written
	shownText string
}

// line writes a source line, and underlines the part that the label covers, if there is a label.
// isLast says that it is the label's last line, where its message goes.
func (f *frame) line(number int, label *label, isLast bool) {
	line := f.index.Line(number)
	marked := source.At(line.Start)
	if label != nil {
		marked.Start = min(max(label.span.Start, line.Start), line.End)
		marked.End = max(min(label.span.End, line.End), line.Start)
		if label.span.Start < line.Start { // a later line of the span: its indentation is no part of the fault
			marked.Start = marked.End - len(strings.TrimLeft(marked.In(f.text), " "))
		}
	}
	view := newExcerpt(f.text, line, marked, f.room())
	if f.shown > 0 && number > f.shown+1 {
		put(f.w, f.style.Paint(Blue, "..."), "\n")
	}
	if number != f.shown || view.text != f.shownText {
		f.row(strconv.Itoa(number), view.text)
	}
	f.shown, f.shownText = number, view.text
	if label == nil || (marked.Empty() && !isLast) {
		return
	}
	underline := strings.Repeat(label.mark, max(view.width, 1))
	if isLast && label.message != "" {
		underline += " " + label.message
	}
	f.row("", spaces(view.column), f.style.Paint(label.paint, underline))
}

// room returns how many columns a source line may take.
func (t *textWriter) room() int {
	const narrowest, widest = 40, 120
	if t.style.Width == 0 {
		return widest
	}
	return min(max(t.style.Width-t.gutter-len(" | "), narrowest), 2*widest)
}

func spaces(count int) string { return strings.Repeat(" ", max(count, 0)) }
