package lsp_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/marked"
)

// binaries is the folder with the server and the command.
var binaries string

func TestMain(m *testing.M) {
	flag.Parse()
	if flag.Lookup("test.fuzzworker").Value.String() == "true" {
		os.Exit(m.Run()) // fuzzing runs the server in this process, where its coverage is seen
	}
	code, err := runWithBinaries(m)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		code = 1
	}
	os.Exit(code)
}

func runWithBinaries(m *testing.M) (code int, err error) {
	binaries, err = os.MkdirTemp("", "actionlint-lsp-test")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(binaries) //nolint:errcheck // it is only a temporary folder
	build := exec.Command("go", "build", "-buildvcs=false", "-o", binaries+string(filepath.Separator))
	if hasRaceDetector() {
		build.Args = append(build.Args, "-race")
	}
	build.Args, build.Dir = append(build.Args, "./cmd/actionlint", "./cmd/actionlint-lsp"), marked.Root()
	if output, err := build.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("%w\n%s", err, output)
	}
	return m.Run(), nil
}

func hasRaceDetector() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

func program(name string, arguments ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(binaries, name), arguments...)
	home := filepath.Join(binaries, "home")
	command.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0", "XDG_CACHE_HOME="+home, "LocalAppData="+home, "HOME="+home)
	return command
}

// folder is a temporary folder.
type folder struct {
	t    *testing.T
	root string
}

// newFolder takes each file's name and then its text.
func newFolder(t *testing.T, files ...string) folder {
	f := folder{t, t.TempDir()}
	for file := range slices.Chunk(files, 2) {
		f.write(file[0], file[1])
	}
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

func (f folder) write(name, text string) {
	f.t.Helper()
	must(f.t, os.MkdirAll(filepath.Dir(f.path(name)), 0o755))
	must(f.t, os.WriteFile(f.path(name), []byte(text), 0o644))
}

func (f folder) read(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(f.path(name))
	must(f.t, err)
	return string(data)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// action returns text with the required keys that it lacks.
func action(text string) string { return text + marked.Rest(text) }
