package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

func (a *app) renderCommand() *cobra.Command {
	var settings []string
	var inputsPath, profile, output string
	command := &cobra.Command{
		Use:   "render FILE|NAME [PROJECT...]",
		Short: "Print what an agent would be told, as a dry run of 'agents plan use'",
		Long: "Print what an agent would be told, as a dry run of 'agents plan use'.\n\n" +
			"Every problem with the arguments or the inputs is reported at once, with exit code 1.\n" +
			"You can paste a whole call: its profile is checked. Its projects and its environment change nothing.",
		Example: "  actionlint render local/raise-coverage --arg package=billing --arg target=90\n" +
			"  actionlint render agents plan use local/raise-coverage local/shop --arg package=billing\n" +
			"  actionlint render actions/backfill.yaml --inputs inputs.json",
		ValidArgsFunction: a.completeNames,
		RunE: func(command *cobra.Command, words []string) error {
			if err := refuseEmpty(command, "inputs"); err != nil {
				return err
			}
			target, call, err := parseCall(calls.TrimCommand(words), settings)
			if err != nil {
				return err
			}
			return a.render(command.Context(), target, call, profile, inputsPath, output)
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&settings, "arg", nil, "give an argument, as `NAME=VALUE`")
	_ = command.RegisterFlagCompletionFunc("arg", a.completeArguments) // it fails only for an unknown flag
	flags.StringVar(&inputsPath, "inputs", "", "validate the JSON or YAML document in `FILE` against inputs_schema")
	flags.StringVar(&profile, "automation-profile", "", "start the plan with the profile `NAME`, and not the action's")
	choiceFlag(command, flags, &output, "format", "the output's format", "text", "json")
	flags.Lookup("format").Value = pastedFormat{flags.Lookup("format").Value}
	for _, option := range calls.Options {
		if flags.Lookup(option.Name) == nil {
			flags.StringP(option.Name, option.Shorthand, "", "")
			flags.Lookup(option.Name).Hidden = true
		}
	}
	return command
}

// pastedFormat takes the other formats of the agents command as text.
type pastedFormat struct{ pflag.Value }

func (f pastedFormat) Set(word string) error {
	if slices.Contains([]string{"plain", "rich", "color", "table", "yaml"}, strings.ToLower(word)) {
		word = "text"
	}
	return f.Value.Set(word)
}

// parseCall returns the file or action that the words name, and the call that the --arg settings make.
func parseCall(words, settings []string) (target string, call plan.Call, err error) {
	if len(words) == 0 || slices.ContainsFunc(words[1:], discover.IsYAML) {
		return "", call, usage("render takes one file or action name")
	}
	for _, project := range words[1:] {
		name, _, found := strings.Cut(project, "=")
		if found && slices.ContainsFunc(settings, lacksSecret) { // it may be the value, as base64 ends in =
			return "", call, usage("--arg takes NAME=VALUE, with no space in it")
		}
		if found {
			return "", call, usage("put --arg before %s", message.Quote(name+"=…"))
		}
	}
	for _, setting := range settings {
		name, value, found := strings.Cut(setting, "=")
		if !found {
			shown := message.Quote(plan.WithoutSecret(setting))
			return "", call, usage("--arg takes NAME=VALUE, and %s has no '='", shown)
		}
		call.Args = append(call.Args, plan.Arg{Name: strings.TrimSpace(name), Value: value})
	}
	return words[0], call, nil
}

// lacksSecret reports whether a setting is only a secret's name.
func lacksSecret(setting string) bool {
	name, value, _ := strings.Cut(setting, "=")
	return value == "" && secret.IsArgument(name)
}

func (a *app) render(ctx context.Context, target string, call plan.Call, profile, inputsPath, output string) error {
	if target == stdinArgument && inputsPath == stdinArgument {
		return usage("the action and --inputs cannot both be stdin")
	}
	action, err := a.load(ctx, target, output)
	if action == nil {
		return err
	}
	inputs, err := a.checkInputs(action, inputsPath)
	if err != nil {
		return err
	}
	dryRun := plan.New(action.Action, call)
	dryRun.RedactGiven()
	problems := problemsOf(action, call, dryRun)
	noFix := func(string) []source.Fix { return nil }
	profile = cmp.Or(profile, action.AutomationProfile)
	if strings.Contains(profile, "${") {
		a.note("The automation profile was not checked, since it has a variable with no value.")
	}
	listed := action.settings.Profiles
	if action.settings.Rules["unknown-profile"] == lint.Off {
		listed = nil
	}
	if mistake := rules.JudgeProfile(profile, listed, noFix); mistake != nil {
		problem := source.Problem{Cause: mistake.Cause, Help: mistake.Help}
		problems = append(problems, plan.Problem{Kind: plan.Refused, Problem: problem})
	}
	switch {
	case len(problems) > 0 || len(inputs.Diagnostics) > 0:
		return a.printProblems(action, problems, inputs, output)
	case output == "json":
		return a.printJSON(newRendered(action, dryRun))
	default:
		return a.print(renderText(action, dryRun, a.style(a.stdout)))
	}
}

// rendered is the JSON of a plan that would start.
type rendered struct {
	Name             string             `json:"name"`
	Description      string             `json:"description"`
	DefinitionOfDone string             `json:"definition_of_done"`
	Arguments        []renderedArgument `json:"arguments"`
	Invariants       []string           `json:"invariants"`
}

type renderedArgument struct {
	Name    string `json:"name"`
	Value   any    `json:"value"`
	Default bool   `json:"default"`
}

func newRendered(action *loaded, dryRun *plan.Plan) rendered {
	r := rendered{
		Name: action.Name.String(), Arguments: []renderedArgument{},
		Invariants:       []string{},
		Description:      action.file.Mask(dryRun.Fill(action.Description, nil)),
		DefinitionOfDone: action.file.Mask(dryRun.Fill(action.DefinitionOfDone, nil)),
	}
	for _, invariant := range action.Invariants {
		r.Invariants = append(r.Invariants, action.file.Mask(invariant))
	}
	for _, argument := range action.Arguments {
		value := action.jsonValue(dryRun.Values[argument.Name])
		r.Arguments = append(r.Arguments, renderedArgument{argument.Name, value, dryRun.UsesDefault(argument)})
	}
	return r
}

func renderText(action *loaded, dryRun *plan.Plan, style report.Style) string {
	var rows [][]string
	for _, argument := range action.Arguments {
		value := dryRun.Values[argument.Name]
		row := []string{argument.Name, action.line(python.Str(value))}
		if dryRun.UsesDefault(argument) {
			row = append(row, "(default)")
		} else if value == nil {
			row[1] = "(not given)"
		}
		rows = append(rows, row)
	}
	page := page{action: action, style: style}
	page.prose("Description", dryRun.Fill(action.Description, nil))
	page.prose("Definition of done", dryRun.Fill(action.DefinitionOfDone, nil))
	page.section("Arguments", table(rows, "  "))
	page.invariants()
	return page.String()
}

// problemsOf returns the problems of a dry run on the redacted action, and adds those that only
// the secrets cause, in words that say nothing about their values.
func problemsOf(action *loaded, call plan.Call, dryRun *plan.Plan) []plan.Problem {
	problems := dryRun.Problems
	reported := map[string]bool{}
	for _, problem := range problems {
		reported[problem.Subject] = true
	}
	add := func(kind plan.Kind, subject, cause, help string) {
		if !reported[subject] {
			reported[subject] = true
			problem := source.Problem{Subject: subject, Cause: cause, Help: help}
			problems = append(problems, plan.Problem{Kind: kind, Problem: problem})
		}
	}
	for _, problem := range plan.New(action.file.Action(), call).Problems {
		if problem.Kind == plan.Refused || problem.Kind == plan.UnusablePattern {
			cause := "The argument " + message.Quote(problem.Subject) +
				" is refused by a pattern or a bound that comes from a secret variable"
			add(problem.Kind, problem.Subject, cause, "Check the value and the variable")
		}
	}
	for _, reference := range action.file.SecretsWithPlaceholders() {
		cause := "The value of ${" + reference.Name + "} has a dollar sign that starts a placeholder"
		add(plan.Unfilled, reference.Name, cause, "Write $$ for it in the value, or keep the secret out of the text")
	}
	return problems
}

// advice is a problem's help, with what only this command can offer.
func advice(action *loaded, problem plan.Problem) string {
	switch name := problem.Subject; problem.Kind {
	case plan.Archived:
		return "Write 'state: available' in " + action.path
	case plan.UnfilledOrUnset:
		return "For the environment variable ${" + name + "}, pass --env " + name + "=VALUE. " +
			"Otherwise declare the argument, or write $$ for a dollar sign"
	default:
		return problem.Help
	}
}

func (a *app) printProblems(action *loaded, problems []plan.Problem, inputs *lint.Result, output string) error {
	type jsonProblem struct {
		Argument string `json:"argument,omitempty"`
		Message  string `json:"message"`
	}
	a.exit = exitFindings
	count := len(problems) + len(inputs.Diagnostics)
	defer a.note("Found " + message.Count(count, "problem") + ", so no plan would start.")
	style := a.style(a.stdout)
	listed := []jsonProblem{}
	var text strings.Builder
	for _, problem := range problems {
		cause := action.line(problem.Cause)
		help := action.line(advice(action, problem))
		listed = append(listed, jsonProblem{action.line(problem.Subject), message.Sentences(cause, help)})
		fmt.Fprintf(&text, "%s%s\n", style.Paint(report.Red, "error"), style.Paint(report.Bold, ": "+cause))
		fmt.Fprintf(&text, "%s: %s\n\n", style.Paint(report.Cyan, "help"), help)
	}
	if output != "json" {
		return errors.Join(a.print(text.String()), a.printFindings(inputs, output))
	}
	findings := make([]report.Finding, len(inputs.Diagnostics))
	for i := range findings {
		findings[i] = report.NewFinding(inputs, &inputs.Diagnostics[i])
	}
	return a.printJSON(struct {
		Problems    []jsonProblem    `json:"problems"`
		Diagnostics []report.Finding `json:"diagnostics"`
	}{listed, findings})
}
