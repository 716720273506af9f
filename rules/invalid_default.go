package rules

import (
	"errors"
	"math"
	"strings"
	"time"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var invalidDefault = &lint.Rule{
	ID: "invalid-default", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A default that its own type, range or pattern refuses",
		Why: "The loader stores any default, so the mistake shows only in a plan that leaves the argument out. " +
			"An argument with no `type` is a string. A pattern gets 100 ms to match, and the finding says so if it runs out.",
		Bad:  "arguments:\n  - name: retries\n    type: integer\n    default: 0\n    min_value: 1",
		Good: "arguments:\n  - name: retries\n    type: integer\n    default: 3\n    min_value: 1",
		Fix:  "Unsafe: converts the default to the type, or adds the type that the default has.",
	},
	Check: func(p *lint.Pass) {
		var budget patternBudget
		for _, o := range p.Arguments {
			v := o.Loaded(format.Default)
			if v == nil || !hasCheckableDefault(p, o) {
				continue
			}
			argument := checkedArgument(p, o)
			problem, refused := errors.AsType[*schema.ArgumentError](budget.validate(argument))
			if !refused || v.Substituted() && problem.Problem == schema.WrongType && converted(argument, v) != nil {
				continue
			}
			d := lint.Problem{Span: v.Span(), Cause: "The default " + problem.Reason}
			switch problem.Problem {
			case schema.WrongType:
				d.Help, d.Fixes = mendDefault(p, o, argument, v)
			case schema.OutOfRange:
				d.Help, d.Related = "Change the default, or widen the range", brokenBound(o, argument)
			case schema.PatternMismatch:
				d.Help, d.Related = "Change the default, or the pattern", relatedTo(o.Field(format.ValidationPattern).Span(), "the pattern")
			default:
				if re.Check(argument.ValidationPattern) != nil {
					continue // invalid-pattern reports it
				}
				d.Cause, d.Help = "The default cannot be checked: its argument "+problem.Reason, "Simplify the pattern, above all a repeat inside a repeat such as (a+)+"
			}
			p.Report(d)
		}
	},
}

// hasCheckableDefault is false where another finding speaks for the default, or its value is not known yet.
func hasCheckableDefault(p *lint.Pass, o *loader.Object) bool {
	argumentType, settled := typeOf(o)
	v := o.Field(format.Default)
	return settled && !isRequired(o) && isSettled(o, format.Default) && !awaitsEnv(p, v) &&
		(!isNumeric(argumentType) || !isSurprisingNumber(v.Node))
}

// checkedArgument returns the argument without the limits that have findings of their own.
func checkedArgument(p *lint.Pass, o *loader.Object) schema.Argument {
	argument := o.Argument()
	if pattern := o.Loaded(format.ValidationPattern); pattern != nil && (awaitsEnv(p, pattern) || strings.Contains(pattern.Text, "\b")) {
		argument.ValidationPattern = ""
	}
	if hasSurprisingBound(o) || isEmptyRange(o) {
		argument.MinValue, argument.MaxValue = nil, nil
	}
	return argument
}

// patternBudget keeps a file of many slow patterns from taking minutes.
type patternBudget struct{ spent time.Duration }

func (b *patternBudget) validate(argument schema.Argument) error {
	const slow, limit = 5 * time.Millisecond, time.Second
	if argument.ValidationPattern == "" {
		return argument.Validate(argument.Default)
	}
	if _, isText := argument.Default.(string); isText && argument.Type == schema.String && b.spent > limit {
		return &schema.ArgumentError{Problem: schema.PatternUnusable, Reason: "comes after patterns that ran out of time for the whole file"}
	}
	start := time.Now()
	err := argument.Validate(argument.Default)
	if took := time.Since(start); took > slow {
		b.spent += took
	}
	return err
}

func brokenBound(o *loader.Object, argument schema.Argument) []lint.Related {
	key := format.MaxValue
	if argument.MaxValue = nil; argument.Validate(argument.Default) != nil {
		key = format.MinValue
	}
	return relatedTo(o.Field(key).Span(), key.Name)
}

// converted returns the default as if it were given on the command line, if the argument then takes it.
func converted(argument schema.Argument, v *loader.Value) any {
	text := v.Node.Text
	switch {
	case !v.Node.IsScalar():
		return nil
	case v.Node.Kind == yamltree.String:
		text = v.Text
	case v.Node.Kind == yamltree.Float && argument.Type == schema.Integer:
		text = numberLiteral(v.Node.Float())
	}
	value, err := argument.Coerce(text)
	if err != nil || argument.Validate(value) != nil {
		return nil
	}
	return value
}

func mendDefault(p *lint.Pass, o *loader.Object, argument schema.Argument, v *loader.Value) (help string, fixes []lint.Fix) {
	help = "Change the default, or the type"
	if value := converted(argument, v); value != nil && !v.Substituted() {
		literal := yamledit.Literal(value)
		help = "Write " + message.Brief(literal)
		fixes = unsafeFix(help, p.Edit().SetYAML(v.Node, literal))
	}
	if o.Field(format.ArgumentType) != nil {
		return help, fixes
	}
	addType := "add 'type: " + string(impliedType(o)) + "'"
	declare := declareType(p, o)
	// What is written as Python would write it was meant as that type; `no` and `1.10` were meant as text.
	if fixes == nil || strings.EqualFold(python.Str(argument.Default), v.Node.Text) {
		return "An argument with no type is a string: " + addType, append(declare, fixes...)
	}
	return help + " if it is text, or " + addType, append(fixes, declare...)
}

// impliedType returns the type that an argument's default or bounds speak for.
func impliedType(o *loader.Object) schema.Type {
	argument := o.Argument()
	isFraction := func(bound *float64) bool { return bound != nil && *bound != math.Trunc(*bound) }
	switch argument.Default.(type) {
	case bool:
		return schema.Boolean
	case []string:
		return schema.List
	case string:
		return schema.String
	case float64:
		return schema.Float
	}
	if isFraction(argument.MinValue) || isFraction(argument.MaxValue) {
		return schema.Float
	}
	return schema.Integer
}

func declareType(p *lint.Pass, o *loader.Object) []lint.Fix {
	implied := string(impliedType(o))
	return unsafeFix("Add 'type: "+implied+"'", setKey(p, o, format.ArgumentType, implied))
}
