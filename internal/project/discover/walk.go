package discover

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// Request says what a walk is to find.
type Request struct {
	// Paths are files and folders.
	Paths []string
	// Unsaved are files whose text is in a buffer. They need not exist.
	Unsaved []string
	// OnlyActions leaves out the callers.
	OnlyActions bool
	// ForComparison asks for the rest of the repository too.
	// A path may then be missing, since the other side may have it.
	ForComparison bool
	// MayBeMissing puts a path that does not exist in Found.Missing, for the caller to judge.
	MayBeMissing bool
	// Absolute judges each folder by itself, whatever the working folder is, and keeps paths absolute.
	// An editor has no working folder.
	Absolute bool
}

// Found is what a walk met.
type Found struct {
	Request Request
	// Places holds each file once, however it was reached, in the order of their paths.
	Places []*Place
	// Folders are the real paths of the folders that were given.
	Folders []string
	// Missing are the paths given that do not exist, where that may be no mistake.
	Missing []string
	// Pruned are the folders that were not entered.
	Pruned []source.Note
	// Notes are about things that the user may not expect, such as a pipe named like a YAML file.
	Notes []source.Note
	// Unreadable are the other paths that are missing or could not be read.
	Unreadable []source.Note

	system view.System
}

// Covers reports whether a real path is in one of the folders that were given.
func (f *Found) Covers(path string) bool { return f.system.AnyHolds(f.Folders, path) }

// walker is one walk of the paths given.
type walker struct {
	*Finder
	Found
	// links come last, so that a file is reported under its own path where it can be.
	links []*Place
	// origins are the folders of the paths given, and walked all folders at or below them.
	origins []*folder
	walked  map[*folder]bool
}

// Walk finds the files at and below the paths, and the callers that their configs name.
func (f *Finder) Walk(request Request) *Found {
	w := &walker{Finder: f, Found: Found{Request: request, system: f.system}, walked: map[*folder]bool{}}
	for _, path := range request.Unsaved {
		w.startUnsaved(path)
	}
	for _, path := range request.Paths {
		w.start(f.tidy(path))
	}
	return w.finish()
}

// Spell returns the path to report for a real one that the request did not give.
func (f *Finder) Spell(request Request, real string) string {
	if request.Absolute {
		return real
	}
	return f.Short(real)
}

func (w *walker) startUnsaved(path string) {
	if path != "" {
		in := w.folderAround(path)
		needsTracking := w.Tracked && path != Stdin
		if needsTracking && !w.canTrack(path, in) {
			return
		}
		w.origins = append(w.origins, in)
	}
	w.Places = append(w.Places, w.named(path))
}

func (w *walker) start(path string) {
	in := w.folderAround(path)
	if w.Tracked && !w.canTrack(path, in) {
		return
	}
	first := len(w.Places)
	info, err := w.Files.Stat(path)
	// Git removes a folder with its last file.
	mayBeMissing := w.Tracked || w.Request.ForComparison || w.Request.MayBeMissing
	switch {
	case errors.Is(err, fs.ErrNotExist) && mayBeMissing:
		w.use(in.config)
		w.origins = append(w.origins, in)
		w.Folders = append(w.Folders, w.Files.Real(path))
		w.Missing = append(w.Missing, path)
	case err != nil:
		w.fail(path, err)
	case info.IsDir():
		w.startFolder(path, in)
	default:
		w.origins = append(w.origins, in)
		w.Places = append(w.Places, w.named(path))
	}
	if w.leavesOnTheWay(path, in) {
		for _, place := range w.Places[first:] {
			place.LeavesRepository = true
		}
	}
}

// leavesOnTheWay reports whether a path is spelt as if it were in the working folder's repository,
// while a link on the way takes it outside. in is the folder where it ends up.
func (w *walker) leavesOnTheWay(path string, in *folder) bool {
	repository := w.folderAt(w.working).repository
	if repository == nil || filepath.IsAbs(path) {
		return false
	}
	root := repository.root.path
	system := w.Finder.system
	return system.Holds(root, filepath.Join(w.working, path)) && !system.Holds(root, in.path)
}

// canTrack reports whether git can say what it tracks in the folder, and records a failure if not.
func (w *walker) canTrack(path string, in *folder) bool {
	err := errors.New("it is not in a git repository")
	if in.repository != nil {
		_, err = in.repository.tracked()
	}
	if err != nil {
		text := "which files are tracked is not known: " + err.Error()
		w.Unreadable = append(w.Unreadable, source.Note{Path: path, Text: text})
	}
	return err == nil
}

