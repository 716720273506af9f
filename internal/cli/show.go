package cli

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/schema"
)

func (a *app) showCommand() *cobra.Command {
	var output string
	command := &cobra.Command{
		Use:   "show FILE|NAME",
		Short: "Print an action as it loads",
		Long: "Print an action as it loads: defaults applied, ${VAR} substituted, and blank or repeated invariants dropped.\n\n" +
			"A NAME is looked up below the working folder. A file that does not load gets its findings, and exit code 1.",
		Example: "  actionlint show actions/deploy.yaml\n  actionlint show local/deploy --env TARGET_ENV=staging --format json",
		Args:    arguments(1, 1, "one file or action name"),
		RunE: func(command *cobra.Command, args []string) error {
			action, err := a.load(command.Context(), args[0], output)
			if action == nil {
				return err
			}
			if output == "json" {
				return a.printJSON(newShown(action))
			}
			return a.print(showText(action, a.style(a.stdout)))
		},
	}
	choiceFlag(command, command.Flags(), &output, "format", "the output's format", "text", "json")
	return command
}

// shown has the keys of the runtime's own rendering, in its order.
type shown struct {
	Name              string          `json:"name"`
	Description       string          `json:"description"`
	State             schema.State    `json:"state"`
	StrategyActor     string          `json:"strategy_actor"`
	ExecutionActor    string          `json:"execution_actor"`
	LongDescription   string          `json:"long_description,omitempty"`
	DefinitionOfDone  string          `json:"definition_of_done"`
	ReviewActor       string          `json:"review_actor,omitempty"`
	ApplyActor        string          `json:"apply_actor,omitempty"`
	EstimationActor   string          `json:"estimation_actor,omitempty"`
	InvariantActor    string          `json:"invariant_actor,omitempty"`
	Arguments         []shownArgument `json:"arguments,omitempty"`
	Reusable          bool            `json:"reusable"`
	ReadOnly          bool            `json:"read_only"`
	AutomationProfile string          `json:"automation_profile,omitempty"`
	Invariants        []string        `json:"invariants,omitempty"`
	Tags              []string        `json:"tags,omitempty"`
}

type shownArgument struct {
	Name        string      `json:"name"`
	Type        schema.Type `json:"type"`
	Required    bool        `json:"required"`
	Description string      `json:"description"`
}

func newShown(a *loaded) shown {
	mask := a.file.Mask
	s := shown{
		Name: a.Name.String(), Description: mask(a.Description), State: a.State,
		StrategyActor: a.StrategyActor, ExecutionActor: a.ExecutionActor,
		LongDescription: mask(a.LongDescription), DefinitionOfDone: mask(a.DefinitionOfDone),
		ReviewActor: a.ReviewActor, ApplyActor: a.ApplyActor, EstimationActor: a.EstimationActor, InvariantActor: a.InvariantActor,
		Reusable: a.Reusable, ReadOnly: a.ReadOnly, AutomationProfile: mask(a.AutomationProfile),
		Invariants: a.maskEach(a.Invariants), Tags: a.maskEach(a.Tags),
	}
	for _, argument := range a.Arguments {
		s.Arguments = append(s.Arguments, shownArgument{argument.Name, argument.Type, argument.Required, mask(argument.Description)})
	}
	return s
}

func (a *loaded) maskEach(texts []string) []string {
	masked := make([]string, len(texts))
	for i, text := range texts {
		masked[i] = a.file.Mask(text)
	}
	return masked
}

// line returns text from the action as one printable line.
func (a *loaded) line(text string) string { return printable(a.file.Mask(text)) }

func showText(a *loaded, style report.Style) string {
	facts := [][]string{
		{"File", a.path}, {"State", string(a.State)},
		{"Strategy actor", a.StrategyActor}, {"Execution actor", a.ExecutionActor}, {"Review actor", a.ReviewActor},
		{"Apply actor", a.ApplyActor}, {"Estimation actor", a.EstimationActor}, {"Invariant actor", a.InvariantActor},
		{"Reusable", strconv.FormatBool(a.Reusable)}, {"Read-only", strconv.FormatBool(a.ReadOnly)},
		{"Automation profile", a.AutomationProfile}, {"Tags", strings.Join(a.Tags, ", ")}, {"Created by", a.CreatedBy},
	}
	facts = slices.DeleteFunc(facts, func(fact []string) bool { return fact[1] == "" })
	for _, fact := range facts {
		fact[1] = a.line(fact[1])
	}
	var arguments [][]string
	for _, argument := range a.Arguments {
		arguments = append(arguments, []string{argument.Name, string(argument.Type), a.line(constraints(argument)), a.line(argument.Description)})
	}
	inputs := ""
	if a.InputsSchema != nil {
		properties, _ := a.InputsSchema["properties"].(map[string]any)
		inputs = "A JSON Schema"
		if len(properties) > 0 {
			inputs += " with the properties " + message.And(slices.Sorted(maps.Keys(properties)))
		}
	}
	page := page{action: a, style: style}
	page.section(a.Name.String(), table(facts, "  "))
	page.prose("Description", a.Description)
	page.prose("Long description", a.LongDescription)
	page.prose("Definition of done", a.DefinitionOfDone)
	page.section("Arguments", table(arguments, "  "))
	page.invariants()
	page.prose("Inputs schema", inputs)
	return page.String()
}

// constraints says when an argument must be given, and what it may be.
func constraints(argument schema.Argument) string {
	parts := []string{"optional"}
	if argument.Required {
		parts[0] = "required"
	}
	if argument.Default != nil {
		parts = append(parts, "default "+yamledit.Literal(argument.Default))
	}
	if argument.MinValue != nil {
		parts = append(parts, fmt.Sprint("min ", *argument.MinValue))
	}
	if argument.MaxValue != nil {
		parts = append(parts, fmt.Sprint("max ", *argument.MaxValue))
	}
	if argument.ValidationPattern != "" {
		parts = append(parts, "matches "+argument.ValidationPattern)
	}
	return strings.Join(parts, ", ")
}

// page is text about one action, in titled sections. An empty section is left out.
type page struct {
	action   *loaded
	style    report.Style
	sections []string
}

func (p *page) section(title, body string) {
	if body != "" {
		p.sections = append(p.sections, p.style.Paint(report.Bold, title)+"\n"+body)
	}
}

func (p *page) prose(title, text string) {
	if text != "" {
		p.section(title, indent(p.action.file.Mask(text), "  ")+"\n")
	}
}

func (p *page) invariants() {
	var items []string
	for _, invariant := range p.action.Invariants {
		items = append(items, "- "+strings.ReplaceAll(invariant, "\n", "\n  "))
	}
	p.prose("Invariants", strings.Join(items, "\n"))
}

func (p *page) String() string { return strings.Join(p.sections, "\n") }
