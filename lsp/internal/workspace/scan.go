package workspace

import (
	"context"
	"maps"
	"runtime"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide"
)

// scan is what one walk of the folders found. Once it is the last scan, only aside and the Known
// of its projects change.
type scan struct {
	*Workspace
	isSilent bool
	// seen has the folders, configs and baselines that the scan depends on. Each version has its own stamp.
	seen *footprint
	// aside has the files that the latest comparison read and no walk gave it, such as a caller that moved away.
	aside *footprint
	// projects has what the command would find in each of the editor's folders.
	projects map[folder]*project.Project

	// The other maps are by ID. places also has the files that are skipped.
	places   map[string]*discover.Place
	versions map[string]*version
	// unwalked has the buffers that no walk met, such as those of new files.
	unwalked map[string]bool
	// configUsers has, for each file of a config, the path of a config that is that file or extends it.
	configUsers map[string]string
}

func (w *Workspace) newScan(settings Settings) *scan {
	return &scan{
		Workspace:   w,
		isSilent:    !settings.LintClosedFiles,
		seen:        newFootprint(w.unsaved),
		aside:       newFootprint(w.unsaved),
		projects:    map[folder]*project.Project{},
		places:      map[string]*discover.Place{},
		versions:    map[string]*version{},
		unwalked:    map[string]bool{},
		configUsers: map[string]string{},
	}
}

func (w *Workspace) newFinder(files view.View) *discover.Finder {
	return discover.NewFinder(files, discover.Options{RuleIDs: w.linter.RuleIDs()})
}

// walk finds the files of one folder. Where a saved version has the same place, that one is kept and not a second.
func (s *scan) walk(f folder, last *scan, forComparison bool) {
	finder := s.newFinder(workingIn{s.seen, f.real})
	if before := last.projects[f]; before != nil {
		finder.KeepConfigs(before.Finder)
	}
	found := finder.Walk(discover.Request{Paths: []string{f.path}, Absolute: true, ForComparison: forComparison})
	reader := &project.Reader{Linter: s.linter, Files: s.aside}
	s.projects[f] = &project.Project{Reader: reader, Finder: finder, Found: found, Index: &s.inside}
	for i, place := range found.Places {
		if old := last.versions[place.ID]; old != nil && *old.Place == *place {
			place = old.Place
			found.Places[i] = place
		}
		// Folders may overlap, and what one skips or has only as context may be inside another.
		known := s.places[place.ID]
		isBetter := known == nil || known.Skipped != "" || known.Context && place.Skipped == ""
		if isBetter && !place.Distant {
			s.places[place.ID] = place
		}
	}
}

// placeBuffers asks git about the open files that no walk met, and adds the new files to their projects.
func (s *scan) placeBuffers(open map[string]*version, folders []folder) {
	finder := s.newFinder(s.seen)
	for id, v := range open {
		if !v.needsScan || s.places[id] != nil {
			continue
		}
		root := s.rootOf(folders, v.text.Path)
		place := finder.Within(root, v.text.Path)
		s.places[id] = place
		s.unwalked[id] = true
		for f, p := range s.projects {
			if f.real == root {
				i, _ := slices.BinarySearchFunc(p.Found.Places, place, byPath)
				p.Found.Places = slices.Insert(p.Found.Places, i, place)
			}
		}
	}
}

func byPath(a, b *discover.Place) int { return strings.Compare(a.Path, b.Path) }

// reuse keeps the version of each file that has not changed since the last scan, and returns the other places.
// The files with one of the noticed IDs have changed, whatever their stamps say.
func (s *scan) reuse(last *scan, noticed map[string]bool) (changed []*discover.Place) {
	for id, place := range s.places {
		if place.Skipped != "" || s.unwalked[id] {
			continue
		}
		old := last.versions[id]
		isAlike := old != nil && old.isSilent == s.isSilent && old.Place == place
		if isAlike && !noticed[id] && !s.isOutdated(old) {
			s.versions[id] = old
		} else {
			changed = append(changed, place)
		}
	}
	return changed
}

