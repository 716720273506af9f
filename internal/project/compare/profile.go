package compare

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
)

// This file ties the names of automation profiles, in actions and in calls, to the files that define them.

// reportProfile reports a concern that an action or a call has another profile, unless their files dispel it.
func (c *comparer) reportProfile(change *Change, edit *Edit, was, is string, concern compat.Concern, at source.Span) {
	old, new := c.versionsOfProfile(is)
	areCustom := format.IsNamespaced(was) && format.IsNamespaced(is)
	isNew := new != nil && c.previous[reference{index.Profile, is}] == nil && (old == nil || old.name != is)
	change.isTied = change.isTied || areCustom || isNew
	if areCustom && c.isNoLooser(was, new) {
		return
	}
	if finding := c.report(change, edit, concern, at); finding != nil && isNew {
		finding.NewProfile = c.load(new)
	}
}

// staysAsStrict reports whether a profile is known to be no looser than an earlier version, which may be nil.
func staysAsStrict(earlier, later *loader.File) bool {
	if earlier == nil || slices.ContainsFunc(compat.Profiles(earlier, later), hasConcern) {
		return false
	}
	// Mending what could not be read is no concern, so only the way back shows it.
	isUnchecked := func(concern compat.Concern) bool { return concern.Risk == compat.Unchecked }
	return !slices.ContainsFunc(compat.Profiles(later, earlier), func(edit compat.Edit) bool {
		return slices.ContainsFunc(edit.Concerns, isUnchecked)
	})
}

// versionsOfProfile returns the versions of the one file that defines a custom profile now, or nil.
func (c *comparer) versionsOfProfile(name string) (old, new *version) {
	definers := c.After.Index.Defining(index.Profile, name)
	if len(definers) != 1 || !format.IsNamespaced(name) { // no file takes the place of a built-in profile
		return nil, nil
	}
	if old, new = c.readBoth(definers[0].ID); new != nil {
		return old, new
	}
	for _, change := range c.Changes { // an earlier commit has today's index, and may have had the file elsewhere
		if change.Kind == index.Profile && change.new != nil && change.new.name == name {
			return change.old, change.new
		}
	}
	return nil, nil
}

// isNoLooser reports whether a profile's file is as strict as the one that defined another name at the base.
func (c *comparer) isNoLooser(was string, new *version) bool {
	before := c.load(c.baseDefinition(index.Profile, was))
	if before == nil || before.Top == nil || new == nil {
		return false
	}
	return !slices.ContainsFunc(compat.Profiles(before, c.load(new)), hasConcern)
}

func (c *comparer) isCalledProfile(kind index.Kind, name string) bool {
	return kind == index.Profile && c.calledProfiles()[name] != nil
}

// findCalledProfiles returns the places at which the callers that the run checks name each profile.
func (c *comparer) findCalledProfiles() map[string][]source.Related {
	places := map[string][]source.Related{}
	for _, place := range c.After.Callers() {
		member, _ := c.After.Member(place)
		if !member.Is(index.Caller) || !member.IsReported() {
			continue
		}
		text, _ := c.After.ReadText(place) // the run reports the error
		file := &source.NamedText{Path: place.Path, Text: text}
		for _, one := range c.callsOf(c.versionOf(member, text)) {
			named := source.Related{File: file, Span: one.span, Message: "named here"}
			places[one.profile] = appendUse(places[one.profile], named)
		}
	}
	return places
}
