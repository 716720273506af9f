//go:build unix

package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// descriptor is an open file without os.File's poller and finalizer, whose system
// calls cost more than reading an action does.
type descriptor int

func open(path string) (io.ReadCloser, error) {
	for {
		fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
		if err == nil {
			return descriptor(fd), nil
		} else if !errors.Is(err, syscall.EINTR) {
			return nil, &fs.PathError{Op: "open", Path: path, Err: err}
		}
	}
}

func (d descriptor) Read(buffer []byte) (int, error) {
	switch n, err := syscall.Read(int(d), buffer); {
	case errors.Is(err, syscall.EINTR):
		return 0, nil
	case err != nil:
		return 0, err
	case n == 0:
		return 0, io.EOF
	default:
		return n, nil
	}
}

func (d descriptor) Close() error { return syscall.Close(int(d)) }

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
	if group, others := original.Mode()>>3&0o7, original.Mode()&0o7; now.Sys().(*syscall.Stat_t).Gid != stat.Gid && group != others {
		return fmt.Errorf("its group cannot be kept (%w)", Cause(err))
	}
	return nil
}
