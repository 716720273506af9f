package workspace

import (
	"context"
	"fmt"
	"io"
	"log"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

// fixture is a workspace on files that exist only in memory, and its listener.
type fixture struct {
	*Workspace
	t     testing.TB
	root  string
	rules sync.Map // as one text, by URI
}

func (b *fixture) Publish(report *Report) {
	var ids []string
	for _, d := range report.Diagnostics {
		ids = append(ids, d.Rule.ID)
	}
	b.rules.Store(report.URI, strings.Join(ids, " "))
}

func (*fixture) ConfigChanged()               {}
func (*fixture) ConfigApplies(*config.Config) {}
func (*fixture) StatusChanged(Status)         {}
func (b *fixture) Warn(text string)           { b.t.Error(text) }

func newFixture(t testing.TB, memory view.Memory, wrap func(view.View) view.View) *fixture {
	memory.Working, _ = filepath.Abs("/nowhere")
	b := &fixture{t: t, root: memory.Working}
	b.Workspace = New(wrap(memory.View()), lint.New(rules.All(), nil), b, log.New(t.Output(), "", 0))
	b.ChangeFolders([]string{b.uri("")}, nil)
	b.settle()
	t.Cleanup(b.settle)
	return b
}

func (b *fixture) uri(name string) string { return FileURI(filepath.Join(b.root, name)) }
func (b *fixture) settle()                { b.Await(context.Background(), Buffers, Scans, Checks) }

func (b *fixture) set(name, text string) {
	b.Edit(b.uri(name), 1, func(*source.NamedText) string { return text })
}

func (b *fixture) has(name, want string) {
	b.t.Helper()
	if got, _ := b.rules.LoadOrStore(b.uri(name), ""); got != want {
		b.t.Errorf("%s has %q, want %q", name, got, want)
	}
}

func action(text string) string { return text + marked.Rest(text) }

func asItIs(files view.View) view.View { return files }

func TestAProjectInMemory(t *testing.T) {
	b := newFixture(t, view.Memory{Files: map[string]string{
		".actionlint.yaml": "callers: [run.sh]\n",
		"actions/a.yaml":   action("name: ops/deploy\nreadOnly: true\n"),
		"run.sh":           "agents plan use ops/deploy --arg stage=a\n",
	}}, asItIs)
	b.has("actions/a.yaml", "camel-case-key")
	b.has("run.sh", "invalid-call")

	b.Open(b.uri("actions/a.yaml"), action("name: ops/deploy\narguments: [{name: stage}]\n"), 0)
	b.Open(b.uri("new/b.yaml"), action("name: ops/other\nreadOnly: true\n"), 0)
	b.settle()
	b.has("run.sh", "")
	b.has("new/b.yaml", "camel-case-key")

	// A config that exists only as a buffer counts too, also after an edit that keeps its size.
	b.Open(b.uri("new/.actionlint.yaml"), "rules: {camel-case-key: off }\n", 0)
	b.settle()
	b.has("new/b.yaml", "")
	b.set("new/.actionlint.yaml", "rules: {camel-case-key: info}\n")
	b.settle()
	b.has("new/b.yaml", "camel-case-key")
}

func TestAScanKeepsWhatItKnowsOfAnUnchangedFile(t *testing.T) {
	b := newFixture(t, view.Memory{Files: map[string]string{
		"kept/.actionlint.yaml":   "rules: {camel-case-key: info}\n",
		"kept/a.yaml":             action("name: ops/a\n"),
		"edited/.actionlint.yaml": "rules: {camel-case-key: info}\n",
		"edited/a.yaml":           action("name: ops/b\n"),
	}}, asItIs)
	first := b.lastScan
	b.Open(b.uri("edited/.actionlint.yaml"), "rules: {camel-case-key: off}\n", 0)
	b.settle()
	for folder, wantsKept := range map[string]bool{"kept": true, "edited": false} {
		id := b.system.ID(filepath.Join(b.root, folder, "a.yaml"))
		v := b.lastScan.versions[id]
		if isKept := v == first.versions[id]; isKept != wantsKept {
			t.Errorf("%s: the version is kept: %v, want %v", folder, isKept, wantsKept)
		}
		if v.Place != b.lastScan.places[id] {
			t.Errorf("%s: the scan holds a second place", folder)
		}
	}
}

func TestAFileHasOneIdentityOnMacOS(t *testing.T) {
	text := action("name: ops/deploy\n")
	b := newFixture(t, view.Memory{System: view.MacOS, Files: map[string]string{"Café.yaml": text}}, asItIs)
	b.Open(b.uri("cafe\u0301.yaml"), text, 0)
	b.settle()
	b.has("cafe\u0301.yaml", "")
	b.has("Café.yaml", "")
}

func TestANewFileFollowsTheProject(t *testing.T) {
	text := action("name: ops/deploy\n")
	b := newFixture(t, view.Memory{Files: map[string]string{"old/a.yaml": text}}, asItIs)
	b.ChangeFolders([]string{b.uri("old")}, []string{b.uri("")})
	b.Open(b.uri("new/b.yaml"), text+"readOnly: true\n", 0)
	b.settle()
	if rewrites, _ := b.FixAll(); rewrites != nil {
		t.Errorf("%s is fixed, though it is outside the folders", rewrites[0].URI)
	}
	b.ChangeFolders([]string{b.uri("new")}, nil)
	b.settle()
	b.has("old/a.yaml", "duplicate-name")
	b.Open("untitled:c", action("name: ops/other\n"), 0)
	b.settle()
	b.set("new/b.yaml", action("name: ops/other\n"))
	b.settle()
	if got, _ := b.rules.Load("untitled:c"); got != "duplicate-name" {
		t.Errorf("the untitled buffer has %q", got)
	}
}

// slowDisk holds up each read of one file, once it is armed.
type slowDisk struct {
	view.View
	isArmed          atomic.Bool
	reached, release chan struct{}
}

func (d *slowDisk) Open(path string) (io.ReadCloser, error) {
	if filepath.Base(path) == "slow.yaml" && d.isArmed.Swap(false) {
		close(d.reached)
		<-d.release
	}
	return d.View.Open(path)
}

func TestAKeystrokeDoesNotWaitForAnotherFile(t *testing.T) {
	disk := &slowDisk{reached: make(chan struct{}), release: make(chan struct{})}
	files := map[string]string{"slow.yaml": action("name: ops/slow\nreview_actor: team/reviwer\n")}
	b := newFixture(t, view.Memory{Files: files}, func(memory view.View) view.View {
		disk.View = memory
		return disk
	})
	b.Open(b.uri("quick.yaml"), action(""), 0)
	b.settle()
	// The new actor gives the closed file a finding, for which the checker reads it again.
	disk.isArmed.Store(true)
	b.Open(b.uri("actor.yaml"), "name: team/reviewer\nmodel: large\n", 0)
	<-disk.reached
	b.set("quick.yaml", action("readOnly: true\n"))
	b.Await(t.Context(), Buffers)
	b.has("quick.yaml", "camel-case-key")
	close(disk.release)
	b.settle()
	b.has("slow.yaml", "unknown-actor")
}

// BenchmarkKeystroke times a keystroke until its diagnostics are out, alone and
// while a closed action of 638 KB is read and checked again without pause. The two should be close.
func BenchmarkKeystroke(b *testing.B) {
	var large strings.Builder
	large.WriteString(action("name: ops/large\nreview_actor: team/reviwer\n") + "arguments:\n")
	for i := 0; large.Len() < 638_000; i++ {
		fmt.Fprintf(&large, "  - name: argument_%d\n    description: One of many\n", i)
	}
	// The misspelt actor gives the large file a finding that needs its tree.
	files := map[string]string{"large.yaml": large.String(), "actor.yaml": "name: team/reviewer\nmodel: large\n"}
	f := newFixture(b, view.Memory{Files: files}, asItIs)
	f.Open(f.uri("small.yaml"), action(""), 0)
	f.settle()
	entry := f.entries[f.system.ID(filepath.Join(f.root, "large.yaml"))]
	typeOn := func(b *testing.B) {
		var slowest time.Duration
		for b.Loop() {
			start := time.Now()
			f.set("small.yaml", action("readOnly: true\n"))
			f.Await(b.Context(), Buffers)
			slowest = max(slowest, time.Since(start))
		}
		b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	}
	b.Run("alone", typeOn)
	b.Run("the large file's check", func(b *testing.B) {
		for b.Loop() {
			f.publish(entry)
		}
	})
	b.Run("beside that check", func(b *testing.B) {
		var checker sync.WaitGroup
		b.Cleanup(checker.Wait)
		checker.Go(func() {
			for b.Context().Err() == nil {
				f.publish(entry)
			}
		})
		typeOn(b)
	})
}

func TestFindingsMoveWithAnEdit(t *testing.T) {
	result := &lint.Result{Text: "one two three"}
	for _, span := range []source.Span{{Start: 0, End: 3}, {Start: 4, End: 7}, {Start: 8, End: 13}} {
		result.Diagnostics = append(result.Diagnostics, lint.Diagnostic{Problem: lint.Problem{Span: span}})
	}
	for text, want := range map[string]string{
		"one two three": "one two three", "# one two three": "one two three", "one tWWo three": "one three", "one": "one", "": "",
	} {
		var got []string
		for _, d := range movedTo(text, result).Diagnostics {
			got = append(got, d.Span.In(text))
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("in %q the findings are at %q, want %q", text, got, want)
		}
	}
}
