package disk

import (
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

func setUp(t *testing.T, mode os.FileMode) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "a.yaml")
	if err := errors.Join(os.WriteFile(path, []byte("old"), mode), os.Chmod(path, mode)); err != nil {
		t.Fatal(err)
	}
	return path
}

// holds checks the file's text, and that nothing else is in its folder.
func holds(t *testing.T, path, want string) {
	t.Helper()
	if got, err := view.Read(View, path); got != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
	if entries, err := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v (%v)", entries, err)
	}
}

func TestReplaceKeepsModeAndLink(t *testing.T) {
	path := setUp(t, 0o754)
	before, _ := os.Stat(path)
	link := filepath.Join(t.TempDir(), "link.yaml")
	if err := os.Symlink(path, link); err != nil {
		t.Skip(err)
	}
	if err := Replace(link, "old", "new"); err != nil {
		t.Fatal(err)
	}
	holds(t, path, "new")
	if after, _ := os.Stat(path); after.Mode() != before.Mode() {
		t.Errorf("the mode is %v, want %v", after.Mode(), before.Mode())
	}
	if target, err := os.Readlink(link); target != path {
		t.Errorf("the link leads to %q (%v)", target, err)
	}
}

func TestALinkThatLeadsNowhereIsLeft(t *testing.T) {
	link := filepath.Join(t.TempDir(), "link.json")
	if err := os.Symlink("gone.json", link); err != nil {
		t.Skip(err)
	}
	if err := Write(link, "new"); !errors.Is(err, errDangling) {
		t.Errorf("got %v", err)
	}
	if target, err := os.Readlink(link); target != "gone.json" {
		t.Errorf("the link leads to %q (%v)", target, err)
	}
}

func TestWriteCreatesAFileAsOtherProgramsDo(t *testing.T) {
	path, other := filepath.Join(t.TempDir(), "new"), filepath.Join(t.TempDir(), "other")
	if err := Replace(path, "", "new"); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("replacing a deleted file gave %v", err)
	}
	if err := errors.Join(Write(path, "new"), os.WriteFile(other, nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	holds(t, path, "new")
	got, _ := os.Stat(path)
	if want, _ := os.Stat(other); got.Mode() != want.Mode() {
		t.Errorf("the mode is %v, want %v", got.Mode(), want.Mode())
	}
}

func TestAWriteThatFailsMidwayLosesNothing(t *testing.T) {
	path := setUp(t, 0o644)
	full := errors.New("no space left")
	if err := write(path, io.MultiReader(strings.NewReader("half"), iotest.ErrReader(full)), nil); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
}

func TestAChangedOrReadOnlyFileIsLeft(t *testing.T) {
	path := setUp(t, 0o644)
	if err := Replace(path, "what was read", "new"); !errors.Is(err, errChanged) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
	path = setUp(t, 0o444)
	if err := Replace(path, "old", "new"); !errors.Is(err, errReadOnly) {
		t.Errorf("got %v", err)
	}
	holds(t, path, "old")
}

func TestAnEndlessStreamIsCutPastTheLimit(t *testing.T) {
	if text, err := view.ReadAll(rand.NewChaCha8([32]byte{})); len(text) != yamltree.MaxBytes+1 {
		t.Errorf("read %d bytes (%v)", len(text), err)
	}
}
