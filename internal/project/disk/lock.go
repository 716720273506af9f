package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// Lock keeps other runs away from the file at path, from reading it to writing it, until unlock is called.
// As in git, the lock is a file beside it, which works on every file system.
func Lock(path string) (unlock func(), err error) {
	const patience = 10 * time.Second
	lock := View.Real(path) + ".lock"
	// A dangling link in place of the folder also gives ErrExist, and is no lock.
	isTaken := func(err error) bool { return errors.Is(err, fs.ErrExist) && view.IsFolder(View, filepath.Dir(lock)) }
	err = retry(patience, isTaken, func() error { return Add(lock, "") })
	if isTaken(err) {
		return nil, fmt.Errorf("another run is writing it. If none is, delete %s", filepath.Base(lock))
	}
	return func() { _ = whileHeld(view.Host, func() error { return os.Remove(lock) }) }, err
}
