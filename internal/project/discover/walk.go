package discover

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/source"
)

// Found is what a walk met.
type Found struct {
	// Files holds each file once, however it was reached, in the order of their paths.
	Files []*File
	// Pruned are the folders that were not entered.
	Pruned []source.Remark
	// Notes are about things that are named like a YAML file and are not one, such as a pipe.
	Notes []source.Remark
	// Unreadable are the paths that are missing or could not be read.
	Unreadable []source.Remark
}

type walker struct {
	*Finder
	Found
	top   *folder
	links []*File
}

// Walk finds the files at and below paths. A file that is named itself is always linted.
func (f *Finder) Walk(paths []string) Found {
	w := walker{Finder: f}
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case err != nil:
			w.fail(path, err)
		case info.IsDir():
			start := f.folderAt(RealPath(path))
			w.top = f.folderAt(RealPath("."))
			if !w.top.holds(start) || w.top.parent == nil {
				w.top = start
			}
			w.walk(tidy(path), start)
		default:
			w.Files = append(w.Files, f.Named(tidy(path)))
		}
	}
	if len(paths) > 1 || len(w.links) > 0 {
		w.Files = distinct(append(w.Files, w.links...))
	}
	slices.SortFunc(w.Files, func(a, b *File) int { return strings.Compare(a.Path, b.Path) })
	return w.Found
}

// tidy cleans a path, unless a ".." after a link would then lead elsewhere.
func tidy(path string) string {
	clean := filepath.Clean(path)
	if strings.Contains(path, "..") && RealPath(clean) != RealPath(path) {
		return path
	}
	return clean
}

func (w *walker) fail(path string, err error) {
	text := disk.Cause(err).Error()
	if target, err := os.Readlink(path); err == nil {
		text = fmt.Sprintf("the link to %s cannot be followed: %s", target, text)
	}
	w.Unreadable = append(w.Unreadable, source.Remark{Path: path, Text: text})
}

func (w *walker) walk(path string, in *folder) {
	w.use(in.config)
	entries, err := os.ReadDir(path)
	if err != nil && !in.config.Excludes(in.path) {
		w.fail(path, err)
	}
	for _, entry := range entries {
		if entry.IsDir() {
			w.enter(join(path, entry.Name()), in)
		} else if IsYAML(entry.Name()) {
			w.meet(join(path, entry.Name()), entry.Type(), in)
		}
	}
}

func (w *walker) enter(path string, in *folder) {
	real := join(in.path, filepath.Base(path))
	if reason := in.prunes(real, w.top); reason != "" {
		w.Pruned = append(w.Pruned, source.Remark{Path: path, Text: reason})
		return
	}
	if IsYAML(path) {
		w.Notes = append(w.Notes, source.Remark{Path: path, Text: "this is a folder, so the files in it are looked at instead"})
	}
	w.walk(path, w.folderAt(real))
}

func (w *walker) meet(path string, mode fs.FileMode, in *folder) {
	isLink := mode&fs.ModeSymlink != 0
	file := w.place(path, in, w.top, isLink)
	if isLink && file.Skipped == "" {
		info, err := os.Stat(path)
		if err != nil {
			w.fail(path, err)
			return
		}
		mode = info.Mode()
	}
	switch {
	case filepath.Base(path) == strings.Replace(config.FileName, ".yaml", ".yml", 1):
		w.Notes = append(w.Notes, source.Remark{Path: path, Text: "not read: the config file is called " + config.FileName})
	case file.Skipped == "" && mode.IsDir():
		w.Notes = append(w.Notes, source.Remark{Path: path, Text: "skipped: it is a link to a folder"})
	case file.Skipped == "" && !mode.IsRegular():
		w.Notes = append(w.Notes, source.Remark{Path: path, Text: "skipped: it is a pipe, socket or device, not a regular file"})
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

// Below returns the files that a walk of the folder at an absolute path meets, judged as
// Within judges them, whatever the working folder is. A link to a file comes after the files.
func (f *Finder) Below(root string) []*File {
	w := walker{Finder: f, top: f.folderAt(RealPath(root))}
	w.walk(root, w.top)
	return append(w.Files, w.links...)
}
