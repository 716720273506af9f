// Package plan is a dry run of `agents plan use`: it binds the arguments of a call to an
// action, fills in the action's templates, and says why the runtime would refuse the call.
//
// Everything that judges a call goes through [New], so that the command, the rules and the
// editor agree. It is up to whoever shows a plan to redact and escape it.
package plan

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/schema"
)

// Call is what a user passes to an action. Its spans are optional, and only place the problems.
type Call struct {
	// Span is where the action is named.
	Span source.Span
	// Args are in the order given. Of several with one name, the last counts.
	Args []Arg
	// Bare are the words like NAME=VALUE that have no --arg before them. Only their names are set.
	Bare []Arg
	// Open says that more arguments may be added at run time, so that none counts as missing.
	Open bool
}

// HasBare reports whether an argument's name is among the Bare words.
func (c Call) HasBare(name string) bool {
	return slices.ContainsFunc(c.Bare, func(word Arg) bool { return word.Name == name })
}

// Arg is one --arg NAME=VALUE.
type Arg struct {
	Name, Value         string
	NameSpan, ValueSpan source.Span
	// Dynamic says that the value is not known until run time, so that it is not checked.
	Dynamic bool
	// NoValue says that there is no "=".
	NoValue bool
	// NameVerbatim says that NameSpan holds exactly Name, so that a fix can replace it.
	NameVerbatim bool
}

// Plan is what a plan would start with.
type Plan struct {
	// Values has the converted value, or the default, of each argument that has one.
	// A value that could not be converted is there as text, and a dynamic one is absent.
	Values map[string]any
	// Problems are the reasons why no plan would start: at most one for each subject.
	Problems []Problem

	action   *schema.Action
	call     Call
	given    map[string]Arg
	declared map[string]*schema.Argument
	reported map[string]bool
}

// New binds a call to an action.
func New(action *schema.Action, call Call) *Plan {
	p := &Plan{
		Values: map[string]any{}, action: action, call: call,
		given: map[string]Arg{}, declared: map[string]*schema.Argument{}, reported: map[string]bool{},
	}
	for _, arg := range call.Args {
		p.given[arg.Name] = arg
	}
	for i := range action.Arguments {
		p.declared[action.Arguments[i].Name] = &action.Arguments[i]
	}
	p.checkState()
	for _, argument := range action.Arguments {
		p.bind(argument)
	}
	p.checkNames()
	p.checkPlaceholders(action.Description)
	p.checkPlaceholders(action.DefinitionOfDone)
	p.checkBare()
	return p
}

func (p *Plan) bind(argument schema.Argument) {
	switch arg, given := p.given[argument.Name]; {
	case p.UsesDefault(argument):
		p.Values[argument.Name] = argument.Default
	case !given && argument.Required && !p.call.Open:
		p.reportMissing(argument)
	case arg.NoValue:
		p.reportNoValue(argument)
	case given && !arg.Dynamic:
		value, err := argument.Coerce(arg.Value)
		if err == nil {
			err = argument.Validate(value)
		} else {
			value = arg.Value
		}
		p.Values[argument.Name] = value
		p.reportValue(argument, err)
	}
}

// RedactGiven replaces each value that the call gives to a name like a secret's, so that the plan can be shown.
func (p *Plan) RedactGiven() {
	for name, value := range p.Values {
		given := p.given[name].Value
		_, isBool := value.(bool)
		items, isList := value.([]string)
		isSecretByName := !isBool && secret.IsLiteral(name, given)
		if isSecretByName || isList && partsSecret(given, items) {
			p.Values[name] = secret.Redacted
		}
	}
}

// partsSecret reports whether a comma has parted a secret in a text, so that no item shows it to be one.
func partsSecret(text string, items []string) bool {
	inItems := 0
	for _, item := range items {
		inItems += len(secret.Find(item))
	}
	return inItems < len(secret.Find(text))
}

// UsesDefault reports whether the argument takes its default. A required one never does.
func (p *Plan) UsesDefault(argument schema.Argument) bool {
	_, given := p.given[argument.Name]
	return !given && !argument.Required && argument.Default != nil
}

// Fill returns a template of the action with the values filled in. A placeholder that has no
// value is replaced with what gap returns for its name, or is left as written if gap is nil.
func (p *Plan) Fill(template string, gap func(name string) string) string {
	return python.SafeSubstitute(template, func(name string) (string, bool) {
		if value, ok := p.Values[name]; ok || gap == nil {
			return python.Str(value), ok
		}
		return gap(name), true
	})
}
