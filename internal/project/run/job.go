package run

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

// job is the work on one file.
type job struct {
	found   *discover.File
	file    *File        // nil if it could not be read
	checked *lint.Result // after the second stage
	change  *Change
	err     error
	// isWanted says that a change from the paths given ended up in this file, wherever it is.
	isWanted bool
}

// lint is the first stage.
func (r *runner) lint(ctx context.Context, job *job) {
	job.file, job.err = r.reader.Lint(job.found)
	if job.err != nil || job.file.Result == nil {
		return
	}
	if job.file.IsLintedAction() {
		if r.Mode != Check {
			fixed, count := job.file.Fix(r.Unsafe)
			if r.keep(ctx, job, job.file.Text, fixed, count) {
				job.file.setResult(fixed)
			}
		}
		if r.Inspect != nil {
			r.Inspect(job.file)
		}
	}
	job.file.Shrink()
}

// check is the second stage.
func (r *runner) check(ctx context.Context, job *job, project *index.Index) {
	if job.file == nil || job.file.Result == nil || !job.file.IsReported() && !job.isWanted {
		return
	}
	job.checked = job.file.Check(project)
	hasFix := func(d lint.Diagnostic) bool { return d.Rule.Has(lint.AcrossFiles) && d.BestFix(r.Unsafe) != nil }
	if r.Mode == Check || job.err != nil || !job.file.IsReported() || !slices.ContainsFunc(job.checked.Diagnostics, hasFix) {
		return
	}
	text := job.checked.Text
	if job.change != nil {
		text = job.change.New
	}
	fixed, count := job.file.FixInProject(text, project, r.Unsafe)
	if r.keep(ctx, job, text, fixed, count) {
		job.checked = fixed
	}
}

// keep records the fixes that turn old into fixed, and reports whether they were written.
func (r *runner) keep(ctx context.Context, job *job, old string, fixed *lint.Result, count int) (isWritten bool) {
	if count == 0 {
		return false
	}
	if r.Mode == Write {
		if err := r.write(ctx, job, old, fixed.Text); err != nil {
			job.err = fmt.Errorf("not fixed: %w", disk.Cause(err))
			return false
		}
	}
	if job.change == nil {
		job.change = &Change{Path: job.found.Path, Old: old}
	}
	job.change.New, job.change.Fixes = fixed.Text, job.change.Fixes+count
	return r.Mode == Write
}

func (r *runner) write(ctx context.Context, job *job, old, text string) error {
	if r.isBuffer(job.found.Path) {
		return nil
	}
	if job.found.LeavesRepository {
		return errors.New("a link leads out of the repository. To fix the target, name it itself")
	}
	r.writing.RLock()
	defer r.writing.RUnlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	err := disk.Replace(job.found.Path, old, text)
	if err == nil && job.change == nil {
		r.Progress.Written.Add(1)
	}
	return err
}
