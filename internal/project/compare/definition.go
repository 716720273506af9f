package compare

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/schema"
)

var comparisons = map[index.Kind]func(before, after *loader.File) []compat.Edit{
	index.Action:  compat.Actions,
	index.Actor:   compat.Actors,
	index.Profile: compat.Profiles,
}

// judgeDefinition compares two versions of an action, an actor or a profile.
func (c *comparer) judgeDefinition(change *Change) {
	before, after := c.load(change.old), c.load(change.new)
	if change.old == nil && change.Kind != index.Action {
		before = c.otherDefinition(change.new)
	}
	if after != nil {
		for _, found := range comparisons[change.Kind](before, after) {
			c.addEdit(change, found, after)
		}
	}
	change.LoadsDifferently = change.Edits != nil
	if change.old == nil {
		return
	}
	if before.Top == nil {
		c.note(change.Path, "not compared with "+c.Ref+": it does not parse there, or is larger than 4 MiB")
	}
	isLost := c.isNameLost(change)
	change.LosesName = isLost && (change.new == nil || change.new.name != "")
	if isLost && c.wasInUse(change.old, before) {
		c.reportLostName(change, after)
	}
}

// otherDefinition returns the file that already defines the name of a new actor or profile, or nil.
// No rule reports such a copy, and either may be the one that takes effect.
func (c *comparer) otherDefinition(new *version) *loader.File {
	for _, other := range c.After.Index.Defining(new.kind, new.name) {
		if other.ID != new.place.ID && c.Before.At(other.ID) != nil {
			file, _ := other.Origin.Load()
			return file
		}
	}
	return nil
}

func (c *comparer) addEdit(change *Change, found compat.Edit, after *loader.File) {
	edit := &Edit{Key: found.Key, Label: found.Label, Before: found.Before, After: found.After, IsProse: found.IsProse}
	change.Edits = append(change.Edits, edit)
	for _, concern := range found.Concerns {
		if concern.IfSilenced && showsError(change.new) {
			continue
		}
		var span source.Span
		if after.Top != nil {
			span = after.SpanAt(concern.Path)
		}
		c.report(change, edit, concern, span)
	}
}

// showsError reports whether the run fails anyway, for an error in the file.
func showsError(v *version) bool {
	return slices.ContainsFunc(v.member.Diagnostics, func(d lint.Diagnostic) bool {
		return d.Rule.Severity == lint.Error && d.Severity == lint.Error
	})
}

// isNameLost reports whether nothing defines a change's old name now, or that is not known.
func (c *comparer) isNameLost(change *Change) bool {
	old, new := change.old, change.new
	if old.name == "" || new != nil && new.name == old.name {
		return false
	}
	if new != nil && new.name == "" && showsError(new) {
		return false
	}
	// An action of that name in another project, or outside the paths given, is another action.
	isCopy := func(other *index.Facts) bool {
		place := c.After.At(other.ID)
		return old.kind != index.Action || !other.Context && place != nil && pathOf(place.Config) == pathOf(old.place.Config)
	}
	return !slices.ContainsFunc(c.After.Index.Defining(old.kind, old.name), isCopy)
}

// wasInUse reports whether losing a file's name can break something.
func (c *comparer) wasInUse(old *version, file *loader.File) bool {
	if old.kind != index.Action {
		return slices.ContainsFunc(c.After.Index.Using(old.kind, old.name), isInPaths)
	}
	if state := file.Top.Loaded(format.State); state != nil && state.Text == string(schema.Archived) {
		return false
	}
	return file.Loads() || !c.linter.Lint(old.member.Input(old.text)).Refused
}

// reportLostName reports a removal or a rename. after is nil for a removal.
func (c *comparer) reportLostName(change *Change, after *loader.File) {
	subject := "The " + change.Kind.String() + " " + message.Quote(change.OldName)
	effect := ", so every call of it fails"
	if change.Kind != index.Action {
		effect = ", and an action still names it"
	}
	concern := compat.Concern{Risk: compat.Breaking, Subject: change.OldName, Path: []any{format.Name.Name}}
	edit := change.edit(format.Name.Name, message.Quote(format.Name.Name))
	if after == nil {
		edit.Before = change.OldName
		concern.Cause = subject + " was removed" + effect
		concern.Help = "Keep it until nothing uses it"
		c.report(change, edit, concern, source.Span{})
		return
	}
	concern.State = change.new.name
	switch {
	case change.new.name == "":
		concern.Risk = compat.Unchecked
		concern.Cause = subject + " no longer has a name that loads, so it cannot be compared"
		concern.Help = "Correct the name"
	case mayBeSameName(change.old, change.new):
		concern.Risk = compat.Unchecked
		concern.Cause = subject + " is now called " + message.Quote(change.Name) + ", which may be another name"
		concern.Help = "Give the variable a value with --env, or under 'env' in the config"
	default:
		concern.Cause = subject + " was renamed to " + message.Quote(change.Name) + effect
		concern.Help = "Keep the old name until nothing uses it"
	}
	var span source.Span
	if after.Top != nil {
		span = after.SpanAt(concern.Path)
	}
	c.report(change, edit, concern, span)
}

// mayBeSameName reports whether one name has a variable, and some value of it gives the other.
func mayBeSameName(old, new *version) bool {
	if strings.Contains(old.name, "${") == strings.Contains(new.name, "${") {
		return false
	}
	return old.member.Facts.MayDefine(new.name) || new.member.Facts.MayDefine(old.name)
}

// judgeUnchecked reports the files that are still there, and that the run no longer checks.
func (c *comparer) judgeUnchecked() {
	for _, change := range c.Changes {
		if change.new == nil || change.new.unchecked == "" {
			continue
		}
		w := weakening{
			subject: change.new.unchecked, keys: []string{"exclude", "include", "callers"},
			cause: "%s " + change.new.unchecked, help: "Keep it checked", saysIs: true,
		}
		if !change.old.place.Config.Equal(change.new.place.Config) {
			c.weaken(change.old.place, change.new.place, w)
			continue
		}
		edit := change.edit("file", "file")
		edit.After = change.new.unchecked
		c.report(change, edit, w.concern([]string{change.new.rooted}), source.Span{})
	}
}
