package workspace

import (
	"hash/maphash"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// stamp tells whether a file has changed, without reading it. The zero stamp is that of a missing file.
type stamp struct {
	exists         bool
	mode           fs.FileMode
	size, modified int64
}

func stampOf(files view.View, path string) stamp {
	info, err := files.Stat(path)
	switch {
	case err != nil:
		return stamp{}
	case info.IsDir(): // its time changes with each file that comes or goes, which only a listing cares about
		return stamp{exists: true, mode: info.Mode()}
	}
	return stamp{true, info.Mode(), info.Size(), info.ModTime().UnixNano()}
}

// footprint is a view that remembers what was looked at through it: the stamp of each path, and the
// names in each folder. What was worked out from them is up to date for as long as none has changed.
type footprint struct {
	view.View

	mutex    sync.Mutex
	traces   map[string]trace // by ID
	isSealed bool
	// ignored and tracked have git's answer for each path, as a function.
	ignored, tracked *sync.Map
}

// trace is how a path looked. names is a hash of a folder's listing, or 0 if it was not listed.
type trace struct {
	path  string
	stamp stamp
	names uint64
}

func newFootprint(files view.View) *footprint {
	return &footprint{View: files, traces: map[string]trace{}, ignored: &sync.Map{}, tracked: &sync.Map{}}
}

// successor returns the footprint for the next scan. It keeps git's answers if
// nothing but the buffers has changed, so that typing in a config starts no process.
func (f *footprint) successor(isBuffer func(id string) bool) *footprint {
	next := &footprint{View: f.View, ignored: f.ignored, tracked: f.tracked}
	f.mutex.Lock()
	next.traces = maps.Clone(f.traces)
	f.mutex.Unlock()
	maps.DeleteFunc(next.traces, func(id string, _ trace) bool { return isBuffer(id) })
	if next.hasChanged() {
		return newFootprint(f.View)
	}
	return next
}

// add remembers a path as it is now, unless it is known. Call it before the file is read.
func (f *footprint) add(path string) {
	f.keep(trace{path: path, stamp: stampOf(f.View, path)})
}

func (f *footprint) keep(t trace) {
	id := f.System().ID(t.path)
	f.mutex.Lock()
	defer f.mutex.Unlock()
	known, isKnown := f.traces[id]
	saysMore := !isKnown || known.names == 0 && t.names != 0
	if saysMore && !f.isSealed {
		f.traces[id] = t
	}
}

// addAll remembers a path and everything below it.
func (f *footprint) addAll(path string) {
	entries, _ := f.List(path) // a file has none
	for _, entry := range entries {
		f.addAll(filepath.Join(path, entry.Name()))
	}
}

// takeChange reports whether anything differs from what was seen, and if so forgets it all.
func (f *footprint) takeChange() bool {
	if !f.hasChanged() {
		return false
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	clear(f.traces)
	return true
}

// seal ends the remembering, so that a later use of the view adds nothing to watch.
func (f *footprint) seal() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.isSealed = true
}

func (f *footprint) Stat(path string) (fs.FileInfo, error) {
	f.add(path)
	return f.View.Stat(path)
}

func (f *footprint) List(folder string) ([]fs.DirEntry, error) {
	t := trace{path: folder, stamp: stampOf(f.View, folder)}
	entries, err := f.View.List(folder)
	t.names = hashOf(entries)
	f.keep(t)
	// Git reads this file without the view.
	if slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == gitignore }) {
		f.add(filepath.Join(folder, gitignore))
	}
	return entries, err
}

var listingSeed = maphash.MakeSeed()

func hashOf(entries []fs.DirEntry) uint64 {
	var hash maphash.Hash
	hash.SetSeed(listingSeed)
	for _, entry := range entries {
		maphash.WriteComparable(&hash, entry.Name())
	}
	return hash.Sum64()
}

// Ignored asks git only once about a path.
func (f *footprint) Ignored(root, path string) ([]string, error) {
	ask := sync.OnceValues(func() ([]string, error) {
		f.addIgnoreFiles(root, path)
		ignored, err := f.View.Ignored(root, path)
		f.addHolders(ignored)
		return ignored, err
	})
	first, _ := f.ignored.LoadOrStore(path, ask)
	return first.(func() ([]string, error))()
}

// addHolders remembers the listing of each folder that git calls ignored only because all that it holds is.
// Git then names those files too. No walk enters the folder, but a new file there would count.
func (f *footprint) addHolders(ignored []string) {
	isHolder := map[string]bool{}
	for _, path := range ignored {
		isHolder[filepath.Dir(path)] = true
	}
	for _, path := range ignored {
		if isHolder[path] {
			_, _ = f.List(path) // one that cannot be read has nothing to lint
		}
	}
}

// Tracked asks git only once about a repository.
func (f *footprint) Tracked(root string) (func(string) bool, error) {
	ask := sync.OnceValues(func() (func(string) bool, error) { return f.View.Tracked(root) })
	first, _ := f.tracked.LoadOrStore(root, ask)
	return first.(func() (func(string) bool, error))()
}

// addIgnoreFiles remembers the files that git reads to say what it ignores on the way to a path.
func (f *footprint) addIgnoreFiles(root, path string) {
	own := f.follow(root, ".git", "gitdir: ")
	if own == root {
		own = filepath.Join(root, ".git")
	}
	f.add(filepath.Join(own, "index"))
	f.add(filepath.Join(f.follow(own, "commondir", ""), "info", "exclude"))
	for folder := path; len(folder) > len(root); {
		folder = filepath.Dir(folder)
		f.add(filepath.Join(folder, gitignore))
	}
}

// follow returns the folder that a file in another one names, or that other one if there is no such file.
// In a worktree or a submodule, such files say where git keeps its own.
func (f *footprint) follow(folder, name, prefix string) string {
	text, _ := view.ReadRegular(f.View, filepath.Join(folder, name))
	path := strings.TrimSpace(strings.TrimPrefix(text, prefix))
	return filepath.Clean(view.Absolute(folder, path))
}

const gitignore = ".gitignore"

func (f *footprint) traceOf(path string) (trace, bool) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	t, isKnown := f.traces[f.System().ID(path)]
	return t, isKnown
}

func (f *footprint) has(path string) bool {
	_, isKnown := f.traceOf(path)
	return isKnown
}

func (f *footprint) isOutdated(t trace) bool {
	if stampOf(f.View, t.path) != t.stamp {
		return true
	}
	if t.names == 0 {
		return false
	}
	entries, _ := f.View.List(t.path)
	return hashOf(entries) != t.names
}

// hasChanged reports whether anything differs from what was seen.
func (f *footprint) hasChanged() bool {
	f.mutex.Lock()
	traces := slices.Collect(maps.Values(f.traces))
	f.mutex.Unlock()
	return slices.ContainsFunc(traces, f.isOutdated)
}

// hasChangedAt reports whether the file at a path was seen, and differs now.
func (f *footprint) hasChangedAt(path string) bool {
	t, isKnown := f.traceOf(path)
	return isKnown && f.isOutdated(t)
}

// isAffectedBy reports whether it matters that something was made, changed or deleted at a path.
// It does if the path was seen, or if it shows in a folder that was listed.
func (f *footprint) isAffectedBy(path string) bool {
	if f.has(path) {
		return true
	}
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if t, isKnown := f.traceOf(filepath.Dir(path)); isKnown {
			return f.isOutdated(t)
		}
	}
	return false
}
