package compare

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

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
	// others are its projects and its other options, which no rule judges. They and the arguments are redacted.
	arguments, others string
	// These have the secrets too, and the words that are not known until run time. They are not for output.
	exactArguments, exactOthers string
	// projects tell two calls of one action apart.
	projects []string
	// unknownProjects are as in [calls.Call].
	unknownProjects []string
	// isExample says that the call is in a document, and so does not run.
	isExample bool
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
	words := c.written + c.others + c.arguments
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
		one.arguments, one.exactArguments = argumentsOf(scanned, v.text)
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
	for _, stray := range strays {
		profile := cmp.Or(stray.Text, unknownValue)
		found = append(found, &call{span: stray.Span, profile: profile, holder: stray.Variable})
	}
	return found
}

// isAction reports whether either side has an action with the name.
func (c *comparer) isAction(name string) bool {
	return c.previous[reference{index.Action, name}] != nil || c.After.Index.HasAction(name)
}

// judgeCalls compares the calls of all the changed callers at once, since a call may move from one to another.
func (c *comparer) judgeCalls() {
	p := c.pairCalls()
	c.judgeGoneCalls(p)
	markTied(p)
	for _, pair := range p.pairs {
		c.judgeCall(pair[0], pair[1])
	}
	for _, new := range p.news {
		c.judgeCall(nil, new)
	}
}

// pairCalls gives each old call the new one that has the most in common with it.
func (c *comparer) pairCalls() (p pairing[*call]) {
	for _, change := range c.Changes {
		if change.Kind != index.Caller || change.old != nil && change.old.err != nil {
			continue
		}
		for _, old := range c.callsOf(change.old) {
			old.in = change
			old.action = cmp.Or(c.renames[old.written], old.written)
			p.olds = append(p.olds, old)
		}
		for _, new := range c.callsOf(change.new) {
			new.in = change
			p.news = append(p.news, new)
		}
	}
	// First within each file. The projects come before the profile, so that two calls cannot swap profiles unseen.
	sameWork := func(x *call) string {
		return fmt.Sprintln(x.in.Path, x.action, x.projects, x.exactArguments, x.holder)
	}
	p.by(narrowed(sameWork, func(x *call) string { return fmt.Sprintln(x.profile, x.expression, x.exactOthers) }))
	p.by(narrowed(sameWork, func(x *call) string { return fmt.Sprintln(x.profile, x.others) }))
	p.by(narrowed(sameWork, func(x *call) string { return x.profile }))
	p.by(sameWork)
	allButName := func(x *call) string { return fmt.Sprintln(x.in.Path, x.projects, x.others, x.arguments, x.profile) }
	p.by(narrowed(allButName, func(x *call) string { return x.action }))
	p.by(narrowed(allButName, func(x *call) string { return x.written })) // it has missed its action's rename
	byDetails(&p, func(x *call) string { return fmt.Sprintln(x.in.Path, x.action, x.projects) })
	byDetails(&p, func(x *call) string { return fmt.Sprintln(x.in.Path, x.action) })
	// Then the calls that moved to another file. An example in a document does not vouch for a call that runs.
	byArguments(&p, func(x *call) string { return fmt.Sprintln(x.isExample, x.action, x.projects) })
	byArguments(&p, func(x *call) string { return fmt.Sprintln(x.isExample, x.action) })
	byDetails(&p, inRenamedScript)
	return p
}

// inRenamedScript recognises a call whose script was renamed and edited, and so seems to be removed and added.
// That is a guess, so it only finds a profile that was dropped, and never excuses one that the new script has.
func inRenamedScript(x *call) string {
	isInLastingFile := x.in.old != nil && x.in.new != nil
	hasNewProfile := x.in.old == nil && x.profile != ""
	if isInLastingFile || hasNewProfile || x.isExample || x.projects == nil {
		return ""
	}
	return fmt.Sprintln(filepath.Dir(x.in.Path), filepath.Ext(x.in.Path), x.action, x.projects)
}

