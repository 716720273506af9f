// Package branch compares a project with the commit at which its git branch started, and applies
// the acceptances in the branch's commit messages. Package compare does the comparing.
package branch

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/compare"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/git"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// Branch is what was committed since HEAD left a ref. It does not follow later commits.
type Branch struct {
	ref        string
	repository git.Repository
	// history and base are nil in a repository with no commit.
	history *git.Branch
	base    *view.Tree
	commits *git.Commits
	// leftOut counts the files that a sparse checkout lacks, and newLeftOut has those that are new.
	leftOut    int
	newLeftOut []string
	// trailers are in the order of the commits, the newest first.
	trailers []trailer
	// added returns the files that the commits added. pasts has each commit that has a trailer, by its ID, and
	// refTrailers the trailers that the ref has gained since. Each asks git once, and only if the answer is needed.
	added       func() ([]string, error)
	pasts       map[string]func() (past, error)
	refTrailers map[string]func() ([]trailer, error)
	// walked has what the request of walkedFor finds in those commits, so that an editor walks each once.
	walked    map[*view.Tree]*project.Project
	walkedFor *project.Project
}

// past is a commit of the branch, and the base as it was then.
type past struct {
	commit, base *view.Tree
}

// Open asks git about the one repository that a request's paths are in. Close the branch after use.
func Open(finder *discover.Finder, request discover.Request, ref string) (*Branch, error) {
	b := &Branch{ref: ref}
	err := b.open(finder, slices.Concat(request.Paths, request.Unsaved))
	switch {
	case err == nil, errors.Is(err, git.ErrNoCommit):
		return b, nil
	case errors.Is(err, git.ErrNotInstalled):
		err = fmt.Errorf("%w. Install it, or leave out --against", err)
	case errors.Is(err, view.ErrNotFetched):
		err = fmt.Errorf("this partial clone lacks the old files. Run 'git diff %s... >/dev/null' to fetch them", ref)
	}
	b.Close()
	return nil, fmt.Errorf("cannot compare with %s: %w", ref, err)
}

func (b *Branch) open(finder *discover.Finder, paths []string) error {
	root, err := rootOf(finder, paths)
	if err != nil {
		return err
	}
	b.repository = git.At(finder.Files, root)
	if b.history, err = b.repository.Branch(b.ref); err != nil {
		return err
	}
	b.pasts = map[string]func() (past, error){}
	b.refTrailers = map[string]func() ([]trailer, error){}
	for _, commit := range b.history.Commits {
		if trailers := trailersOf(commit); trailers != nil {
			b.trailers = append(b.trailers, trailers...)
			b.pasts[commit.ID] = sync.OnceValues(func() (past, error) { return b.readPast(commit) })
			b.refTrailers[commit.ID] = sync.OnceValues(func() ([]trailer, error) { return b.readRefTrailers(commit) })
		}
	}
	b.added = sync.OnceValues(b.history.Added)
	b.commits = b.repository.Commits()
	if b.base, err = b.commits.View(b.history.Base); err != nil {
		return err
	}
	b.leftOut, b.newLeftOut, err = b.commits.LeftOut(b.history.Base)
	return err
}

func (b *Branch) readPast(commit git.Commit) (past, error) {
	tree, err := b.commits.View(commit.ID)
	if err != nil || commit.HasBase {
		return past{tree, b.base}, err
	}
	id, err := b.repository.MergeBase(b.history.Base, commit.ID)
	if err != nil {
		return past{}, err
	}
	base, err := b.commits.View(id)
	return past{tree, base}, err
}

// readRefTrailers returns the trailers that the ref has gained since one of the branch's commits, for the same names.
func (b *Branch) readRefTrailers(since git.Commit) (trailers []trailer, err error) {
	if since.HasBase {
		return nil, nil
	}
	names := namesIn(since)
	commits, err := b.history.OnRefSince(since, compare.TrailerKey)
	for _, commit := range commits {
		for _, t := range trailersOf(commit) {
			if names[normal(t.name)] {
				trailers = append(trailers, t)
				b.addRefsPast(commit)
			}
		}
	}
	return trailers, err
}

// addRefsPast has one of the ref's commits compared with its parent.
func (b *Branch) addRefsPast(commit git.Commit) {
	if b.pasts[commit.ID] != nil {
		return
	}
	b.pasts[commit.ID] = sync.OnceValues(func() (past, error) {
		tree, treeErr := b.commits.View(commit.ID)
		parent, parentErr := b.commits.View(commit.ID + "~")
		return past{tree, parent}, cmp.Or(treeErr, parentErr)
	})
}

// Prepare asks git now what a comparison may need, so that no later call starts a process.
// It fails if there is no base to compare with.
func (b *Branch) Prepare() error {
	if b.base == nil {
		return git.ErrNoCommit
	}
	if len(b.trailers) > 0 { // a comparison deals with the errors
		_, _ = b.added()
		for _, read := range b.refTrailers {
			_, _ = read()
		}
		for _, read := range b.pasts {
			_, _ = read()
		}
	}
	return nil
}

