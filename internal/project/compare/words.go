package compare

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file turns the words of a call into texts that can be compared. Those for output have no secrets.

// argumentsOf returns a call's arguments as they are, and redacted one by one while their bounds are known.
func argumentsOf(scanned calls.Call) (actual, shown string) {
	var all, redacted []string
	for _, arg := range scanned.Args {
		if arg.Dynamic {
			arg.Value = unknownValue
		}
		lead := " --arg " + plan.WithoutSecret(arg.Name) + "="
		all = append(all, lead+arg.Value)
		redacted = append(redacted, lead+secret.MaskArgument(arg.Name, arg.Value))
	}
	slices.Sort(all)
	slices.Sort(redacted)
	return strings.Join(all, ""), strings.Join(redacted, "")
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

// unknownsOf tells apart the words of a call that are not known until run time, whatever their quotes and braces.
// It may hold a password, so it is not for output.
func unknownsOf(scanned calls.Call, text string) string {
	var unknowns []string
	add := func(name string, span source.Span) {
		unknowns = append(unknowns, fmt.Sprintln(name, strings.FieldsFunc(span.In(text), isPunctuation)))
	}
	for _, arg := range scanned.Args {
		if arg.Dynamic {
			add(arg.Name, arg.ValueSpan)
		}
	}
	for _, word := range scanned.Others {
		if word.Text == "" {
			add("", word.Span)
		}
	}
	slices.Sort(unknowns)
	return strings.Join(unknowns, "")
}

func isPunctuation(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
