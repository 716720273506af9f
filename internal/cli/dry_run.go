package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/cleveragents/actionlint/internal/cli/report"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/schema"
)

// dryRun is what a plan would start with, or why none would start.
type dryRun struct {
	Name             string          `json:"name"`
	Description      string          `json:"description"`
	DefinitionOfDone string          `json:"definition_of_done"`
	Arguments        []boundArgument `json:"arguments"`
	Invariants       []string        `json:"invariants"`

	action   *loaded
	values   map[string]any
	faulty   map[string]bool // the arguments that already have a problem
	problems []problem
}

type boundArgument struct {
	Name    string `json:"name"`
	Value   any    `json:"value"`
	Default bool   `json:"default"`
}

type problem struct {
	Argument string `json:"argument,omitempty"`
	Message  string `json:"message"`

	cause, help string
}

func newDryRun(action *loaded, given map[string]string) *dryRun {
	r := &dryRun{
		Name: action.Name.String(), Arguments: []boundArgument{}, Invariants: action.maskEach(action.Invariants),
		action: action, values: map[string]any{}, faulty: map[string]bool{},
	}
	if action.State == schema.Archived {
		r.refuse("", r.Name+" is archived, so no plan can start from it", "Write 'state: available' in "+action.path)
	}
	r.bind(given)
	r.Description = r.render(action.RenderDescription)
	r.DefinitionOfDone = r.render(action.RenderDefinitionOfDone)
	return r
}

func (r *dryRun) refuse(argument, cause, help string) {
	if !r.faulty[argument] {
		r.faulty[argument] = true
		cause, help = r.action.line(cause), r.action.line(help)
		r.problems = append(r.problems, problem{argument, message.Sentences(cause, help), cause, help})
	}
}

// bind converts and checks the given values, and then fills in the defaults.
func (r *dryRun) bind(given map[string]string) {
	declared := map[string]schema.Argument{}
	for name, text := range given {
		r.values[name] = text
	}
	unconverted := map[string]error{}
	for _, argument := range r.action.Arguments {
		declared[argument.Name] = argument
		if text, ok := given[argument.Name]; ok {
			if value, err := argument.Coerce(text); err == nil {
				r.values[argument.Name] = value
			} else {
				unconverted[argument.Name] = err
			}
		}
	}
	for _, fault := range r.action.ValidateArguments(r.values) {
		cause := cmp.Or(unconverted[fault.Argument], error(fault))
		r.refuse(fault.Argument, "The "+cause.Error(), mendArgument(fault, declared))
	}
	for _, argument := range r.action.Arguments {
		_, isGiven := given[argument.Name]
		isDefault := !isGiven && !argument.Required && argument.Default != nil
		if isDefault {
			r.values[argument.Name] = argument.Default
		}
		r.Arguments = append(r.Arguments, boundArgument{argument.Name, r.jsonValue(r.values[argument.Name]), isDefault})
	}
}

func mendArgument(fault *schema.ArgumentError, declared map[string]schema.Argument) string {
	switch argument := declared[fault.Argument]; fault.Problem {
	case schema.Unknown:
		const few = 10
		names := slices.Sorted(maps.Keys(declared))
		if meant, ok := message.Meant(fault.Argument, names); ok {
			return message.DidYouMean(meant)
		} else if len(names) == 0 || len(names) > few {
			return "Leave it out. The action has " + message.Count(len(names), "argument")
		}
		return "The action has " + message.And(names)
	case schema.PatternUnusable:
		return "Correct its validation_pattern"
	default:
		help := "Pass --arg " + argument.Name + "=<" + string(argument.Type) + ">"
		if argument.Description != "" {
			help += " (" + argument.Description + ")"
		}
		return help
	}
}

func (r *dryRun) render(template func(map[string]any) (string, error)) string {
	text, err := template(r.values)
	if unfilled, ok := errors.AsType[*schema.PlaceholderError](err); ok {
		for _, name := range unfilled.Names {
			help := "For the environment variable ${" + name + "}, pass --env " + name + "=VALUE. Otherwise declare the argument, or write $$ for a dollar sign"
			if r.action.file.Argument(name) != nil {
				help = "Pass --arg " + name + "=VALUE, or give the argument a default"
			}
			r.refuse(name, "The placeholder ${"+name+"} has no value", help)
		}
	}
	return r.action.file.Mask(text)
}

// jsonValue keeps a float's fraction, and writes as text the floats that JSON does not have.
func (r *dryRun) jsonValue(value any) any {
	switch value := value.(type) {
	case string:
		return r.action.file.Mask(value)
	case []string:
		return r.action.maskEach(value)
	case float64:
		if math.IsInf(value, 0) || math.IsNaN(value) {
			return python.Str(value)
		}
		return json.Number(python.Str(value))
	}
	return value
}

func (r *dryRun) text(style report.Style) string {
	var rows [][]string
	for _, argument := range r.Arguments {
		row := []string{argument.Name, r.action.line(python.Str(r.values[argument.Name]))}
		if argument.Default {
			row = append(row, "(default)")
		} else if argument.Value == nil {
			row[1] = "(not given)"
		}
		rows = append(rows, row)
	}
	page := page{action: r.action, style: style}
	page.prose("Description", r.Description)
	page.prose("Definition of done", r.DefinitionOfDone)
	page.section("Arguments", table(rows, "  "))
	page.invariants()
	return page.String()
}
