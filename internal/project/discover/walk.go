package discover

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/source"
)

// Found is what a walk met.
type Found struct {
	// Files holds each file once, however it was reached, in the order of their paths.
	Files []*File
	// Folders are the absolute paths of the folders that were given.
	Folders []string
	// Pruned are the folders that were not entered.
	Pruned []source.Remark
	// Notes are about things that the user may not expect, such as a pipe named like a YAML file.
	Notes []source.Remark
	// Unreadable are the paths that are missing or could not be read.
	Unreadable []source.Remark
}

// Covers reports whether an absolute path is in one of the folders that were given.
func (f *Found) Covers(path string) bool {
	return slices.ContainsFunc(f.Folders, func(folder string) bool { return Holds(folder, path) })
}

type walker struct {
	*Finder
	Found
	links []*File
	// origins are the folders of the paths given, and walked all folders at or below them.
	origins []*folder
	walked  map[*folder]bool
	// surroundings is set for the second walk, which covers the rest of the project.
	surroundings *surroundings
}

// Request says what a walk is to find.
type Request struct {
	// Paths are files and folders.
	Paths []string
	// Unsaved are files whose text is not on the disk. They need not exist.
	Unsaved []string
	// WholeProject asks for the rest of the project's files too, as Context. A walk that meets callers always finds those.
	WholeProject bool
	// OnlyActions leaves out the callers.
	OnlyActions bool
	// IsDeleted, if set, says that a missing path is no mistake, since a commit has it.
	IsDeleted func(path string) bool
}

// Walk finds the files at and below the paths, and the callers that their configs name.
func (f *Finder) Walk(request Request) Found {
	w := walker{Finder: f, walked: map[*folder]bool{}}
	for _, path := range request.Unsaved {
		w.Files = append(w.Files, f.Named(path))
		if path != "" {
			w.origins = append(w.origins, f.folderAround(path))
		}
	}
	for _, path := range request.Paths {
		w.start(tidy(path), request.IsDeleted)
	}
	return w.finish(request, ShortPath)
}

// Below is Walk for the folder at an absolute path, whatever the working folder is. The files
// are judged as Within judges them, and their paths are absolute.
func (f *Finder) Below(root string) []*File {
	w := walker{Finder: f, walked: map[*folder]bool{}}
	start := f.folderAt(RealPath(root))
	w.startFolder(root, start, start)
	return w.finish(Request{}, absolute).Files
}

func (w *walker) start(path string, isDeleted func(string) bool) {
	info, err := os.Stat(path)
	in, first := w.folderAround(path), len(w.Files)
	switch {
	case w.Tracked && !w.canTrack(path, in):
	case errors.Is(err, fs.ErrNotExist) && (w.Tracked || isDeleted != nil && isDeleted(path)): // git removes a folder with its last file
		w.note(path, "skipped: it does not exist")
		w.use(in.config)
		w.origins, w.Folders = append(w.origins, in), append(w.Folders, RealPath(path))
	case err != nil:
		w.fail(path, err)
	case info.IsDir():
		w.startFolder(path, in, w.topFor(in))
	default:
		w.origins = append(w.origins, in)
		w.Files = append(w.Files, w.Named(path))
	}
	if working := w.folderAt(RealPath(".")); working.repository != nil {
		// A folder on the way may be the link.
		root := working.repository.Root
		leaves := Holds(root, filepath.Join(working.path, path)) && !filepath.IsAbs(path) && !Holds(root, in.path)
		for _, file := range w.Files[first:] {
			file.LeavesRepository = file.LeavesRepository || leaves
		}
	}
}

// canTrack reports whether git can say what it tracks in the folder, and records a failure if not.
func (w *walker) canTrack(path string, in *folder) bool {
	err := errors.New("it is not in a git repository")
	if in.repository != nil {
		_, err = in.repository.tracked()
	}
	if err != nil {
		w.Unreadable = append(w.Unreadable, source.Remark{Path: path, Text: "which files are tracked is not known: " + err.Error()})
	}
	return err == nil
}

func (w *walker) startFolder(path string, in, top *folder) {
	w.origins, w.Folders = append(w.origins, in), append(w.Folders, in.path)
	w.walk(w.scopeAt(in, top), path, in, false)
}

// scopeAt asks git what it ignores at and below the folder.
func (w *walker) scopeAt(in, top *folder) scope {
	s := scope{top: top}
	if !w.Tracked {
		s.ask(in.repository, func(r git.Repository) ([]string, error) { return r.IgnoredBelow(in.path) })
	}
	return s
}

