package workspace

import (
	"io"
	"io/fs"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
)

// stamp tells whether a file has changed, without reading it. The zero stamp is that of a missing file.
type stamp struct {
	exists         bool
	mode           fs.FileMode
	size, modified int64
}

func stampOf(files view.View, path string) stamp {
	info, err := files.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{true, info.Mode(), info.Size(), info.ModTime().UnixNano()}
}

// readFromDisk drops a BOM, since an editor does not count it.
func readFromDisk(files view.View, path string) (string, error) {
	text, err := view.ReadRegular(files, path)
	return strings.TrimPrefix(text, source.BOM), err
}

// withoutBOM is a view whose files are read as readFromDisk does.
type withoutBOM struct{ view.View }

func (v withoutBOM) Open(path string) (io.ReadCloser, error) {
	text, err := readFromDisk(v.View, path)
	return io.NopCloser(strings.NewReader(text)), err
}