// byArguments pairs the calls that have the same key and arguments, first those with the same profile.
func byArguments(p *pairing[*call], keyOf func(*call) string) {
	p.by(narrowed(keyOf, func(x *call) string { return x.arguments + " " + x.profile }))
	p.by(narrowed(keyOf, func(x *call) string { return x.arguments }))
}

// byDetails pairs all the calls that have the same key, first those that have more in common.
func byDetails(p *pairing[*call], keyOf func(*call) string) {
	byArguments(p, keyOf)
	p.by(narrowed(keyOf, func(x *call) string { return x.profile }))
	p.by(keyOf)
}

// addEdit adds an edit about the call to the change of its caller.
func (c *call) addEdit() *Edit {
	edit := &Edit{Key: "calls." + c.action, Label: "call of " + message.Quote(c.action)}
	if c.action == "" {
		edit = &Edit{Key: "calls", Label: "call that was not checked"}
	}
	c.in.Edits = append(c.in.Edits, edit)
	return edit
}

// judgeCall compares two versions of a call. old is nil for a new call.
func (c *comparer) judgeCall(old, new *call) {
	if old == nil {
		old = &call{written: new.written}
	}
	isSame := old.written == new.written && old.profile == new.profile && old.expression == new.expression
	hasSameWords := old.exactArguments == new.exactArguments && old.exactOthers == new.exactOthers
	if isSame && hasSameWords && old.in == new.in {
		return
	}
	edit := new.addEdit()
	edit.After = new.String()
	if old.in == new.in {
		edit.Before = old.String()
	} else if old.in != nil {
		old.addEdit().Before = old.String()
		new.in.isTied = true
	}
	if old.profile == unknownValue && new.profile == unknownValue && old.in != new.in {
		c.judgeMovedVariable(old, new, edit)
	}
	c.judgeExpression(old, new, edit)
	// If the call keeps its profile, any change is the action's, and reported there.
	if old.profile == new.profile || new.wasStray {
		return
	}
	// A call with no profile of its own has its action's.
	own := c.profileOf(new.action)
	was := cmp.Or(old.profile, own)
	is := cmp.Or(new.profile, own)
	if previous := c.previous[reference{index.Action, old.written}]; old.in != nil && previous != nil {
		was = cmp.Or(old.profile, previous.member.Facts.NameAt(format.AutomationProfile))
	}
	if isLooser, isCertain := compat.ProfileChange(was, is); isLooser {
		concern := looserCall(new.action, was, is, isCertain)
		concern.State = fmt.Sprintln(is, new.projects) // a line for one project's call does not accept another's
		c.reportProfile(new.in, edit, was, is, concern, new.span)
	}
}

// profileOf returns the profile that an action has now, or "".
func (c *comparer) profileOf(action string) string {
	if actions := c.After.Index.Defining(index.Action, action); actions != nil {
		return actions[0].NameAt(format.AutomationProfile)
	}
	return ""
}

// looserCall is the concern for a call of an action that ran with one profile, and runs with another.
func looserCall(action, was, is string, isCertain bool) compat.Concern {
	concern := compat.Concern{
		Risk: compat.Loosened, Subject: action,
		Cause: "This call runs " + message.Quote(action) + " with " + describe(is) + " instead of " + describe(was),
		Help:  "Keep " + describe(was) + ", or have the change reviewed",
	}
	switch {
	case action == "":
		concern.Risk = compat.Unchecked
		concern.Subject = "--automation-profile"
		concern.Cause = "This automation profile is new here, and which call gets it is not known until run time"
		concern.Help = strayHelp
	case is == unknownValue:
		concern.Risk = compat.Unchecked
		concern.Help = "Write the profile's name in the call"
	case isCertain:
		concern.Cause += ", so it has less oversight"
	default:
		concern.Cause += ", so it may have less oversight"
		concern.Help = "Check that it is as strict as before"
	}
	return concern
}

func describe(profile string) string {
	switch profile {
	case "":
		return "the default profile"
	case unknownValue:
		return "a profile that is not known until run time"
	}
	return message.Quote(profile)
}
