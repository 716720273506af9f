package workspace

import (
	"runtime"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// entry is all that is known about one file, however it is reached.
type entry struct {
	identity string
	disk     *version  // nil if the last scan did not meet it
	buffers  []*buffer // more than one only through links
	indexed  *version  // whose facts are in an index
	// shown are the URIs that have diagnostics in the editor.
	shown []string
	// publishing keeps the file's reports in order. It is locked before the workspace's mutex.
	publishing sync.Mutex
}

// version is one text of a file after the first stage, without its tree. It never changes.
type version struct {
	*project.Member
	Definition
	kind    ide.Kind
	number  int               // NoVersion for a file on the disk
	text    *source.NamedText // nil for a file on the disk
	project *index.Index      // what it is checked against
	stamp   stamp
	// silent says that it is in the index for the sake of other files, and gets no diagnostics.
	silent bool
}

// NoVersion is the version of a document that is not open.
const NoVersion = -1

// Definition is the place where a file defines a name.
type Definition struct {
	URI, Name string
	// Start and End are the line and the UTF-16 column at each end of the name.
	Start, End [2]int
}

// newVersion notes what a file defines, and frees its tree.
func newVersion(file *project.Member, uri, identity string) *version {
	v := &version{Member: file, Definition: Definition{URI: uri}, kind: kindOf(file), number: NoVersion}
	if file.Facts != nil {
		file.Facts.ID, v.Name = identity, file.Facts.Name
	}
	if v.kind == ide.Action && file.File != nil {
		var span source.Span
		if name := file.File.Top.Loaded(format.Name); name != nil {
			span = name.Span()
		} else if name, ok := (&ide.Document{Text: file.Text, File: file.File}).OwnName(); ok && format.IsNamespaced(name.Text) {
			v.Name, span = name.Text, name.Span // the file does not parse, but can still be navigated to
		}
		lines := source.NewIndex(file.Text[:span.End])
		v.Start[0], v.Start[1] = lines.UTF16(span.Start)
		v.End[0], v.End[1] = lines.UTF16(span.End)
	}
	file.Shrink()
	return v
}

func kindOf(file *project.Member) ide.Kind {
	if file.Facts == nil {
		return ide.Other
	}
	return [...]ide.Kind{index.Action: ide.Action, index.Caller: ide.Caller, index.Actor: ide.Actor, index.Profile: ide.Profile}[file.Facts.Kind]
}

// isReported is false for an actor or a profile, and for a file that only gives its facts.
func (v *version) isReported() bool {
	return v.Result != nil && !v.silent && (v.kind == ide.Config || v.IsReported())
}

// Report is the diagnostics of a document.
type Report struct {
	// Document has no text if the report only clears earlier diagnostics.
	Document
	Diagnostics []lint.Diagnostic
	// Config applies to the document, or is nil.
	Config *config.Config
}

func (w *Workspace) entry(identity string) *entry {
	if w.entries[identity] == nil {
		w.entries[identity] = &entry{identity: identity}
	}
	return w.entries[identity]
}

// current returns the versions that count: those of the buffers, or else the one on the disk.
func (e *entry) current() (versions []*version) {
	for _, b := range e.buffers {
		if b.linted != nil {
			versions = append(versions, b.linted)
		}
	}
	if len(e.buffers) == 0 && e.disk != nil {
		versions = append(versions, e.disk)
	}
	return versions
}

// reindex puts a file's current facts in the index. It returns the versions that it removed and added.
func (w *Workspace) reindex(e *entry) (changed []*version) {
	var current *version
	if versions := e.current(); len(versions) > 0 && versions[0].Facts != nil && !w.untitled[e] {
		current = versions[0]
	}
	old := e.indexed
	if old == current {
		return nil
	}
	e.indexed = current
	if old != nil {
		old.project.Remove(old.Facts)
		changed = append(changed, old)
	}
	if current != nil {
		current.project.Add(current.Facts)
		changed = append(changed, current)
	}
	return changed
}

// recheckAffected schedules the other files whose findings may depend on the versions.
func (w *Workspace) recheckAffected(changed []*version) {
	for _, v := range changed {
		for _, affected := range v.project.Affected(v.Facts) {
			if affected.ID != v.Facts.ID {
				w.recheck(w.entries[affected.ID])
			}
		}
		for untitled := range w.untitled {
			w.recheck(untitled)
		}
	}
}

// recheck schedules the second stage for a file. The mutex must be held.
func (w *Workspace) recheck(e *entry) {
	if w.unchecked[e] {
		return
	}
	w.unchecked[e] = true
	w.checkQueue = append(w.checkQueue, e)
	if w.running[Checks] == 0 {
		w.start(Checks, w.nextCheck)
	}
}

func (w *Workspace) nextCheck() (task func(), about string) {
	if len(w.checkQueue) == 0 {
		w.checkQueue = nil
		return nil, ""
	}
	e := w.checkQueue[0]
	w.checkQueue = w.checkQueue[1:]
	delete(w.unchecked, e)
	return func() {
		w.publish(e)
		runtime.Gosched() // on one core, a keystroke goes first
	}, e.identity
}

// publish runs the second stage on a file, and tells the listener the result.
func (w *Workspace) publish(e *entry) {
	e.publishing.Lock()
	defer e.publishing.Unlock()
	var reports []*Report
	w.locked(func() { reports = w.reports(e) })
	for _, report := range reports {
		w.listener.Publish(report)
	}
	w.locked(func() {
		if e.disk == nil && len(e.buffers) == 0 && len(e.shown) == 0 && w.entries[e.identity] == e {
			delete(w.entries, e.identity)
			delete(w.untitled, e)
		}
	})
}

// reports returns a file's diagnostics, after an empty report for each URI that no longer has any.
// The editor hears nothing of YAML that is not linted, nor of a closed file that is clean.
func (w *Workspace) reports(e *entry) (reports []*Report) {
	var shown []string
	for _, v := range e.current() {
		if !v.isReported() {
			continue
		}
		result := w.check(v)
		report := &Report{Document: Document{v.URI, v.number, v.text}, Diagnostics: result.Diagnostics}
		if v.text != nil {
			report.Config = v.Place.Config
		} else if len(result.Diagnostics) > 0 {
			report.NamedText = &source.NamedText{Text: result.Text}
		} else {
			continue
		}
		reports, shown = append(reports, report), append(shown, v.URI)
	}
	for _, uri := range e.shown {
		if !slices.Contains(shown, uri) {
			reports = slices.Insert(reports, 0, &Report{Document: Document{URI: uri, Version: NoVersion}})
		}
	}
	e.shown = shown
	return reports
}

// check is the second stage. The mutex must be held.
func (w *Workspace) check(v *version) *lint.Result {
	if v.Facts == nil {
		return v.Result
	}
	result := v.Check(v.project)
	// A closed file may have changed or gone since it was read. The next scan will see that.
	if result.Err != nil && (v.text != nil || stampOf(w.files, v.Place.Path) == v.stamp) {
		w.log.Printf("%s: %v", v.URI, result.Err)
	}
	return w.markBaselined(v, result)
}
