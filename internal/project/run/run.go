// Package run lints many files: it finds and reads them, uses every core,
// writes fixes, and compares the files with each other.
package run

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/lint"
)

// Mode says what becomes of fixes.
type Mode uint8

// The modes.
const (
	Check   Mode = iota // none is applied
	Preview             // they are applied to File.Fixed only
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

// File is one linted file. To save memory its Result has no loaded File, and no Text unless it has findings or fixes.
type File struct {
	*lint.Result
	// Fixed is the text after Fixes fixes. It is set only if there was one.
	Fixed    string
	Fixes    int
	IsBuffer bool
	// ActionName is the name that the file defines, or "" if it has no valid one.
	ActionName string

	found *discover.File
}

// Outcome is the result of a run. Each list is in the order of its paths.
type Outcome struct {
	Files []*File
	// PassedOver are the YAML files that are no actions, and Pruned the folders that were not entered.
	PassedOver, Pruned []discover.Remark
	// Notes are worth a line, and do not fail the run.
	Notes []discover.Remark
	// Failures are what kept the run from being done whole.
	Failures      []discover.Remark
	BrokenConfigs []*config.Config
}

type runner struct {
	Options
	// writing is held, shared, while a file is replaced.
	writing sync.RWMutex
}

// Run does a run. Once ctx is done it waits only for the files that are being written,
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
	found := r.Finder.Walk(r.Paths)
	jobs := r.jobsFor(found.Files)
	r.Progress.Total.Store(int64(len(jobs)))
	parallel(ctx, len(jobs), func(i int) {
		r.do(ctx, &jobs[i])
		r.Progress.Done.Add(1)
	})
	r.compareNames(ctx, jobs)

	outcome := &Outcome{Pruned: found.Pruned, Notes: found.Oddities, Failures: found.Unreadable, BrokenConfigs: r.Finder.BrokenConfigs()}
	for i := range jobs {
		job := &jobs[i]
		if job.failure != "" {
			outcome.Failures = append(outcome.Failures, discover.Remark{Path: job.found.Path, Text: job.failure})
		}
		if job.passedOver != "" {
			outcome.PassedOver = append(outcome.PassedOver, discover.Remark{Path: job.found.Path, Text: job.passedOver})
		} else if job.Result != nil {
			outcome.Files = append(outcome.Files, &job.File)
		}
	}
	slices.SortStableFunc(outcome.Failures, func(a, b discover.Remark) int { return strings.Compare(a.Path, b.Path) })
	return outcome
}

func (r *runner) jobsFor(files []*discover.File) []job {
	var buffer *discover.File
	if r.Buffer != nil {
		buffer = r.Finder.Named(r.Buffer.Path)
		files = slices.DeleteFunc(files, func(file *discover.File) bool { return file.Real == buffer.Real })
		at, _ := slices.BinarySearchFunc(files, buffer, func(a, b *discover.File) int { return strings.Compare(a.Path, b.Path) })
		files = slices.Insert(files, at, buffer)
	}
	jobs := make([]job, len(files))
	for i, file := range files {
		jobs[i].found, jobs[i].IsBuffer = file, file == buffer
	}
	return jobs
}

func parallel(ctx context.Context, count int, do func(int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			do(i)
			// The collector gets its share of a core only where a goroutine yields. Without this
			// a collection lasts many times as long, and slows every write until it ends.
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
