// Package git asks the git program about a repository: which files it tracks and ignores, and
// what its commits say and hold. Every command is read-only.
//
// Paths that go in and come out are absolute, with the system's separator.
package git

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/project/view"
)

// Repository is a working tree.
type Repository struct {
	// Root is the folder that has .git in it.
	Root string

	working view.View
	// isCurrent says that the working folder is in the repository, so that the index that a
	// hook is given in GIT_INDEX_FILE is this repository's.
	isCurrent bool
	// settings override git's config, as NAME=VALUE.
	settings []string
}

// At returns the repository whose root is at a real path of the disk's view.
func At(working view.View, root string) Repository {
	system := working.System()
	isCurrent := system.ID(root) == system.ID(view.RepositoryRoot(working, "."))
	return Repository{Root: root, working: working, isCurrent: isCurrent}
}

// ErrNotInstalled is the error of each call where there is no git program.
var ErrNotInstalled = errors.New("git is not installed")

// locating are the variables with which git tells a hook where its repository is. They are wrong
// for any other repository, and some are relative to the hook's working folder.
var locating = []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_PREFIX", "GIT_IMPLICIT_WORK_TREE"}

// misleads reports whether a NAME=VALUE of our environment would make git answer another question.
func (r Repository) misleads(variable string) bool {
	name, _, _ := strings.Cut(variable, "=")
	if name == "GIT_INDEX_FILE" {
		return !r.isCurrent
	}
	return slices.Contains(locating, name) || strings.HasSuffix(name, "_PATHSPECS")
}

// command returns a git command that writes nothing, fetches nothing and starts no other program.
func (r Repository) command(args ...string) *exec.Cmd {
	options := []string{"-c", "core.fsmonitor=false", "-c", "protocol.allow=never"}
	for _, setting := range r.settings {
		options = append(options, "-c", setting)
	}
	command := exec.Command("git", append(options, args...)...)
	command.Dir = r.Root
	command.Env = append(slices.DeleteFunc(os.Environ(), r.misleads),
		"GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "GIT_NO_REPLACE_OBJECTS=1",
		"GIT_CEILING_DIRECTORIES="+filepath.Dir(r.Root))
	return command
}

// noAnswer is the error of a command that answers "no". That is exit code 1, whatever it warns of.
// It keeps what git said, since a git that is broken may exit with 1 too.
type noAnswer struct{ error }

func saidNo(err error) bool {
	_, isNo := errors.AsType[noAnswer](err)
	return isNo
}

// run returns the output of a git command.
func (r Repository) run(input string, args ...string) (string, error) {
	var stdout, stderr strings.Builder
	command := r.command(args...)
	command.Stdin = strings.NewReader(input)
	command.Stdout = &stdout
	command.Stderr = &stderr
	err := command.Run()
	switch {
	case err == nil:
		return stdout.String(), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", ErrNotInstalled
	}
	failure := fmt.Errorf("git %s failed: %w", args[0], err)
	if words := strings.Fields(strings.TrimPrefix(stderr.String(), "fatal: ")); len(words) > 0 {
		failure = fmt.Errorf("git %s failed: %s", args[0], strings.Join(words, " "))
	}
	switch {
	case command.ProcessState.ExitCode() == 1:
		return "", noAnswer{failure}
	case strings.Contains(stderr.String(), "promisor remote"):
		return "", view.ErrNotFetched
	}
	return "", failure
}

// line runs a command that prints one line.
func (r Repository) line(args ...string) (string, error) {
	output, err := r.run("", args...)
	return strings.TrimSpace(output), err
}

// paths runs a command that prints NUL-terminated paths.
func (r Repository) paths(input string, args ...string) ([]string, error) {
	output, err := r.run(input, args...)
	paths := fields(output)
	for i, path := range paths {
		paths[i] = r.absolute(path)
	}
	return paths, err
}

func fields(output string) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
}

func (r Repository) absolute(path string) string {
	return filepath.Join(r.Root, filepath.FromSlash(path))
}

// relative starts with "./", so that git does not read a leading colon as magic.
func (r Repository) relative(path string) string {
	return "./" + strings.TrimLeft(filepath.ToSlash(path[len(r.Root):]), "/")
}

// Tracked returns the files in the index. A submodule counts as one file.
func (r Repository) Tracked() ([]string, error) { return r.paths("", "ls-files", "-z", "--cached") }

// IgnoredBelow returns the untracked files and folders that git ignores, at and below a folder.
// It does not list what is inside a folder that is ignored itself.
func (r Repository) IgnoredBelow(folder string) ([]string, error) {
	// With one pathspec, git fails for a folder below an ignored one. The second matches nothing.
	return r.paths("", "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory",
		"--", ":(literal)"+r.relative(folder), ".git")
}

// IgnoredAbove is IgnoredBelow for one file, which need not exist. It returns the outermost of
// the file and its folders that git ignores, or nothing.
func (r Repository) IgnoredAbove(file string) ([]string, error) {
	input := ""
	for path := file; len(path) > len(r.Root); path = filepath.Dir(path) {
		input = r.relative(path) + "\x00" + input
	}
	ignored, err := r.paths(input, "check-ignore", "-z", "--stdin")
	if saidNo(err) {
		return nil, nil
	}
	return ignored[:min(len(ignored), 1)], err
}
