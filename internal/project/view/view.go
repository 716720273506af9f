// Package view is how the rest of the code sees files. A project loads from any [View] by the
// same code, and there are four:
//
//   - the disk, in package disk;
//   - a commit, in package git, which is a [Tree];
//   - [Memory], which is a Tree too;
//   - [Buffers], the unsaved texts of an editor over another view.
package view

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// View is a read-only file system with the paths of the operating system. It is safe for concurrent use.
type View interface {
	// Open, Stat and List follow links, as package os does. List sorts by name.
	Open(path string) (io.ReadCloser, error)
	Stat(path string) (fs.FileInfo, error)
	List(folder string) ([]fs.DirEntry, error)
	// Link returns the target of a symbolic link, and fails for anything else.
	Link(path string) (string, error)
	// Real returns the absolute path with every link in it followed, as far as the path exists.
	Real(path string) string

	// Tracked returns a test for the files that git tracks in a repository, and the folders that hold them.
	Tracked(root string) (func(path string) bool, error)
	// Ignored returns what git ignores: at and below a folder, or on the way to a file.
	Ignored(root, path string) ([]string, error)
	// NotCheckedOut returns the files and submodules that git has in a repository, and its working tree lacks.
	NotCheckedOut(root string) ([]string, error)

	// System says which spellings of a path name the same file.
	System() System
}

// ErrNoGit is the error of Ignored where git has no say, so that the .gitignore files decide.
var ErrNoGit = errors.New("it is not a git repository")

// ErrNotRegular is the error for a folder, a pipe or a device where a file is needed.
var ErrNotRegular = errors.New("not a regular file")

// ErrNotFetched is the error for a file of a commit that a partial clone lacks.
var ErrNotFetched = errors.New("this clone lacks it")

// LeftOutError is the error for a file of a commit that has changed since, and that a sparse checkout lacks.
type LeftOutError struct {
	// Text is what the commit has, which shows whether the file matters.
	Text string
}

func (LeftOutError) Error() string {
	return "it changed, but is not checked out. Add it with 'git sparse-checkout add'"
}

// readLimit is one byte more than a file may have, which is enough to see that it has too many.
const readLimit = yamltree.MaxBytes + 1

// Most files fit in one chunk, so reading one allocates only its text.
var chunks = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// ReadAll reads a stream, and stops just past the size limit.
func ReadAll(reader io.Reader) (string, error) {
	chunk := chunks.Get().(*[32 << 10]byte)
	defer chunks.Put(chunk)
	var text strings.Builder
	_, err := io.CopyBuffer(&text, io.LimitReader(reader, readLimit), chunk[:])
	return text.String(), err
}

// Read reads a file, and stops just past the size limit.
func Read(files View, path string) (string, error) {
	file, err := files.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	return ReadAll(file)
}

// ReadRegular is Read for a path of unknown type. It refuses a pipe, which would block.
func ReadRegular(files View, path string) (string, error) {
	info, err := files.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", ErrNotRegular
	}
	return Read(files, path)
}

// Has reports whether the file at path has this text. A commit can tell without reading the file.
func Has(files View, path, text string) bool {
	if tree, ok := files.(interface{ Has(path, text string) bool }); ok {
		return tree.Has(path, text)
	}
	own, err := ReadRegular(files, path)
	return err == nil && own == text
}

// Exists reports whether anything is at path, even a link that leads nowhere.
func Exists(files View, path string) bool {
	if _, err := files.Stat(path); err == nil {
		return true
	}
	_, err := files.Link(path)
	return err == nil
}

// IsRegular reports whether path leads to a regular file.
func IsRegular(files View, path string) bool {
	info, err := files.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsFolder reports whether path leads to a folder.
func IsFolder(files View, path string) bool {
	info, err := files.Stat(path)
	return err == nil && info.IsDir()
}

// RepositoryRoot returns the root of the git repository that holds path, or "".
func RepositoryRoot(files View, path string) string {
	folder := files.Real(path)
	for !Exists(files, filepath.Join(folder, ".git")) {
		parent := filepath.Dir(folder)
		if parent == folder {
			return ""
		}
		folder = parent
	}
	return folder
}

// Cause returns err without the operation and the path, for a caller that names the file itself.
func Cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	if linkError, ok := errors.AsType[*os.LinkError](err); ok {
		return linkError.Err
	}
	return err
}
