// Package run lints a project in one batch, on every core. It takes the files through both stages,
// writes fixes, compares the project with a commit, and applies the baselines.
package run

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/branch"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// Mode says what becomes of fixes.
type Mode uint8

// The modes.
const (
	Check   Mode = iota // none is applied
	Preview             // Outcome.Rewrites shows them, and nothing is written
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
	// ListBaselined asks for Outcome.Baselined.
	ListBaselined bool
	// Approve, if set, sees the files before any is read, and returns those to read. Its error ends the run.
	Approve func([]*discover.Place) ([]*discover.Place, error)
	// Inspect sees each linted action while it still has its loaded file. Calls are concurrent.
	// A run that inspects is about the actions alone: it reads no caller and no baseline.
	Inspect func(*project.Member)
	// Progress, if set, is kept up to date.
	Progress *Progress
}

// Buffer is text that stands for the file at Path, such as the standard input.
type Buffer struct{ Path, Text string }

// Progress counts the files of a run.
type Progress struct{ Done, Total, Written atomic.Int64 }

type runner struct {
	Options
	reader  *project.Reader
	buffers *view.Buffers
	// base is nil if there is nothing to compare with.
	base *branch.Branch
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
	request := discover.Request{Paths: r.Paths, OnlyActions: r.Inspect != nil, ForComparison: r.Against != ""}
	request.MayBeMissing = r.BaselineMode == PruneBaseline
	if r.Buffer != nil {
		request.Unsaved = []string{r.Buffer.Path}
	}
	found, baseErr := r.find(request)
	defer r.base.Close()
	outcome := &Outcome{
		Rules:  RulesWith(r.Linter, r.Finder.Configs()...),
		Pruned: found.Pruned, Notes: found.Notes, Failures: found.Unreadable,
		against: r.Against,
	}
	linter, err := r.selecting(outcome.Rules)
	if err == nil && r.Approve != nil {
		found.Places, err = r.Approve(found.Places)
	}
	if err != nil {
		return &Outcome{Err: err}
	}
	r.buffers = &view.Buffers{View: r.Finder.Files}
	r.reader = &project.Reader{Linter: linter, Files: r.buffers}
	outcome.Notes = append(outcome.Notes, r.selectionNotes(outcome.Rules, found.Places)...)

	now := &project.Project{
		Reader: r.reader, Finder: r.Finder, Found: found, Index: &index.Index{}, Baseline: r.Baseline,
	}
	jobs := r.firstStage(ctx, found.Places, now.Index)
	project.Parallel(ctx, len(jobs), func(i int) { r.check(ctx, jobs[i], now.Index) })
	if r.Inspect == nil {
		outcome.Notes = append(outcome.Notes, now.StaleDeprecations()...)
	}
	if baseErr != nil {
		outcome.Failures = append(outcome.Failures, source.Note{Text: baseErr.Error()})
	}
	if r.base != nil && ctx.Err() == nil {
		jobs = r.compare(outcome, now, jobs)
	}
	r.reportMissing(outcome, now)
	r.writing.RLock() // a baseline may be written
	defer r.writing.RUnlock()
	if ctx.Err() == nil {
		r.finish(outcome, now, jobs)
	}
	return outcome
}

// find walks the paths. Meanwhile git looks for the base, and the error says why it found none.
func (r *runner) find(request discover.Request) (found *discover.Found, err error) {
	var opening sync.WaitGroup
	if r.Against != "" {
		opening.Go(func() { r.base, err = branch.Open(r.Finder, request, r.Against) })
	}
	found = r.Finder.Walk(request)
	opening.Wait()
	return found, err
}

func (r *runner) firstStage(ctx context.Context, places []*discover.Place, all *index.Index) []*job {
	jobs := make([]*job, 0, len(places))
	for _, place := range places {
		if r.isBuffer(place) {
			r.buffers.Set(place.Real, r.Buffer.Text)
		}
		if !place.Distant {
			jobs = append(jobs, &job{place: place})
		}
	}
	r.Progress.Total.Store(int64(len(jobs)))
	// Scripts go first, so that an action which one of them calls is not loaded a second time.
	isScript := func(job *job) bool { return job.place.Calls != discover.Nothing && !discover.IsYAML(job.place.Path) }
	isOther := func(job *job) bool { return !isScript(job) }
	r.addToIndex(ctx, slices.DeleteFunc(slices.Clone(jobs), isOther), all)
	r.addToIndex(ctx, slices.DeleteFunc(slices.Clone(jobs), isScript), all)
	return jobs
}

// addToIndex takes some files through the first stage, and then adds their facts to the index.
func (r *runner) addToIndex(ctx context.Context, jobs []*job, all *index.Index) {
	batches := slices.Collect(slices.Chunk(jobs, batchSize(len(jobs))))
	project.Parallel(ctx, len(batches), func(i int) { r.lintBatch(ctx, batches[i], all) })
	for _, job := range jobs {
		if job.member != nil {
			all.Add(job.member.Facts)
		}
	}
}

// batchSize says how many files to read in a row. System calls between two parses cost a core its
// caches, and a run about a twentieth of its time. Each core must still get enough batches to share the work evenly.
func batchSize(files int) int {
	const largest, batchesPerCore = 128, 32
	return min(1+files/(batchesPerCore*runtime.GOMAXPROCS(0)), largest)
}

func (r *runner) isBuffer(place *discover.Place) bool {
	return r.Buffer != nil && place.Path == r.Buffer.Path
}

// reportMissing says which of the paths given do not exist.
func (r *runner) reportMissing(outcome *Outcome, now *project.Project) {
	for _, path := range now.Found.Missing {
		note := source.Note{Path: path, Text: "skipped: it does not exist"}
		switch mistake := r.whyMustExist(now, path); {
		case mistake == "":
		case r.Finder.Tracked && r.isLeftOut(path):
			note.Text = "skipped: this sparse checkout leaves it out"
		default:
			outcome.Failures = append(outcome.Failures, source.Note{Path: path, Text: mistake})
			continue
		}
		outcome.Notes = append(outcome.Notes, note)
	}
}

// whyMustExist returns the failure for a missing path, or "" if git may have removed it with its last file.
func (r *runner) whyMustExist(now *project.Project, path string) string {
	// pre-commit expands no glob in its args, and a shell leaves one that matches nothing beside those that do.
	isUnexpanded := strings.ContainsAny(path, "*?[{") && len(now.Found.Missing) == len(r.Paths)
	mayBeDeletedFile := r.Finder.Tracked && discover.IsYAML(path) && !isUnexpanded
	if r.base.Had(path) || mayBeDeletedFile {
		return ""
	}
	if r.BaselineMode == PruneBaseline && r.hasEntriesBelow(now, path) {
		return ""
	}
	if !r.Finder.Tracked {
		return "it does not exist"
	}
	if where := r.whereActionsAre(now.Found, path); where != "" {
		return "it does not exist, but " + where
	}
	return ""
}
