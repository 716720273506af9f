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

	"github.com/cleveragents/actionlint/internal/config"
	"github.com/cleveragents/actionlint/internal/discover"
	"github.com/cleveragents/actionlint/internal/disk"
	"github.com/cleveragents/actionlint/internal/lint"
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
type Progress struct{ Done, Total atomic.Int64 }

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

// job is the work on one file.
type job struct {
	File
	passedOver string
	failure    string
}

type runner struct{ Options }

// Run does a run. Once ctx is done it starts no more files, and those in hand are finished.
func Run(ctx context.Context, options Options) *Outcome {
	r := runner{options}
	if r.Progress == nil {
		r.Progress = &Progress{}
	}
	found := r.Finder.Walk(r.Paths)
	jobs := r.jobsFor(found.Files)
	r.Progress.Total.Store(int64(len(jobs)))
	parallel(ctx, len(jobs), func(i int) {
		r.do(&jobs[i])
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

func (r runner) jobsFor(files []*discover.File) []job {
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
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}

func (r runner) do(job *job) {
	if job.passedOver = job.found.Skipped; job.passedOver != "" {
		return
	}
	text, ok := r.read(job)
	if !ok {
		return
	}
	if job.passedOver = job.found.PassOver(text); job.passedOver != "" {
		return
	}
	input := lint.Input{Path: job.found.Path, Text: text, Settings: job.found.Settings()}
	job.Result = r.Linter.Lint(input)
	// A broken config may have been meant to exclude the file, or to turn a rule off.
	if r.Mode != Check && !job.found.Config.Broken() {
		r.fix(job, input)
	}
	job.ActionName = job.Name()
	if r.Inspect != nil {
		r.Inspect(&job.File)
	}
	job.shed()
}

func (r runner) read(job *job) (text string, ok bool) {
	if job.IsBuffer {
		return r.Buffer.Text, true
	}
	text, err := disk.Read(job.found.Path)
	if err != nil {
		job.failure = disk.Cause(err).Error()
	}
	return text, err == nil
}

func (r runner) fix(job *job, input lint.Input) {
	fixed, count := r.Linter.Fix(input, job.Result, r.Unsafe)
	if count == 0 {
		return
	}
	if r.Mode == Write && !job.IsBuffer {
		if err := disk.Replace(job.found.Path, input.Text, fixed.Text); err != nil {
			job.failure = "not fixed: " + disk.Cause(err).Error()
			return
		}
	}
	job.Fixed, job.Fixes = fixed.Text, count
	if r.Mode == Write {
		job.Result = fixed
	}
}

// shed lets go of what no report needs.
func (j *job) shed() {
	if j.Err != nil {
		j.failure = j.Err.Error()
	}
	j.Result.File = nil
	if len(j.Diagnostics) == 0 && j.Fixes == 0 && !j.found.IsNamed() {
		j.Text = ""
	}
}
