package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/project/view"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// writeOutputs writes the report. Where stdout carries a diff or a fixed file, findings go to stderr.
func (a *app) writeOutputs(options run.Options, outcome *run.Outcome) error {
	f := &a.lintFlags
	about := &report.Run{Report: outcome.Report()}
	format, _ := report.Lookup(f.format)
	if f.hasOutputFile() {
		if err := writeReportFile(f.output, format, about); err != nil {
			a.fail(fileError(f.output, err).Error())
		}
		format = report.Formats[0]
	}
	to := a.stdout
	var err error
	switch {
	case options.Mode == run.Preview:
		to = a.stderr
		err = a.printPatch(outcome.Rewrites)
	case options.Mode == run.Write && options.Buffer != nil:
		to = a.stderr
		err = a.printBuffer(options.Buffer, outcome)
	}
	isForPeople := format.Name == "text" || format.Name == "concise"
	switch {
	case f.statistics && isForPeople:
		_, writeErr := io.WriteString(to, statistics(outcome))
		return errors.Join(err, writeErr)
	case f.statistics:
		_, _ = io.WriteString(a.stderr, statistics(outcome))
	case options.Mode == run.Preview && format.Name == "text":
		return err // the diff takes the place of the report
	}
	about.Style = a.style(to)
	return errors.Join(err, format.Write(to, about))
}

// checkOutput refuses an --output that is one of the run's inputs, under any name.
func (a *app) checkOutput(options run.Options, files []*discover.Place) error {
	f := &a.lintFlags
	real := disk.View.Real(f.output)
	if discover.IsYAML(f.output) || discover.IsYAML(real) {
		return usage("--output would overwrite the YAML file %s; give the report another extension", f.output)
	}
	output, err := disk.View.Stat(f.output)
	exists := err == nil && output.Mode().IsRegular()
	isOutput := func(info fs.FileInfo, err error) bool { return exists && err == nil && os.SameFile(info, output) }
	for _, input := range a.inputsOf(options, files) {
		// The paths are compared too, since a baseline may be yet to be written.
		if input == real || exists && isOutput(disk.View.Stat(input)) {
			input = options.Finder.Short(input)
			return usage("--output would overwrite %s, which this run reads; give the report another path", input)
		}
	}
	if stdin, isFile := a.stdin.(*os.File); isFile && options.Buffer != nil && isOutput(stdin.Stat()) {
		return usage("--output would overwrite the file that stdin comes from; give the report another path")
	}
	return nil
}

// inputsOf returns the paths of the files that a run reads.
func (a *app) inputsOf(options run.Options, files []*discover.Place) []string {
	inputs := slices.Concat(a.envFiles, []string{a.lintFlags.stdinPath, options.Baseline})
	for _, c := range options.Finder.Configs() {
		inputs = append(inputs, c.Baseline())
		for _, part := range c.Parts() {
			inputs = append(inputs, part.Path)
		}
	}
	for _, file := range files {
		inputs = append(inputs, file.Path)
	}
	return inputs
}

// withoutOldReport leaves out the report of an earlier run, which a wide glob of callers may match.
// A file at that path which has a call, or is a script, is no report.
func withoutOldReport(files []*discover.Place, output string) []*discover.Place {
	real := disk.View.Real(output)
	return slices.DeleteFunc(files, func(file *discover.Place) bool {
		return file.Context && file.Real == real && mayBeReport(file)
	})
}

func mayBeReport(file *discover.Place) bool {
	text, _ := view.ReadRegular(disk.View, file.Real) // the run could not read it as a caller either
	isScript := strings.HasPrefix(text, "#!") || filepath.Ext(file.Path) == ".sh"
	return !isScript && len(calls.Find(file.Path, text).Calls) == 0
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
