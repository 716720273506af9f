package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/version"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// lintFlags are the flags of the root command.
type lintFlags struct {
	format, output, failOn, stdinPath string
	fix, unsafe, diff, verbose        bool
}

func (a *app) lintCommand() *cobra.Command {
	var f lintFlags
	command := &cobra.Command{
		Use:   "actionlint [flags] [PATH...]",
		Short: "Lint CleverAgents action files",
		Long: `Lint CleverAgents action files.

An error means that the loader refuses the file. A warning means that it loads,
and will not do what its author meant. No PATH means ".", and "-" is stdin.

The exit code is 0 if nothing at or above --fail-on remains, 1 if something
does, and 2 if the run did not complete.`,
		Example: `  actionlint ./actions                       lint a folder
  actionlint --fix ./actions                 apply the safe fixes
  actionlint --diff --unsafe-fixes           show every fix, and write none
  actionlint --env TEAM=data deploy.yaml     give ${TEAM} a value
  actionlint --format sarif --output a.sarif write a report, and print the findings
  actionlint explain unknown-placeholder     say why a rule matters`,
		Version: version.String(),
		Args:    cobra.ArbitraryArgs,
		RunE:    func(command *cobra.Command, paths []string) error { return a.lint(command.Context(), f, paths) },
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveDefault
		},
	}
	command.SetVersionTemplate("actionlint {{.Version}}\n")
	var formats []string
	for _, format := range report.Formats {
		formats = append(formats, format.Name)
	}
	flags := command.Flags()
	choiceFlag(command, flags, &f.format, "format", "the report's format", formats...)
	choiceFlag(command, flags, &f.failOn, "fail-on", "the least severity that gives exit code 1", "warning", "error", "info", "never")
	flags.StringVar(&f.output, "output", "", "write the report to `FILE`, and text to the terminal")
	flags.StringVar(&f.stdinPath, "stdin-filename", "", "treat stdin as the file at `PATH`, for its name and config")
	flags.BoolVar(&f.fix, "fix", false, "apply the safe fixes; with stdin, print the result")
	flags.BoolVar(&f.unsafe, "unsafe-fixes", false, "with --fix or --diff, take the fixes that are a guess too")
	flags.BoolVar(&f.diff, "diff", false, "print the fixes as a diff, and write nothing")
	flags.BoolVar(&f.verbose, "verbose", false, "say which files were skipped, and why")
	return command
}

func (f lintFlags) mode() run.Mode {
	switch {
	case f.diff:
		return run.Preview
	case f.fix:
		return run.Write
	}
	return run.Check
}

func (a *app) lint(ctx context.Context, f lintFlags, paths []string) error {
	if len(paths) == 0 && f.stdinPath != "" {
		paths = []string{stdinArgument}
	}
	if f.output != "" && discover.IsYAML(f.output) {
		return usage("--output would overwrite the YAML file %s; give the report another extension", f.output)
	}
	options, err := a.prepare(paths, f.stdinPath)
	if err != nil {
		return err
	}
	options.Mode, options.Unsafe = f.mode(), f.unsafe
	if options.Mode == run.Write {
		// A caught signal lets the writes in progress finish, so that no temporary file is left behind.
		var release func()
		ctx, release = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer release()
	}
	outcome := a.run(ctx, options)
	if ctx.Err() != nil {
		a.note("Interrupted after fixing " + message.Count(int(options.Progress.Written.Load()), "file") + ". Every other file is as it was.")
		a.exit = exitInterrupted
		return nil
	}
	if threshold, fails := lint.ParseSeverity(f.failOn); fails && newTally(outcome).atLeast(threshold) > 0 {
		a.exit = exitFindings
	}
	if err := a.writeOutputs(f, options, outcome); err != nil {
		return err
	}
	a.reportFailures(outcome, options.Paths)
	a.summarise(f, outcome)
	return nil
}

// writeOutputs writes the report. Where stdout carries a diff or a fixed file, findings go to stderr.
func (a *app) writeOutputs(f lintFlags, options run.Options, outcome *run.Outcome) error {
	about := &report.Run{Rules: a.rules, Failures: outcome.Failures, Results: make([]*lint.Result, len(outcome.Files))}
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
	to := a.stdout
	var err error
	switch {
	case options.Mode == run.Preview:
		to, err = a.stderr, a.printPatch(outcome.Changes)
		if format.Name == report.Formats[0].Name {
			return err // the diff and the summary say it all
		}
	case options.Mode == run.Write && options.Buffer != nil:
		to, err = a.stderr, a.printBuffer(options.Buffer, outcome)
	}
	about.Style = a.style(to)
	return errors.Join(err, format.Write(to, about))
}

func writeReportFile(path string, format report.Format, about *report.Run) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(format.Write(file, about), file.Close())
}

// printBuffer prints stdin as fixed. What was left unread of an input that is too large passes through.
func (a *app) printBuffer(buffer *run.Buffer, outcome *run.Outcome) error {
	text := buffer.Text
	for _, change := range outcome.Changes {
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
