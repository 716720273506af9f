// Package disk reads files within the size limit, and replaces them without losing a byte.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// readLimit is one byte more than a file may have, which is enough to see that it has too many.
const readLimit = yamltree.MaxBytes + 1

var buffers = sync.Pool{New: func() any { return new([32 << 10]byte) }}

// ReadAll reads a stream, and stops just past the size limit.
func ReadAll(reader io.Reader) (string, error) {
	buffer := buffers.Get().(*[32 << 10]byte)
	defer buffers.Put(buffer)
	var text strings.Builder
	for text.Len() < readLimit {
		n, err := reader.Read(buffer[:min(len(buffer), readLimit-text.Len())])
		text.Grow(n) // doubles, where Write would grow in small steps
		text.Write(buffer[:n])
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return "", err
		}
	}
	return text.String(), nil
}

// Read reads the file at path, and stops just past the size limit.
func Read(path string) (string, error) {
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close() //nolint:errcheck // nothing was written
	return ReadAll(file)
}

// ReadRegular is Read for a path of unknown type: it refuses a pipe, which would block.
func ReadRegular(path string) (string, error) {
	if info, err := os.Stat(path); err != nil {
		return "", err
	} else if !info.Mode().IsRegular() {
		return "", errNotRegular
	}
	return Read(path)
}

var errNotRegular = errors.New("not a regular file")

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
