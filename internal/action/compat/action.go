package compat

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/schema"
)

// Actions returns the edits from one version of an action to the next, in the order of the format's keys.
// If before is nil or does not parse, the edits list what the action has, and have no concerns.
func Actions(before, after *loader.File) []Edit {
	isNew := before == nil || before.Top == nil
	switch {
	case after.Top == nil && isNew:
		return nil
	case after.Top == nil:
		return unparsedFile(after.YAML.Source, noLongerLoads("The action"))
	}
	c := comparison{after: reader{after, before}.version()}
	if isNew {
		c.contents()
		c.drop(func(Concern) bool { return true })
		return c.edits
	}
	c.before = reader{before, after}.version()
	c.keys()
	// No call of an archived action worked. Making it available again is like adding it, and no concern.
	if c.before.top[format.State].data == string(schema.Archived) {
		c.drop(isAboutCalls)
	}
	return c.edits
}

// ContentOf returns a text that recognises an action after it was both renamed and moved.
// It is "" unless the description and the definition of done load.
func ContentOf(file *loader.File) string {
	description := file.Top.Loaded(format.Description)
	done := file.Top.Loaded(format.DefinitionOfDone)
	if description == nil || done == nil {
		return ""
	}
	return description.Text + "\x00" + done.Text
}

// A comparison collects the edits between two versions of an action.
type comparison struct {
	before, after version
	edits         []Edit
}

func (c *comparison) keys() {
	renamed := c.renamedArguments()
	for _, key := range slices.Concat(format.ActionKeys, format.DomainKeys) {
		switch {
		case c.after.top[key].isBroken:
			c.key(key)
		case key == format.Arguments:
			c.arguments(renamed)
		case key == format.Invariants:
			c.invariants()
		case key == format.InputsSchema:
			c.inputsSchema()
		default:
			c.key(key)
		}
	}
	c.placeholders(renamed)
	c.variables()
}

// contents lists what a reviewer of a new action should see.
func (c *comparison) contents() {
	for _, key := range format.ActionKeys {
		isUsual := key.Type != format.Boolean && c.after.top[key].equals(defaultOf(key))
		if !isUsual && key != format.Name && key != format.Arguments && key != format.Invariants {
			c.key(key)
		}
	}
	c.arguments(nil)
	c.invariants()
	c.variables()
}

// key compares a key at the top of the action as a whole.
func (c *comparison) key(key *format.Key) {
	change := change{message.Quote(key.Name), c.before.top[key], c.after.top[key]}
	if change.was.equals(change.is) {
		return
	}
	edit := Edit{Key: key.Name, Label: change.what, Before: change.was.shown, After: change.is.shown}
	edit.IsProse = (key.Templated || key == format.LongDescription) && !change.was.isBroken && !change.is.isBroken
	if rule := c.ruleFor(key); rule != nil {
		edit.Concerns = about(change.judge(rule), key.Name, change.is.data, key.Name)
	}
	c.edits = append(c.edits, edit)
}

// ruleFor returns what judges a key, or nil if the key is only for a reviewer to judge.
func (c *comparison) ruleFor(key *format.Key) func(change) []Concern {
	switch key {
	case format.State:
		return judgeState
	case format.Reusable:
		return judgeReusable
	case format.ReadOnly:
		return judgeReadOnly
	case format.AutomationProfile:
		return judgeProfile
	case format.ExecutionActor:
		return c.judgeExecutor
	case format.ReviewActor:
		return c.judgeReviewer
	case format.InvariantActor:
		return func(c change) []Concern { return judgeRemoval(c, "no actor settles conflicts between invariants") }
	case format.Arguments, format.Invariants, format.InputsSchema: // these come here only if they do not load
		return func(change) []Concern { return nil }
	}
	return nil
}

func (c *comparison) variables() {
	for _, i := range unmatched(c.after.variables, c.before.variables) {
		name := c.after.variables[i]
		edit := Edit{Key: "variables." + name, Label: "variable " + message.Quote(name), After: "${" + name + "}"}
		c.edits = append(c.edits, edit)
	}
}

// drop removes some concerns, and keeps their edits.
func (c *comparison) drop(isDropped func(Concern) bool) {
	for i := range c.edits {
		c.edits[i].Concerns = slices.DeleteFunc(c.edits[i].Concerns, isDropped)
	}
}

// isAboutCalls reports whether a concern is that calls break, or that they may.
func isAboutCalls(concern Concern) bool {
	switch concern.Path[0] {
	case format.State.Name, format.Arguments.Name, format.InputsSchema.Name:
		return true
	}
	return concern.Risk == Breaking
}
