package workspace

import (
	"io/fs"
	"os"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/source"
)

// stamp tells whether a file has changed, without reading it. The zero stamp is that of a missing file.
type stamp struct {
	exists         bool
	mode           fs.FileMode
	size, modified int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{true, info.Mode(), info.Size(), info.ModTime().UnixNano()}
}

// readFromDisk drops a BOM, since an editor does not count it.
func readFromDisk(path string) (string, error) {
	text, err := disk.ReadRegular(path)
	return strings.TrimPrefix(text, source.BOM), err
}
