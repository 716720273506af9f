package workspace

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"time"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// scanner is the state between scans. At most one runs at a time.
type scanner struct {
	wanted  bool
	started int             // how many scans have
	touched map[string]bool // identities to read again whatever their stamps say
	last    *configs        // of the last scan; nil until that is done
	basis   *configs        // those of the buffers when it started; while they stay, what it found is up to date
	// ended is when the last scan did, and walkTime how long it took to find what had changed.
	ended    time.Time
	walkTime time.Duration
}

// scan is one walk of the folders.
type scan struct {
	*Workspace
	configs  *configs
	silent   bool
	old, new map[string]*version // by identity
}

// rescan schedules a scan. The mutex must be held.
func (w *Workspace) rescan() {
	w.scanner.wanted = true
	if w.running[Scans] == 0 {
		w.start(Scans, w.nextScan)
	}
}

func (w *Workspace) nextScan() (task func(), about string) {
	if !w.scanner.wanted {
		return nil, ""
	}
	s := &scan{Workspace: w, configs: w.newConfigs(), silent: w.skipsClosed, old: map[string]*version{}, new: map[string]*version{}}
	for identity, e := range w.entries {
		if e.disk != nil && !w.scanner.touched[identity] {
			s.old[identity] = e.disk
		}
	}
	folders, last, basis := w.folders, w.scanner.last, w.configs
	w.scanner.wanted, w.scanner.touched = false, map[string]bool{}
	w.scanner.started++
	w.finished.Broadcast()
	rest := time.Until(w.scanner.ended.Add(w.scanner.walkTime))
	return func() {
		time.Sleep(rest) // so that a stream of changes cannot keep a core busy
		start := time.Now()
		changed := s.walk(folders, last)
		walkTime := time.Since(start)
		s.lint(changed)
		s.addConfigs()
		w.locked(func() {
			w.scanner.last, w.scanner.ended, w.scanner.walkTime = s.configs, time.Now(), walkTime
			w.scanner.basis = basis
			s.commit()
		})
	}, "scanning the workspace"
}

// walk keeps the version of each file that has not changed, and returns the other files.
func (s *scan) walk(folders []folder, last *configs) (changed []*discover.Place) {
	var files []*discover.Place
	for _, folder := range folders {
		files = append(files, s.configs.Walk(discover.Request{Paths: []string{folder.path}, Absolute: true}).Places...)
	}
	for _, used := range s.configs.Configs() {
		s.loadBaseline(s.configs, used)
	}
	// What is only context for one folder may be inside another.
	isContext := func(found *discover.Place) bool { return found.Context }
	files = slices.Concat(slices.DeleteFunc(slices.Clone(files), isContext), files)
	sameConfigs := last != nil && maps.Equal(last.texts, s.configs.texts)
	seen := make(map[string]bool, len(files)) // folders may overlap
	for _, found := range files {
		identity := s.system.ID(found.Real)
		if found.Skipped != "" || seen[identity] {
			continue
		}
		seen[identity] = true
		old := s.old[identity]
		if old != nil && sameConfigs && old.silent == s.silent && samePlace(*old.Place, *found) && old.stamp == stampOf(s.files, found.Path) {
			s.new[identity] = old
		} else {
			changed = append(changed, found)
		}
	}
	return changed
}

// samePlace compares files that two Finders found. Each Finder has its own copy of a config.
func samePlace(a, b discover.Place) bool {
	a.Config, b.Config = nil, nil
	return a == b
}

// lint runs the first stage on every core. A file that cannot be read is left out.
func (s *scan) lint(files []*discover.Place) {
	reader := &project.Reader{Linter: s.linter, Files: withoutBOM{s.files}}
	read := reader.Lint
	if s.silent {
		read = reader.Survey
	}
	versions := make([]*version, len(files))
	project.Parallel(context.Background(), len(files), func(i int) {
		s.guard(files[i].Path, func() {
			stamp := stampOf(s.files, files[i].Path)
			if file, err := read(files[i]); err == nil {
				versions[i] = newVersion(file, host.uriOf(file.Place.Path), s.system.ID(file.Place.Real))
				versions[i].stamp, versions[i].project, versions[i].silent = stamp, &s.inside, s.silent
			}
		})
		runtime.Gosched() // a keystroke goes first
	})
	for _, v := range versions {
		if v != nil {
			s.new[s.system.ID(v.Place.Real)] = v
		}
	}
}

// addConfigs adds the config files.
func (s *scan) addConfigs() {
	for _, used := range s.configs.Configs() {
		for _, part := range partsOf(used) {
			s.new[s.system.ID(s.files.Real(part.Path))] = &version{
				Member:     &project.Member{Result: configResult(part), Place: &discover.Place{Path: part.Path}},
				Definition: Definition{URI: host.uriOf(part.Path)},
				kind:       ide.Config, number: NoVersion, project: &s.inside, silent: s.silent,
			}
		}
	}
}

// disagree reports whether a scan found out something about a buffer's file that its path does not
// show: that a config elsewhere extends it or names it as a caller, or that a project reaches it.
func disagree(open, scanned *version) bool {
	if open.kind == ide.Config || scanned.kind == ide.Config {
		return open.kind != scanned.kind
	}
	return open.project != scanned.project || open.Place.Calls < scanned.Place.Calls && !scanned.Place.Context
}

// commit updates the index all at once, so that no file is checked against half of a change.
func (s *scan) commit() {
	for identity := range s.new {
		s.entry(identity)
	}
	var changed []*entry
	for identity, e := range s.entries {
		if e.disk != s.new[identity] {
			e.disk, changed = s.new[identity], append(changed, e)
		}
		for _, b := range e.buffers {
			if b.linted != nil && e.disk != nil && disagree(b.linted, e.disk) {
				b.isMisplaced = true
				s.setText(b, b.latest.NamedText, b.latest.Version)
			}
		}
	}
	var versions []*version
	for _, e := range changed {
		versions = append(versions, s.reindex(e)...)
		s.recheck(e)
	}
	// After a large change it is quicker to check every file than to work out which are affected.
	const few = 100
	if len(versions) <= few {
		s.recheckAffected(versions)
		return
	}
	for _, e := range s.entries {
		s.recheck(e)
	}
}