func (w *walker) finish(request Request, spell func(string) string) Found {
	w.Files = append(w.Files, w.links...)
	if len(w.origins) > 1 || len(w.links) > 0 {
		w.Files = distinct(w.Files)
	}
	if !request.OnlyActions {
		w.surround(request.WholeProject, spell)
		w.noteUnmatchedGlobs()
	}
	slices.SortFunc(w.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	w.noteMisnamedConfigs()
	return w.Found
}

func (w *walker) note(path, text string) {
	if note := (source.Remark{Path: path, Text: text}); w.surroundings == nil && !slices.Contains(w.Notes, note) {
		w.Notes = append(w.Notes, note)
	}
}

func (w *walker) fail(path string, err error) {
	text := disk.Cause(err).Error()
	if target, err := os.Readlink(path); err == nil {
		text = fmt.Sprintf("the link to %s cannot be followed: %s", target, text)
	}
	if w.surroundings == nil { // nobody asked for the rest of the project to be readable
		w.Unreadable = append(w.Unreadable, source.Remark{Path: path, Text: text})
	}
}

// walk goes through the folder at path. In one that was entered only for its callers, nothing is an action.
func (w *walker) walk(s scope, path string, in *folder, onlyCallers bool) {
	if w.surroundings == nil {
		w.use(in.config)
		w.walked[in] = true
	}
	entries, err := os.ReadDir(path)
	if err != nil && !in.config.Exclude().Match(in.path) {
		w.fail(path, err)
	}
	for _, entry := range entries {
		switch {
		case entry.IsDir():
			w.enter(s, join(path, entry.Name()), in, onlyCallers)
		case w.surroundings != nil:
			w.meetAround(s, path, entry, in, onlyCallers)
		case IsYAML(entry.Name()):
			w.meet(s, join(path, entry.Name()), entry.Type(), in)
		}
	}
}

func (w *walker) enter(s scope, path string, in *folder, onlyCallers bool) {
	real := join(in.path, filepath.Base(path))
	reason := w.prunes(s, in, real)
	if reason != "" && whyHidden(real) != "" && w.surroundings != nil && w.surroundings.callers.SpellOut(real) {
		reason, onlyCallers = "", true
	}
	if reason != "" {
		w.noteDoubt(s, path, reason)
		if w.surroundings == nil {
			w.Pruned = append(w.Pruned, source.Remark{Path: path, Text: reason})
		}
		return
	}
	if IsYAML(path) {
		w.note(path, "this is a folder, so the files in it are looked at instead")
	}
	below := w.folderAt(real)
	if below.isRoot() {
		s = w.scopeAt(below, s.top)
	}
	w.walk(s, path, below, onlyCallers)
}

// noteDoubt keeps a tracked action from being skipped in silence where git could not be asked.
func (w *walker) noteDoubt(s scope, path, reason string) {
	if reason == ignoredByGit && s.doubt != nil {
		w.note(path, "skipped: "+s.doubt.Error())
	}
}

func (w *walker) meet(s scope, path string, mode fs.FileMode, in *folder) {
	isLink := mode&fs.ModeSymlink != 0
	file := w.place(s, path, in, isLink, nil)
	w.noteDoubt(s, path, file.Skipped)
	if isLink && file.Skipped == "" {
		info, err := os.Stat(path)
		if err != nil {
			w.fail(path, err)
			return
		}
		mode = info.Mode()
		w.use(file.Config)
	}
	switch {
	case filepath.Base(path) == misnamedConfig:
		w.note(path, misnamedConfigNote)
	case file.Skipped == leavesRepository:
		w.note(path, "skipped: "+leavesRepository)
	case file.Skipped == "" && mode.IsDir():
		w.note(path, "skipped: it is a link to a folder")
	case file.Skipped == "" && !mode.IsRegular():
		w.note(path, "skipped: it is a pipe, socket or device, not a regular file")
	case isLink:
		w.links = append(w.links, file)
	case filepath.Base(path)[0] != '.' || file.Skipped == "":
		w.Files = append(w.Files, file)
	}
}

// distinct keeps, of the ways to each file, the first with the strongest claim.
func distinct(files []*File) []*File {
	kept := files[:0]
	indexes := make(map[string]int, len(files))
	for _, file := range files {
		if i, seen := indexes[file.Real]; !seen {
			indexes[file.Real] = len(kept)
			kept = append(kept, file)
		} else if file.Skipped == "" && (kept[i].Skipped != "" || file.claim > kept[i].claim) {
			kept[i] = file
		}
	}
	return kept
}
