package compare

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file reads the calls of one version of a caller.

// unknownValue stands for a word that is not known until run time.
const unknownValue = "…"

// call is a call in the form in which two are compared. A stray profile, which could not be tied to an
// action, is a call with no action.
type call struct {
	in *Change
	// span is that of the profile, or else of the action's name.
	span source.Span
	// written is the action's name in the call, and action its name after the change.
	written, action string
	// profile is "" if the call has none of its own.
	profile string
	// variable is the name in a profile that is not known until run time.
	variable string
	// choices are the built-in profiles that such a word spells out.
	choices []string
	// expression is all of such a word, and condition what decides between its profiles. They are not for output.
	expression, condition string
	// args are sorted by name, and arguments is their text. Either may hold a password.
	args      []plan.Arg
	arguments string
	// others are its projects and its other options, which no rule judges. They are redacted.
	others string
	// These also tell apart secrets, and the words that are not known until run time. They are not for output.
	exactArguments, exactOthers string
	// projects tell two calls of one action apart.
	projects []string
	// unknownProjects are as in [calls.Call].
	unknownProjects []string
	// isExample says that the call is in a document, and so does not run.
	isExample bool
	// hasTwin says that its file has another call with the same action and projects.
	hasTwin bool
	// wasStray says that the file had its profile already, where no call could be tied to it.
	wasStray bool
	// holder is the variable that has a stray profile as its value, or "" if that follows the option itself.
	holder string
	// values are all those of its file. A profile that is not known until run time may be any of them.
	values []string
	// ownValues are those of its variable.
	ownValues []string
}

func (c *call) String() string {
	words := c.written + c.others + argumentsOf(c.args, shownValue)
	if c.profile != "" {
		words += " --automation-profile " + c.profile
	}
	return secret.Mask(strings.TrimSpace(words))
}

// callsOf returns the calls in a version of a caller, which may be nil.
func (c *comparer) callsOf(v *version) (found []*call) {
	if v == nil {
		return nil
	}
	script := v.member.Facts.Script
	isExample := calls.IsDocument(v.rooted, v.text)
	strays := script.StrayProfiles(v.rooted, v.text)
	values, byVariable := valuesAmong(strays)
	for _, scanned := range script.Calls {
		name, _ := scanned.Action(c.isAction)
		one := &call{span: name.Span, written: name.Text, action: name.Text, isExample: isExample, values: values}
		one.args = byName(scanned.Args)
		one.arguments = argumentsOf(one.args, knownValue)
		one.exactArguments = argumentsOf(one.args, func(arg plan.Arg) string { return exactValue(arg, v.text) })
		one.others = othersOf(scanned, name)
		one.exactOthers = exactOthersOf(scanned, name, v.text)
		one.projects = scanned.Projects
		one.unknownProjects = scanned.UnknownProjects
		if scanned.Profile != nil {
			one.profile = cmp.Or(scanned.Profile.Text, unknownValue)
			one.span = scanned.Profile.Span
		}
		if one.profile == unknownValue {
			word := one.span.In(v.text)
			one.variable = variableIn(word)
			one.ownValues = byVariable[message.Fold(one.variable)]
			one.choices = choicesIn(word)
			one.expression = tokensOf(word)
			one.condition = conditionIn(word)
		}
		found = append(found, one)
	}
	markTwins(found)
	for _, stray := range strays {
		profile := cmp.Or(stray.Text, unknownValue)
		found = append(found, &call{span: stray.Span, profile: profile, holder: stray.Variable})
	}
	return found
}

func markTwins(all []*call) {
	first := map[string]*call{}
	for _, one := range all {
		key := fmt.Sprintln(one.written, one.projects)
		if twin := first[key]; twin != nil {
			twin.hasTwin = true
			one.hasTwin = true
		} else {
			first[key] = one
		}
	}
}

// isAction reports whether either side has an action with the name.
func (c *comparer) isAction(name string) bool {
	return c.previous[reference{index.Action, name}] != nil || c.After.Index.HasAction(name)
}
