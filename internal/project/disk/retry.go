package disk

import (
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// whileHeld repeats a change that Windows refuses because an editor or a scanner holds the file, for as long as the
// go command does. It repeats the whole change and not only the rename, since the holder may be saving the file.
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

// retry calls try again for as long as it fails with a temporary error, until the time is up.
func retry(patience time.Duration, isTemporary func(error) bool, try func() error) error {
	const pause = 20 * time.Millisecond
	deadline := time.Now().Add(patience)
	for {
		err := try()
		if !isTemporary(err) || time.Now().After(deadline) {
			return err
		}
		time.Sleep(pause)
	}
}
