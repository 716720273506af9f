package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/view"
)

var (
	errChanged  = errors.New("it changed after it was read")
	errReadOnly = errors.New("it is read-only")
	errDangling = errors.New("it is a link that leads nowhere")
)

// Write creates or replaces the file at path, and makes its folder. The file is either entirely old
// or entirely new at every moment. It keeps its mode, group and extended attributes, which on Linux
// include its ACL. A link stays a link.
func Write(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return whileHeld(view.Host, func() error { return write(path, strings.NewReader(text), nil) })
}

// Add writes a new file, and makes its folder. It fails if anything is at path, even a link that leads nowhere.
func Add(path, text string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

// Create opens a file to write a report to. Unlike Write, it serves a pipe or a device too.
func Create(path string) (io.WriteCloser, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	return os.Create(path)
}

// Replace is [Write] for a file that must still hold the old text.
func Replace(path, old, text string) error {
	return whileHeld(view.Host, func() error { return write(path, strings.NewReader(text), &old) })
}

func write(path string, text io.Reader, old *string) (err error) {
	if real, err := filepath.EvalSymlinks(path); err == nil {
		path = real
	} else if _, err := os.Readlink(path); err == nil {
		return errDangling
	}
	mode := fs.FileMode(0o600) // until it has the original's access
	original, err := statWritable(path)
	if errors.Is(err, fs.ErrNotExist) && old == nil {
		mode = 0o666
	} else if err != nil {
		return err
	}

	// os.CreateTemp would not let the umask choose a new file's mode.
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".actionlint-%x.tmp", rand.Uint64()))
	temporary, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = temporary.Close()
			_ = os.Remove(name)
		}
	}()
	if err := fill(temporary, text, path, original); err != nil {
		return err
	}
	if old != nil {
		if now, err := view.Read(View, path); err != nil {
			return err
		} else if now != *old {
			return errChanged
		}
	}
	return os.Rename(name, path)
}

// statWritable fails for a file that may not be written, which a rename would replace all the same.
func statWritable(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, view.ErrNotRegular
	case info.Mode()&0o222 == 0:
		return nil, errReadOnly
	}
	probe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return nil, err
	}
	return info, probe.Close()
}

// fill writes and closes a file that will take the place of path. original is nil if nothing is there.
func fill(file *os.File, text io.Reader, path string, original fs.FileInfo) error {
	if _, err := io.Copy(file, text); err != nil {
		return err
	}
	if original != nil {
		if err := keepAccess(file, path, original); err != nil {
			return err
		}
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

func keepAccess(file *os.File, path string, original fs.FileInfo) error {
	if err := keepOwner(file, original); err != nil {
		return err
	}
	if err := keepAttributes(file.Name(), path); err != nil {
		return err
	}
	return file.Chmod(original.Mode())
}
