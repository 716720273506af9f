package workspace

import (
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Report is the diagnostics of a document.
type Report struct {
	// Document has no text if the report only clears earlier diagnostics.
	Document
	Diagnostics []lint.Diagnostic
}

// publish runs the second stage on a file, and tells the listener the result.
func (w *Workspace) publish(e *entry) {
	e.publishing.Lock()
	defer e.publishing.Unlock()
	var versions []*version
	var changes []compare.Result
	var lintsClosedFiles, isNotUTF8 bool
	w.locked(func() {
		versions = e.current()
		changes = e.changes
		lintsClosedFiles = w.settings.LintClosedFiles
		isNotUTF8 = slices.ContainsFunc(e.buffers, func(b *buffer) bool { return b.saved.isNotUTF8 })
	})

	var reports []*Report
	var notes []source.Note
	for _, v := range versions {
		result := w.check(v)
		notes = v.NotesOn(result)
		if isNotUTF8 && v.text != nil {
			result = w.withEncodingError(v, result)
		}
		if report := v.report(withChanges(result, changes, v.text)); report != nil {
			reports = append(reports, report)
		}
	}
	if versions == nil && changes != nil && lintsClosedFiles { // such as a deleted action
		unread := &version{Definition: Definition{URI: w.uriOfChange(changes[0])}}
		reports = append(reports, unread.report(withChanges(nil, changes, nil)))
	}
	w.show(e, reports)

	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.setNotes(e, notes)
	isKnown := e.saved != nil || e.changes != nil
	isInUse := len(e.buffers)+len(e.shown) > 0
	if !isKnown && !isInUse && w.entries[e.id] == e {
		delete(w.entries, e.id)
		delete(w.unlisted, e)
	}
}

func (w *Workspace) uriOfChange(change compare.Result) string {
	if filepath.IsAbs(change.Place.Path) {
		return w.URIOf(change.Place.Path)
	}
	return w.URIOf(change.Place.Real) // a config's path is relative
}

// report returns nil for YAML that is not linted, and for a closed file that is clean.
// The editor hears nothing of those.
func (v *version) report(result *lint.Result) *Report {
	switch {
	case result == nil || v.isSilent:
		return nil
	case v.text != nil:
		return &Report{Document{v.URI, v.number, v.text}, result.Diagnostics}
	case len(result.Diagnostics) == 0:
		return nil
	}
	closed := Document{v.URI, NoVersion, &source.NamedText{Text: result.Text}}
	return &Report{Document: closed, Diagnostics: result.Diagnostics}
}

// show publishes a file's reports, after an empty one for each URI that no longer has any.
func (w *Workspace) show(e *entry, reports []*Report) {
	var shown []string
	for _, report := range reports {
		shown = append(shown, report.URI)
	}
	for _, uri := range e.shown {
		if !slices.Contains(shown, uri) && w.publishers.CompareAndDelete(uri, e) {
			w.listener.Publish(&Report{Document: Document{URI: uri, Version: NoVersion}})
		}
	}
	e.shown = shown
	for _, report := range reports {
		w.publishers.Store(report.URI, e)
		w.listener.Publish(report)
	}
}

// check is the second stage. It returns nil for a version that is not reported.
func (w *Workspace) check(v *version) *lint.Result {
	if !v.getsDiagnostics() {
		return nil
	}
	if v.Facts == nil {
		return v.Result
	}
	result := v.Check(v.project)
	// A closed file may have changed or gone since it was read. The next scan will see that.
	if result.Err != nil && (v.text != nil || !w.isOutdated(v)) {
		w.log.Printf("%s: %v", v.URI, result.Err)
	}
	return w.markBaselined(v, result)
}

// withChanges adds the findings of the change rules to a result, which may be nil. open is the buffer's text, or nil.
func withChanges(result *lint.Result, changes []compare.Result, open *source.NamedText) *lint.Result {
	for _, change := range changes {
		if result == nil {
			result = &lint.Result{}
		}
		text := change.Text
		if open != nil {
			text = open.Text
		} else if len(result.Diagnostics) > 0 {
			text = result.Text
		}
		if isRemoval(change) {
			result = result.With(onFirstLine(text, change.Result))
		} else {
			result = result.With(movedTo(text, change.Result))
		}
	}
	return result
}

func isRemoval(result compare.Result) bool {
	if result.Change == nil {
		return false
	}
	place, _ := result.Change.New()
	return place == nil
}

// onFirstLine returns the findings about a file that has left the project, for the text that is now at its path.
func onFirstLine(text string, result *lint.Result) *lint.Result {
	placed := &lint.Result{Text: text, Diagnostics: slices.Clone(result.Diagnostics)}
	for i := range placed.Diagnostics {
		span := &placed.Diagnostics[i].Span
		*span = source.Span{End: min(span.End-span.Start, source.LineEnd(text, 0))}
	}
	return placed
}

// movedTo returns a result's findings at their places in a later text, without those that the edit touches.
// A comparison follows each keystroke, and this keeps its findings from flickering until it is done.
func movedTo(text string, result *lint.Result) *lint.Result {
	old := result.Text
	head := source.SharedPrefix(old, text)
	tail := source.SharedSuffix(old[head:], text[head:])
	moved := &lint.Result{Text: text}
	for _, d := range result.Diagnostics {
		if d.Span.End > head {
			if d.Span.Start < len(old)-tail {
				continue
			}
			d.Span.Start += len(text) - len(old)
			d.Span.End += len(text) - len(old)
		}
		moved.Diagnostics = append(moved.Diagnostics, d)
	}
	return moved
}
