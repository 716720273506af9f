package compare

import (
	"regexp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file judges the --automation-profile of calls.

// profileOf returns the automation profile of the first of some actions, or "".
func profileOf(actions ...*index.Facts) string {
	for _, action := range actions[:min(len(actions), 1)] {
		for _, use := range action.Uses {
			if use.Key == format.AutomationProfile {
				return use.Name()
			}
		}
	}
	return ""
}

// profileOption matches the option and the next word, whatever quotes, commas and line breaks are between them.
var profileOption = regexp.MustCompile(`--automation-profile[\s\p{Zs}"'=,\\` + "`" + `]*([^\s"',;)\]]*)`)

// strayProfiles returns each --automation-profile that is in no checked call, if a caller has a call that may get it.
func strayProfiles(v *version) (strays []calls.Name) {
	if v == nil {
		return nil
	}
	script := v.member.Facts.Script
	isOpen := func(call calls.Call) bool { return call.Open }
	if len(script.Unchecked)+len(script.Notes) == 0 && !slices.ContainsFunc(script.Calls, isOpen) {
		return nil
	}
	isChecked := map[int]bool{} // by the start of each line
	for _, call := range script.Calls {
		if call.Profile != nil {
			isChecked[source.LineStart(v.text, call.Profile.Span.Start)] = true
		}
	}
	for _, match := range profileOption.FindAllStringSubmatchIndex(v.text, -1) {
		line := source.LineStart(v.text, match[2])
		before := strings.TrimSpace(v.text[line:match[2]])
		if !isChecked[line] && !strings.HasPrefix(before, "#") && !strings.HasPrefix(before, "//") {
			strays = append(strays, calls.Name{Text: v.text[match[2]:match[3]], Span: source.Span{Start: match[0], End: match[1]}})
		}
	}
	return strays
}

// judgeStrayProfiles reports each new --automation-profile that cannot be tied to an action.
func (c *comparer) judgeStrayProfiles(change *Change) {
	strays := strayProfiles(change.new)
	if strays == nil {
		return
	}
	known := map[string]int{}
	for _, old := range strayProfiles(change.old) {
		known[old.Text]++
	}
	for _, stray := range strays {
		known[stray.Text]--
		if mayBeLooser, _ := compat.ProfileChange("", stray.Text); known[stray.Text] >= 0 || !mayBeLooser && stray.Text != "" {
			continue
		}
		edit := &Edit{Key: "calls", Label: "call that was not checked", After: secret.Mask(stray.Span.In(change.new.text))}
		change.Edits = append(change.Edits, edit)
		c.report(change, edit, compat.Concern{
			Risk: compat.Unchecked, Subject: "--automation-profile", State: stray.Text,
			Cause: "This automation profile is new, and is in no call that could be checked, so it cannot be compared",
			Help:  "Write the action's name and the profile in the call, in a script that parses",
		}, stray.Span)
	}
}

// judgeOverride judges a call of an action that ran with one profile, and runs with another.
func judgeOverride(action, was, is string) (concern compat.Concern, isLooser bool) {
	isLooser, isCertain := compat.ProfileChange(was, is)
	describe := func(profile string) string {
		switch profile {
		case "":
			return "the default profile"
		case unknownValue:
			return "a profile that is not known until run time"
		}
		return message.Quote(profile)
	}
	concern = compat.Concern{
		Risk: compat.Loosened, Subject: action, State: is,
		Cause: "This call runs " + message.Quote(action) + " with " + describe(is) + " instead of " + describe(was),
		Help:  "Keep " + describe(was) + ", or have the change reviewed",
	}
	switch {
	case is == unknownValue:
		concern.Risk = compat.Unchecked
		concern.Help = "Write the profile's name in the call"
	case isCertain:
		concern.Cause += ", so it has less oversight"
	default:
		concern.Cause += ", so it may have less oversight"
	}
	return concern, isLooser
}
