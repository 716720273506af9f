package plan

import (
	"errors"
	"maps"
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/schema"
)

// Kind is the sort of a problem.
type Kind uint8

// The kinds of problem. The first four are the caller's to fix, and the rest the action's author's.
const (
	Archived        Kind = iota + 1
	Unknown              // the action does not declare the argument
	Missing              // a required argument is not given
	Refused              // the value fails the argument's type, bounds or pattern
	UnusablePattern      // the argument's pattern is invalid or too slow, so the value was not checked
	Unfilled             // a placeholder has no value
	UnfilledOrUnset      // a ${NAME} has no value, and may be meant as an environment variable
)

// Problem is one reason why no plan would start. Its Subject is the name of the argument or
// placeholder, or "" for Archived. Its Span is that of the name for Unknown, that of the value
// for Refused and UnusablePattern, and otherwise that of the call.
type Problem struct {
	source.Problem
	Kind Kind
	// Meant is the declared name that an Unknown one is close to, if there is one.
	Meant string
}

// report keeps the first problem of each subject: a missing argument is not also an unfilled placeholder.
func (p *Plan) report(kind Kind, problem source.Problem, meant string) {
	if !p.reported[problem.Subject] {
		p.reported[problem.Subject] = true
		p.Problems = append(p.Problems, Problem{problem, kind, meant})
	}
}

func (p *Plan) checkState() {
	if p.action.State == schema.Archived {
		p.report(Archived, source.Problem{
			Span: p.call.Span, Cause: p.action.Name.String() + " is archived, so no plan can start from it",
			Help: "Use another action, or write 'state: available' in this one",
		}, "")
	}
}

func (p *Plan) reportMissing(argument schema.Argument) {
	cause := "The argument '" + argument.Name + "' is required"
	p.report(Missing, source.Problem{Span: p.call.Span, Subject: argument.Name, Cause: cause, Help: howToPass(argument)}, "")
}

func (p *Plan) reportValue(argument schema.Argument, err error) {
	if refusal, ok := errors.AsType[*schema.ArgumentError](err); ok {
		kind, help := Refused, howToPass(argument)
		if refusal.Problem == schema.PatternUnusable {
			kind, help = UnusablePattern, "Correct its validation_pattern"
		}
		p.report(kind, source.Problem{Span: p.given[argument.Name].ValueSpan, Subject: argument.Name, Cause: "The " + err.Error(), Help: help}, "")
	}
}

func howToPass(argument schema.Argument) string {
	help := "Pass --arg " + argument.Name + "=<" + string(argument.Type) + ">"
	if argument.Description != "" {
		help += " (" + argument.Description + ")"
	}
	return help
}

func (p *Plan) checkNames() {
	const mostListed = 10
	names := slices.Sorted(maps.Keys(p.declared))
	for _, name := range slices.Sorted(maps.Keys(p.given)) {
		if p.declared[name] != nil {
			continue
		}
		help := "Leave it out. The action has " + message.Count(len(names), "argument")
		meant, isClose := message.Meant(name, names)
		if isClose {
			help = message.DidYouMean(meant)
		} else if len(names) > 0 && len(names) <= mostListed {
			help = "The action has " + message.And(names)
		}
		problem := source.Problem{Span: p.given[name].NameSpan, Subject: name, Cause: "The argument " + message.Quote(name) + " is not declared by the action", Help: help}
		p.report(Unknown, problem, meant)
	}
}

func (p *Plan) checkPlaceholders(template string) {
	for _, placeholder := range python.Placeholders(template) {
		name := placeholder.Name
		_, filled := p.Values[name]
		_, given := p.given[name]
		if filled || given || p.call.Open && p.declared[name] != nil {
			continue
		}
		kind, written, help := Unfilled, "$"+name, "Declare the argument, or write $$ for a dollar sign"
		if placeholder.Braced {
			kind, written = UnfilledOrUnset, "${"+name+"}"
		}
		if p.declared[name] != nil {
			kind, help = Unfilled, "Pass --arg "+name+"=VALUE, or give the argument a default"
		}
		p.report(kind, source.Problem{Span: p.call.Span, Subject: name, Cause: "The placeholder " + written + " has no value", Help: help}, "")
	}
}
