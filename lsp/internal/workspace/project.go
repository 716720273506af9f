package workspace

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/run"
)

// Action is what the server keeps of every action file, open or not.
type Action struct {
	*index.Facts
	URI string
	// Start and End are the line and the UTF-16 column at each end of the name.
	Start, End [2]int
}

// actionOf returns nil if the file is not an action.
func actionOf(file *run.File, uri, identity string) *Action {
	if file.Result == nil || file.File == nil || file.File.Top == nil {
		return nil
	}
	file.Facts.ID = identity
	action := &Action{Facts: file.Facts, URI: uri}
	if name := file.File.Top.Loaded(format.Name); name != nil {
		action.Start[0], action.Start[1] = file.Index().UTF16(name.Span().Start)
		action.End[0], action.End[1] = file.Index().UTF16(name.Span().End)
	}
	return action
}

// listing is an action, and the index that has its facts.
type listing struct {
	*Action
	project *index.Index
}

// projectOf returns the index that a buffer is checked against. A file outside the folders is
// compared only with others like it, since it usually belongs to another checkout.
func (w *Workspace) projectOf(b *Buffer) *index.Index {
	switch {
	case b.path == "" && !b.IsUntitled(): // such as an old revision of a file
		return &index.Index{}
	case b.inFolder:
		return &w.inside
	}
	return &w.outside
}

// relist brings one file's facts in the index up to date, and marks the buffers that this affects.
func (w *Workspace) relist(identity string) {
	old, current := w.listed[identity], w.currentListing(identity)
	if old == current {
		return
	}
	var affected []*index.Facts
	delete(w.listed, identity)
	if old.Action != nil {
		old.project.Remove(old.Facts)
		affected = old.project.Affected(old.Facts)
	}
	if current.Action != nil {
		affected = append(affected, current.project.Affected(current.Facts)...)
		current.project.Add(current.Facts)
		w.listed[identity] = current
	}
	for _, b := range w.buffers {
		b.unchecked = b.unchecked || b.path == "" || slices.ContainsFunc(affected, func(f *index.Facts) bool { return f.ID == b.identity })
	}
}

// currentListing prefers an open buffer to its file.
func (w *Workspace) currentListing(identity string) listing {
	for _, b := range w.buffers {
		if b.path != "" && b.identity == identity {
			return listing{b.action, w.projectOf(b)}
		}
	}
	if e := w.scan[identity]; e != nil {
		return listing{e.action, &w.inside}
	}
	return listing{}
}

// rereadDuplicates reads again the changed files that define a buffer's action, without waiting for a scan.
func (w *Workspace) rereadDuplicates(b *Buffer) {
	if b.action == nil {
		return
	}
	for _, other := range slices.Clone(w.projectOf(b).Defining(index.Action, b.action.Name)) {
		if e := w.scan[other.ID]; e != nil && other.ID != b.identity && stampOf(e.file.Path) != e.stamp {
			w.scan = maps.Clone(w.scan) // a scan under way is reading the old one
			w.scan[other.ID] = w.read(e.file, e.configStamp)
			w.relist(other.ID)
			w.Rescan()
		}
	}
}

// actions returns every action once.
func (w *Workspace) actions() (all []*Action) {
	for _, listed := range w.listed {
		all = append(all, listed.Action)
	}
	for _, b := range w.buffers {
		if b.action != nil && b.IsUntitled() {
			all = append(all, b.action)
		}
	}
	return all
}

// URIOf returns the URI of a file, as the editor spells it if the file is open.
func (w *Workspace) URIOf(path string) string {
	uri := host.uriOf(path)
	if b := w.Buffer(uri); b != nil {
		return b.URI
	}
	return uri
}

// Named returns the actions that have a name, in the order of their names.
func (w *Workspace) Named() []*Action {
	named := slices.DeleteFunc(w.actions(), func(a *Action) bool { return a.Name == "" })
	slices.SortFunc(named, func(a, b *Action) int { return cmp.Or(strings.Compare(a.Name, b.Name), strings.Compare(a.URI, b.URI)) })
	return named
}

// usedElsewhere returns the names that other actions give the key, the most used first, and then their other actors.
func (w *Workspace) usedElsewhere(b *Buffer, key *format.Key) []string {
	counts := map[string]int{}
	for _, a := range w.actions() {
		for _, use := range a.Uses {
			switch {
			case a == b.action:
			case use.Key == key:
				counts[use.Name()]++
			case use.Key.IsActor() && key.IsActor():
				counts[use.Name()] += 0
			}
		}
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
}
