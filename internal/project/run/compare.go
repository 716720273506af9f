package run

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
)

// comparison pairs the files of a commit with those that took their place. The rules judge each pair.
type comparison struct {
	*runner
	*history
	found   discover.Found
	project *index.Index
	jobs    map[string]*job // by real path
	// before are the old files that have no partner yet, and after the new ones.
	before, after []*File
	// nameless are the changed files whose name does not load.
	nameless []*File
	earlier  *discover.Finder
	added    []*job
	used     map[string]bool // the accepted names that have a change
	failures []source.Remark
}

// compare gives each changed file's facts their Change. It returns the jobs that this adds: one
// for each removed file, and for each changed one that the walk did not meet.
func (c *comparison) compare(jobs []*job) []*job {
	c.jobs, c.used = make(map[string]*job, len(jobs)), map[string]bool{}
	for _, job := range jobs {
		c.jobs[job.found.Real] = job
	}
	c.earlier = c.Finder.WithDeleted(c.deletedTexts())
	for _, path := range slices.Sorted(maps.Keys(c.differing)) {
		c.readSides(path, c.differing[path])
	}
	c.pair(func(f *File) string { return f.Facts.Name + "\x00" + f.Found.Real })
	c.pair(func(f *File) string { return f.Facts.Name })
	c.before = slices.DeleteFunc(c.before, c.mayRemain)
	c.pair(func(f *File) string { return f.Found.Real })
	c.pair(contentOf)
	for _, old := range c.before {
		if c.isWanted(old) {
			c.remove(old)
		}
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(c.Accept, c.accepted)))) {
		if !c.used[name] {
			c.notes = append(c.notes, source.Remark{Text: "nothing called " + message.Quote(name) + " has changed, so accepting it has no effect"})
		}
	}
	return c.added
}

// readSides adds the old and the new file at an absolute path, where they define a name.
func (c *comparison) readSides(path string, blob *git.Blob) {
	found := c.Finder.Former(path, &c.found)
	if c.jobs[path] == nil && found.Skipped == "" && c.Finder.Sees(path) { // an action may move out of the project
		found.Context = true
		if file, err := (&Reader{c.reader.Linter, disk.ReadRegular}).Survey(found); err == nil {
			file.Shrink()
			c.jobs[path] = &job{found: found, file: file}
			c.added = append(c.added, c.jobs[path])
		}
	}
	var current *File
	if job := c.jobs[path]; job != nil && job.file != nil && job.file.Facts != nil {
		current, found = job.file, job.found
	} else {
		found = c.earlier.Former(path, &c.found)
	}
	if blob != nil {
		if current != nil && current.says(blob.Text) {
			return
		}
		c.readOld(found, blob)
	}
	if current != nil && current.Facts.Name != "" {
		c.after = append(c.after, current)
	} else if current != nil {
		c.nameless = append(c.nameless, current)
	}
}

func (c *comparison) readOld(found *discover.File, blob *git.Blob) {
	old, err := (&Reader{c.reader.Linter, func(string) (string, error) { return blob.Text, blob.Err }}).Survey(found)
	skip := func(why string) {
		if c.isWanted(&File{Found: found}) {
			c.notes = append(c.notes, source.Remark{Path: found.Path, Text: fmt.Sprintf("not compared with %s: %s", c.Against, why)})
		}
	}
	switch {
	case errors.Is(err, git.ErrTooLarge):
		skip("it was larger than 4 MiB there")
	case err != nil:
		c.failures = append(c.failures, source.Remark{Path: found.Path, Text: fmt.Sprintf("cannot compare with %s: %v", c.Against, err)})
	case old.Facts == nil || old.Facts.Kind == index.Caller:
	case old.Facts.Kind == index.Action && !loads(old):
		skip("it does not load there, or needs a variable that has no value")
	case old.Facts.Name != "":
		old.Shrink()
		c.before = append(c.before, old)
	}
}

