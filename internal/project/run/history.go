package run

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// trailerKey is the key of the commit trailer that accepts a change.
const trailerKey = "Action-Change"

// history is what git says about the files that differ from the commit that a run compares with.
type history struct {
	// differing has the absolute path of each YAML file that may differ, with its old text if it had one.
	differing map[string]*git.Blob
	// accepted are the names in the trailers.
	accepted []string
	notes    []source.Remark
	err      error
}

// readHistory asks git. It does not depend on the walk, so it can run beside it.
func (r *runner) readHistory() *history {
	h := &history{differing: map[string]*git.Blob{}}
	repository, err := r.repository()
	if err == nil {
		err = h.read(repository, r.Against, r.Buffer)
	}
	switch {
	case errors.Is(err, git.ErrNoCommit):
		h.notes = append(h.notes, source.Remark{Text: "there is nothing to compare with, since " + err.Error()})
	case errors.Is(err, git.ErrNotInstalled):
		h.err = fmt.Errorf("cannot compare with %s: %w. Install it, or leave out --against", r.Against, err)
	case err != nil:
		h.err = fmt.Errorf("cannot compare with %s: %w", r.Against, err)
	}
	return h
}

// repository returns the one repository that the run's paths are in.
func (r *runner) repository() (git.Repository, error) {
	paths := r.Paths
	if r.Buffer != nil {
		paths = append(slices.Clone(paths), r.Buffer.Path)
	}
	var first git.Repository
	for i, path := range paths {
		switch repository, found := r.Finder.Repository(path); {
		case !found:
			return first, fmt.Errorf("%s is not in a git repository. Run it in a clone, or leave out --against", path)
		case i == 0:
			first = repository
		case repository != first:
			return first, fmt.Errorf("%s and %s are in different repositories. Give the paths of one at a time", paths[0], path)
		}
	}
	if first.Root == "" {
		return first, errors.New("no path was given")
	}
	return first, nil
}

func (h *history) read(repository git.Repository, ref string, buffer *Buffer) error {
	base, err := repository.MergeBase(ref)
	if err != nil {
		return err
	}
	differences, err := repository.Differences(base)
	if err != nil {
		return err
	}
	if buffer != nil && (buffer.Path == discover.Stdin || buffer.Path == "") {
		h.notes = append(h.notes, source.Remark{Text: "a text with no file name is not compared. Give it one with --stdin-filename"})
	} else if buffer != nil {
		differences = append(differences, repository.Difference(base, discover.RealPath(buffer.Path)))
	}
	var ids []string
	for _, difference := range differences {
		if difference.IsSubmodule {
			h.notes = append(h.notes, source.Remark{Path: discover.ShortPath(difference.Path), Text: "this submodule changed, and its actions were not compared"})
		}
		if difference.IsLeftOut && discover.IsYAML(difference.Path) {
			h.notes = append(h.notes, source.Remark{Path: discover.ShortPath(difference.Path), Text: "not compared with " + ref + ": it changed, but is not checked out"})
		} else if difference.Blob != "" && discover.IsYAML(difference.Path) {
			ids = append(ids, difference.Blob)
		}
	}
	blobs, err := repository.Blobs(ids, yamltree.MaxBytes)
	if err != nil {
		return err
	}
	for _, difference := range differences {
		if difference.IsLeftOut {
			continue
		}
		if blob, existed := blobs[difference.Blob]; existed && discover.IsYAML(difference.Path) {
			h.differing[difference.Path] = &blob
		} else if _, known := h.differing[difference.Path]; !known && discover.IsYAML(difference.Path) {
			h.differing[difference.Path] = nil
		}
	}
	return h.readTrailers(repository, base)
}

func (h *history) readTrailers(repository git.Repository, base string) error {
	trailers, strays, err := repository.Trailers(trailerKey, base)
	for _, commit := range strays {
		h.notes = append(h.notes, source.Remark{Text: "the line '" + trailerKey + ":' in commit " + commit + " accepts nothing, since git does not take it for a trailer. " +
			"Put it on one line, in a last paragraph of its own"})
	}
	for _, trailer := range trailers {
		if words := strings.Fields(trailer); len(words) > 0 {
			h.accepted = append(h.accepted, strings.Trim(words[0], ":,;`'\""))
		}
	}
	return err
}

// deletedTexts returns the old text of each YAML file that is gone, such as the config of a folder that moved.
func (h *history) deletedTexts() map[string]string {
	texts := map[string]string{}
	for path, blob := range h.differing {
		if blob != nil && blob.Err == nil && !exists(path) {
			texts[path] = blob.Text
		}
	}
	return texts
}

// had reports whether the commit has a YAML file at or below path that differs now.
func (h *history) had(path string) bool {
	real := discover.RealPath(path)
	for file, blob := range h.differing {
		if blob != nil && discover.Holds(real, file) {
			return true
		}
	}
	return false
}
