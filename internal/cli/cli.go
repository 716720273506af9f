// Package cli is the actionlint command: flags in, reports and an exit code out.
package cli

import (
	"errors"
	"fmt"
	"io"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

// The exit codes.
const (
	exitClean       = 0
	exitFindings    = 1
	exitIncomplete  = 2
	exitInterrupted = 130
)

// app is one invocation of the command.
type app struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	rules          []*lint.Rule
	exit           int

	lintFlags lintFlags
	// The flags that the subcommands share.
	env, envFiles []string
	configFile    string
	color         string
	// flagFiles has the text of each file that readOnce has read.
	flagFiles map[string]string
}

// usageError is a mistake in the command line.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command, and returns its exit code.
func Main(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	tuneCollector()
	return (&app{stdin: stdin, stdout: stdout, stderr: stderr, rules: rules.All()}).main(args)
}

func (a *app) main(args []string) int {
	exit := a.execute(args)
	if a.lintFlags.exitZero && exit != exitInterrupted {
		return exitClean
	}
	return exit
}

func (a *app) execute(args []string) int {
	a.flagFiles = map[string]string{}
	root := a.lintCommand()
	root.AddCommand(a.explainCommand(), a.listCommand(), a.showCommand(), a.renderCommand(), a.schemaCommand())
	root.SilenceErrors = true
	root.SilenceUsage = true
	root.SetArgs(append([]string{}, args...))
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })

	flags := root.PersistentFlags()
	flags.StringArrayVar(&a.env, "env", nil,
		"give ${NAME} a value, as `NAME=VALUE`; the real environment is never read")
	flags.StringArrayVar(&a.envFiles, "env-file", nil, "read NAME=VALUE lines from `FILE`")
	flags.StringVar(&a.configFile, "config", "", "use `FILE` instead of the nearest "+config.FileName)
	choiceFlag(root, flags, &a.color, "color", "colour the output", "auto", "always", "never")

	refuseUnknownShells(root)

	command, err := root.ExecuteC()
	if err == nil || errors.Is(err, syscall.EPIPE) {
		return a.exit
	}
	a.fail(err.Error())
	if _, isUsage := errors.AsType[usageError](err); isUsage {
		a.note("Run '" + command.CommandPath() + " --help' for usage.")
	}
	return exitIncomplete
}

// refuseUnknownShells makes `completion tcsh` fail. Cobra would print its help, which a shell would then run.
func refuseUnknownShells(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, _ := root.Find([]string{"completion"})
	completion.Args = arguments(0, 0, "bash, zsh, fish or powershell")
	completion.RunE = func(command *cobra.Command, _ []string) error { return command.Help() }
}

// note writes a line for the person at the terminal.
func (a *app) note(line string) { _, _ = fmt.Fprintln(a.stderr, line) }

// fail says why the run did not complete.
func (a *app) fail(text string) {
	a.note(a.style(a.stderr).Paint(report.Red, "actionlint:") + " " + message.Printable(text))
	a.exit = exitIncomplete
}

func (a *app) print(text string) error {
	_, err := io.WriteString(a.stdout, text)
	return err
}

func (a *app) printJSON(value any) error {
	text, err := message.JSON(value, "  ")
	if err != nil {
		return err
	}
	return a.print(text + "\n")
}

// arguments checks how many arguments a command has.
func arguments(least, most int, what string) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return usage("%s takes %s", command.Name(), what)
		}
		return nil
	}
}
