package run

import (
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/view"
)

func TestAWriteOfTheBaselineWaitsForItsLock(t *testing.T) {
	t.Parallel()
	r := newRepository(t, files{a: action("readOnly: true")})
	options := optionsFor(disk.View)
	options.Paths = []string{filepath.Join(r.root, "actions")}
	options.Baseline = filepath.Join(r.root, "known.json")
	options.BaselineMode = WriteBaseline
	unlock, err := disk.Lock(options.Baseline)
	if err != nil {
		t.Fatal(err)
	}
	done := make(chan *Outcome, 1)
	go func() { done <- Run(t.Context(), options) }()
	select {
	case <-done:
		t.Fatal("the run did not wait")
	case <-time.After(300 * time.Millisecond):
	}
	r.write(files{"known.json": baselineOf("other/b.yaml", "ops/b", "camel-case-key")})
	unlock()
	want{}.check(t, <-done)
	if text, err := view.Read(disk.View, options.Baseline); !strings.Contains(text, a) || !strings.Contains(text, "other/b.yaml") {
		t.Errorf("an entry is lost (%v):\n%s", err, text)
	}
}
