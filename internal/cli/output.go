package cli

import (
	"errors"
	"io"
	"os"
	"slices"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// writeOutputs writes the report. Where stdout carries a diff or a fixed file, findings go to stderr.
func (a *app) writeOutputs(f *lintFlags, options run.Options, outcome *run.Outcome) error {
	about := &report.Run{
		Results: make([]*lint.Result, len(outcome.Files)), Rules: outcome.Rules,
		Against: options.Against, Changes: outcome.Changes, Notes: outcome.Notes, Failures: outcome.Failures,
	}
	for i, file := range outcome.Files {
		about.Results[i] = file.Result
	}
	format, _ := report.Lookup(f.format)
	if f.output != "" {
		if err := writeReportFile(f.output, format, about); err != nil {
			a.fail(fileError(f.output, err).Error())
		}
		format = report.Formats[0]
	}
	to, isForPeople := a.stdout, format.Name == "text" || format.Name == "concise"
	var err error
	switch {
	case options.Mode == run.Preview:
		to, err = a.stderr, a.printPatch(outcome.Rewrites)
	case options.Mode == run.Write && options.Buffer != nil:
		to, err = a.stderr, a.printBuffer(options.Buffer, outcome)
	}
	switch {
	case f.statistics && isForPeople:
		_, writeErr := io.WriteString(to, statistics(outcome))
		return errors.Join(err, writeErr)
	case f.statistics:
		_, _ = io.WriteString(a.stderr, statistics(outcome))
	case options.Mode == run.Preview && format.Name == "text":
		return err // the diff and the summary say it all
	}
	about.Style = a.style(to)
	return errors.Join(err, format.Write(to, about))
}

// checkOutput refuses an --output that is one of the run's inputs, under any name.
func (a *app) checkOutput(f *lintFlags, options run.Options, files []*discover.Place) error {
	if f.output == "" {
		return nil
	}
	real := disk.View.Real(f.output)
	if discover.IsYAML(f.output) || discover.IsYAML(real) {
		return usage("--output would overwrite the YAML file %s; give the report another extension", f.output)
	}
	inputs := slices.Concat(a.envFiles, []string{f.stdinPath, options.Baseline})
	for _, c := range options.Finder.Configs() {
		inputs = append(inputs, c.Path, c.Baseline())
		for _, base := range c.Bases {
			inputs = append(inputs, base.Path)
		}
	}
	for _, file := range files {
		// A report from an earlier run may match a wide glob of callers.
		if !file.Context || discover.IsYAML(file.Path) || hasCalls(file, real) {
			inputs = append(inputs, file.Path)
		}
	}
	output, err := disk.View.Stat(f.output)
	isOutput := func(path string) bool {
		if err != nil || !output.Mode().IsRegular() {
			return path == real // such as a baseline that is yet to be written
		}
		info, err := disk.View.Stat(path)
		return err == nil && os.SameFile(info, output)
	}
	if i := slices.IndexFunc(inputs, isOutput); i >= 0 {
		return usage("--output would overwrite %s, which this run reads; give the report another path", options.Finder.Short(inputs[i]))
	}
	if stdin, isFile := a.stdin.(*os.File); isFile && options.Buffer != nil && err == nil && output.Mode().IsRegular() {
		if info, err := stdin.Stat(); err == nil && os.SameFile(info, output) {
			return usage("--output would overwrite the file that stdin comes from; give the report another path")
		}
	}
	return nil
}

// hasCalls reports whether the file is at the real path, and is a caller with a call in it.
func hasCalls(file *discover.Place, real string) bool {
	if file.Real != real {
		return false
	}
	text, _ := view.ReadRegular(disk.View, real) // the run reports one that cannot be read
	return len(calls.Find(file.Path, text).Calls) > 0
}

func writeReportFile(path string, format report.Format, about *report.Run) error {
	file, err := disk.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(format.Write(file, about), file.Close())
}

// printBuffer prints stdin as fixed. What was left unread of an input that is too large passes through.
func (a *app) printBuffer(buffer *run.Buffer, outcome *run.Outcome) error {
	text := buffer.Text
	for _, change := range outcome.Rewrites {
		if change.Path == buffer.Path {
			text = change.New
		}
	}
	if err := a.print(text); err != nil || len(buffer.Text) <= yamltree.MaxBytes {
		return err
	}
	_, err := io.Copy(a.stdout, a.stdin)
	return err
}
