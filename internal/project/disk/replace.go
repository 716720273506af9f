package disk

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
)

var (
	errChanged  = errors.New("it changed after it was read")
	errReadOnly = errors.New("it is read-only")
)

// Replace gives the file at path new text, if it still holds the old. The file is either
// entirely old or entirely new at every moment. It keeps its mode, group and
// extended attributes, which on Linux include its ACL. A link stays a link.
func Replace(path, old, text string) error { return replace(path, old, strings.NewReader(text)) }

func replace(path, old string, text io.Reader) (err error) {
	path, err = filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errNotRegular
	case info.Mode()&0o222 == 0:
		return errReadOnly
	}
	// A rename would succeed without permission to write the file itself, so check for that first.
	probe, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_ = probe.Close()

	temporary, err := os.CreateTemp(filepath.Dir(path), ".actionlint-*.tmp")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = temporary.Close()
			_ = os.Remove(temporary.Name())
		}
	}()
	if err := fill(temporary, text, path, info); err != nil {
		return err
	}
	if now, err := Read(path); err != nil {
		return err
	} else if now != old {
		return errChanged
	}
	return os.Rename(temporary.Name(), path)
}

func fill(file *os.File, text io.Reader, path string, original os.FileInfo) error {
	if _, err := io.Copy(file, text); err != nil {
		return err
	}
	if err := keepOwner(file, original); err != nil {
		return err
	}
	if err := keepAttributes(file.Name(), path); err != nil {
		return err
	}
	if err := file.Chmod(original.Mode()); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}