func (w *walker) startFolder(path string, in *folder) {
	top := in
	if !w.Request.Absolute {
		top = w.topFor(in)
	}
	w.origins = append(w.origins, in)
	w.Folders = append(w.Folders, in.path)
	w.walk(w.askGit(scope{folder: in, top: top}), path)
}

func (w *walker) finish() *Found {
	w.Places = append(w.Places, w.links...)
	if len(w.origins) > 1 || len(w.links) > 0 {
		w.Places = distinct(w.Places)
	}
	if !w.Request.OnlyActions {
		w.surround()
		w.noteConfigs()
	}
	order.By(w.Places, func(p *Place) string { return p.Path })
	w.noteMisnamedConfigs()
	return &w.Found
}

func (w *walker) note(path, text string) {
	w.Notes = appendOnce(w.Notes, source.Note{Path: path, Text: text})
}

func (w *walker) fail(path string, err error) {
	text := view.Cause(err).Error()
	if target, err := w.Files.Link(path); err == nil {
		text = fmt.Sprintf("the link to %s cannot be followed: %s", target, text)
	}
	w.Unreadable = appendOnce(w.Unreadable, source.Note{Path: path, Text: text})
}

func appendOnce(notes []source.Note, note source.Note) []source.Note {
	if slices.Contains(notes, note) {
		return notes
	}
	return append(notes, note)
}

// walk goes through the scope's folder, which the user would spell as path.
func (w *walker) walk(s scope, path string) {
	w.use(s.config)
	w.walked[s.folder] = true
	entries, err := w.Files.List(path)
	if err != nil && !s.config.Exclude().Match(s.path) {
		w.fail(path, err)
	}
	for _, entry := range entries {
		if entry.IsDir() {
			w.enter(s, join(path, entry.Name()))
		} else if IsYAML(entry.Name()) {
			w.meet(s, join(path, entry.Name()), entry.Type())
		}
	}
}

func (w *walker) enter(s scope, path string) {
	below, refusal := w.descend(s, filepath.Base(path))
	if refusal != "" {
		w.noteDoubt(s, path, refusal)
		w.Pruned = append(w.Pruned, source.Note{Path: path, Text: refusal})
		return
	}
	if IsYAML(path) {
		w.note(path, "this is a folder, so the files in it are looked at instead")
	}
	w.walk(below, path)
}

// noteDoubt keeps a tracked action from being skipped in silence where git could not be asked.
func (w *walker) noteDoubt(s scope, path, reason string) {
	if reason == ignoredByGit && s.doubt != nil {
		w.note(path, "skipped: "+s.doubt.Error())
	}
}

func (w *walker) meet(s scope, path string, mode fs.FileMode) {
	isLink := mode&fs.ModeSymlink != 0
	place := w.place(s, path, isLink)
	w.noteDoubt(s, path, place.Skipped)
	counts := place.Skipped == ""
	if isLink && counts {
		info, err := w.Files.Stat(path)
		if err != nil {
			w.fail(path, err)
			return
		}
		mode = info.Mode()
		w.use(place.Config)
	}
	switch name := filepath.Base(path); {
	case name == config.MisnamedFile:
		if w.fixed == nil {
			w.note(path, misnamedConfigNote)
		}
	case place.Skipped == leavesRepository, place.Skipped == leavesIndex:
		w.note(path, "skipped: "+place.Skipped)
	case counts && mode.IsDir():
		w.note(path, "skipped: it is a link to a folder")
	case counts && !mode.IsRegular():
		w.note(path, "skipped: it is a pipe, socket or device, not a regular file")
	case isLink:
		w.links = append(w.links, place)
	case counts || name[0] != '.':
		w.Places = append(w.Places, place)
	}
}

// distinct keeps, of the ways to each file, the first with the strongest claim.
func distinct(places []*Place) []*Place {
	kept := places[:0]
	indexes := make(map[string]int, len(places))
	for _, place := range places {
		i, seen := indexes[place.ID]
		if !seen {
			indexes[place.ID] = len(kept)
			kept = append(kept, place)
		} else if place.Skipped == "" && (kept[i].Skipped != "" || place.claim > kept[i].claim) {
			kept[i] = place
		}
	}
	return kept
}
