package compare

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file deals with the old files and folders that cannot be read.

// unreadable returns the version that stands for an old file that cannot be read, or nil if that does not matter.
func (c *comparer) unreadable(place *discover.Place, err error, new *version) *version {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	// The other version, or else the place, shows what kind of file it is.
	like := new
	if leftOut, ok := errors.AsType[view.LeftOutError](err); ok {
		like = c.versionOf(c.Before.Reader.SurveyText(place, leftOut.Text), leftOut.Text)
	}
	kind := index.Action
	// A file that was only not fetched may have been anything, and fetching it is easy.
	matters := place.WhyNoAction("") == "" || errors.Is(err, view.ErrNotFetched) && discover.IsYAML(place.Path)
	if like != nil {
		kind = like.kind
		matters = kind != index.Caller || like.hasCalls()
	}
	if !matters {
		if discover.IsYAML(place.Path) && !place.Context {
			c.note(place.Path, fmt.Sprintf("not compared with %s: %v", c.Ref, err))
		}
		return nil
	}
	v := c.newVersion(kind, place, "")
	v.err = err
	return v
}

// reportUnreadable reports a change whose old file cannot be read.
func (c *comparer) reportUnreadable(change *Change) {
	change.Status = Changed // whether a file that is not checked out still exists is not known
	if errors.Is(change.old.err, view.ErrNotFetched) {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		text := fmt.Sprintf("cannot compare with %[1]s: this partial clone lacks the old file. "+
			"Run 'git diff %[1]s... >/dev/null' to fetch it", c.Ref)
		c.Failures = append(c.Failures, source.Note{Path: change.Path, Text: text})
		return
	}
	cause, help, _ := strings.Cut(view.Cause(change.old.err).Error(), ". ")
	c.reportIncomparable(change, "It cannot be compared with "+c.Ref+": "+cause, help)
}

func (c *comparer) reportIncomparable(change *Change, cause, help string) {
	concern := compat.Concern{Risk: compat.Unchecked, Subject: "file", Cause: cause, Help: help}
	if change.new != nil {
		concern.State = change.new.text
	}
	edit := change.edit("file", "file")
	edit.After = "cannot be compared"
	c.report(change, edit, concern, source.Span{})
}

// unlistedFolders returns a change for each old folder that cannot be listed and may hold actions, such as a submodule.
func (c *comparer) unlistedFolders() (changes []*Change) {
	files := c.Before.Finder.Files
	for _, failure := range c.Before.Found.Unreadable {
		if !view.IsFolder(files, failure.Path) {
			continue
		}
		place := c.Before.Finder.At(files.Real(failure.Path))
		place.Path = failure.Path
		old := c.newVersion(index.Action, place, "")
		_, old.err = files.List(failure.Path)
		if old.err == nil {
			continue
		}
		isNamedForThem := slices.ContainsFunc(strings.Split(old.rooted, "/"), suggestsDefinitions)
		if !isNamedForThem && !c.mayHaveComeFrom(place.Real) {
			c.note(failure.Path, "not compared with "+c.Ref+": "+failure.Text)
			continue
		}
		change := newChange(old, nil)
		c.reportUnreadable(change)
		changes = append(changes, change)
	}
	return changes
}

func suggestsDefinitions(folderName string) bool {
	return slices.Contains([]string{"actions", "actors", "profiles"}, folderName)
}

// mayHaveComeFrom reports whether a file that seems new may have been in an old folder: it is there now,
// or the folder is gone and the file is in another submodule.
func (c *comparer) mayHaveComeFrom(folder string) bool {
	files := c.After.Finder.Files
	isGone := !view.Exists(files, folder)
	return slices.ContainsFunc(c.Changes, func(change *Change) bool {
		if change.new == nil {
			return false
		}
		path := change.new.place.Real
		mayHaveMoved := isGone && change.old == nil && view.RepositoryRoot(files, path) != c.Root
		return mayHaveMoved || files.System().Holds(folder, path)
	})
}
