//go:build !unix

package disk

import (
	"io"
	"io/fs"
	"os"
)

func open(path string) (io.ReadCloser, error) { return os.Open(path) }

func keepOwner(*os.File, fs.FileInfo) error { return nil }