// isOutdated reports whether a saved file has changed since it was read.
func (w *Workspace) isOutdated(v *version) bool { return stampOf(w.saved, v.Place.Real) != v.stamp }

// lint runs the first stage on every core.
func (s *scan) lint(places []*discover.Place) {
	reader := &project.Reader{Linter: s.linter, Files: s.saved}
	read := reader.Lint
	if s.isSilent {
		read = reader.Survey
	}
	versions := make([]*version, len(places))
	project.Parallel(context.Background(), len(places), func(i int) {
		place := places[i]
		s.guard(place.Path, func() {
			stamp := stampOf(s.saved, place.Real)
			member, err := read(place)
			if err != nil {
				member = &project.Member{Place: place}
			}
			versions[i] = s.savedVersion(member, stamp)
			versions[i].readError = err
			member.Shrink()
		})
		runtime.Gosched() // a keystroke goes first
	})
	for _, v := range versions {
		if v != nil {
			s.versions[v.Place.ID] = v
		}
	}
}

func (s *scan) savedVersion(member *project.Member, stamp stamp) *version {
	v := newVersion(member, uriOf(s.system, member.Place.Path))
	v.project = &s.inside
	v.stamp = stamp
	v.isSilent = s.isSilent
	return v
}

// addConfigs adds the files of the configs in use, and watches their baselines.
func (s *scan) addConfigs() {
	for f, p := range s.projects {
		for _, used := range p.Finder.Configs() {
			for _, part := range used.Parts() {
				real := s.saved.Real(part.Path)
				place := &discover.Place{Path: part.Path, Real: real, ID: s.system.ID(real)}
				v := s.savedVersion(configMember(part, place), stampOf(s.saved, real))
				v.kind = ide.Config
				v.URI = uriOf(s.system, f.spell(part.Path))
				s.versions[place.ID] = v
				s.configUsers[place.ID] = used.Path
			}
			if used.Baseline() != "" {
				s.seen.add(s.saved.Real(used.Baseline()))
				s.baselineOf(used) // so that a broken one is reported at once
			}
		}
	}
}

// install makes the scan the last one. Any file may depend on what has changed, so all are checked again.
func (s *scan) install() {
	s.seen.seal()
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.lastScan = s
	for id := range s.versions {
		s.entryOf(id)
	}
	for id, e := range s.entries {
		e.saved = s.versions[id]
		s.recheck(e)
	}
	s.reindex(slices.Collect(maps.Values(s.entries))...)
	for _, b := range s.buffers {
		s.refresh(b)
	}
}

// hasChanged looks at every file and folder, and reports whether a new scan would find something else.
func (s *scan) hasChanged() bool {
	for _, v := range s.versions {
		if s.isOutdated(v) {
			return true
		}
	}
	return s.seen.hasChanged()
}

// isAffectedBy reports whether it matters that something was made, changed or deleted at a path.
func (s *scan) isAffectedBy(path string) bool {
	return s.versions[s.system.ID(path)] != nil || s.seen.isAffectedBy(path)
}

// isBehind reports whether an edit needs a new scan. open is the file's buffer, or nil if that was closed.
// Most edits need none, but one of a config does, and so does opening a new file.
func (s *scan) isBehind(id string, open *version) bool {
	if saved := s.versions[id]; open == nil && saved != nil && s.isOutdated(saved) {
		return true
	}
	isWalked := s.places[id] != nil && !s.unwalked[id]
	isUnwalked := open != nil && open.needsScan && !isWalked
	return isUnwalked != s.unwalked[id] || s.seen.hasChangedAt(id)
}

// walkNotes returns what the command would say of the files that it skipped or could not read.
func (s *scan) walkNotes() (notes []source.Note) {
	for _, p := range s.projects {
		notes = slices.Concat(notes, p.Found.Notes, p.Found.Unreadable)
	}
	for _, v := range s.versions {
		if v.readError != nil {
			notes = append(notes, source.Note{Path: v.Place.Path, Text: view.Cause(v.readError).Error()})
		}
	}
	return notes
}
