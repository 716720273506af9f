package compare

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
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
		if !slices.ContainsFunc(old.values, func(was string) bool { return loosensNothing(was, value) }) {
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

func (c *comparer) reportOtherVariable(old, new *call, edit *Edit) {
	// Each ends in its profile, and would read the same without the name.
	edit.Before = old.String() + old.variable
	edit.After = new.String() + new.variable
	c.report(new.in, edit, compat.Concern{
		Risk: compat.Unchecked, Subject: new.action, State: new.variable, Help: strayHelp,
		Cause: "This call takes its profile from another variable, whose value is not known until run time",
	}, new.span)
}

// choicesIn returns the built-in profiles in a word such as {{ 'manual' if prod else 'ci' }}.
func choicesIn(word string) []string {
	isOther := func(name string) bool { return !slices.Contains(format.AutomationProfile.Values(), name) }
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

// conditionIn returns what decides between the choices in a word, or "" if it has fewer than two.
func conditionIn(word string, choices []string) string {
	if len(choices) < 2 {
		return ""
	}
	for _, choice := range choices {
		word = strings.Replace(word, choice, "", 1)
	}
	return strings.Join(tokensOf(word), " ")
}

// choiceOnOtherCondition returns a choice that a new condition may put in the place of a stricter one, or "".
func choiceOnOtherCondition(old, new *call) string {
	if old.condition == new.condition || old.condition == "" || new.condition == "" {
		return ""
	}
	for _, is := range new.choices {
		if slices.ContainsFunc(old.choices, func(was string) bool { return !loosensNothing(was, is) }) {
			return is
		}
	}
	return ""
}

func (c *comparer) reportLooserChoice(new *call, choice string, edit *Edit) {
	c.report(new.in, edit, compat.Concern{
		Risk: compat.Unchecked, Subject: new.action, State: strings.Join(new.choices, " "), Help: strayHelp,
		Cause: "This call may now choose " + describe(choice) + " at run time, in the place of a stricter profile",
	}, new.span)
}