func rootOf(finder *discover.Finder, paths []string) (string, error) {
	if len(paths) == 0 {
		return "", errors.New("no path was given")
	}
	root := finder.Repository(paths[0])
	for _, path := range paths {
		switch finder.Repository(path) {
		case "":
			return "", fmt.Errorf("%s is not in a git repository. Run it in a clone, or leave out --against", path)
		case root:
		default:
			const help = "Give the paths of one at a time"
			return "", fmt.Errorf("%s and %s are in different repositories. %s", paths[0], path, help)
		}
	}
	return root, nil
}

// Close ends the git processes. A nil Branch has none.
func (b *Branch) Close() {
	if b != nil && b.commits != nil {
		b.commits.Close()
	}
}

// Had reports whether the base has something at a path. A nil Branch has nothing.
func (b *Branch) Had(path string) bool { return b != nil && b.base != nil && view.Exists(b.base, path) }

// HadText reports whether the base has this text at a path.
func (b *Branch) HadText(path, text string) bool {
	return b != nil && b.base != nil && b.base.Has(path, text)
}

// Compare returns all that differs between the branch's Sides. The changes to the accepted names are intended.
func (b *Branch) Compare(sides compare.Sides, accepted []string) *compare.Comparison {
	if b.base == nil {
		note := source.Note{Text: "there is nothing to compare with, since " + git.ErrNoCommit.Error()}
		return &compare.Comparison{Notes: []source.Note{note}}
	}
	ids := sides.Differing()
	comparison := b.CompareFiles(sides, ids, accepted)
	if b.history.IsAtRef && b.ref != "HEAD" && len(ids)+len(comparison.Changes) == 0 {
		text := "there was nothing to compare: " + b.ref +
			" is the commit that is checked out, and no file differs from it"
		comparison.Notes = append(comparison.Notes, source.Note{Text: text})
	}
	return comparison
}

// CompareFiles is Compare for a caller that knows which files differ, by their IDs.
func (b *Branch) CompareFiles(sides compare.Sides, ids, accepted []string) *compare.Comparison {
	comparison := sides.Compare(ids)
	b.accept(comparison, sides, ids, accepted)
	comparison.Notes = append(comparison.Notes, b.doubts(sides.After, comparison.Changes)...)
	return comparison
}

// doubts says what the clone cannot show about a project.
func (b *Branch) doubts(now *project.Project, changes []*compare.Change) (notes []source.Note) {
	if b.history.MayStartLater {
		text := "this shallow clone may lack the commit at which HEAD left " + b.ref +
			", so the comparison may start too early and miss a change. " + git.Deepen
		notes = append(notes, source.Note{Text: text})
	}
	if b.history.HasOtherBases {
		text := "HEAD and " + b.ref + " have merged each other, so they have several merge bases, " +
			"and the comparison with one may miss a change. Merge " + b.ref + " again"
		notes = append(notes, source.Note{Text: text})
	}
	if b.leftOut > 0 && slices.ContainsFunc(changes, changesNames) {
		text := "this sparse checkout lacks " + message.Count(b.leftOut, "file") +
			", which may use a name that is gone, or have one that is new. Run 'git sparse-checkout disable'"
		notes = append(notes, source.Note{Text: text})
	}
	for _, path := range b.newLeftOut {
		if discover.IsYAML(path) && now.Found.Covers(path) {
			const text = "not checked: it is new, but is not checked out. Add it with 'git sparse-checkout add'"
			notes = append(notes, source.Note{Path: now.Finder.Short(path), Text: text})
		}
	}
	for _, used := range now.Finder.Configs() {
		for _, path := range b.installedBases(now, used) {
			note := source.Note{Path: now.Finder.Short(path), Text: "not compared: git does not track it"}
			if !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// changesNames reports whether a change takes a name from the project, or brings one.
func changesNames(change *compare.Change) bool {
	return change.LosesName || change.LoadsDifferently && change.Name != change.OldName
}

// Sides returns the base and a project, ready to be compared. It needs none of the project's files to be read yet.
func (b *Branch) Sides(now *project.Project) compare.Sides {
	if b.base == nil {
		return compare.Sides{After: now}
	}
	return compare.Sides{Before: now.In(b.withUserFiles(b.base, now)), After: now, Root: b.repository.Root, Ref: b.ref}
}

// projectIn returns what a project's request finds in one of the branch's commits.
func (b *Branch) projectIn(tree *view.Tree, now *project.Project) *project.Project {
	if b.walkedFor != now {
		b.walkedFor = now
		b.walked = map[*view.Tree]*project.Project{}
	}
	if b.walked[tree] == nil {
		b.walked[tree] = now.In(b.withUserFiles(tree, now))
	}
	return b.walked[tree]
}
