package compare

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
)

// version is a file on one side. It keeps no tree, since every file may have changed.
type version struct {
	kind  index.Kind
	place *discover.Place
	// name is the name that the file defines. One with a variable that has no value is as it is written.
	name string
	// rooted is the path from the root, with slashes.
	rooted string
	text   string
	// member is nil for a config, and for a file that could not be read. err then says why.
	member *project.Member
	err    error
	// unchecked says why the file is still there, but the run no longer checks it.
	unchecked string
}

func (c *comparer) newVersion(kind index.Kind, place *discover.Place, text string) *version {
	// A link keeps its own name, since that is the one that people know.
	folder, name := filepath.Split(place.Path)
	path := filepath.Join(c.After.Finder.Files.Real(folder+"."), name)
	return &version{kind: kind, place: place, rooted: c.fromRoot(path), text: text}
}

// fromRoot returns an absolute path as messages have it, whatever the working folder is.
func (c *comparer) fromRoot(path string) string { return view.Relative(c.Root, path) }

// versionOf returns the version of a member, or nil if it plays no part in its project.
func (c *comparer) versionOf(member *project.Member, text string) *version {
	if member.Facts == nil {
		return nil
	}
	v := c.newVersion(member.Facts.Kind, member.Place, text)
	v.member = member
	v.name = member.Facts.Name
	if v.name == "" && member.Facts.Pattern != "" {
		v.name = writtenName(c.load(v), member.Facts.Pattern)
	}
	return v
}

// writtenName returns a name that does not load: one with a variable, or that of a file that does not parse.
func writtenName(file *loader.File, pattern string) string {
	if file.Top == nil && format.IsNamespaced(pattern) {
		return pattern
	}
	if name := file.Top.Field(format.Name); name != nil && name.Verdict == loader.NeedsEnv {
		return file.Mask(name.Text)
	}
	return ""
}

// load returns nil for a nil version.
func (c *comparer) load(v *version) *loader.File {
	if v == nil {
		return nil
	}
	return c.linter.Load(v.text, v.place.Settings())
}

// hasCalls reports whether a caller has anything to check.
func (v *version) hasCalls() bool { return hasCalls(v.member.Facts.Script.Scan, v.rooted, v.text) }

func hasCalls(scan calls.Scan, path, text string) bool {
	return scan.Count() > 0 || scan.StrayProfiles(path, text) != nil
}

// read returns the old and the new versions of the files with these IDs, in the order of their paths.
func (c *comparer) read(ids []string) (olds, news []*version) {
	olds = make([]*version, len(ids))
	news = make([]*version, len(ids))
	project.Parallel(context.Background(), len(ids), func(i int) { olds[i], news[i] = c.readBoth(ids[i]) })
	return inOrder(olds), inOrder(news)
}

func inOrder(versions []*version) []*version {
	versions = slices.DeleteFunc(versions, func(v *version) bool { return v == nil })
	order.By(versions, func(v *version) string { return v.rooted })
	return versions
}

func (c *comparer) readBoth(id string) (old, new *version) {
	if place := c.After.At(id); place != nil {
		if place.Path == "" || place.Path == discover.Stdin {
			c.note("", "a text with no file name is not compared. Give it one with --stdin-filename")
			return nil, nil
		}
		member, err := c.After.Member(place)
		text, textErr := c.After.ReadText(place)
		if err != nil || textErr != nil { // the run reports that, and the file must not seem removed
			return nil, nil
		}
		new = c.versionOf(member, text)
	}
	place := c.Before.At(id)
	if place == nil {
		return nil, new
	}
	text, err := c.Before.ReadText(place)
	if err != nil {
		return c.unreadable(place, err, new), new
	}
	member := c.Before.Reader.SurveyText(place, text)
	member.Shrink()
	old = c.versionOf(member, text)
	if old != nil && new != nil && gainsValueForName(old, new) {
		old.name = new.name
	}
	return old, new
}

// gainsValueForName reports whether a name is written as it was, and only now has a value for its variable.
func gainsValueForName(old, new *version) bool {
	was, is := old.member.Facts, new.member.Facts
	isWrittenAlike := old.name != "" && was.Pattern == is.Pattern && strings.Contains(new.text, old.name)
	return isWrittenAlike && was.Name == "" && is.Name != ""
}
