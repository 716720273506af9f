package view_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/view"
)

var (
	files = map[string]string{"a/one.yaml": "1", "a/b/two.yaml": "2", "c/three.yaml": "3", "empty": ""}
	links = map[string]string{
		"to-one": "a/one.yaml", "c/to-b": "../a/b", "chain": "to-one", "dangling": "a/gone", "loop": "loop",
	}
)

func onDisk(t *testing.T) (root string) {
	root = disk.View.Real(t.TempDir())
	for name, text := range files {
		if err := disk.Write(filepath.Join(root, name), text); err != nil {
			t.Fatal(err)
		}
	}
	for name, target := range links {
		if err := os.Symlink(target, filepath.Join(root, name)); err != nil {
			t.Skip(err)
		}
	}
	return root
}

// answers returns all that a view says of a path.
func answers(v view.View, path string) string {
	text, err := view.ReadRegular(v, path)
	target, _ := v.Link(path)
	entries, _ := v.List(path)
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name()+" "+entry.Type().String())
	}
	real := ""
	if _, err := v.Stat(path); err == nil {
		real = v.Real(path)
	}
	return fmt.Sprintf("text %q, missing %v, link %q, holds %q, real %q, exists %v, folder %v",
		text, errors.Is(err, fs.ErrNotExist), target, names, real, view.Exists(v, path), view.IsFolder(v, path))
}

func TestMemoryAnswersAsTheDiskDoes(t *testing.T) {
	root := onDisk(t)
	t.Chdir(root)
	memory := view.Memory{Working: root, Files: files, Links: links}.View()
	for _, path := range []string{
		".", "a", "a/", "a/one.yaml", "./a/b/../one.yaml", "empty", "gone", "gone/deeper", "to-one", "chain", "dangling",
		"loop", "c", "c/to-b", "c/to-b/two.yaml", "c/to-b/../one.yaml",
	} {
		for _, path := range []string{path, root + string(filepath.Separator) + path} {
			if got, want := answers(memory, path), answers(disk.View, path); got != want {
				t.Errorf("%s:\n got %s\nwant %s", path, got, want)
			}
		}
	}
}

func TestATreeOpensNothingOutsideItself(t *testing.T) {
	root := onDisk(t)
	outside := filepath.Join(root, "a", "one.yaml")
	memory := view.Memory{Working: filepath.Join(root, "c"), Links: map[string]string{"up": "../a", "abs": outside}}
	for _, path := range []string{outside, "../a/one.yaml", "up/one.yaml", "abs"} {
		if text, err := view.Read(memory.View(), path); !errors.Is(err, view.ErrOutside) {
			t.Errorf("%s: got %q and %v", path, text, err)
		}
	}
}

func TestASystemDecidesWhichSpellingsAreOneFile(t *testing.T) {
	root, _ := filepath.Abs("/nowhere")
	for system, want := range map[view.System][]string{
		view.Linux: {"caf\u00e9"},
		view.MacOS: {"caf\u00e9", "CAF\u00c9", "cafe\u0301"},
	} {
		memory := view.Memory{Working: root, Files: map[string]string{"caf\u00e9": ""}, System: system}.View()
		spellings := []string{"caf\u00e9", "CAF\u00c9", "cafe\u0301", "cafe"}
		got := slices.DeleteFunc(spellings, func(name string) bool { return !view.Exists(memory, name) })
		if !slices.Equal(got, want) {
			t.Errorf("%s has %q, want %q", system, got, want)
		}
	}
}

func TestATreeListsByNameWhateverTheOrderOfTheIDs(t *testing.T) {
	root, _ := filepath.Abs("/nowhere")
	files := map[string]string{"B": "B", "Z": "Z", "a": "a", "c": "c"}
	memory := view.Memory{Working: root, Files: files, System: view.MacOS}.View()
	entries, _ := memory.List(".")
	var texts []string
	for _, entry := range entries {
		text, _ := view.Read(memory, entry.Name())
		texts = append(texts, text)
	}
	if want := []string{"B", "Z", "a", "c"}; !slices.Equal(texts, want) {
		t.Errorf("got %q, want %q", texts, want)
	}
}

func TestABufferTakesItsFilesPlaceUntilItIsDropped(t *testing.T) {
	root, _ := filepath.Abs("/nowhere")
	buffers := &view.Buffers{View: view.Memory{Working: root, Files: files}.View()}
	for name, saved := range map[string]string{"a/one.yaml": "1", "a/new.yaml": ""} {
		path := filepath.Join(root, name)
		buffers.Set(path, "typed")
		if text, err := view.ReadRegular(buffers, path); text != "typed" || err != nil {
			t.Errorf("the buffer of %s has %q, %v", name, text, err)
		}
		buffers.Drop(path)
		if text, _ := view.ReadRegular(buffers, path); text != saved {
			t.Errorf("without its buffer, %s has %q", name, text)
		}
	}
}
