package compare

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/secret"
)

// This file turns the words of a call into texts that can be compared. Those for output have no secrets.

// argumentsOf returns a call's arguments as they are, and redacted one by one while their bounds are known.
func argumentsOf(scanned calls.Call) (actual, shown string) {
	var all, redacted strings.Builder
	for _, arg := range byName(scanned.Args) {
		if arg.Dynamic {
			arg.Value = unknownValue
		}
		lead := " --arg " + plan.WithoutSecret(arg.Name) + "="
		all.WriteString(lead + arg.Value)
		redacted.WriteString(lead + secret.MaskArgument(arg.Name, arg.Value))
	}
	return all.String(), redacted.String()
}

// byName sorts a copy of the arguments. Those with one name keep their order, since the last one counts.
func byName(args []plan.Arg) []plan.Arg {
	sorted := slices.Clone(args)
	order.By(sorted, func(arg plan.Arg) string { return arg.Name })
	return sorted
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
		shown := secret.MaskWord(plan.WithoutSecret(word.Text))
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

// unknownsOf tells apart the words of a call that are not known until run time.
// It may hold a password, so it is not for output.
func unknownsOf(scanned calls.Call, text string) string {
	var arguments, others []string
	for _, arg := range byName(scanned.Args) {
		if arg.Dynamic {
			arguments = append(arguments, fmt.Sprintln(arg.Name, tokensOf(arg.ValueSpan.In(text))))
		}
	}
	for _, word := range scanned.Others {
		if word.Text == "" {
			others = append(others, fmt.Sprintln(tokensOf(word.Span.In(text))))
		}
	}
	slices.Sort(others)
	return fmt.Sprint(arguments, others)
}

// tokensOf returns the names and the signs in a word, but for those that only quote it or mark its variables.
func tokensOf(word string) []string { return token().FindAllString(word, -1) }

var token = lazy.Pattern(`[\pL\d_]+|[^\s"'\\$(){}]`)
