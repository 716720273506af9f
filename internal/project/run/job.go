package run

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/lint"
)

// job is the work on one file.
type job struct {
	place   *discover.Place
	member  *project.Member // nil if it could not be read
	checked *lint.Result    // after the second stage
	rewrite *Rewrite
	err     error
	// isOutdated says that the second stage wrote the file, after its facts were taken.
	isOutdated bool
}

// lintBatch is the first stage. known has the facts of the files that have been through it in an earlier round.
func (r *runner) lintBatch(ctx context.Context, batch []*job, known *index.Index) {
	texts := make([]string, len(batch))
	for i, job := range batch {
		texts[i], job.err = r.reader.Text(job.place)
	}
	for i, job := range batch {
		if job.err == nil && ctx.Err() == nil {
			r.lint(ctx, job, texts[i], known)
		}
		r.Progress.Done.Add(1)
		// The garbage collector gets its share of a core only when a goroutine yields. Without
		// this a collection lasts many times as long, and slows the program until it ends.
		runtime.Gosched()
	}
}

func (r *runner) lint(ctx context.Context, job *job, text string, known *index.Index) {
	job.member = r.reader.LintText(job.place, text)
	if job.member.Result == nil {
		return
	}
	if job.member.IsLintedAction() {
		if r.Mode != Check {
			fixed, count := job.member.Fix(r.Unsafe)
			if r.keep(ctx, job, job.member.Text, fixed, count) {
				job.member.Update(fixed)
			}
		}
		if r.Inspect != nil {
			r.Inspect(job.member)
		}
	}
	if facts := job.member.Facts; facts.Name != "" && known.Calling(facts.Name) != nil {
		facts.Define(job.member.File)
	}
	job.member.HasOldText = r.base.HadText(job.place.Real, job.member.Text)
	job.member.Shrink()
}

// check is the second stage.
func (r *runner) check(ctx context.Context, job *job, all *index.Index) {
	if !job.member.IsReported() {
		return
	}
	job.checked = job.member.Check(all)
	if r.Mode == Check || job.err != nil {
		return
	}
	text := job.checked.Text
	if job.rewrite != nil {
		text = job.rewrite.New
	}
	fixed, count := job.member.FixInProject(text, job.checked, all, r.Unsafe)
	if r.keep(ctx, job, text, fixed, count) {
		job.checked = fixed
		job.isOutdated = true
	}
}

// keep records the fixes that turn old into fixed, and reports whether they were written.
func (r *runner) keep(ctx context.Context, job *job, old string, fixed *lint.Result, count int) (isWritten bool) {
	if count == 0 {
		return false
	}
	if r.Mode == Write {
		if err := r.write(ctx, job, old, fixed.Text); err != nil {
			job.err = fmt.Errorf("not fixed: %w", view.Cause(err))
			return false
		}
	}
	if job.rewrite == nil {
		job.rewrite = &Rewrite{Path: job.place.Path, Old: old}
	}
	job.rewrite.New = fixed.Text
	job.rewrite.Fixes += count
	return r.Mode == Write
}

func (r *runner) write(ctx context.Context, job *job, old, text string) error {
	if r.isBuffer(job.place) {
		r.buffers.Set(job.place.Real, text)
		return nil
	}
	if job.place.LeavesRepository {
		return errors.New("a link leads out of the repository. To fix the target, name it itself")
	}
	r.writing.RLock()
	defer r.writing.RUnlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	err := disk.Replace(job.place.Path, old, text)
	if err == nil && job.rewrite == nil {
		r.Progress.Written.Add(1)
	}
	return err
}
