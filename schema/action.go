// Package schema is the typed model of a CleverAgents action, with the behaviour that
// the runtime gives it: converting and checking arguments, and filling in templates.
//
// To read an action from a file, use [github.com/cleveragents/actionlint.LoadFile].
package schema

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/order"
)

// State says whether plans can start from an action.
type State string

// The states of an action.
const (
	Available State = "available"
	Archived  State = "archived"
)

// Name is an action's name, split at its slash.
type Name struct {
	Namespace string
	Name      string
}

// String returns namespace/name.
func (n Name) String() string { return n.Namespace + "/" + n.Name }

// Action is an action as the loader holds it: defaults applied, text stripped, values
// coerced, and blank or repeated invariants dropped. Optional text that is not set is empty.
type Action struct {
	SchemaVersion     string
	Name              Name
	Description       string
	LongDescription   string
	StrategyActor     string
	ExecutionActor    string
	EstimationActor   string
	ReviewActor       string
	ApplyActor        string
	InvariantActor    string
	DefinitionOfDone  string
	Reusable          bool
	ReadOnly          bool
	State             State
	AutomationProfile string
	Arguments         []Argument
	Invariants        []string
	// InputsSchema holds nil, bool, int64, *big.Int, float64, string, []any and
	// map[string]any values. A date is its text.
	InputsSchema map[string]any
	// Tags and CreatedBy load only where the rule domain-only-key is off.
	Tags      []string
	CreatedBy string
}

// RequiredArguments returns the arguments that a user must give.
func (a *Action) RequiredArguments() []Argument {
	return slices.DeleteFunc(slices.Clone(a.Arguments), func(argument Argument) bool { return !argument.Required })
}

// OptionalArguments returns the arguments that a user may leave out.
func (a *Action) OptionalArguments() []Argument {
	return slices.DeleteFunc(slices.Clone(a.Arguments), func(argument Argument) bool { return argument.Required })
}

// Problem is what is wrong with the arguments that a user gave.
type Problem uint8

// The problems that an [ArgumentError] can have.
const (
	Missing Problem = iota + 1
	Unknown
	WrongType
	OutOfRange
	PatternMismatch
	// PatternUnusable means that the pattern is invalid, or takes too many steps to match.
	PatternUnusable
)

// ArgumentError is one problem with one argument.
type ArgumentError struct {
	Argument string
	Problem  Problem
	// Reason completes a sentence that starts with the argument's name.
	Reason string
}

func (e *ArgumentError) Error() string { return "argument '" + e.Argument + "' " + e.Reason }

// ValidateArguments returns every problem with the given values: those of the declared
// arguments in their order, then unknown names in alphabetical order.
func (a *Action) ValidateArguments(given map[string]any) []*ArgumentError {
	var problems, unknown []*ArgumentError
	declared := make(map[string]bool, len(a.Arguments))
	for _, argument := range a.Arguments {
		declared[argument.Name] = true
		if value, ok := given[argument.Name]; ok {
			if problem := argument.check(value); problem != nil {
				problems = append(problems, problem)
			}
		} else if argument.Required {
			problems = append(problems, argument.problem(Missing, "is required"))
		}
	}
	for name := range given {
		if !declared[name] {
			unknown = append(unknown, &ArgumentError{name, Unknown, "is not declared by the action"})
		}
	}
	order.By(unknown, func(e *ArgumentError) string { return e.Argument })
	return append(problems, unknown...)
}
