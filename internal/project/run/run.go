// Package run lints the files of a project.
//
// A [Reader] takes one file from a [Source] through the first stage: the file rules, and its facts.
// [File.Check] is the second: the project rules, over the index of all facts. The language server
// calls these as buffers change. [Run] does both for a batch of files on every core, and writes fixes.
package run

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Mode says what becomes of fixes.
type Mode uint8

// The modes.
const (
	Check   Mode = iota // none is applied
	Preview             // Outcome.Changes shows them, and nothing is written
	Write               // the files are rewritten, and what remains is reported
)

// Options describe a run.
type Options struct {
	Linter *lint.Linter
	Finder *discover.Finder
	Paths  []string
	// Buffer is linted beside the Paths. It is never written anywhere.
	Buffer *Buffer
	Mode   Mode
	Unsafe bool
	// Select limits the findings to those of some rules, and Ignore leaves some out.
	Select, Ignore []string
	// Against is a git ref to compare with, and Accept the names whose changes are intended.
	Against string
	Accept  []string
	// Baseline is the absolute path of a baseline that takes the place of the configs' own.
	Baseline     string
	BaselineMode BaselineMode
	// Approve, if set, sees the files before any is read. Its error ends the run.
	Approve func([]*discover.File) error
	// Inspect sees each linted action while it still has its loaded file. Calls are concurrent.
	// A run that inspects is about the actions alone: it reads no caller and no baseline.
	Inspect func(*File)
	// Progress, if set, is kept up to date.
	Progress *Progress
}

// Buffer is text that stands for the file at Path, such as the standard input.
type Buffer struct{ Path, Text string }

// Progress counts the files of a run.
type Progress struct{ Done, Total, Written atomic.Int64 }

type runner struct {
	Options
	reader *Reader
	// writing is held, shared, while a file is replaced.
	writing sync.RWMutex
}

// Run lints the files that the options name. Once ctx is done it waits only for the files that are being written,
// since a read may never end, and returns an empty Outcome.
func Run(ctx context.Context, options Options) *Outcome {
	r := &runner{Options: options}
	if r.Progress == nil {
		r.Progress = &Progress{}
	}
	if ctx.Done() == nil {
		return r.run(ctx)
	}
	done := make(chan *Outcome, 1)
	go func() { done <- r.run(ctx) }()
	select {
	case outcome := <-done:
		return outcome
	case <-ctx.Done():
		r.writing.Lock()
		defer r.writing.Unlock()
		return &Outcome{}
	}
}

func (r *runner) run(ctx context.Context) *Outcome {
	request := discover.Request{Paths: r.Paths, OnlyActions: r.Inspect != nil}
	if r.Buffer != nil {
		request.Unsaved = []string{r.Buffer.Path}
	}
	awaitHistory := sync.OnceValue(r.readHistory)
	if r.Against != "" {
		go awaitHistory()
		request.WholeProject, request.IsDeleted = true, func(path string) bool { return awaitHistory().had(path) }
	}
	found := r.Finder.Walk(request)
	outcome := &Outcome{
		Rules:  RulesWith(r.Linter, r.Finder.Configs()...),
		Pruned: found.Pruned, Notes: found.Notes, Failures: found.Unreadable,
	}
	linter, err := r.selecting(outcome.Rules)
	if err == nil && r.Approve != nil {
		err = r.Approve(found.Files)
	}
	if err != nil {
		return &Outcome{Err: err}
	}
	r.reader = &Reader{Linter: linter, Source: r.read}
	outcome.Notes = append(outcome.Notes, r.selectionNotes()...)

	jobs, project := r.firstStage(ctx, found.Files)
	if r.Against != "" {
		jobs = r.compare(outcome, &comparison{runner: r, history: awaitHistory(), found: found, project: project}, jobs)
	}
	Parallel(ctx, len(jobs), func(i int) { r.check(ctx, jobs[i], project) })
	r.writing.RLock() // a baseline may be written
	defer r.writing.RUnlock()
	if ctx.Err() == nil {
		r.finish(outcome, found, jobs)
	}
	return outcome
}

func (r *runner) firstStage(ctx context.Context, files []*discover.File) ([]*job, *index.Index) {
	jobs := make([]*job, len(files))
	for i, file := range files {
		jobs[i] = &job{found: file}
	}
	r.Progress.Total.Store(int64(len(jobs)))
	Parallel(ctx, len(jobs), func(i int) {
		r.lint(ctx, jobs[i])
		r.Progress.Done.Add(1)
		// The garbage collector gets its share of a core only when a goroutine yields. Without
		// this a collection lasts many times as long, and slows the program until it ends.
		runtime.Gosched()
	})
	project := &index.Index{}
	for _, job := range jobs {
		if job.file != nil {
			project.Add(job.file.Facts)
		}
	}
	return jobs, project
}

func (r *runner) compare(outcome *Outcome, c *comparison, jobs []*job) []*job {
	if c.err != nil {
		outcome.Failures = append(outcome.Failures, source.Remark{Text: c.err.Error()})
		return jobs
	}
	jobs = append(jobs, c.compare(jobs)...)
	slices.SortStableFunc(jobs, func(a, b *job) int { return strings.Compare(a.found.Path, b.found.Path) })
	outcome.Notes, outcome.Failures = append(outcome.Notes, c.notes...), append(outcome.Failures, c.failures...)
	return jobs
}

// read is the run's Source: the buffer over the disk.
func (r *runner) read(path string) (string, error) {
	if r.isBuffer(path) {
		return r.Buffer.Text, nil
	}
	return disk.Read(path)
}

func (r *runner) isBuffer(path string) bool { return r.Buffer != nil && path == r.Buffer.Path }