// mayRemain reports whether an old file's name is still defined, or may be in a changed file that cannot be read.
func (c *comparison) mayRemain(old *File) bool {
	kind, name := old.Facts.Kind, old.Facts.Name
	// An action of that name in another project, or outside the paths given, is another action.
	isCopy := func(other *index.Facts) bool {
		return kind != index.Action || !other.Context && configPath(c.jobs[other.ID].found) == configPath(old.Found)
	}
	tookItsPlace := func(f *File) bool {
		return f.Facts.Kind == kind && (f.Found.Real == old.Found.Real || f.Facts.MayDefine(name))
	}
	job := c.jobs[old.Found.Real]
	return job != nil && job.file == nil || slices.ContainsFunc(c.project.Defining(kind, name), isCopy) || slices.ContainsFunc(c.nameless, tookItsPlace)
}

func configPath(file *discover.File) string {
	if file.Config == nil {
		return ""
	}
	return file.Config.Path
}

// contentOf recognises an action that was both renamed and moved.
func contentOf(f *File) string {
	if !loads(f) {
		return ""
	}
	action := f.Facts.Definition().Action
	return action.Description + "\x00" + action.DefinitionOfDone
}

func loads(f *File) bool { return f.Facts.Definition() != nil && f.Facts.Definition().Action != nil }

// noteUnset says why a changed action that has no error is not compared.
func (c *comparison) noteUnset(f *File) {
	if f.Facts.Kind == index.Action && f.Result != nil && !f.Refused && !loads(f) {
		c.notes = append(c.notes, source.Remark{Path: f.Path, Text: "not compared with " + c.Against + ": it does not load until its variables have values. Give them with --env"})
	}
}

// pair gives each old file the first new one of its kind that has the same key. "" matches nothing.
func (c *comparison) pair(keyOf func(*File) string) {
	if len(c.before) == 0 {
		return
	}
	type key struct {
		kind index.Kind
		text string
	}
	waiting := map[key][]*File{}
	for _, file := range c.after {
		if text := keyOf(file); text != "" && file.Facts.Change == nil {
			waiting[key{file.Facts.Kind, text}] = append(waiting[key{file.Facts.Kind, text}], file)
		}
	}
	c.before = slices.DeleteFunc(c.before, func(old *File) bool {
		k := key{old.Facts.Kind, keyOf(old)}
		if len(waiting[k]) == 0 {
			return false
		}
		current := waiting[k][0]
		waiting[k] = waiting[k][1:]
		current.Facts.Change = c.change(old, current.Facts.Name)
		if c.isWanted(old) {
			c.jobs[current.Found.Real].isWanted = true
			c.noteUnset(current)
		}
		return true
	})
}

func (c *comparison) change(old *File, newName string) *index.Change {
	c.used[old.Facts.Name], c.used[newName] = true, true
	isAccepted := func(name string) bool { return name == old.Facts.Name || name == newName }
	return &index.Change{Before: old.Facts, Accepted: slices.ContainsFunc(slices.Concat(c.Accept, c.accepted), isAccepted)}
}

// remove reports on the old file itself, since no new one stands for it.
func (c *comparison) remove(old *File) {
	change := c.change(old, old.Facts.Name)
	change.Removed = true
	old.Facts.Change = change
	c.added = append(c.added, &job{found: old.Found, file: old, isWanted: true})
}

// isWanted reports whether an old file was at or below the paths given. Removing an actor or a
// profile breaks the actions that name it, wherever it was.
func (c *comparison) isWanted(old *File) bool {
	if old.Facts != nil && old.Facts.Kind != index.Action {
		return slices.ContainsFunc(c.project.Using(old.Facts.Kind, old.Facts.Name), func(user *index.Facts) bool { return !user.Context })
	}
	job := c.jobs[old.Found.Real]
	return job != nil && !job.found.Context || c.found.Covers(old.Found.Real)
}
