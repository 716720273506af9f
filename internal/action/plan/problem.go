package plan

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/schema"
)

// Kind is the sort of a problem.
type Kind uint8

// The kinds of problem. The order matters: those after UnusablePattern are about placeholders, which a caller
// can fill only if the argument is declared.
const (
	Archived        Kind = iota + 1
	Unknown              // the action does not declare the argument
	Missing              // a required argument is not given
	Refused              // the value fails the argument's type, bounds or pattern
	UnusablePattern      // the value was not checked: its pattern is invalid, too slow or has an unset variable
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
	// Choices are the values that the argument takes, if they are few.
	Choices []string
}

// report keeps the first problem of each subject: a missing argument is not also an unfilled placeholder.
func (p *Plan) report(kind Kind, at source.Span, subject, cause, help string) {
	if p.reported[subject] {
		return
	}
	p.reported[subject] = true
	problem := Problem{Kind: kind, Problem: source.Problem{Span: at, Subject: subject, Cause: cause, Help: help}}
	if argument := p.declared[subject]; argument != nil {
		problem.Choices = ChoicesOf(*argument)
	} else if kind == Unknown {
		problem.Meant, _ = message.Meant(subject, p.names())
	}
	p.Problems = append(p.Problems, problem)
}

func (p *Plan) names() []string { return slices.Sorted(maps.Keys(p.declared)) }

func (p *Plan) checkState() {
	if p.action.State == schema.Archived {
		cause := p.action.Name.String() + " is archived, so no plan can start from it"
		p.report(Archived, p.call.Span, "", cause, "Use another action, or write 'state: available' in this one")
	}
}

func (p *Plan) reportMissing(argument schema.Argument) {
	help := howToPass(argument)
	if p.call.HasBare(argument.Name) {
		help = "Put --arg before " + message.Quote(argument.Name+"=") + ", which is otherwise read as a project"
	}
	p.report(Missing, p.call.Span, argument.Name, "The argument '"+argument.Name+"' is required", help)
}

func (p *Plan) reportNoValue(argument schema.Argument) {
	cause := "The argument " + message.Quote(argument.Name) + " has no '=' and no value"
	p.report(Refused, p.given[argument.Name].ValueSpan, argument.Name, cause, howToPass(argument))
}

func (p *Plan) reportValue(argument schema.Argument, err error) {
	refusal, isRefused := errors.AsType[*schema.ArgumentError](err)
	if !isRefused {
		return
	}
	cause := "The " + err.Error()
	if secret.IsArgument(argument.Name) {
		cause = "The argument " + message.Quote(argument.Name) + " " + withoutValue(argument, refusal.Problem)
	}
	at := p.given[argument.Name].ValueSpan
	variable := firstVariable(argument.ValidationPattern)
	switch choices := ChoicesOf(argument); {
	case refusal.Problem == schema.PatternMismatch && variable != "":
		cause = "The pattern of " + message.Quote(argument.Name) + " cannot be used without ${" + variable + "}"
		p.report(UnusablePattern, at, argument.Name, cause, "Pass --env "+variable+"=VALUE")
	case refusal.Problem == schema.PatternUnusable:
		p.report(UnusablePattern, at, argument.Name, cause, "Correct its validation_pattern")
	case choices != nil:
		p.report(Refused, at, argument.Name, cause, "Use "+message.Or(choices))
	case refusal.Problem == schema.PatternMismatch:
		p.report(Refused, at, argument.Name, cause, described("Use a value that matches", argument))
	case refusal.Problem == schema.OutOfRange:
		p.report(Refused, at, argument.Name, cause, described("Use a value "+rangeOf(argument), argument))
	default:
		p.report(Refused, at, argument.Name, cause, howToPass(argument))
	}
}

// firstVariable returns the name of the first ${VAR} that is left in a loaded text, or "".
func firstVariable(text string) string {
	for reference := range loader.References(text) {
		return reference.Name
	}
	return ""
}

// withoutValue says what an argument asks for, in words that do not show the value that it refused.
func withoutValue(argument schema.Argument, problem schema.Problem) string {
	switch problem {
	case schema.PatternMismatch:
		return "must match " + message.Quote(argument.ValidationPattern)
	case schema.PatternUnusable:
		return "has a pattern that cannot be used on this value"
	case schema.OutOfRange:
		return "is out of its range"
	}
	return "must be of the type " + string(argument.Type)
}

