package workspace

import (
	"bufio"
	"io"
	"io/fs"

	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// withoutBOM drops the BOM of each file, since an editor does not count it in its positions.
// It also refuses a pipe, which could block the server for good.
type withoutBOM struct{ view.View }

func (v withoutBOM) Open(path string) (io.ReadCloser, error) {
	if info, err := v.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, view.ErrNotRegular
	}
	file, err := v.View.Open(path)
	if err != nil {
		return nil, err
	}
	reader := bufio.NewReader(file)
	if start, _ := reader.Peek(len(source.BOM)); string(start) == source.BOM {
		_, err = reader.Discard(len(start))
	}
	return struct {
		io.Reader
		io.Closer
	}{reader, file}, err
}

// withoutGit starts no process. A Finder then reads the .gitignore files itself.
type withoutGit struct{ view.View }

func (withoutGit) Tracked(string) (func(string) bool, error) { return nil, view.ErrNoGit }
func (withoutGit) Ignored(_, _ string) ([]string, error)     { return nil, view.ErrNoGit }
func (withoutGit) NotCheckedOut(string) ([]string, error)    { return nil, view.ErrNoGit }

// workingIn has one of the editor's folders as its working folder, so
// that a message names a file as the command does when it runs there.
type workingIn struct {
	view.View
	folder string
}

func (v workingIn) absolute(path string) string { return view.Absolute(v.folder, path) }

func (v workingIn) Open(path string) (io.ReadCloser, error) { return v.View.Open(v.absolute(path)) }
func (v workingIn) Stat(path string) (fs.FileInfo, error)   { return v.View.Stat(v.absolute(path)) }
func (v workingIn) List(path string) ([]fs.DirEntry, error) { return v.View.List(v.absolute(path)) }
func (v workingIn) Link(path string) (string, error)        { return v.View.Link(v.absolute(path)) }
func (v workingIn) Real(path string) string                 { return v.View.Real(v.absolute(path)) }
