package discover

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/disk"
)

func runGit(t *testing.T, root string, args ...string) []string {
	t.Helper()
	command := exec.Command("git", args...)
	command.Dir = root
	output, err := command.Output()
	if err != nil {
		t.Fatalf("git %v: %v", args, err)
	}
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 })
}

// randomTree writes files and .gitignores at random, and tracks some of the files whatever those say.
func randomTree(t *testing.T, random *rand.Rand, root string) (files []string) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	folder := func() string { return pick("", "a/", "a/b/", "a/b/c/", "B/", "B/a/", "é x/", ":c/") }
	write := func(name, text string) {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	runGit(t, root, "init")
	for range 14 {
		files = append(files, folder()+pick("x", "y", "X1", "[z]")+".yaml")
		write(files[len(files)-1], "")
	}
	runGit(t, root, append([]string{"--literal-pathspecs", "add", "--"}, files[:3]...)...)
	for range 3 {
		lines := ""
		for range 1 + random.IntN(3) {
			lines += pick("", "", "!") + pick("", "/", "**/", "a/") + pick("*", "a", "b/", "x*", "[xy].yaml", "*.yaml", "b/**", `\[z].yaml`, "[[:upper:]]*") + "\n"
		}
		write(folder()+".gitignore", lines)
	}
	return files
}

func TestWalksAgreeWithGit(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil || filepath.Separator != '/' {
		t.Skip("needs git, and any character in a name")
	}
	for seed := range uint64(25) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			root := disk.View.Real(t.TempDir())
			files := randomTree(t, rand.New(rand.NewPCG(seed, 0)), root)
			want := runGit(t, root, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "*.yaml")
			finder := NewFinder(disk.View, Options{})
			var got []string
			for _, file := range finder.Walk(Request{Paths: []string{root}, Absolute: true}).Places {
				if file.Skipped == "" {
					got = append(got, strings.TrimPrefix(file.Path, root+"/"))
				}
			}
			slices.Sort(want)
			if !slices.Equal(got, want) {
				t.Errorf("a walk finds %q, and git %q", got, want)
			}
			for _, name := range files {
				if skipped := finder.Within(root, filepath.Join(root, name)).Skipped; (skipped == "") != slices.Contains(want, name) {
					t.Errorf("by itself, %s is skipped for %q, and git has %q", name, skipped, want)
				}
			}
		})
	}
}
