package git

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// ErrNoCommit is the error of a repository that has no history yet.
var ErrNoCommit = errors.New("the repository has no commit yet")

// Deepen says how to get the history that a shallow clone lacks.
const Deepen = "Run 'git fetch --unshallow', or set 'fetch-depth: 0' for actions/checkout " +
	"or 'GIT_DEPTH: 0' in GitLab CI"

// Branch is what was committed since HEAD left a ref.
type Branch struct {
	// Base is the commit at which it left.
	Base string
	// Commits are those since then, the newest first. During a merge they include the ones being merged.
	Commits []Commit
	// IsAtRef says that the ref is HEAD itself.
	IsAtRef bool
	// IsCut says that a shallow clone lacks some of the commits.
	IsCut bool
	// MayStartLater says that a shallow clone lacks commits which could show that HEAD left the ref after Base.
	MayStartLater bool
	// HasOtherBases says that Base is one of several, as after two branches have merged each other.
	HasOtherBases bool

	repository Repository
	revisions  []string // select the commits for git log
}

// Commit is one commit of a [Branch].
type Commit struct {
	ID, ShortID, Message string
	// HasBase says that Base is in its history. It is false for a commit from before the ref was last merged in.
	HasBase bool

	parents []string
}

// Merge is a commit that merged the ref into the branch.
type Merge struct {
	ID string
	// From is its parent in the ref's history.
	From string
}

// MergesAfter returns the merges of the ref that have a commit in their history.
func (b *Branch) MergesAfter(commit Commit) (merges []Merge) {
	isOwn := map[string]bool{}
	follows := map[string]bool{commit.ID: true}
	for _, later := range slices.Backward(b.Commits) {
		isOwn[later.ID] = true
		if !slices.ContainsFunc(later.parents, func(parent string) bool { return follows[parent] }) {
			continue
		}
		follows[later.ID] = true
		for _, parent := range later.parents {
			if !isOwn[parent] {
				merges = append(merges, Merge{later.ID, parent})
			}
		}
	}
	return merges
}

// BackToMerge returns the branch's commits that lead to a commit, the newest first, as far back as the last merge.
func (b *Branch) BackToMerge(commit Commit) (earlier []Commit) {
	for _, other := range b.Commits {
		if slices.Equal(commit.parents, []string{other.ID}) {
			earlier = append(earlier, other)
			commit = other
		}
	}
	return earlier
}

// OnRefSince returns the commits that are in Base's history and not in that of one of the branch's commits.
// It keeps those whose message has a word, in any letter case.
func (b *Branch) OnRefSince(commit Commit, word string) ([]Commit, error) {
	return b.repository.log("--regexp-ignore-case", "--fixed-strings", "--grep="+word, b.Base, "^"+commit.ID, "--")
}

// Branch returns what was committed since HEAD left ref. Its errors say how to get that history.
func (r Repository) Branch(ref string) (*Branch, error) {
	head, target, err := r.ends(ref)
	if err != nil {
		return nil, err
	}
	if names := r.fullNames(ref); len(names) > 1 { // git would take a tag for the branch that was meant
		return nil, fmt.Errorf("it may mean %s. Write the one that you mean in full", strings.Join(names, " or "))
	}
	heads := []string{head}
	if merging, err := r.commit("MERGE_HEAD"); err == nil { // the working tree already has what the merge brings
		heads = append(heads, merging)
	}
	bases, err := r.line(append([]string{"merge-base", "--all", target}, heads...)...)
	if saidNo(err) {
		return nil, r.noMergeBase(ref)
	} else if err != nil {
		return nil, err
	}
	base, _, hasOthers := strings.Cut(bases, "\n")
	b := &Branch{
		Base: base, IsAtRef: target == head, HasOtherBases: hasOthers,
		repository: r, revisions: append(heads, "^"+base, "--"),
	}
	if err := b.readCommits(); err != nil {
		return nil, err
	}
	haveBothMoved := target != base && len(b.Commits) > 0
	b.MayStartLater = haveBothMoved && (b.IsCut || r.isCutBetween(base, target))
	return b, nil
}

// ends returns the commits of HEAD and of a ref.
func (r Repository) ends(ref string) (head, target string, err error) {
	head, headErr := r.commit("HEAD")
	target, targetErr := r.commit(ref)
	hasNoHead := saidNo(headErr)
	isUnknown := saidNo(targetErr)
	switch {
	case hasNoHead && isUnknown:
		_, err := r.line("symbolic-ref", "HEAD") // which only a sound repository can answer
		return "", "", cmp.Or(err, ErrNoCommit)
	case hasNoHead && targetErr == nil: // an orphan branch, before its first commit
		return "", "", r.noMergeBase(ref)
	case isUnknown:
		return "", "", r.unknownRef(ref)
	}
	return head, target, cmp.Or(targetErr, headErr)
}

