package rules

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/python/re"
	"github.com/cleveragents/actionlint/internal/source"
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
			"An argument with no `type` is a string. " +
			"A pattern gets a fixed number of steps to match, and the finding says so if it needs more.",
		Bad:  "arguments:\n  - name: retries\n    type: integer\n    default: 0\n    min_value: 1",
		Good: "arguments:\n  - name: retries\n    type: integer\n    default: 3\n    min_value: 1",
		Fix:  "Unsafe: converts the default to the type, or adds the type that the default has.",
	},
	Check: func(p *lint.Pass) {
		var searcher re.Searcher
		for _, o := range p.Arguments {
			if o.Loaded(format.Default) == nil || !hasCheckableDefault(p, o) {
				continue
			}
			if problem := defaultProblem(p, o, &searcher); problem != nil && problem.Cause != "" {
				problem.Cause += mergedInto(o)
				p.Report(*problem)
			}
		}
	},
}

// mergedInto names an argument that has a type of its own and a merged default, since the finding stands at the anchor.
func mergedInto(o *loader.Object) string {
	ownType := o.Field(format.ArgumentType)
	if isOwn(o, o.Field(format.Default).Pair()) || ownType == nil || !isOwn(o, ownType.Pair()) {
		return ""
	}
	return ", where " + message.Quote(o.Argument().Name) + " merges it"
}

// defaultProblem returns nil for a default that its argument takes. The problem is empty where that
// is not known, or where another rule gives the reason.
func defaultProblem(p *lint.Pass, o *loader.Object, searcher *re.Searcher) *lint.Problem {
	argument := checkedArgument(p, o)
	v := o.Field(format.Default)
	text, isText := argument.Default.(string)
	if isText && argument.Type == schema.String && argument.ValidationPattern != "" {
		return patternProblem(o, argument.ValidationPattern, text, searcher)
	}
	refusal, refused := errors.AsType[*schema.ArgumentError](argument.Validate(argument.Default))
	if !refused {
		return nil
	}
	problem := &lint.Problem{Span: v.Span(), Subject: text, Cause: "The default " + refusal.Reason}
	switch {
	case refusal.Problem == schema.OutOfRange:
		problem.Help = "Change the default, or widen the range"
		problem.Related = brokenBound(o, argument)
	case v.Substituted() && converted(argument, v) != nil:
		return &lint.Problem{}
	default:
		problem.Help, problem.Fixes = fixDefault(p, o, argument, v)
	}
	return problem
}

// patternProblem is defaultProblem for a default that a pattern must match. It does not leave the
// search to the argument, so that all of a file's searches share one budget.
func patternProblem(o *loader.Object, pattern, text string, searcher *re.Searcher) *lint.Problem {
	const simplify = "Simplify the pattern, especially a repeat inside a repeat such as (a+)+"
	problem := &lint.Problem{Span: o.Field(format.Default).Span()}
	switch found, err := searcher.Search(pattern, text); {
	case found:
		return nil
	case err == nil:
		problem.Subject = pattern
		problem.Cause = "The default must match " + message.Quote(pattern) +
			", and " + message.Quote(text) + " does not"
		problem.Help = "Change the default, or the pattern"
		problem.Related = relatedTo(o.Field(format.ValidationPattern).Span(), "the pattern")
	case errors.Is(err, re.ErrTooSlow):
		problem.Subject = text
		problem.Help = simplify
		problem.Cause = "The default cannot be checked: its pattern takes too many steps to match " +
			message.Quote(text)
	case errors.Is(err, re.ErrTooLarge):
		problem.Cause = "The default cannot be checked: " + err.Error()
		problem.Help = simplify
	}
	return problem
}

// hasCheckableDefault is false where another rule reports the default, or its value is not known yet.
func hasCheckableDefault(p *lint.Pass, o *loader.Object) bool {
	argumentType, settled := typeOf(o)
	v := o.Field(format.Default)
	if !settled || isRequired(o) || !isSettled(o, format.Default) || awaitsEnv(p, v) {
		return false
	}
	isMisreadNumber := isNumeric(argumentType) && isSurprisingNumber(v.Node)
	return !isMisreadNumber && !isInCurlyQuotes(v.Node)
}

// checkedArgument returns the argument without the limits that have findings of their own.
func checkedArgument(p *lint.Pass, o *loader.Object) schema.Argument {
	argument := o.Argument()
	pattern := o.Loaded(format.ValidationPattern)
	if pattern != nil && (awaitsEnv(p, pattern) || isMisreadPattern(pattern.Node)) {
		argument.ValidationPattern = ""
	}
	if hasSurprisingBound(o) || isEmptyRange(o) {
		argument.MinValue, argument.MaxValue = nil, nil
	}
	return argument
}

