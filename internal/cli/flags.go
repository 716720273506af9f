package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/run"
)

// lintFlags are the flags of the root command.
type lintFlags struct {
	init bool

	format, output, failOn string
	statistics, verbose    bool
	exitZero               bool

	fix, unsafe, diff bool

	stdinPath             string
	tracked, forceExclude bool
	selected, ignored     []string
	requireEnv            bool

	against         string
	accept, callers []string

	baseline, writeBaseline string
	pruneBaseline           bool
}

// flagGroup is a titled part of --help.
type flagGroup struct {
	title string
	flags *pflag.FlagSet
}

// addLintFlags defines the flags, in groups from the most used to the least.
func (a *app) addLintFlags(command *cobra.Command) (groups []flagGroup) {
	f := &a.lintFlags
	group := func(title string) *pflag.FlagSet {
		flags := pflag.NewFlagSet(title, pflag.ContinueOnError)
		flags.SortFlags = false
		groups = append(groups, flagGroup{title, flags})
		return flags
	}
	choose := func(value *string, name, help string, choices ...string) *pflag.Flag {
		choiceFlag(command, command.Flags(), value, name, help, choices...)
		return command.Flag(name)
	}
	flags := group("Setup")
	flags.BoolVar(&f.init, "init", false, "write a config and a first action, if the repository has none")

	flags = group("Fixes")
	flags.BoolVar(&f.fix, "fix", false, "apply the safe fixes; with stdin, print the result")
	flags.BoolVar(&f.diff, "diff", false, "print the fixes as a diff, and write nothing")
	flags.BoolVar(&f.unsafe, "unsafe-fixes", false, "with --fix or --diff, take the fixes that are a guess too")

	flags = group("Changes and calls")
	flags.StringVar(&f.against, "against", "", "report breaking and unsafe changes since HEAD left the git `REF`")
	flags.StringSliceVar(&f.accept, "accept", nil,
		"with --against, take the changes to `NAME`, a name or a path, as intended")
	flags.StringArrayVar(&f.callers, "callers", nil,
		"check the calls of 'agents plan use' in the file or folder at `PATH`")

	flags = group("Output")
	flags.AddFlag(choose(&f.format, "format", "the report's format", formatNames()...))
	flags.StringVar(&f.output, "output", "", "write the report to `FILE`, and text to the terminal")
	flags.AddFlag(choose(&f.failOn, "fail-on", "the least severity that gives exit code 1",
		"warning", "error", "info", "never"))
	flags.BoolVar(&f.exitZero, "exit-zero", false,
		"exit with 0 even if the run did not complete, as in a hook that only informs")
	flags.BoolVar(&f.statistics, "statistics", false, "count the findings of each rule")
	flags.BoolVar(&f.verbose, "verbose", false, "say which files were skipped and why, and what a baseline hides")

	flags = group("Rules and baselines")
	flags.StringSliceVar(&f.selected, "select", nil, "report only these `RULES`, separated by commas")
	flags.StringSliceVar(&f.ignored, "ignore", nil, "report all but these `RULES`")
	flags.BoolVar(&f.requireEnv, "require-env", false, "report each ${VAR} that has no value")
	flags.StringVar(&f.writeBaseline, "write-baseline", "", "record today's findings in `FILE`")
	flags.StringVar(&f.baseline, "baseline", "", "hide the findings that `FILE` records")
	flags.BoolVar(&f.pruneBaseline, "prune-baseline", false, "remove the findings that are gone from the baseline")

	flags = group("Files")
	flags.BoolVar(&f.tracked, "tracked", false, "keep to the files in git's index, configs included")
	flags.BoolVar(&f.forceExclude, "force-exclude", false, "skip a named file that is excluded or is not an action")
	flags.StringVar(&f.stdinPath, "stdin-filename", "", "treat stdin as the file at `PATH`, for its name and config")

	for _, group := range groups {
		command.Flags().AddFlagSet(group.flags)
	}
	for _, name := range []string{"select", "ignore"} {
		_ = command.RegisterFlagCompletionFunc(name, a.completeRules) // it fails only for an unknown flag
	}
	return groups
}

