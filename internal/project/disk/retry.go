package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// Lock keeps other runs away from the file at path, from reading it to writing it, until unlock is called.
// As in git, the lock is a file beside it, which works on every file system.
func Lock(path string) (unlock func(), err error) {
	const patience = 10 * time.Second
	lock := View.Real(path) + ".lock"
	// Making its folder fails in the same way, where that is a link that leads nowhere.
	isTaken := func(err error) bool { return errors.Is(err, fs.ErrExist) && view.IsFolder(View, filepath.Dir(lock)) }
	err = retry(patience, isTaken, func() error { return Add(lock, "") })
	if isTaken(err) {
		return nil, fmt.Errorf("another run is writing it. If none is, delete %s", filepath.Base(lock))
	}
	return func() { _ = whileHeld(view.Host, func() error { return os.Remove(lock) }) }, err
}

// whileHeld repeats a change that Windows refuses because an editor or a scanner holds the file, for as long as the
// go command does. Unlike there, the whole change is repeated and not only its rename, since the holder may be saving.
func whileHeld(system view.System, change func() error) error {
	const (
		patience         = 2 * time.Second
		accessDenied     = syscall.Errno(5)
		sharingViolation = syscall.Errno(32)
	)
	isHeld := func(err error) bool {
		_, isRename := errors.AsType[*os.LinkError](err)
		isRefused := errors.Is(err, sharingViolation) || isRename && errors.Is(err, accessDenied)
		return system == view.Windows && isRefused
	}
	return retry(patience, isHeld, change)
}

// retry calls try until it succeeds, its error is not one that passes, or the time is up.
func retry(patience time.Duration, mayPass func(error) bool, try func() error) error {
	const pause = 20 * time.Millisecond
	deadline := time.Now().Add(patience)
	for {
		err := try()
		if !mayPass(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause)
	}
}
