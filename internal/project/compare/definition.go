package compare

import (
	"maps"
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
	before := c.load(change.old)
	after := c.loadLike(before, change.new)
	if after != nil {
		c.compareFiles(change, before, after)
	}
	change.LoadsDifferently = change.Edits != nil
	if change.old == nil {
		return
	}
	if before.Top == nil {
		c.reportUnparsed(change, after)
	}
	isLost := c.isNameLost(change)
	change.LosesName = isLost && (change.new == nil || change.new.name != "")
	if isLost && c.wasInUse(change.old, before) {
		c.reportLostName(change, after)
	}
}

// loadLike loads the new version, and leaves unset each variable that was unset at the base.
// Otherwise adding a value to `env` would look like an edit of the action.
func (c *comparer) loadLike(before *loader.File, v *version) *loader.File {
	if before == nil || v == nil {
		return c.load(v)
	}
	settings := v.place.Settings()
	settings.Env = maps.Clone(settings.Env)
	for variable := range loader.References(before.YAML.Source) {
		if _, hadValue := before.Env(variable.Name); !hadValue {
			delete(settings.Env, variable.Name)
		}
	}
	return c.linter.Load(v.text, settings)
}

// compareFiles compares a change's file with its old version, or with each file whose place it takes.
func (c *comparer) compareFiles(change *Change, before, after *loader.File) {
	compare := comparisons[change.Kind]
	replaced := c.replacedBy(change)
	if replaced == nil || len(replaced) == 1 && replaced[0] == change.old {
		c.addEdits(change, compare(before, after), after)
		return
	}
	if len(replaced) == 1 && c.After.Index.Defining(change.Kind, replaced[0].name) == nil {
		change.predecessor = replaced[0]
	}
	for i, old := range replaced {
		change.replaced = old
		edits := compare(c.load(old), after)
		if i > 0 { // the first shows what the file holds
			edits = slices.DeleteFunc(edits, func(edit compat.Edit) bool { return !hasConcern(edit) })
		}
		c.addEdits(change, edits, after)
	}
	change.replaced = replaced[0]
}

func (c *comparer) addEdits(change *Change, edits []compat.Edit, after *loader.File) {
	for _, found := range edits {
		edit := &Edit{
			Key: found.Key, Label: found.Label,
			Before: found.Before, After: found.After, IsProse: found.IsProse,
		}
		change.Edits = append(change.Edits, edit)
		for _, concern := range found.Concerns {
			if concern.IfSilenced && showsError(change.new) {
				continue
			}
			if change.replaced != nil {
				other := message.Quote(change.replaced.rooted)
				concern.Cause += ". It is compared with " + other + ", whose place it takes"
			}
			if change.Kind == index.Action && found.Key == format.AutomationProfile.Name {
				was, _ := found.Before.(string)
				is, _ := found.After.(string)
				c.reportProfile(change, edit, was, is, concern, spanOf(concern, after))
			} else {
				c.report(change, edit, concern, spanOf(concern, after))
			}
		}
	}
}

// spanOf returns the place of a concern. One about a whole file that does not parse stands at its first fault.
func spanOf(concern compat.Concern, file *loader.File) source.Span {
	if concern.Path == nil && len(file.YAML.Problems) > 0 {
		return file.YAML.Problems[0].Span
	}
	if file.Top == nil {
		return source.Span{}
	}
	return file.SpanAt(concern.Path)
}

// reportUnparsed deals with a file that did not parse at the base. Repairing it is no finding. An actor or a
// profile that is in use and still does not parse most likely is a template, and takes effect all the same.
func (c *comparer) reportUnparsed(change *Change, after *loader.File) {
	isTemplate := change.Kind != index.Action && after != nil && after.Top == nil
	isInUse := func() bool {
		return c.After.Index.Using(change.Kind, change.Name) != nil || c.isCalledProfile(change.Kind, change.Name)
	}
	if !isTemplate || change.old.text == change.new.text || !isInUse() {
		c.note(change.Path, "not compared with "+c.Ref+": it does not parse there, or is larger than 4 MiB")
		return
	}
	cause := "The " + change.Kind.String() + " changed, and cannot be compared, since it does not parse as YAML"
	c.reportIncomparable(change, cause, "Make it plain YAML in UTF-8, or have the change reviewed")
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
		isInProject := !other.Context && place != nil && pathOf(place.Config) == pathOf(old.place.Config)
		return isInProject || old.kind != index.Action
	}
	return !slices.ContainsFunc(c.After.Index.Defining(old.kind, old.name), isCopy)
}

// wasInUse reports whether losing a file's name can break something.
func (c *comparer) wasInUse(old *version, file *loader.File) bool {
	if old.kind != index.Action {
		isNamedByAction := slices.ContainsFunc(c.After.Index.Using(old.kind, old.name), isInPaths)
		return isNamedByAction || c.isCalledProfile(old.kind, old.name)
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
		effect = ", and an action or a call still names it"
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
		concern.Help = "Give the variable a value with --env, or under 'env' in the config on both sides"
	default:
		concern.Cause = subject + " was renamed to " + message.Quote(change.Name) + effect
		concern.Help = "Keep the old name until nothing uses it"
	}
	c.report(change, edit, concern, spanOf(concern, after))
}

// mayBeSameName reports whether one name has a variable, and some value of it gives the other.
func mayBeSameName(old, new *version) bool {
	if strings.Contains(old.name, "${") == strings.Contains(new.name, "${") {
		return false
	}
	return old.member.Facts.MayDefine(new.name) || new.member.Facts.MayDefine(old.name)
}
