package rules

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var invalidCall = &lint.Rule{
	ID: "invalid-call", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A call that the action would refuse",
		Why: "The call has an argument that is unknown, missing, without its `--arg`, " +
			"or refused by its type, bound or pattern, " +
			"or its action is archived, or a line of it is not continued. It may also have been pasted with a " +
			"no-break space between its words, a typographic dash in an option, " +
			"or curly quotes around several words. " +
			"The rule reads the files that `callers` names, and judges a call as `actionlint render` does. " +
			"What is not known until run time, such as `\"$1\"`, is not judged.",
		Script: true,
		Beside: "name: local/deploy\narguments:\n  - name: region\n    required: true",
		Bad:    "agents plan use local/deploy --arg regoin=eu",
		Good:   "agents plan use local/deploy --arg region=eu",
		Fix: "Unsafe: corrects a typo in an argument's name, or replaces a no-break space, a dash or a stray `\\`. " +
			"A missing argument gets a manual fix.",
	},
	CheckProject: func(p *lint.ProjectPass) {
		for call, name := range namedCalls(p.Facts, p.Index) {
			for _, problem := range shellProblems(call, p.Facts.Script.Source.Text) {
				p.Open().Report(problem)
			}
			definition, problems := judgeCall(p.Index.Defining(index.Action, name.Text), call, name)
			for _, problem := range problems {
				if isRefusal(problem) {
					p.Open().Report(callProblem(problem, call, definition))
				} else {
					p.Open().Note(problem.Problem)
				}
			}
		}
	},
}

// judgeCall returns the problems of a call. Of several files with the action's name, it is enough that one takes it.
func judgeCall(definers []*index.Facts, call *calls.Call, name calls.Name) (*index.Definition, []plan.Problem) {
	var first *index.Definition
	var problems []plan.Problem
	for _, facts := range definers {
		definition := facts.Definition()
		if definition == nil || definition.Action == nil { // the action has findings of its own
			return nil, nil
		}
		found := callersMistakes(definition.Action, call, name)
		if !slices.ContainsFunc(found, isRefusal) {
			return definition, found
		}
		if first == nil {
			first = definition
			problems = found
		}
	}
	// A misspelt argument is not also missing.
	meant := map[string]bool{}
	for _, problem := range problems {
		meant[problem.Meant] = problem.Meant != ""
	}
	isMisspelt := func(problem plan.Problem) bool { return isAbsence(problem) && meant[problem.Subject] }
	return first, slices.DeleteFunc(problems, isMisspelt)
}

// callersMistakes leaves out the problems that no call could avoid, such as an unknown placeholder.
// It keeps those of an unusable pattern, which say that a value was not checked.
func callersMistakes(action *schema.Action, call *calls.Call, name calls.Name) []plan.Problem {
	return slices.DeleteFunc(plan.New(action, call.Plan(name)).Problems, func(problem plan.Problem) bool {
		isDeclared := func(argument schema.Argument) bool { return argument.Name == problem.Subject }
		couldBePassed := problem.Kind == plan.Unfilled && slices.ContainsFunc(action.Arguments, isDeclared)
		return problem.Kind > plan.UnusablePattern && !couldBePassed
	})
}

func isRefusal(problem plan.Problem) bool { return problem.Kind != plan.UnusablePattern }

func isAbsence(problem plan.Problem) bool {
	return problem.Kind == plan.Missing || problem.Kind == plan.Unfilled
}

func callProblem(found plan.Problem, call *calls.Call, definition *index.Definition) lint.Problem {
	problem := found.Problem
	problem.Related = []lint.Related{{File: definition.File, Span: definition.Span, Message: "the action"}}
	if declared, ok := definition.Arguments[found.Subject]; ok {
		problem.Related = []lint.Related{{File: definition.File, Span: declared, Message: "declared here"}}
	}
	var isVerbatim, isGiven bool
	for _, arg := range call.Args {
		isVerbatim = isVerbatim || arg.NameSpan == found.Span && arg.NameVerbatim
		isGiven = isGiven || arg.Name == found.Meant
	}
	if found.Meant != "" && !isGiven {
		written := calls.Name{Text: found.Subject, Span: found.Span, Verbatim: isVerbatim}
		problem.Fixes = replaceWord(written, found.Meant)
	}
	if isAbsence(found) && !call.Plan(calls.Name{}).HasBare(found.Subject) {
		problem.Fixes = passArgument(call, found.Subject, found.Choices)
	}
	return problem
}

// passArgument offers to add an argument to a call: with each of its choices, or else with a place to type its value.
func passArgument(call *calls.Call, name string, choices []string) (fixes []lint.Fix) {
	if choices == nil {
		choices = []string{""}
	}
	for _, value := range choices {
		fixes = append(fixes, lint.Fix{Title: "Add --arg " + name + "=" + value, Edits: call.AddArg(name, value)})
	}
	return source.Manual(fixes)
}