func howToPass(argument schema.Argument) string {
	help := "Pass --arg " + argument.Name + "=<" + string(argument.Type) + ">"
	if choices := ChoicesOf(argument); choices != nil {
		help = "Pass --arg " + argument.Name + "=VALUE, where VALUE is " + message.Or(choices)
	}
	return described(help, argument)
}

// described adds the argument's description to help about it.
func described(help string, argument schema.Argument) string {
	if argument.Description == "" {
		return help
	}
	return help + " (" + argument.Description + ")"
}

// rangeOf words the bounds of an argument that has at least one.
func rangeOf(argument schema.Argument) string {
	switch low, high := argument.MinValue, argument.MaxValue; {
	case high == nil:
		return "of " + python.Number(*low) + " or more"
	case low == nil:
		return "of " + python.Number(*high) + " or less"
	default:
		return "from " + python.Number(*low) + " to " + python.Number(*high)
	}
}

// ChoicesOf returns the values of a boolean, or those of a pattern that is a short list of words, such as ^(eu|us)$.
func ChoicesOf(argument schema.Argument) []string {
	const most = 10
	if argument.Type == schema.Boolean {
		return []string{"true", "false"}
	}
	list := wordList().FindStringSubmatch(argument.ValidationPattern)
	if list == nil || argument.Type != schema.String || secret.IsArgument(argument.Name) {
		return nil
	}
	choices := strings.Split(strings.NewReplacer(`\`, "", "^", "", "$", "").Replace(list[1]+list[2]), "|")
	if len(choices) > most {
		return nil
	}
	return choices
}

// wordList matches ^(a|b)$ and ^a$|^b$, with words that a shell takes without quotes.
var wordList = lazy.Pattern(`^(?:` + groupedWords + `|` + separateWords + `)$`)

const (
	word          = `(?:[\w/:-]|\\[./-])+`
	groupedWords  = `(?:\^|\\A)\((?:\?:)?(` + word + `(?:\|` + word + `)*)\)(?:\$|\\Z)`
	separateWords = `(\^` + word + `\$(?:\|\^` + word + `\$)*)`
)

func (p *Plan) checkNames() {
	for _, name := range slices.Sorted(maps.Keys(p.given)) {
		if p.declared[name] == nil {
			shown := WithoutSecret(name)
			cause := "The argument " + message.Quote(shown) + " is not declared by the action"
			p.report(Unknown, p.given[name].NameSpan, shown, cause, p.helpForUnknown(shown))
		}
	}
}

func (p *Plan) checkBare() {
	for _, word := range p.call.Bare {
		if p.declared[word.Name] != nil {
			cause := "The argument " + message.Quote(word.Name) + " has no --arg before it, so it is read as a project"
			p.report(Refused, word.NameSpan, word.Name, cause, "Put --arg before each argument")
		}
	}
}

// WithoutSecret cuts a word short after a name like a secret's. With no "=" in it, as in db_password:hunter2,
// the rest is likely the value.
func WithoutSecret(word string) string {
	if end := strings.IndexAny(word, ": "); end > 0 && secret.IsArgument(word[:end]) {
		return word[:end+1] + "…"
	}
	return word
}

func (p *Plan) helpForUnknown(name string) string {
	const mostListed = 10
	names := p.names()
	switch meant, isClose := message.Meant(name, names); {
	case isClose:
		return message.DidYouMean(meant)
	case len(names) == 0:
		return "Leave it out, since the action takes no arguments"
	case len(names) == 1:
		return "The action's only argument is " + message.Quote(names[0])
	case len(names) <= mostListed:
		return "The action's arguments are " + message.And(names)
	}
	return "Leave it out, or see 'actionlint show " + p.action.Name.String() + "' for the action's arguments"
}

func (p *Plan) checkPlaceholders(template string) {
	for _, placeholder := range python.Placeholders(template) {
		name := placeholder.Name
		_, filled := p.Values[name]
		_, given := p.given[name]
		isDeclared := p.declared[name] != nil
		if filled || given || p.call.Open && isDeclared {
			continue
		}
		kind := Unfilled
		help := "Declare the argument, or write $$ for a dollar sign"
		if isDeclared {
			help = "Pass --arg " + name + "=VALUE, or give the argument a default"
		} else if placeholder.Braced {
			kind = UnfilledOrUnset
		}
		written := template[placeholder.Start:placeholder.End]
		p.report(kind, p.call.Span, name, "The placeholder "+written+" has no value", help)
	}
}
