package view

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"strings"
)

// Memory describes files that exist nowhere else, as in the playground and in tests.
type Memory struct {
	// Working is the absolute path of the working folder. Nothing is outside it.
	Working string
	// Files has the text of each file, and Links the target of each link, by its path from Working, with slashes.
	Files, Links map[string]string
	// System is the host's if it is empty.
	System System
}

// View returns the files as they are now.
func (m Memory) View() View {
	top := newMemoryNode(filepath.Base(m.Working))
	for path, text := range m.Files {
		top.add(path, 0, text)
	}
	for path, target := range m.Links {
		top.add(path, fs.ModeSymlink, target)
	}
	system := cmp.Or(m.System, Host)
	return &Tree{system: system, working: m.Working, root: m.Working, top: newEntry(top, system)}
}

type memoryNode struct {
	name, text string
	mode       fs.FileMode
	children   map[string]*memoryNode
}

func newMemoryNode(name string) *memoryNode {
	return &memoryNode{name: name, mode: fs.ModeDir, children: map[string]*memoryNode{}}
}

// add makes a file or a link below n, with the folders on the way.
func (n *memoryNode) add(path string, mode fs.FileMode, text string) {
	for name := range strings.SplitSeq(path, "/") {
		if n.children[name] == nil {
			n.children[name] = newMemoryNode(name)
		}
		n = n.children[name]
	}
	n.mode, n.text = mode, text
}

func (n *memoryNode) Name() string          { return n.name }
func (n *memoryNode) Type() fs.FileMode     { return n.mode }
func (n *memoryNode) Text() (string, error) { return n.text, nil }
func (n *memoryNode) Has(text string) bool  { return n.text == text }

func (n *memoryNode) Children() (children []Node, _ error) {
	for _, child := range n.children {
		children = append(children, child)
	}
	return children, nil
}
