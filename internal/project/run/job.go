package run

import (
	"context"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/lint"
)

// job is the work on one file.
type job struct {
	File
	passedOver string
	failure    string
}

func (r *runner) do(ctx context.Context, job *job) {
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
		r.fix(ctx, job, input)
	}
	job.ActionName = job.Name()
	if r.Inspect != nil {
		r.Inspect(&job.File)
	}
	job.shed()
}

func (r *runner) read(job *job) (text string, ok bool) {
	if job.IsBuffer {
		return r.Buffer.Text, true
	}
	text, err := disk.Read(job.found.Path)
	if err != nil {
		job.failure = disk.Cause(err).Error()
	}
	return text, err == nil
}

func (r *runner) fix(ctx context.Context, job *job, input lint.Input) {
	fixed, count := r.Linter.Fix(input, job.Result, r.Unsafe)
	if count == 0 {
		return
	}
	if r.Mode == Write && !job.IsBuffer {
		if err := r.write(ctx, job.found.Path, input.Text, fixed.Text); err != nil {
			job.failure = "not fixed: " + disk.Cause(err).Error()
			return
		}
	}
	job.Fixed, job.Fixes = fixed.Text, count
	if r.Mode == Write {
		job.Result = fixed
	}
}

func (r *runner) write(ctx context.Context, path, old, text string) error {
	r.writing.RLock()
	defer r.writing.RUnlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	err := disk.Replace(path, old, text)
	if err == nil {
		r.Progress.Written.Add(1)
	}
	return err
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
