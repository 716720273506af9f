package disk

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cleveragents/actionlint/internal/project/view"
)

func TestALockIsWaitedForButNotForEver(t *testing.T) {
	path := setUp(t, 0o644)
	synctest.Test(t, func(t *testing.T) {
		unlock, err := Lock(path)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Lock(path); err == nil || !strings.HasSuffix(err.Error(), "delete a.yaml.lock") {
			t.Errorf("a second lock gave %v", err)
		}
		time.AfterFunc(time.Second, unlock)
		unlockAgain, err := Lock(path)
		if err != nil {
			t.Fatal(err)
		}
		unlockAgain()
	})
	holds(t, path, "old")
}

func TestALockFollowsLinks(t *testing.T) {
	path, folder := setUp(t, 0o644), t.TempDir()
	link, dangling := filepath.Join(folder, "link.yaml"), filepath.Join(folder, "dangling")
	if err := errors.Join(os.Symlink(path, link), os.Symlink("gone", dangling), Add(path+".lock", "")); err != nil {
		t.Skip(err)
	}
	synctest.Test(t, func(t *testing.T) {
		for path, isTaken := range map[string]bool{link: true, filepath.Join(dangling, "a.yaml"): false} {
			if _, err := Lock(path); err == nil || strings.Contains(err.Error(), "another run") != isTaken {
				t.Errorf("%s gave %v", path, err)
			}
		}
	})
}

func TestOnlyWhatWindowsRefusesForAMomentIsRepeated(t *testing.T) {
	deniedRename := &os.LinkError{Err: syscall.Errno(5)}
	for name, c := range map[string]struct {
		system   view.System
		err      error
		lasts    time.Duration
		succeeds bool
	}{
		"a held file":           {view.Windows, deniedRename, time.Second, true},
		"one held for reading":  {view.Windows, &os.PathError{Err: syscall.Errno(32)}, time.Second, true},
		"one held for long":     {view.Windows, deniedRename, time.Minute, false},
		"no right to write":     {view.Windows, &os.PathError{Err: syscall.Errno(5)}, time.Second, false},
		"saved by its holder":   {view.Windows, errChanged, time.Second, false},
		"an I/O error on Linux": {view.Linux, deniedRename, time.Second, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			err := whileHeld(c.system, func() error {
				if time.Since(start) < c.lasts {
					return c.err
				}
				return nil
			})
			if c.succeeds && err != nil || !c.succeeds && !errors.Is(err, c.err) {
				t.Errorf("%s: got %v", name, err)
			}
		})
	}
}
