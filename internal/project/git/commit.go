package git

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// Commits gives the view of any commit in a repository. It reads git's objects, so that no flag or timestamp
// in the index can hide a change; see [checkout] for the exceptions. It is safe for concurrent use.
type Commits struct {
	objects    *objects
	checkout   func() (*checkout, error)
	submodules sync.Map // a *Commits for each path
}

// Commits returns the views of the repository's commits. Close it when they are no longer needed.
func (r Repository) Commits() *Commits {
	return &Commits{objects: &objects{Repository: r}, checkout: sync.OnceValues(r.readCheckout)}
}

// Close ends the git processes. A view that is used afterwards starts them again.
func (c *Commits) Close() {
	c.objects.close()
	for _, submodule := range c.submodules.Range {
		submodule.(*Commits).Close()
	}
}

// View returns the files of a commit, in the place of the working tree.
func (c *Commits) View(commit string) (*view.Tree, error) {
	top, err := c.top(commit)
	if err != nil {
		return nil, err
	}
	return view.Mount(top, c.objects.Root, c.objects.working), nil
}

// Read returns what a commit has at a real path, as git stores it. It costs less than a view of the commit.
func (c *Commits) Read(commit, path string) (text string, found bool) {
	isInside := view.Host.Holds(c.objects.Root, path)
	if !isInside || strings.ContainsAny(path, "\r\n") { // git reads one name a line
		return "", false
	}
	text, err := c.objects.read(commit + ":" + c.objects.relative(path))
	return text, err == nil
}

// snapshot is what the nodes of one commit share.
type snapshot struct {
	*Commits
	// exceptions has the files that the working tree does not hold as git stores them. Each that has changed
	// has the error for reading it. For the others, the working tree's file stands for the commit's.
	exceptions map[string]error
}

// IsKnownToLack reports whether a commit has nothing at a real path. It costs less than a view of the commit.
// Unlike Read, it tells a missing file from one that cannot be read, as in a partial clone.
func (c *Commits) IsKnownToLack(commit, path string) bool {
	top, err := c.storedTop(commit)
	if err == nil {
		_, err = view.Mount(top, c.objects.Root, c.objects.working).Stat(path)
	}
	return errors.Is(err, fs.ErrNotExist)
}

func (c *Commits) top(commit string) (*node, error) {
	top, err := c.storedTop(commit)
	if err != nil {
		return nil, err
	}
	checkout, err := c.checkout()
	if err != nil {
		return nil, err
	}
	top.exceptions, err = checkout.since(commit)
	return top, err
}

// storedTop returns a commit's top folder as git stores it, with no exceptions.
func (c *Commits) storedTop(commit string) (*node, error) {
	content, err := c.objects.read(commit + "^{commit}")
	if err != nil {
		return nil, err
	}
	tree, _, _ := strings.Cut(strings.TrimPrefix(content, "tree "), "\n")
	if _, err := c.objects.read(tree); err != nil {
		return nil, err
	}
	hash, _ := hex.DecodeString(tree) // git has just read it
	return &node{snapshot: &snapshot{Commits: c}, mode: modeFolder, hash: string(hash)}, nil
}

// The modes of a tree's entries. Any other is a file's.
const (
	modeFolder    = "40000"
	modeLink      = "120000"
	modeSubmodule = "160000"
)

// node is an entry of a tree. It implements [view.Node]. A commit may have 100,000 of them,
// so their texts are slices of the tree object, and the rest is worked out when it is needed.
type node struct {
	*snapshot
	parent           *node // nil for the top
	name, mode, hash string
}

func (n *node) Name() string { return n.name }
func (n *node) id() string   { return hex.EncodeToString([]byte(n.hash)) }

func (n *node) path() string {
	if n.parent == nil {
		return n.objects.Root
	}
	return filepath.Join(n.parent.path(), n.name)
}

