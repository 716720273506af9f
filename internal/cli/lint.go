package cli

import (
	"context"
	"os"
	"os/signal"
	"slices"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/version"
	"github.com/cleveragents/actionlint/lint"
)

func (a *app) lintCommand() *cobra.Command {
	f := &a.lintFlags
	command := &cobra.Command{
		Use:   "actionlint [flags] [PATH...]",
		Short: "Lint CleverAgents action files",
		Long: `Lint CleverAgents action files. No PATH means ".", and "-" is stdin.

An error means that the loader refuses the file. A warning means that it loads,
and will not do what its author meant. The exit code is 0 if nothing at or above
--fail-on remains, 1 if something does, and 2 if the run did not complete.`,
		Example: `  actionlint --init                        set up a repository
  actionlint ./actions                     lint a folder
  actionlint --fix ./actions               apply the safe fixes
  actionlint --against origin/main         also report breaking and unsafe changes
  actionlint explain unknown-placeholder   say why a rule matters`,
		Version: version.String(),
		Args:    cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, paths []string) error {
			if err := f.check(command, paths); err != nil {
				return err
			}
			if command.Flag("config").Changed && a.configFile == "" { // as with an unset variable in a CI job
				a.note("note: --config is empty, so each file has its nearest config")
			}
			if f.init {
				return a.initialise(command.Context())
			}
			return a.lint(command.Context(), paths)
		},
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return nil, cobra.ShellCompDirectiveDefault
		},
	}
	command.SetVersionTemplate("actionlint {{.Version}}\n")
	groupFlagsInHelp(command, a.addLintFlags(command))
	return command
}

func (a *app) lint(ctx context.Context, paths []string) error {
	f := &a.lintFlags
	if len(paths) == 0 && f.stdinPath != "" {
		paths = []string{stdinArgument}
	}
	if f.stdinPath != "" && !slices.Contains(paths, stdinArgument) {
		a.note("note: stdin is not read, since '-' is not among the paths")
	}
	options, err := a.prepare(paths, f.stdinPath)
	if err != nil {
		return err
	}
	f.apply(&options)
	if f.hasOutputFile() {
		options.Approve = func(places []*discover.Place) ([]*discover.Place, error) {
			places = withoutOldReport(places, f.output)
			return places, a.checkOutput(options, places)
		}
	}
	if options.Mode == run.Write || options.BaselineMode != run.ReadBaseline {
		// A caught signal lets the writes in progress finish, so that no temporary file is left behind.
		var release func()
		ctx, release = signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
		defer release()
	}
	outcome := a.run(ctx, options)
	if ctx.Err() != nil {
		fixed := message.Count(int(options.Progress.Written.Load()), "file")
		a.note("Interrupted after fixing " + fixed + ". Every other file is as it was.")
		a.exit = exitInterrupted
		return nil
	}
	if outcome.Err != nil {
		return usageError{outcome.Err}
	}
	threshold, mayFail := lint.ParseSeverity(f.failOn)
	hasFailingFindings := mayFail && newTally(outcome).atLeast(threshold) > 0
	if hasFailingFindings || leftOutOfBaseline(f, outcome) > 0 {
		a.exit = exitFindings
	}
	if err := a.writeOutputs(options, outcome); err != nil {
		return err
	}
	a.reportFailures(outcome, options.Paths)
	if f.pruneBaseline && len(outcome.Baselines.Paths) == 0 && len(outcome.Failures) == 0 {
		a.fail("there is no baseline to prune. Name one with --baseline FILE, or with 'baseline' in the config")
	}
	a.summarise(outcome)
	return nil
}
