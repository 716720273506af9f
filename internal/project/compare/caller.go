package compare

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/index"
)

// This file pairs the calls of two versions, and judges each pair.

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
	sameWork := func(x *call) string { return fmt.Sprintln(x.in.Path, x.action, x.projects, x.exactArguments) }
	p.by(narrowed(sameWork, func(x *call) string { return fmt.Sprintln(x.profile, x.expression, x.exactOthers) }))
	byProfile(&p, narrowed(sameWork, func(x *call) string { return x.others }))
	byProfile(&p, sameWork)
	p.by(narrowed(sameWork, func(x *call) string { return x.holder }))
	p.by(sameWork)
	allButName := func(x *call) string { return fmt.Sprintln(x.in.Path, x.projects, x.others, x.arguments) }
	byProfile(&p, narrowed(allButName, func(x *call) string { return x.action }))
	byProfile(&p, narrowed(allButName, func(x *call) string { return x.written })) // it has missed its action's rename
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

// byProfile pairs the calls that have the same key and profile, first those that take it from the same variable.
func byProfile(p *pairing[*call], keyOf func(*call) string) {
	p.by(narrowed(keyOf, func(x *call) string { return x.profile + x.variable }))
	p.by(narrowed(keyOf, func(x *call) string { return x.profile }))
}

// byArguments pairs the calls that have the same key and arguments, first those with the same profile.
func byArguments(p *pairing[*call], keyOf func(*call) string) {
	sameArguments := narrowed(keyOf, func(x *call) string { return x.arguments })
	byProfile(p, sameArguments)
	p.by(sameArguments)
}

// byDetails pairs all the calls that have the same key, first those that have more in common.
func byDetails(p *pairing[*call], keyOf func(*call) string) {
	byArguments(p, keyOf)
	byProfile(p, keyOf)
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
	if isSame && hasSameWords && old.in == new.in && looserValue(old, new) == "" {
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
		if old.hasTwin {
			concern.State += old.arguments
		}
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