// exception returns the file's entry in exceptions. Most commits have none.
func (n *node) exception() (isException bool, change error) {
	if len(n.exceptions) > 0 {
		change, isException = n.exceptions[n.path()]
	}
	return isException, change
}

func (n *node) Type() fs.FileMode {
	switch n.mode {
	case modeFolder, modeSubmodule:
		return fs.ModeDir
	case modeLink:
		return fs.ModeSymlink
	}
	return 0
}

func (n *node) Text() (string, error) {
	switch isException, change := n.exception(); {
	case !isException || n.mode == modeLink:
		return n.objects.read(n.id())
	case errors.Is(change, view.LeftOutError{}):
		text, _ := n.objects.read(n.id())
		return "", view.LeftOutError{Text: text}
	case change != nil:
		return "", change
	}
	return view.ReadRegular(n.objects.working, n.path())
}

// Has takes a text with CRLF for the one that git stores with LF, as a checkout on Windows does.
func (n *node) Has(text string) bool {
	if isException, _ := n.exception(); isException {
		own, err := n.Text()
		return err == nil && own == text
	}
	return isBlobOf(n.hash, text) || isBlobOf(n.hash, strings.ReplaceAll(text, "\r\n", "\n"))
}

func (n *node) Children() (children []view.Node, err error) {
	switch {
	case n.mode == modeSubmodule:
		return n.submoduleChildren()
	case n.hash == "":
		return nil, nil
	case n.parent == nil: // an empty .git marks the root, as on the disk
		children = append(children, n.child(".git", modeFolder, ""))
	}
	tree, err := n.objects.read(n.id())
	// Each entry is "MODE NAME", a NUL, and the bytes of its ID.
	for idSize := len(n.hash); tree != ""; {
		header, rest, _ := strings.Cut(tree, "\x00")
		mode, name, _ := strings.Cut(header, " ")
		if len(rest) < idSize {
			return nil, errors.New("git has a damaged tree for it")
		}
		child := n.child(name, strings.TrimPrefix(mode, "0"), rest[:idSize])
		if isPlainName(name) && !child.isLeftOut() {
			children = append(children, child)
		}
		tree = rest[idSize:]
	}
	return children, err
}

// isPlainName is false for the names that only a forged tree has, and that git refuses to check out.
func isPlainName(name string) bool {
	return name != "." && name != ".git" && filepath.IsLocal(name) && filepath.Base(name) == name
}

func (n *node) child(name, mode, hash string) *node {
	return &node{snapshot: n.snapshot, parent: n, name: name, mode: mode, hash: hash}
}

// isLeftOut reports whether a sparse checkout lacks the file, and it has not changed. Both sides then go without it.
func (n *node) isLeftOut() bool {
	isException, change := n.exception()
	return isException && change == nil && !view.Exists(n.objects.working, n.path())
}

// submoduleChildren reads the submodule's commit from its own repository.
func (n *node) submoduleChildren() ([]view.Node, error) {
	outer := n.objects.Repository
	path := n.path()
	// The branch may have put a link in the submodule's place.
	isCheckedOut := outer.working.Real(path) == path && view.Exists(outer.working, filepath.Join(path, ".git"))
	if !isCheckedOut {
		switch staged, _ := outer.line("rev-parse", "--verify", "--quiet", ":"+outer.relative(path)); staged {
		case n.id():
			return nil, nil
		case "":
			return nil, errors.New("this submodule was removed or moved, so its old files cannot be read")
		}
		return nil, errors.New("this submodule changed, and is not checked out. Run 'git submodule update --init'")
	}
	commits, _ := n.submodules.LoadOrStore(path, At(outer.working, path).Commits())
	top, err := commits.(*Commits).top(n.id())
	if err != nil {
		const cause = "this submodule changed, and lacks its old commit"
		return nil, fmt.Errorf("%s. Run 'git fetch origin %s' in it", cause, n.id())
	}
	return top.Children()
}
