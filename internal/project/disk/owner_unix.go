//go:build unix

package disk

import (
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// keepOwner gives file the owner and the group of the original. Only root can give a file away,
// so for others the new file is theirs. They can choose any group that they are in.
func keepOwner(file *os.File, original fs.FileInfo) error {
	const unchanged = -1
	stat := original.Sys().(*syscall.Stat_t)
	if file.Chown(int(stat.Uid), int(stat.Gid)) == nil {
		return nil
	}
	err := file.Chown(unchanged, int(stat.Gid))
	now, statErr := file.Stat()
	if statErr != nil {
		return statErr
	}
	// Another group is harmless only if the group has the same access as everyone else.
	groupAccess := original.Mode() >> 3 & 0o7
	othersAccess := original.Mode() & 0o7
	if now.Sys().(*syscall.Stat_t).Gid != stat.Gid && groupAccess != othersAccess {
		return fmt.Errorf("its group cannot be kept (%w)", view.Cause(err))
	}
	return nil
}
