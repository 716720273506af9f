package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/branch"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/secret"
)

// comparison compares one of the editor's folders with the commit at which its branch started.
// It belongs to the updater, and is replaced when git's refs change.
type comparison struct {
	// setting is the ref that the user asked for, or "". ref is the one in use.
	setting, ref string
	// branch is nil if there is nothing to compare with, and err then says why.
	branch *branch.Branch
	err    error
	// refs has the files that git changes at a commit, a checkout or a fetch.
	refs *footprint

	// sides are those of one scan. differing has the IDs of the files that differ between them.
	sides     compare.Sides
	differing map[string]bool
	latest    *compare.Comparison
	results   []compare.Result
}

func (c *comparison) isOn() bool { return c != nil && c.branch != nil }

// followGit brings the comparisons in line with the folders, the settings and git's refs.
// It reports whether a branch was opened or closed.
func (u *updater) followGit() (hasMoved bool) {
	settings := u.taken.settings
	old := u.comparisons
	u.comparisons = map[folder]*comparison{}
	if settings.Compare {
		for _, f := range u.taken.folders {
			c := old[f]
			if c == nil || c.setting != settings.Against || c.refs.hasChanged() {
				c = u.newComparison(f, c)
				hasMoved = hasMoved || c.isOn()
			}
			u.comparisons[f] = c
		}
	}
	for f, c := range old {
		if c.isOn() && c != u.comparisons[f] {
			c.branch.Close()
			hasMoved = true
		}
	}
	return hasMoved
}

// newComparison logs why there is nothing to compare with, unless it was the same for the one before.
func (u *updater) newComparison(f folder, before *comparison) *comparison {
	c := &comparison{setting: u.taken.settings.Against, refs: newFootprint(u.saved)}
	c.err = c.open(workingIn{u.saved, f.real}, f)
	if c.err != nil && (before == nil || fmt.Sprint(before.err) != c.err.Error()) {
		u.log.Printf("%s: changes are not checked: %s", f.path, secret.Mask(c.err.Error()))
	}
	return c
}

var errNoRepository = errors.New("the folder is not in a git repository")

// refOf returns the ref to compare with. An empty setting stands for the usual one.
func refOf(repository git.Repository, setting string) (string, error) {
	if setting != "" {
		return setting, nil
	}
	return repository.UsualRef()
}

func (c *comparison) open(files view.View, f folder) error {
	// Looking through the footprint makes it notice a later 'git init'.
	root := view.RepositoryRoot(c.refs, f.real)
	if root == "" {
		return errNoRepository
	}
	repository := git.At(files, root)
	paths, err := repository.StatePaths()
	if err != nil {
		c.refs.add(filepath.Join(root, ".git", "HEAD")) // git may still be making the repository
		return err
	}
	for _, path := range paths {
		c.refs.addAll(path)
	}
	for _, submodule := range repository.Submodules() {
		c.refs.add(filepath.Join(submodule, ".git"))
	}
	if c.ref, err = refOf(repository, c.setting); err != nil {
		return err
	}
	finder := discover.NewFinder(files, discover.Options{})
	opened, err := branch.Open(finder, discover.Request{Paths: []string{f.path}}, c.ref)
	if err != nil {
		return err
	}
	if err := opened.Prepare(); err != nil {
		return err
	}
	c.branch = opened
	return nil
}

// headStart lets a keystroke's other diagnostics reach the editor before a comparison competes for the cores.
const headStart = 2 * time.Millisecond

// compare brings the findings of the change rules up to date, and publishes them.
func (u *updater) compare(edited map[string]bool) {
	hasChanged := false
	isOn := false
	hasChangedAside := u.scan.aside.takeChange()
	for f, c := range u.comparisons {
		if !c.isOn() {
			continue
		}
		isOn = true
		now := u.scan.projects[f]
		now.Known = u.memberAt
		if c.findDiffering(now, edited) || hasChangedAside {
			time.Sleep(headStart)
			c.latest = c.branch.CompareFiles(c.sides, slices.Collect(maps.Keys(c.differing)), nil)
			c.results = c.latest.Results()
			hasChanged = true
		}
	}
	if hasChanged || !isOn {
		u.publishChanges()
	}
}

// memberAt returns a file as it was when the updater took its news, or nil if it plays no part in the project.
func (u *updater) memberAt(place *discover.Place) *project.Member {
	v := cmp.Or(u.taken.open[place.ID], u.scan.versions[place.ID])
	if v == nil || v.Facts == nil {
		return nil
	}
	if place.Distant && v.project != &u.inside { // its buffer is checked against another index
		return nil
	}
	return v.Member
}

// findDiffering reports whether the sides must be compared again.
// After a scan it reads every file, and after a keystroke only the edited ones.
func (c *comparison) findDiffering(now *project.Project, edited map[string]bool) (isOutdated bool) {
	if c.sides.After != now {
		c.sides = c.branch.Sides(now)
		c.differing = map[string]bool{}
		for _, id := range c.sides.Differing() {
			c.differing[id] = true
		}
		return true
	}
	for id := range edited {
		differs := c.sides.Differs(id)
		isOutdated = isOutdated || differs || c.differing[id]
		if differs {
			c.differing[id] = true
		} else {
			delete(c.differing, id)
		}
	}
	return isOutdated
}

// publishChanges gives each file its findings. Where folders overlap, the first that has some for a file counts.
func (u *updater) publishChanges() {
	byID := map[string][]compare.Result{}
	for _, f := range u.taken.folders {
		own := map[string][]compare.Result{}
		if c := u.comparisons[f]; c.isOn() {
			for _, result := range c.results {
				own[result.Place.ID] = append(own[result.Place.ID], result)
			}
		}
		maps.Copy(own, byID) // those of an earlier folder win
		byID = own
	}
	var open []*entry
	u.locked(func() {
		previous := u.reported
		u.reported = map[*entry]bool{}
		for id := range byID {
			u.reported[u.entryOf(id)] = true
		}
		affected := maps.Clone(u.reported)
		maps.Copy(affected, previous)
		for e := range affected {
			e.changes = byID[e.id]
			if len(e.buffers) == 0 {
				u.recheck(e)
			} else {
				open = append(open, e)
			}
		}
	})
	for _, e := range open { // these must not wait for the closed files in the checker's queue
		u.publish(e)
	}
}
