package view

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/cleveragents/actionlint/internal/order"
)

// Node is a file, a link or a folder of a [Tree].
type Node interface {
	Name() string
	// Type is 0, [fs.ModeSymlink] or [fs.ModeDir].
	Type() fs.FileMode
	// Text returns a file's text or a link's target, and Has reports whether that is the given one.
	Text() (string, error)
	Has(text string) bool
	// Children returns what a folder holds. It is called once at most.
	Children() ([]Node, error)
}

// Tree is a view of nodes that stand in the place of one folder. Git tracks all of them.
// It opens nothing outside that folder, wherever a link leads.
type Tree struct {
	system        System
	working, root string
	top           entry
	// around has the folders above the root. It is nil if there are none.
	around View
}

// Mount returns a view in which top is the folder at a real path of another view.
func Mount(top Node, root string, around View) *Tree {
	system := around.System()
	return &Tree{system: system, working: around.Real("."), root: root, top: newEntry(top, system), around: around}
}

// ErrOutside is the error for a file that is not in a [Tree].
var ErrOutside = errors.New("it is outside the repository")

// entry is a node as package fs describes files.
type entry struct {
	Node
	// list reads a folder, once, in the order of the names' IDs. It is nil for anything else.
	list func() ([]entry, error)
}

func newEntry(node Node, system System) entry {
	e := entry{Node: node}
	if e.IsDir() {
		e.list = sync.OnceValues(func() ([]entry, error) { return list(node, system) })
	}
	return e
}

func (e *entry) IsDir() bool                { return e.Type().IsDir() }
func (e *entry) Mode() fs.FileMode          { return e.Type() }
func (e *entry) Info() (fs.FileInfo, error) { return e, nil }
func (e *entry) Size() int64                { return 0 }
func (e *entry) ModTime() time.Time         { return time.Time{} }
func (e *entry) Sys() any                   { return nil }

func list(folder Node, system System) ([]entry, error) {
	nodes, err := folder.Children()
	entries := make([]entry, len(nodes))
	for i, node := range nodes {
		entries[i] = newEntry(node, system)
	}
	order.By(entries, system.nameID)
	return entries, err
}

func (s System) nameID(e entry) string { return s.ID(e.Name()) }

// child returns the folder's entry whose name has an ID. Of two such names the later counts, as in a checkout.
func (t *Tree) child(folder *entry, id string) (*entry, error) {
	if !folder.IsDir() {
		return nil, fs.ErrNotExist
	}
	entries, err := folder.list()
	if err != nil {
		return nil, err
	}
	if found := order.Find(entries, id, t.system.nameID); found != nil {
		return found, nil
	}
	return nil, fs.ErrNotExist
}

// lookup returns the entry at an absolute path, and follows no link.
func (t *Tree) lookup(path string) (found *entry, err error) {
	if !t.system.Holds(t.root, path) {
		return nil, ErrOutside
	}
	found = &t.top
	below := t.system.ID(path)[len(t.system.ID(t.root)):]
	for name := range strings.FieldsFuncSeq(below, isSeparator) {
		if found, err = t.child(found, name); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func isSeparator(r rune) bool { return r == '/' || r == filepath.Separator }

// follow returns the entry that any path leads to.
func (t *Tree) follow(path string) (*entry, error) {
	if found, err := t.lookup(path); err == nil && found.Type() != fs.ModeSymlink {
		return found, nil
	}
	found, err := t.lookup(t.Real(path))
	if err == nil && found.Type() == fs.ModeSymlink {
		return nil, errors.New("too many links")
	}
	return found, err
}

// Real implements [View].
func (t *Tree) Real(path string) string {
	linksLeft := 40 // as in Linux, which ends a cycle
	return t.resolve(t.working, path, &linksLeft)
}

// resolve follows a path that starts from a real folder.
func (t *Tree) resolve(from, path string, linksLeft *int) string {
	if filepath.IsAbs(path) {
		from = filepath.VolumeName(path) + string(filepath.Separator)
		path = path[len(from)-1:]
	}
	for name := range strings.FieldsFuncSeq(path, isSeparator) {
		next := filepath.Join(from, name)
		found, err := t.lookup(next)
		if errors.Is(err, ErrOutside) && t.around != nil {
			next = t.around.Real(next)
		} else if err == nil && found.Type() == fs.ModeSymlink && *linksLeft > 0 {
			*linksLeft--
			if target, err := found.Text(); err == nil {
				next = t.resolve(from, target, linksLeft)
			}
		}
		from = next
	}
	return from
}

// Open implements [View].
func (t *Tree) Open(path string) (io.ReadCloser, error) {
	found, err := t.follow(path)
	if err != nil {
		return nil, err
	}
	if found.IsDir() {
		return nil, ErrNotRegular
	}
	text, err := found.Text()
	return io.NopCloser(strings.NewReader(text)), err
}

// Has reports whether the file at path has this text, without reading it. The function [Has] calls it.
func (t *Tree) Has(path, text string) bool {
	found, err := t.follow(path)
	return err == nil && !found.IsDir() && found.Has(text)
}

// Stat implements [View].
func (t *Tree) Stat(path string) (fs.FileInfo, error) {
	found, err := t.follow(path)
	if errors.Is(err, ErrOutside) && t.around != nil {
		return t.around.Stat(t.Real(path))
	}
	if err != nil {
		return nil, err
	}
	return found, nil
}

// List implements [View].
func (t *Tree) List(folder string) ([]fs.DirEntry, error) {
	found, err := t.follow(folder)
	if err != nil {
		return nil, err
	}
	if !found.IsDir() {
		return nil, errors.New("not a folder")
	}
	entries, err := found.list()
	byName := make([]fs.DirEntry, len(entries))
	for i := range entries {
		byName[i] = &entries[i]
	}
	order.By(byName, fs.DirEntry.Name)
	return byName, err
}

// Link implements [View].
func (t *Tree) Link(path string) (string, error) {
	folder, name := filepath.Split(path)
	found, err := t.lookup(filepath.Join(t.Real(folder), name))
	if err != nil {
		return "", err
	}
	if found.Type() != fs.ModeSymlink {
		return "", fs.ErrInvalid
	}
	return found.Text()
}

// Tracked implements [View].
func (t *Tree) Tracked(string) (func(string) bool, error) {
	return func(path string) bool { return Exists(t, path) }, nil
}

// Ignored implements [View].
func (t *Tree) Ignored(_, _ string) ([]string, error) { return nil, nil }

// NotCheckedOut implements [View].
func (t *Tree) NotCheckedOut(string) ([]string, error) { return nil, nil }

// System implements [View].
func (t *Tree) System() System { return t.system }
