package compare

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/secret"
)

// This file writes out the words of a call, without their secrets.

func argumentsOf(scanned calls.Call) string {
	var arguments []string
	for _, arg := range scanned.Args {
		if arg.Dynamic {
			arg.Value = unknownValue
		}
		arguments = append(arguments, " --arg "+plan.WithoutSecret(arg.Name)+"="+arg.Value)
	}
	slices.Sort(arguments)
	return strings.Join(arguments, "")
}

// othersOf returns the words of a call that no rule judges, redacted one by one while their bounds are known.
func othersOf(scanned calls.Call, action calls.Name) string {
	// In a mistyped --arg password hunter2, the value is one of the other words.
	hasLooseSecret := slices.ContainsFunc(scanned.Args, func(arg plan.Arg) bool {
		return arg.Value == "" && !arg.Dynamic && secret.IsArgument(strings.TrimSuffix(arg.Name, ":"))
	})
	var others strings.Builder
	followsSecretName := false
	for _, word := range scanned.Others {
		if word.Span.Contains(action.Span) {
			continue
		}
		name, _, hasValue := strings.Cut(word.Text, "=")
		shown := plan.WithoutSecret(word.Text)
		switch {
		case word.Text == "":
			shown = unknownValue
		case !strings.HasPrefix(word.Text, "--") && (followsSecretName || hasLooseSecret):
			shown = secret.Redacted
		case hasValue && secret.IsArgument(name):
			shown = name + "=" + secret.Redacted
		}
		others.WriteString(" " + shown)
		followsSecretName = strings.HasPrefix(word.Text, "-") && secret.IsArgument(word.Text)
	}
	return others.String()
}

// unknownsOf returns the arguments and other words that are not known until run time, each as the names and texts
// in it, so that its quotes and braces play no part. It leaves out those that may be a secret.
func unknownsOf(scanned calls.Call, text string) (unknowns []string) {
	for _, arg := range scanned.Args {
		if arg.Dynamic && !secret.IsArgument(arg.Name) {
			unknowns = append(unknowns, "--arg "+plan.WithoutSecret(arg.Name)+"="+outline(arg.ValueSpan.In(text)))
		}
	}
	slices.Sort(unknowns)
	previous := ""
	for _, word := range scanned.Others {
		if word.Text == "" && !secret.IsArgument(previous) {
			unknowns = append(unknowns, outline(word.Span.In(text)))
		}
		previous = word.Text
	}
	return unknowns
}

func outline(word string) string { return unknownValue + strings.Join(namesOf(word), unknownValue) }

// listUnknowns adds an edit for a call that differs only in words that are not known until run time.
func listUnknowns(old, new *call) {
	onlyIn := func(own, other *call) string {
		isShared := func(word string) bool { return slices.Contains(other.unknowns, word) }
		return own.written + " " + strings.Join(slices.DeleteFunc(slices.Clone(own.unknowns), isShared), " ")
	}
	if before, after := onlyIn(old, new), onlyIn(new, old); before != after {
		edit := new.addEdit()
		edit.Before = before
		edit.After = after
	}
}