// isMisreadPattern reports whether another rule finds that a pattern is not the one that its author meant.
func isMisreadPattern(pattern *yamltree.Node) bool {
	hasWrongEscapes := strings.Contains(pattern.Text, "\b") || hasDoubledBackslashes(pattern)
	return hasWrongEscapes || isInCurlyQuotes(pattern) || isDelimited(pattern)
}

// brokenBound returns the place of the bound that the default is outside.
func brokenBound(o *loader.Object, argument schema.Argument) []lint.Related {
	key := format.MaxValue
	argument.MaxValue = nil
	if argument.Validate(argument.Default) != nil {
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

// meantDefault is converted, except for a text that is not meant to be split at its commas.
func meantDefault(argument schema.Argument, v *loader.Value) any {
	hasLines := strings.Contains(strings.TrimSpace(v.Text), "\n")
	isMoreThanWords := hasLines || strings.ContainsAny(v.Text, `[]{}()"'`) || v.Text == "None"
	if argument.Type != schema.List || !isMoreThanWords {
		return converted(argument, v)
	}
	list := yamltree.Parse(v.Text).Root
	if list == nil || list.Kind != yamltree.Sequence {
		return nil
	}
	items := []string{}
	for _, item := range list.Items {
		if item.Kind != yamltree.String {
			return nil
		}
		items = append(items, item.Text)
	}
	return items
}

// fixDefault returns the help and the fixes for a default of the wrong type.
func fixDefault(p *lint.Pass, o *loader.Object, argument schema.Argument, v *loader.Value) (string, []lint.Fix) {
	var fixes []lint.Fix
	help := "Change the default, or the type"
	if value := meantDefault(argument, v); value != nil && !v.Substituted() {
		literal := yamledit.Literal(value)
		help = "Write " + message.Brief(literal)
		fixes = unsafeFix(help, setKey(p, o, format.Default, literal))
	}
	if o.Field(format.ArgumentType) != nil {
		return help, fixes
	}
	addType := "add 'type: " + string(impliedType(o)) + "'"
	declare := declareType(p, o)
	// What is written as Python would write it was meant as that type; `no`, `1.10` and a version were meant as text.
	isVersion := v.Node.Kind == yamltree.Float && endsWith("_"+argument.Name, "_version", "Version")
	mayBeText := isVersion || o.Loaded(format.ValidationPattern) != nil
	isWrittenAsPython := strings.EqualFold(python.Str(argument.Default), v.Node.Text)
	if fixes == nil || isWrittenAsPython && !mayBeText {
		return "An argument with no type is a string: " + addType, append(declare, fixes...)
	}
	return help + " if it is text, or " + addType, append(fixes, declare...)
}

// impliedType returns the type that an argument's default or bounds suggest.
func impliedType(o *loader.Object) schema.Type {
	bounds := []*loader.Value{o.Loaded(format.MinValue), o.Loaded(format.MaxValue)}
	bounds = slices.DeleteFunc(bounds, func(bound *loader.Value) bool { return bound == nil })
	switch value := o.Argument().Default.(type) {
	case bool:
		return schema.Boolean
	case []string:
		return schema.List
	case string:
		switch {
		case len(bounds) == 0:
			return schema.String
		case isInRange(o.Argument(), schema.Float, value):
			return schema.Float
		case !isInRange(o.Argument(), schema.Integer, value):
			return schema.String
		}
	case float64:
		return schema.Float
	}
	if slices.ContainsFunc(bounds, isFloatBound) {
		return schema.Float
	}
	return schema.Integer
}

// isInRange is false for 0644, and for a number whose bounds are meant as its length.
func isInRange(argument schema.Argument, numeric schema.Type, text string) bool {
	argument.Type = numeric
	value, err := argument.Coerce(text)
	return err == nil && python.Str(value) == text && argument.Validate(value) == nil
}

// isFloatBound goes by how a bound is written too, since 0.0 to 1.0 is no range of integers.
func isFloatBound(bound *loader.Value) bool {
	return bound.Node.Kind == yamltree.Float || bound.Number != math.Trunc(bound.Number)
}

// declareType offers to give an argument the type that it implies.
func declareType(p *lint.Pass, o *loader.Object) []lint.Fix {
	implied := string(impliedType(o))
	fixes := unsafeFix("Add 'type: "+implied+"'", setKey(p, o, format.ArgumentType, implied))
	v := o.Field(format.Default)
	hasPattern := o.Loaded(format.ValidationPattern) != nil || slices.ContainsFunc(o.Unknown, listsChoices)
	mayBeText := hasPattern || v != nil && isSurprisingNumber(v.Node) // such as 0644
	if mayBeText || o.Node.Shared {
		return source.Manual(fixes)
	}
	return fixes
}
