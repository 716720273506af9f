package report

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// mostRepeated bounds the source text that a replacement may repeat, which keeps a log linear.
const mostRepeated = 2 << 10

// sarifFixer writes the fixes of one file.
type sarifFixer struct {
	artifact sarifArtifact
	index    *source.Index
	masked   string
	isUTF8   bool // a replacement is of characters, and cannot change a file's encoding
}

func newSARIFFixer(artifact sarifArtifact, result *lint.Result) sarifFixer {
	isUTF8 := utf8.ValidString(result.Text) && !strings.Contains(result.Text, "\x00")
	return sarifFixer{artifact, result.Index(), result.Masked(), isUTF8}
}

// fixes returns only the best fix, a safe one if there is any: of several, reviewdog offers the last.
func (f sarifFixer) fixes(d *lint.Diagnostic) []sarifFix {
	fix := preferredFix(d)
	if fix == nil || !f.isUTF8 {
		return nil
	}
	title := fix.Title
	if fix.Manual {
		title += " (manual)"
	} else if !fix.Safe {
		title += " (unsafe)"
	}
	change := sarifChange{f.artifact, f.replacements(fix.Edits)}
	return []sarifFix{{sarifMessage(title), []sarifChange{change}, sarifFixProperties{fix.Safe, fix.Manual}}}
}

// replacements joins edits into one replacement, since reviewdog makes a suggestion of each.
// reviewdog also reads columns as bytes, so after a wider character whole lines are replaced.
// The edits stay as they are if either would repeat much text, or a credential.
func (f sarifFixer) replacements(edits []source.Edit) []sarifReplacement {
	index := f.index
	text := index.Text()
	span := source.Span{Start: edits[0].Span.Start, End: edits[len(edits)-1].Span.End}
	region := regionOf(index.Range(span))
	if !columnIsByte(index, span.Start) || !columnIsByte(index, span.End) {
		span = source.Span{Start: index.Line(region.StartLine).Start, End: index.Line(region.EndLine).End}
		region.StartColumn, region.EndColumn = 1, 0
	}
	mayRepeat := span.End-span.Start <= mostRepeated && span.In(f.masked) == span.In(text)
	if mayRepeat {
		if joined, ok := applyWithin(text, span, edits); ok && !loader.HoldsSecret(joined) {
			return []sarifReplacement{{region, sarifText{Text: joined}}}
		}
	}
	replacements := make([]sarifReplacement, len(edits))
	for i, edit := range edits {
		replacements[i] = sarifReplacement{regionOf(index.Range(edit.Span)), sarifText{Text: edit.Text}}
	}
	return replacements
}

// columnIsByte reports whether only ASCII comes before offset on its line.
func columnIsByte(index *source.Index, offset int) bool {
	at := index.Position(offset)
	if at.Line == 1 { // where a BOM may be
		return offset == at.Column-1
	}
	return offset-index.Line(at.Line).Start == at.Column-1
}

// applyWithin returns the part of text in span with the edits made, if they are all in it.
func applyWithin(text string, span source.Span, edits []source.Edit) (string, bool) {
	moved := slices.Clone(edits)
	for i, edit := range edits {
		if !span.Contains(edit.Span) {
			return "", false
		}
		moved[i].Span.Start -= span.Start
		moved[i].Span.End -= span.Start
	}
	return source.Apply(span.In(text), moved), true
}