func formatNames() (names []string) {
	for _, format := range report.Formats {
		names = append(names, format.Name)
	}
	return names
}

// groupFlagsInHelp makes the command's --help list its flags by group. Its subcommands keep the usual form.
func groupFlagsInHelp(root *cobra.Command, groups []flagGroup) {
	usual := root.UsageFunc()
	root.SetUsageFunc(func(command *cobra.Command) error {
		if command != root {
			return usual(command)
		}
		command.Printf("Usage:\n  %s\n\nExamples:\n%s\n\nCommands:\n", root.Use, root.Example)
		for _, subcommand := range root.Commands() {
			if subcommand.IsAvailableCommand() {
				command.Printf("  %-12s%s\n", subcommand.Name(), subcommand.Short)
			}
		}
		general := pflag.NewFlagSet("", pflag.ContinueOnError)
		root.Flags().VisitAll(func(flag *pflag.Flag) {
			hasFlag := func(group flagGroup) bool { return group.flags.Lookup(flag.Name) != nil }
			if !slices.ContainsFunc(groups, hasFlag) {
				general.AddFlag(flag)
			}
		})
		for _, group := range append(groups, flagGroup{"General", general}) {
			command.Printf("\n%s:\n%s", group.title, group.flags.FlagUsages())
		}
		return nil
	})
}

// refuseEmpty keeps an unset variable in a CI job from turning a check off in silence.
func refuseEmpty(command *cobra.Command, flags ...string) error {
	for _, name := range flags {
		if flag := command.Flag(name); flag.Changed && flag.Value.String() == flag.DefValue {
			return usage("--%s needs a value, and it is empty", name)
		}
	}
	return nil
}

// check rejects empty values, and flags that cannot go together.
func (f *lintFlags) check(command *cobra.Command, paths []string) error {
	if err := refuseEmpty(command, "against", "baseline", "write-baseline", "select"); err != nil {
		return err
	}
	switch {
	case slices.Contains(f.callers, ""):
		return usage("--callers needs a value, and it is empty")
	case f.init && (len(paths) > 0 || command.Flags().NFlag() > 1):
		return usage("--init takes no path and no other flag; run it in the repository")
	case len(f.accept) > 0 && f.against == "":
		return usage("--accept needs --against, to know what has changed")
	case f.writeBaseline != "" && (f.baseline != "" || f.pruneBaseline):
		return usage("--write-baseline cannot go with --baseline or --prune-baseline")
	case f.diff && (f.writeBaseline != "" || f.pruneBaseline):
		return usage("--diff writes nothing, so it cannot go with --write-baseline or --prune-baseline")
	}
	return nil
}

// apply sets the options that the flags stand for.
func (f *lintFlags) apply(options *run.Options) {
	options.Mode = f.mode()
	options.Unsafe = f.unsafe
	options.Linter.RequireEnv = f.requireEnv
	options.Select = splitAtSpaces(f.selected)
	options.Ignore = splitAtSpaces(f.ignored)
	options.Against = f.against
	options.Accept = f.accept
	if path := cmp.Or(f.writeBaseline, f.baseline); path != "" {
		options.Baseline = disk.View.Real(path)
	}
	options.ListBaselined = f.verbose
	if f.writeBaseline != "" {
		options.BaselineMode = run.WriteBaseline
	} else if f.pruneBaseline {
		options.BaselineMode = run.PruneBaseline
	}
}

// hasOutputFile reports whether --output names a file. "-" means stdout.
func (f *lintFlags) hasOutputFile() bool { return f.output != "" && f.output != "-" }

func (f *lintFlags) mode() run.Mode {
	switch {
	case f.diff:
		return run.Preview
	case f.fix:
		return run.Write
	}
	return run.Check
}

func splitAtSpaces(words []string) []string { return strings.Fields(strings.Join(words, " ")) }