// isCutBetween reports whether a shallow clone lacks some of the commits that lead from base to a later one.
func (r Repository) isCutBetween(base, later string) bool {
	if !r.isShallow() {
		return false
	}
	roots, err := r.line("rev-list", "--max-parents=0", later, "^"+base, "--")
	return err != nil || roots != ""
}

// usualRefs are where most branches start, the likeliest first.
var usualRefs = []string{"origin/HEAD", "origin/main", "origin/master", "main", "master"}

// UsualRef returns the first of the usual names for a default branch that exists.
func (r Repository) UsualRef() (string, error) {
	for _, ref := range usualRefs {
		if _, err := r.commit(ref); !saidNo(err) {
			return ref, err
		}
	}
	return "", errors.New("git knows none of " + strings.Join(usualRefs, ", "))
}

// StatePaths returns the files and folders in which git keeps the refs, and the extent of the history and
// of the checkout. A commit, a checkout, a merge or a fetch changes a file at or below one of them.
func (r Repository) StatePaths() ([]string, error) {
	args := []string{"rev-parse"}
	const names = "HEAD MERGE_HEAD FETCH_HEAD refs packed-refs reftable shallow info/sparse-checkout config.worktree"
	for name := range strings.FieldsSeq(names) {
		args = append(args, "--git-path", name)
	}
	// A worktree has a reftable of its own, beside the one that all share.
	output, err := r.line(append(args, "--git-common-dir")...)
	paths := strings.Split(output+"/reftable", "\n")
	for i, path := range paths {
		paths[i] = filepath.Clean(view.Absolute(r.Root, path))
	}
	return paths, err
}

// MergeBase returns the newest commit that is in the history of both.
func (r Repository) MergeBase(one, other string) (string, error) {
	return r.line("merge-base", one, other)
}

func (r Repository) commit(ref string) (string, error) {
	return r.line("rev-parse", "--verify", "--quiet", "--end-of-options", ref+"^{commit}")
}

// fullNames returns the refs that a short name may stand for.
func (r Repository) fullNames(ref string) []string {
	names := []string{"refs/tags/" + ref, "refs/heads/" + ref, "refs/remotes/" + ref}
	output, _ := r.line(append([]string{"for-each-ref", "--format=%(refname)"}, names...)...)
	return slices.DeleteFunc(strings.Fields(output), func(name string) bool { return !slices.Contains(names, name) })
}

func (r Repository) unknownRef(ref string) error {
	help := "Check its spelling, or run 'git fetch'"
	if branch, isRemote := strings.CutPrefix(ref, "origin/"); isRemote {
		help = fmt.Sprintf("Check its spelling, or run 'git fetch origin %s:refs/remotes/%s'", branch, ref)
	}
	if r.isShallow() {
		help += ". This clone is shallow, so it needs more history too. " + Deepen
	}
	return fmt.Errorf("git knows no commit called '%s'. %s", ref, help)
}

func (r Repository) noMergeBase(ref string) error {
	if r.isShallow() {
		return fmt.Errorf("this shallow clone lacks the commit at which HEAD left %s. %s", ref, Deepen)
	}
	return fmt.Errorf("HEAD and %s have no commit in common. Name the branch that this one started from", ref)
}

func (r Repository) isShallow() bool {
	answer, _ := r.line("rev-parse", "--is-shallow-repository")
	return answer == "true"
}

// logCommand starts the arguments of git log. Its records end in a NUL, whatever the user's config says.
var logCommand = []string{"log", "-z", "--no-show-signature", "--encoding=UTF-8"}

// log returns the commits that the arguments select, the oldest first.
func (r Repository) log(args ...string) (commits []Commit, err error) {
	options := []string{"--topo-order", "--reverse", "--format=%H %h %P%n%B"}
	output, err := r.run("", slices.Concat(logCommand, options, args)...)
	for _, record := range fields(output) {
		header, message, _ := strings.Cut(record, "\n")
		if ids := strings.Fields(header); len(ids) >= 2 { // anything else is the rest of a message with a NUL in it
			commits = append(commits, Commit{ID: ids[0], ShortID: ids[1], Message: message, parents: ids[2:]})
		}
	}
	return commits, err
}

func (b *Branch) readCommits() error {
	commits, err := b.repository.log(b.revisions...)
	hasBase := map[string]bool{b.Base: true}
	hasRoot := false
	for _, commit := range commits {
		commit.HasBase = slices.ContainsFunc(commit.parents, func(parent string) bool { return hasBase[parent] })
		hasBase[commit.ID] = commit.HasBase
		b.Commits = append(b.Commits, commit)
		hasRoot = hasRoot || len(commit.parents) == 0
	}
	slices.Reverse(b.Commits)
	// Where a clone's history ends, a commit seems to have no parent.
	b.IsCut = hasRoot && b.repository.isShallow()
	return err
}

// Added returns each file that one of the commits added, also if a later one removed it.
func (b *Branch) Added() ([]string, error) {
	options := []string{"--format=", "--name-only", "--no-renames", "--no-relative", "--diff-filter=A"}
	return b.repository.paths("", slices.Concat(logCommand, options, b.revisions)...)
}
