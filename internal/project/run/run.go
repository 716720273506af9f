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
	// Inspect sees each result while it still has its loaded file. Calls are concurrent.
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
	r.reader = &Reader{Linter: options.Linter, Source: r.read}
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
	found := r.Finder.Walk(r.Paths)
	jobs := r.jobsFor(found.Files)
	r.Progress.Total.Store(int64(len(jobs)))
	parallel(ctx, len(jobs), func(i int) {
		r.lint(ctx, &jobs[i])
		r.Progress.Done.Add(1)
	})

	project := &index.Index{}
	for _, job := range jobs {
		if job.file != nil {
			project.Add(job.file.Facts)
		}
	}
	parallel(ctx, len(jobs), func(i int) {
		if file := jobs[i].file; file != nil && file.Result != nil {
			jobs[i].checked = file.Check(project)
		}
	})
	return r.outcome(found, jobs)
}

// read is the run's Source: the buffer over the disk.
func (r *runner) read(path string) (string, error) {
	if r.isBuffer(path) {
		return r.Buffer.Text, nil
	}
	return disk.Read(path)
}

func (r *runner) isBuffer(path string) bool { return r.Buffer != nil && path == r.Buffer.Path }

func (r *runner) jobsFor(files []*discover.File) []job {
	if r.Buffer != nil {
		buffer := r.Finder.Named(r.Buffer.Path)
		files = slices.DeleteFunc(files, func(file *discover.File) bool { return file.Real == buffer.Real })
		at, _ := slices.BinarySearchFunc(files, buffer, func(a, b *discover.File) int { return strings.Compare(a.Path, b.Path) })
		files = slices.Insert(files, at, buffer)
	}
	jobs := make([]job, len(files))
	for i, file := range files {
		jobs[i].found = file
	}
	return jobs
}

func parallel(ctx context.Context, count int, do func(int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			do(i)
			// The garbage collector gets its share of a core only when a goroutine yields. Without
			// this a collection lasts many times as long, and slows the program until it ends.
			runtime.Gosched()
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}
