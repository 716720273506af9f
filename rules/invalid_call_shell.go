package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

// shellProblems returns the places where a shell reads a call in another way than a person does.
func shellProblems(call *calls.Call, text string) (problems []lint.Problem) {
	if call.OddSpaces != nil {
		problems = append(problems, oddSpaceProblem(call, text))
	}
	for _, option := range call.OddOptions {
		problem := lint.Problem{
			Span: option.Span, Subject: option.Text,
			Cause: "This only looks like " + option.Text + ": it has a typographic dash or an invisible character",
			Help:  "Type it again, with plain hyphens",
		}
		if option.Verbatim {
			problem.Fixes = unsafeFix("Replace with "+option.Text, overwrite(option.Span, option.Text))
		}
		problems = append(problems, problem)
	}
	if !call.CurlyQuoted.Empty() {
		problems = append(problems, lint.Problem{
			Span: call.CurlyQuoted, Subject: "curly quotes",
			Cause: "A shell does not take curly quotes for quotes, so this argument ends at its first space",
			Help:  "Type straight quotes",
		})
	}
	if !call.CutOff.Empty() {
		problems = append(problems, lint.Problem{
			Span: call.CutOff, Subject: "cut off",
			Cause: "This option is not part of the call above it, so a shell runs it as a command",
			Help:  `End each line of the call with \, with no space after it and no comment in between`,
		})
	}
	return problems
}

// oddSpaceProblem is about the first kind of odd space in a call. Its fix mends both kinds.
func oddSpaceProblem(call *calls.Call, text string) lint.Problem {
	var edits []source.Edit
	for _, space := range call.OddSpaces {
		if escape := backslashesOf(space, text); escape.Empty() {
			edits = append(edits, source.Edit{Span: space, Text: " "})
		} else { // what they escape stays, since it may be a line break
			edits = append(edits, source.Edit{Span: escape})
		}
	}
	first := call.OddSpaces[0]
	escape := backslashesOf(first, text)
	if escape.Empty() {
		return lint.Problem{
			Span: first, Subject: "no-break space",
			Cause: "The call has a no-break space or the like, which a shell takes for part of a word",
			Help:  "Type an ordinary space", Fixes: unsafeFix("Replace with ordinary spaces", edits),
		}
	}
	problem := lint.Problem{
		Span: escape, Subject: "backslash",
		Cause: `The shell gets a space after this \, and takes it for part of the next word`,
		Help:  `Remove the \`, Fixes: unsafeFix(`Remove the \`, edits),
	}
	if strings.Contains(first.In(text), "\n") {
		problem.Help += ", since the line break becomes a space here"
	}
	return problem
}

// backslashesOf returns the backslashes that an odd space is written with. JSON and YAML may double one.
func backslashesOf(space source.Span, text string) source.Span {
	rest := strings.TrimLeft(space.In(text), `\`)
	if startsWith(rest, "u", "U", "x", "_") { // an escape spells the space itself
		return source.At(space.Start)
	}
	return between(space.Start, space.End-len(rest))
}
