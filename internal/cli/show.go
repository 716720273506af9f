package cli

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/schema"
)

func (a *app) showCommand() *cobra.Command {
	var output string
	var full bool
	command := &cobra.Command{
		Use:   "show FILE|NAME",
		Short: "Print an action as it loads",
		Long: "Print an action as it loads: defaults applied, ${VAR} substituted, " +
			"and blank or repeated invariants dropped.\n\n" +
			"A NAME is looked up below the working folder, then in the project, and then in the whole repository.\n" +
			"A file that does not load gets its findings, and exit code 1.",
		Example: "  actionlint show actions/deploy.yaml\n" +
			"  actionlint show local/deploy --env TARGET_ENV=staging --format json",
		Args:              arguments(1, 1, "one file or action name"),
		ValidArgsFunction: a.completeNames,
		RunE: func(command *cobra.Command, args []string) error {
			action, err := a.load(command.Context(), args[0], output)
			if action == nil {
				return err
			}
			if output == "json" {
				return a.printJSON(newShown(action, full))
			}
			return a.print(showText(action, full, a.style(a.stdout)))
		},
	}
	command.Flags().BoolVar(&full, "full", false,
		"add all of inputs_schema, and in JSON the defaults, patterns and bounds of arguments")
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
	InputsSchema      any             `json:"inputs_schema,omitempty"`
	// Deprecated comes from the config, which the runtime does not know.
	Deprecated *string `json:"deprecated,omitempty"`
}

type shownArgument struct {
	Name        string      `json:"name"`
	Type        schema.Type `json:"type"`
	Required    bool        `json:"required"`
	Description string      `json:"description"`

	// These are set only with --full.
	Default           any    `json:"default,omitempty"`
	ValidationPattern string `json:"validation_pattern,omitempty"`
	MinValue          any    `json:"min_value,omitempty"`
	MaxValue          any    `json:"max_value,omitempty"`
}

// newShown returns the runtime's rendering, and with full what that leaves out.
func newShown(a *loaded, full bool) shown {
	s := shown{
		Name: a.Name.String(), Description: a.Description, State: a.State,
		Deprecated:    deprecation(a.settings, a.Action),
		StrategyActor: a.StrategyActor, ExecutionActor: a.ExecutionActor,
		LongDescription: a.LongDescription, DefinitionOfDone: a.DefinitionOfDone,
		ReviewActor: a.ReviewActor, ApplyActor: a.ApplyActor,
		EstimationActor: a.EstimationActor, InvariantActor: a.InvariantActor,
		Reusable: a.Reusable, ReadOnly: a.ReadOnly, AutomationProfile: a.AutomationProfile,
		Invariants: a.Invariants, Tags: a.Tags,
	}
	for _, argument := range a.Arguments {
		one := shownArgument{
			Name: argument.Name, Type: argument.Type, Required: argument.Required, Description: argument.Description,
		}
		if full {
			one.Default = a.jsonValue(argument.Default)
			one.ValidationPattern = a.file.Mask(argument.ValidationPattern)
			one.MinValue = a.jsonValue(argument.MinValue)
			one.MaxValue = a.jsonValue(argument.MaxValue)
		}
		s.Arguments = append(s.Arguments, one)
	}
	if full && a.InputsSchema != nil {
		s.InputsSchema = a.jsonValue(a.InputsSchema)
	}
	return s
}

// jsonValue redacts the texts in a value, keeps a float's fraction, and writes as text the floats that JSON lacks.
func (a *loaded) jsonValue(value any) any {
	switch value := value.(type) {
	case string:
		return a.file.Mask(value)
	case []string:
		return jsonValues(a, value)
	case []any:
		return jsonValues(a, value)
	case map[string]any:
		entries := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) { // two keys may be the same once redacted
			entries[a.file.Mask(key)] = a.jsonValue(value[key])
		}
		return entries
	case *float64:
		if value == nil {
			return nil
		}
		return a.jsonValue(*value)
	case float64:
		if math.IsInf(value, 0) || math.IsNaN(value) {
			return python.Str(value)
		}
		return json.Number(python.Str(value))
	}
	return value
}

func jsonValues[T any](a *loaded, values []T) []any {
	converted := make([]any, len(values))
	for i, value := range values {
		converted[i] = a.jsonValue(value)
	}
	return converted
}

// line returns text from the action as one printable line.
func (a *loaded) line(text string) string { return printable(a.file.Mask(text)) }

func showText(a *loaded, full bool, style report.Style) string {
	facts := [][]string{
		{"File", a.path}, {"State", string(a.State)},
		{"Strategy actor", a.StrategyActor}, {"Execution actor", a.ExecutionActor}, {"Review actor", a.ReviewActor},
		{"Apply actor", a.ApplyActor}, {"Estimation actor", a.EstimationActor}, {"Invariant actor", a.InvariantActor},
		{"Reusable", strconv.FormatBool(a.Reusable)}, {"Read-only", strconv.FormatBool(a.ReadOnly)},
		{"Automation profile", a.AutomationProfile}, {"Tags", strings.Join(a.Tags, ", ")}, {"Created by", a.CreatedBy},
	}
	if advice := deprecation(a.settings, a.Action); advice != nil {
		facts = slices.Insert(facts, 2, []string{"Deprecated", cmp.Or(*advice, "true")})
	}
	facts = slices.DeleteFunc(facts, func(fact []string) bool { return fact[1] == "" })
	for _, fact := range facts {
		fact[1] = a.line(fact[1])
	}
	var arguments [][]string
	for _, argument := range a.Arguments {
		arguments = append(arguments, []string{
			argument.Name, string(argument.Type), a.line(constraints(argument)), a.line(argument.Description),
		})
	}
	page := page{action: a, style: style}
	page.section(a.Name.String(), table(facts, "  "))
	page.prose("Description", a.Description)
	page.prose("Long description", a.LongDescription)
	page.prose("Definition of done", a.DefinitionOfDone)
	page.section("Arguments", table(arguments, "  "))
	page.invariants()
	page.prose("Inputs schema", describeInputs(a, full))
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
		parts = append(parts, "min "+python.Number(*argument.MinValue))
	}
	if argument.MaxValue != nil {
		parts = append(parts, "max "+python.Number(*argument.MaxValue))
	}
	if argument.ValidationPattern != "" {
		parts = append(parts, "matches "+argument.ValidationPattern)
	}
	return strings.Join(parts, ", ")
}

// describeInputs names the properties of inputs_schema, or with full returns all of it as JSON.
func describeInputs(a *loaded, full bool) string {
	properties, _ := a.InputsSchema["properties"].(map[string]any)
	switch {
	case a.InputsSchema == nil:
		return ""
	case full:
		text, _ := message.JSON(a.jsonValue(a.InputsSchema), "  ") // jsonValue leaves only what JSON can hold
		return text
	case len(properties) == 0:
		return "A JSON Schema"
	}
	return "A JSON Schema with the properties " + message.And(slices.Sorted(maps.Keys(properties)))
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
