package run

import (
	"context"
	"fmt"

	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/lint"
)

// job is the work on one file.
type job struct {
	found   *discover.File
	file    *File        // nil if it could not be read
	checked *lint.Result // after the second stage
	change  *Change
	err     error
}

// lint is the first stage.
func (r *runner) lint(ctx context.Context, job *job) {
	job.file, job.err = r.reader.Lint(job.found)
	if job.err != nil || job.file.Result == nil {
		return
	}
	if r.Mode != Check {
		job.err = r.fix(ctx, job)
	}
	if r.Inspect != nil {
		r.Inspect(job.file)
	}
	job.file.Shrink()
}

func (r *runner) fix(ctx context.Context, job *job) error {
	fixed, count := job.file.Fix(r.Unsafe)
	if count == 0 {
		return nil
	}
	change := &Change{Path: job.found.Path, Old: job.file.Text, New: fixed.Text, Fixes: count}
	if r.Mode == Write {
		if err := r.write(ctx, change); err != nil {
			return fmt.Errorf("not fixed: %w", disk.Cause(err))
		}
		job.file.setResult(fixed)
	}
	job.change = change
	return nil
}

func (r *runner) write(ctx context.Context, change *Change) error {
	if r.isBuffer(change.Path) {
		return nil
	}
	r.writing.RLock()
	defer r.writing.RUnlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	err := disk.Replace(change.Path, change.Old, change.New)
	if err == nil {
		r.Progress.Written.Add(1)
	}
	return err
}
