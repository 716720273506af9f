package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/secret"
)

// This file judges a call whose profile is not known until run time.

// judgeMovedVariable reports a call that has left its variable's value behind, for a file that has a looser one.
func (c *comparer) judgeMovedVariable(old, new *call, edit *Edit) {
	isLeftBehind := func(value string) bool { return !slices.Contains(new.values, value) }
	if !slices.ContainsFunc(old.values, isLeftBehind) {
		return
	}
	for _, value := range new.values {
		if isLooserThanAll(value, old.values) {
			c.report(new.in, edit, compat.Concern{
				Risk: compat.Unchecked, Subject: new.action, State: value, Help: strayHelp,
				Cause: "This call has moved to a file where its profile may be " + describe(value),
			}, new.span)
			return
		}
	}
}

// variableIn returns the last name in a word, such as the P of "${P}" or of ${{ inputs.P }}, or a default after it.
func variableIn(word string) string {
	names := variableWord().FindAllString(afterVariable().Split(secret.Mask(word), 2)[0], -1)
	if names == nil {
		return ""
	}
	return names[len(names)-1]
}

var (
	variableWord = lazy.Pattern(`\w+(?:-\w+)*`)
	// afterVariable matches where an error message or a filter starts, or what may hold a command's password.
	afterVariable = lazy.Pattern(`:\?| \| \w+ *\}\}| -|://`)
)

// hasOtherVariable reports whether a call takes its profile from a new variable, whose value its file does not show.
// A name that the other side has too most likely passes the same value on, or belongs to a call that was reordered.
func hasOtherVariable(old, new *call) bool {
	areVariables := old.variable != "" && new.variable != "" && !strings.EqualFold(old.variable, new.variable)
	if !areVariables || old.in != new.in || new.values != nil || new.isExample {
		return false
	}
	isOldGone := calls.Mentions(new.in.new.text, old.variable) == nil
	return isOldGone && calls.Mentions(old.in.old.text, new.variable) == nil
}

// choicesIn returns the built-in profiles in a word such as {{ 'manual' if prod else 'ci' }}.
func choicesIn(word string) []string {
	isOther := func(name string) bool { return !calls.IsBuiltInProfile(name) }
	return slices.DeleteFunc(variableWord().FindAllString(word, -1), isOther)
}

// looserChoice returns the first of a call's choices that is looser than the old one in its place, or "".
func looserChoice(old, new *call) string {
	for i, is := range new.choices {
		isNewValue := slices.Contains(new.values, is) && !slices.Contains(old.values, is) // which is reported as one
		if len(old.choices) > 0 && !isNewValue && !loosensNothing(old.choices[min(i, len(old.choices)-1)], is) {
			return is
		}
	}
	return ""
}

// looserValue returns a looser profile that a call's variable now has, or "".
// The call may have turned to another variable, or two variables may have swapped their values.
func looserValue(old, new *call) string {
	if old.ownValues == nil || old.in != new.in {
		return ""
	}
	for _, is := range new.ownValues {
		_, wasInFile := slices.BinarySearch(old.values, is)
		isJudgedWhereGiven := !wasInFile && strings.EqualFold(old.variable, new.variable)
		_, wasOwn := slices.BinarySearch(old.ownValues, is)
		if !isJudgedWhereGiven && !wasOwn && isLooserThanAll(is, old.ownValues) {
			return is
		}
	}
	return ""
}

// conditionIn returns a word without its built-in profiles, if it has a condition. Otherwise it returns "".
func conditionIn(word string) string {
	if !conditionSign().MatchString(word) {
		return ""
	}
	return tokensOf(variableWord().ReplaceAllStringFunc(word, func(name string) string {
		if calls.IsBuiltInProfile(name) {
			return ""
		}
		return name
	}))
}

var conditionSign = lazy.Pattern(`&&|\bif\b| \? `)

// judgeExpression compares two versions of a word that gives the profile at run time.
func (c *comparer) judgeExpression(old, new *call, edit *Edit) {
	concern := compat.Concern{Risk: compat.Unchecked, Subject: new.action, Help: strayHelp}
	concern.State = fmt.Sprint(new.choices, new.ownValues, new.condition)
	haveConditions := old.condition != "" && new.condition != "" // which have all their variables in them
	switch looser := cmp.Or(looserChoice(old, new), looserValue(old, new)); {
	case !haveConditions && hasOtherVariable(old, new):
		// Each ends in its profile, and would read the same without the name.
		edit.Before = old.String() + old.variable
		edit.After = new.String() + new.variable
		concern.State = new.variable
		concern.Cause = "This call takes its profile from another variable, whose value is not known until run time"
	case looser != "":
		concern.Cause = "This call may now choose " + describe(looser) +
			" at run time, in the place of a stricter profile"
	case haveConditions && old.condition != new.condition && !new.isExample:
		concern.Cause = "This call chooses its profile in another way, and the outcome is not known until run time"
	default:
		return
	}
	c.report(new.in, edit, concern, new.span)
}
