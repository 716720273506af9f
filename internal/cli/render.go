package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

func (a *app) renderCommand() *cobra.Command {
	var settings []string
	var inputsPath, output string
	command := &cobra.Command{
		Use:   "render FILE|NAME",
		Short: "Print what an agent would be told, as a dry run of 'agents plan use'",
		Long: "Print what an agent would be told, as a dry run of 'agents plan use'.\n\n" +
			"Every problem with the arguments or the inputs is reported at once, with exit code 1.",
		Example: "  actionlint render local/raise-coverage --arg package=billing --arg target=90\n" +
			"  actionlint render actions/backfill.yaml --inputs inputs.json",
		Args: arguments(1, 1, "one file or action name"),
		RunE: func(command *cobra.Command, args []string) error {
			given := map[string]string{}
			for _, setting := range settings {
				name, value, found := strings.Cut(setting, "=")
				if !found {
					return usage("--arg takes NAME=VALUE, and %s has no '='", message.Quote(setting))
				}
				given[strings.TrimSpace(name)] = value
			}
			action, err := a.load(command.Context(), args[0], output)
			if action == nil {
				return err
			}
			inputs, err := a.checkInputs(action, inputsPath)
			if err != nil {
				return err
			}
			plan := newDryRun(action, given)
			if len(plan.problems) > 0 || len(inputs.Diagnostics) > 0 {
				return a.printProblems(plan.problems, inputs, output)
			}
			if output == "json" {
				return a.printJSON(plan)
			}
			return a.print(plan.text(a.style(a.stdout)))
		},
	}
	command.Flags().StringArrayVar(&settings, "arg", nil, "give an argument, as `NAME=VALUE`")
	command.Flags().StringVar(&inputsPath, "inputs", "", "check the JSON or YAML document in `FILE` against inputs_schema")
	choiceFlag(command, command.Flags(), &output, "format", "the output's format", "text", "json")
	return command
}

func (a *app) printProblems(problems []problem, inputs *lint.Result, output string) error {
	a.exit = exitFindings
	defer a.note("Found " + message.Count(len(problems)+len(inputs.Diagnostics), "problem") + ", so no plan would start.")
	if output == "json" {
		findings := make([]report.Finding, len(inputs.Diagnostics))
		for i := range findings {
			findings[i] = report.NewFinding(inputs, &inputs.Diagnostics[i])
		}
		return a.printJSON(struct {
			Problems    []problem        `json:"problems"`
			Diagnostics []report.Finding `json:"diagnostics"`
		}{append([]problem{}, problems...), findings})
	}
	style := a.style(a.stdout)
	var out strings.Builder
	for _, problem := range problems {
		fmt.Fprintf(&out, "%s%s\n%s: %s\n\n", style.Paint(report.Red, "error"), style.Paint(report.Bold, ": "+problem.cause), style.Paint(report.Cyan, "help"), problem.help)
	}
	return errors.Join(a.print(out.String()), a.printFindings(inputs, output))
}
