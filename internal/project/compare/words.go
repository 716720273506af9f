package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/secret"
)

// This file turns the words of a call into texts that can be compared. Those for output have no secrets.

// byName sorts a copy of a call's arguments. The last one of a name counts, so it stays last.
func byName(args []plan.Arg) []plan.Arg {
	sorted := slices.Clone(args)
	order.By(sorted, func(arg plan.Arg) string { return arg.Name })
	return sorted
}

// argumentsOf writes out arguments, each with the text that valueOf gives for it.
func argumentsOf(args []plan.Arg, valueOf func(plan.Arg) string) string {
	var arguments strings.Builder
	for _, arg := range args {
		arguments.WriteString(" --arg " + plan.WithoutSecret(arg.Name) + "=" + valueOf(arg))
	}
	return arguments.String()
}

func knownValue(arg plan.Arg) string {
	if arg.Dynamic {
		return unknownValue
	}
	return arg.Value
}

// shownValue redacts a value while its bounds are known.
func shownValue(arg plan.Arg) string { return secret.MaskArgument(arg.Name, knownValue(arg)) }

// exactValue is knownValue with the words of a value that is not known until run time.
func exactValue(arg plan.Arg, text string) string {
	if arg.Dynamic {
		return unknownValue + tokensOf(arg.ValueSpan.In(text))
	}
	return arg.Value
}

// othersOf returns the words of a call that no rule judges, redacted one by one while their bounds are known.
func othersOf(scanned calls.Call, action calls.Name) string {
	hasLooseSecret := slices.ContainsFunc(scanned.Args, spillsSecret)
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
		mayTakeValue := strings.HasPrefix(word.Text, "-") || scanned.OddOptions != nil // as in –arg password hunter2
		followsSecretName = mayTakeValue && secret.IsArgument(word.Text)
	}
	return others.String()
}

// spillsSecret reports whether a secret's value may be among a call's other words, as in the mistyped
// --arg password hunter2 and --arg password=“two words”.
func spillsSecret(arg plan.Arg) bool {
	lacksValue := arg.Value == "" && !arg.Dynamic
	written := arg.Name + arg.Value
	isQuoteOpen := strings.ContainsAny(written, "“‘") && !strings.ContainsAny(written, "”’")
	return (lacksValue || isQuoteOpen) && secret.IsArgument(strings.TrimSuffix(arg.Name, ":"))
}

// exactOthersOf is othersOf with the words that it redacts, or has as unknownValue.
func exactOthersOf(scanned calls.Call, action calls.Name, text string) string {
	var others []string
	for _, word := range scanned.Others {
		if !word.Span.Contains(action.Span) {
			others = append(others, cmp.Or(word.Text, unknownValue+tokensOf(word.Span.In(text))))
		}
	}
	return strings.Join(others, "\n")
}

// tokensOf returns the names and the signs in a word, whatever its spaces, quotes and braces.
func tokensOf(word string) string {
	if strings.Contains(word, "{{") { // in a template the text 'true' is not true
		word = quotedBoolean().ReplaceAllString(word, " text $1 ")
	}
	return strings.Join(token().FindAllString(word, -1), " ")
}

var (
	token         = lazy.Pattern(`[\pL\d_]+|[^\s"'\\{}]`)
	quotedBoolean = lazy.Pattern(`(?i)['"](true|false)\\?['"]`)
)
