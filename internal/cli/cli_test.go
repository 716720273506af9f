package cli

import (
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

func TestAPanicCostsOneFile(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"a", "b"} {
		text := "name: local/" + name + "\nreadOnly: true\n"
		if err := os.WriteFile(name+".yaml", []byte(text+marked.Rest(text)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	faulty := &lint.Rule{ID: "faulty", Severity: lint.Warning, Check: func(p *lint.Pass) {
		if p.Path == "a.yaml" {
			panic("boom")
		}
	}}
	var stdout, stderr strings.Builder
	a := app{stdout: &stdout, stderr: &stderr, rules: append(rules.All(), faulty)}
	if code := a.main([]string{"--format", "concise"}); code != exitIncomplete {
		t.Errorf("exit code %d", code)
	}
	if !strings.Contains(stdout.String(), "b.yaml:2:1: warning") || !strings.Contains(stderr.String(), "a.yaml: internal error in the rule faulty: boom") {
		t.Errorf("got\n%s%s", &stdout, &stderr)
	}
}

// recorder hands over each write, so that the test needs no clock.
type recorder chan string

func (r recorder) Write(data []byte) (int, error) {
	r <- string(data)
	return len(data), nil
}

func TestProgressIsShownAndWiped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		writes := make(recorder, 100)
		progress := &run.Progress{}
		progress.Total.Store(10)
		progress.Done.Store(3)
		showProgress(writes, progress, time.Second)()
		if len(writes) > 0 {
			t.Errorf("a quick run showed %q", <-writes)
		}
		stop := showProgress(writes, progress, time.Second)
		shown := <-writes
		stop()
		if wiped := <-writes; shown != "\r\x1b[KLinting 3 of 10 files…" || wiped != "\r\x1b[K" {
			t.Errorf("got %q and %q", shown, wiped)
		}
	})
}
