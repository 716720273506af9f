package compare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/secret"
)

// unknownValue stands for a word that is not known until run time.
const unknownValue = "…"

// call is a call in the form in which two are compared.
type call struct {
	*calls.Call
	name calls.Name
	// action is the action's name after the change. profile is "" if the call has none of its own.
	action, profile, arguments string
}

func (c *call) String() string {
	words := c.name.Text + c.arguments
	if c.profile != "" {
		words += " --automation-profile " + c.profile
	}
	return secret.Mask(words)
}

// callsOf returns the calls of a version, which may be nil. renames is nil for the new side.
func (c *comparer) callsOf(v *version, renames map[string]string) (found []*call) {
	if v == nil {
		return nil
	}
	for i := range v.member.Facts.Script.Calls {
		one := &call{Call: &v.member.Facts.Script.Calls[i]}
		one.name, _ = one.Action(c.isAction)
		one.action = cmp.Or(renames[one.name.Text], one.name.Text)
		if one.Profile != nil {
			one.profile = cmp.Or(one.Profile.Text, unknownValue)
		}
		var arguments []string
		for _, arg := range one.Args {
			if arg.Dynamic {
				arg.Value = unknownValue
			}
			arguments = append(arguments, " --arg "+arg.Name+"="+arg.Value)
		}
		slices.Sort(arguments)
		one.arguments = strings.Join(arguments, "")
		found = append(found, one)
	}
	return found
}

// isAction reports whether either side has an action with the name.
func (c *comparer) isAction(name string) bool {
	return c.previous[name] != nil || c.After.Index.HasAction(name)
}

// judgeCaller compares the calls in two versions of a caller. Their order makes no difference.
func (c *comparer) judgeCaller(change *Change) {
	olds, news := c.callsOf(change.old, c.renames), c.callsOf(change.new, nil)
	partners := map[*call]*call{}
	for _, keyOf := range []func(*call) [3]string{
		func(c *call) [3]string { return [3]string{c.action, c.profile, c.arguments} },
		func(c *call) [3]string { return [3]string{c.action, c.profile} },
		func(c *call) [3]string { return [3]string{c.action} },
	} {
		waiting := map[[3]string][]*call{}
		for _, old := range olds {
			if partners[old] == nil {
				waiting[keyOf(old)] = append(waiting[keyOf(old)], old)
			}
		}
		for _, new := range news {
			if key := keyOf(new); partners[new] == nil && len(waiting[key]) > 0 {
				partners[new] = waiting[key][0]
				partners[partners[new]] = new
				waiting[key] = waiting[key][1:]
			}
		}
	}
	for _, new := range news {
		c.judgeCall(change, partners[new], new)
	}
	for _, old := range olds {
		if partners[old] == nil {
			edit := editOfCall(old)
			edit.Before = old.String()
			change.Edits = append(change.Edits, edit)
		}
	}
	c.judgeStrayProfiles(change)
}

func editOfCall(c *call) *Edit {
	return &Edit{Key: "calls." + c.action, Label: "call of " + message.Quote(c.action)}
}

// judgeCall compares two versions of a call. old is nil for a new call.
func (c *comparer) judgeCall(change *Change, old, new *call) {
	isSame := old != nil && old.name.Text == new.name.Text && old.profile == new.profile && old.arguments == new.arguments
	if isSame {
		return
	}
	edit := editOfCall(new)
	edit.After = new.String()
	change.Edits = append(change.Edits, edit)

	own := profileOf(c.After.Index.Defining(index.Action, new.action)...)
	was := own
	hadOwn := ""
	if old != nil {
		edit.Before = old.String()
		hadOwn = old.profile
		if previous := c.previous[old.name.Text]; previous != nil && previous.member != nil {
			was = profileOf(previous.member.Facts)
		}
	}
	if hadOwn == new.profile { // any change is then the action's, and reported there
		return
	}
	if concern, isLooser := judgeOverride(new.action, cmp.Or(hadOwn, was), cmp.Or(new.profile, own)); isLooser {
		span := new.name.Span
		if new.Profile != nil {
			span = new.Profile.Span
		}
		c.report(change, edit, concern, span)
	}
}
