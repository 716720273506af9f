package disk

import (
	"encoding/binary"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// acl is the kernel's form of user::rw-, user:1234:rw-, group::r--, mask::rw-, other::---.
func acl() []byte {
	const version, noID = 2, 1<<32 - 1
	data := binary.LittleEndian.AppendUint32(nil, version)
	for _, entry := range [][3]uint32{{0x01, 6, noID}, {0x02, 6, 1234}, {0x04, 4, noID}, {0x10, 6, noID}, {0x20, 0, noID}} {
		data = binary.LittleEndian.AppendUint32(data, entry[0]|entry[1]<<16)
		data = binary.LittleEndian.AppendUint32(data, entry[2])
	}
	return data
}

func TestWriteKeepsExactlyTheAttributes(t *testing.T) {
	for _, c := range []struct {
		name     string
		value    []byte
		onFolder bool
	}{{"user.note", []byte("a\x00b"), false}, {"user.empty", nil, false}, {"system.posix_acl_access", acl(), false}, {"system.posix_acl_default", acl(), true}} {
		t.Run(c.name, func(t *testing.T) {
			path := setUp(t, 0o640)
			holder := path
			if c.onFolder {
				holder = filepath.Dir(path)
			}
			if err := unix.Setxattr(holder, c.name, c.value, 0); err != nil {
				t.Skip(err)
			}
			before, _ := attributesOf(path)
			if _, found := before[c.name]; found == c.onFolder {
				t.Fatalf("the file starts with %q", before)
			}
			if err := Write(path, "new"); err != nil {
				t.Fatal(err)
			}
			holds(t, path, "new")
			if after, err := attributesOf(path); !maps.Equal(before, after) {
				t.Errorf("got %q (%v), want %q", after, err, before)
			}
		})
	}
}

// asUser runs work on a thread of its own that has a user's rights to files. The thread ends with it.
func asUser(user, group int, groups []int, work func() error) error {
	done := make(chan error)
	go func() {
		runtime.LockOSThread()
		if err := errors.Join(unix.Setgroups(groups), unix.Setfsgid(group), unix.Setfsuid(user)); err != nil {
			done <- err
		} else {
			done <- work()
		}
	}()
	return <-done
}

func TestReplaceKeepsTheGroup(t *testing.T) {
	const user, colleague, ownGroup, team = 1234, 1235, 1234, 2000
	for name, c := range map[string]struct {
		owner     int
		mode      os.FileMode
		groups    []int
		wantText  string
		wantGroup uint32
	}{
		"a colleague's file":                     {colleague, 0o664, []int{team}, "new", team},
		"one that only its owner may write":      {colleague, 0o644, []int{team}, "old", team},
		"not in the group, which has own rights": {user, 0o640, nil, "old", team},
		"not in the group, which has no effect":  {user, 0o644, nil, "new", ownGroup},
	} {
		t.Run(name, func(t *testing.T) {
			path := setUp(t, c.mode)
			if err := errors.Join(os.Chown(path, c.owner, team), os.Chmod(filepath.Dir(path), 0o777)); err != nil {
				t.Skip("only root can set this up:", err)
			}
			t.Chdir(filepath.Dir(path)) // the folders above may be closed to the user
			err := asUser(user, ownGroup, c.groups, func() error { return Replace(filepath.Base(path), "old", "new") })
			if (err == nil) != (c.wantText == "new") {
				t.Errorf("got %v", err)
			}
			holds(t, path, c.wantText)
			if info, _ := os.Stat(path); info.Sys().(*syscall.Stat_t).Gid != c.wantGroup {
				t.Errorf("the group is %d", info.Sys().(*syscall.Stat_t).Gid)
			}
		})
	}
}

func TestRootKeepsTheOwner(t *testing.T) {
	path := setUp(t, 0o644)
	if err := os.Chown(path, 1234, 1234); err != nil {
		t.Skip("only root can set this up:", err)
	}
	err := Write(path, "new")
	if info, _ := os.Stat(path); err != nil || info.Sys().(*syscall.Stat_t).Uid != 1234 {
		t.Errorf("the owner is %d (%v)", info.Sys().(*syscall.Stat_t).Uid, err)
	}
}

func TestAFileThatWouldLoseAnAttributeIsLeft(t *testing.T) {
	path := setUp(t, 0o622) // who may not read it may not read its attributes
	err := errors.Join(os.Chown(path, 0, 0), os.Chmod(filepath.Dir(path), 0o777), unix.Setxattr(path, "user.a", nil, 0))
	if err != nil {
		t.Skip(err)
	}
	t.Chdir(filepath.Dir(path))
	if err := asUser(1234, 1234, nil, func() error { return Write(filepath.Base(path), "new") }); err == nil {
		t.Error("the write succeeded")
	}
	holds(t, path, "old")
	if err := attributeError("security.selinux", unix.EPERM); err != nil {
		t.Errorf("a label that the system manages gave %v", err)
	}
}

func TestWriteLeavesAPipe(t *testing.T) {
	path := filepath.Join(t.TempDir(), "pipe")
	if err := unix.Mkfifo(path, 0o666); err != nil {
		t.Skip(err)
	}
	reader, err := os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0) // without one, opening it to write would block
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = reader.Close() })
	if err := Write(path, "new"); !errors.Is(err, view.ErrNotRegular) {
		t.Errorf("got %v", err)
	}
}
