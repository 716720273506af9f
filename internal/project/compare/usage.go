package compare

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/plan"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project"
	"github.com/cleveragents/actionlint/internal/project/calls"
	"github.com/cleveragents/actionlint/internal/project/discover"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/schema"
)

// MostUses is how many uses one finding lists, and how many mentions.
const MostUses = 100

// use is a place in a caller that has a changed name.
type use struct {
	name   string
	place  source.Related
	caller *index.Facts
	// call is nil for a mention.
	call *plan.Call
}

// relateUses gives each change what uses its file, and each finding the places that it concerns.
func (c *comparer) relateUses() {
	names := map[string]bool{}
	for _, change := range c.Changes {
		if change.Kind == index.Action && (change.Status != Changed || change.Edits != nil) {
			names[change.Name] = true
			names[change.OldName] = true
		}
	}
	uses := c.findUses(names)
	project.Parallel(context.Background(), len(c.Changes), func(i int) {
		switch change := c.Changes[i]; change.Kind {
		case index.Action:
			c.relateCalls(change, uses)
		case index.Actor, index.Profile:
			c.relateUsers(change)
		}
	})
}

// findUses reads each caller once, and returns the uses of each name.
func (c *comparer) findUses(names map[string]bool) map[string][]use {
	if len(names) == 0 {
		return nil
	}
	callers := c.After.Callers()
	found := make([][]use, len(callers))
	members := make([]*project.Member, len(callers))
	project.Parallel(context.Background(), len(callers), func(i int) {
		members[i], found[i] = c.usesIn(callers[i], names)
	})
	isChangedName := func(name calls.Name) bool { return name.Text != "" && names[name.Text] }
	isChanged := func(call calls.Call) bool { return slices.ContainsFunc(call.Names, isChangedName) }
	uses := map[string][]use{}
	for i, member := range members {
		for _, use := range found[i] {
			uses[use.name] = append(uses[use.name], use)
		}
		if member != nil && member.Place.Calls == discover.OfChanged {
			c.distantCallers = append(c.distantCallers, member.WithCalls(isChanged))
		}
	}
	return uses
}

// usesIn returns the caller at a place and its uses of the names, or nil if it has none.
func (c *comparer) usesIn(place *discover.Place, names map[string]bool) (*project.Member, []use) {
	text, err := c.After.ReadText(place)
	if err != nil { // the run notes that
		return nil, nil
	}
	mentioned := namesIn(text, names)
	// A call may spell a name with quotes or escapes in it.
	if mentioned == nil && !strings.Contains(text, "agents") {
		return nil, nil
	}
	member, _ := c.After.Member(place)
	if !member.Is(index.Caller) {
		return nil, nil
	}
	var uses []use
	file := &source.NamedText{Path: place.Path, Text: text}
	isChecked := map[int]bool{} // by the offset of each byte of a checked call's name
	for _, call := range member.Facts.Script.Calls {
		if name, isClear := call.Action(c.isAction); isClear && names[name.Text] {
			at := source.Related{File: file, Span: name.Span, Message: "this call breaks"}
			uses = append(uses, use{name.Text, at, member.Facts, new(call.Plan(name))})
			for offset := name.Span.Start; offset < name.Span.End; offset++ {
				isChecked[offset] = true
			}
		}
	}
	for _, name := range mentioned {
		for _, span := range calls.Mentions(text, name) {
			if !isChecked[span.Start] {
				at := source.Related{File: file, Span: span, Message: "mentions it, and was not checked"}
				uses = append(uses, use{name, at, member.Facts, nil})
			}
		}
	}
	return member, uses
}

// namesIn returns those of the names that a text may mention, in one pass however many there are.
func namesIn(text string, names map[string]bool) (found []string) {
	endsWord := func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("/_-", r)
	}
	for word := range strings.FieldsFuncSeq(text, endsWord) {
		if name := strings.TrimPrefix(word, "-"); name != "" && names[name] { // as in ${ACTION:-ops/a}
			found = append(found, name)
		}
	}
	return order.Unique(found)
}

// relateCalls gives an action's breaking findings the calls that they break.
func (c *comparer) relateCalls(change *Change, uses map[string][]use) {
	for _, use := range uses[change.Name] {
		if use.call != nil {
			change.UsedBy = append(change.UsedBy, use.caller)
		}
	}
	change.UsedBy = slices.Compact(change.UsedBy)
	failing := map[*plan.Call]map[string]bool{}
	for _, edit := range change.Edits {
		for _, finding := range edit.Findings {
			if finding.Risk != compat.Breaking {
				continue
			}
			name := change.Name
			if edit.Key == format.Name.Name {
				name = change.OldName
			}
			for _, use := range uses[name] {
				switch {
				case use.call == nil:
					finding.Mentions = appendUse(finding.Mentions, use.place)
				case len(finding.Uses) < MostUses && breaks(change, finding, use.call, failing):
					finding.Uses = append(finding.Uses, use.place)
				}
			}
		}
		edit.Findings = slices.DeleteFunc(edit.Findings, func(f *Finding) bool { return c.isRetirement(change, f) })
	}
}

func appendUse(places []source.Related, place source.Related) []source.Related {
	if len(places) == MostUses {
		return places
	}
	return append(places, place)
}

// isRetirement reports whether a finding is only that an action goes which was deprecated, and which nothing calls.
// If the deprecation is part of the same change, it says so in the finding's help.
func (c *comparer) isRetirement(change *Change, f *Finding) bool {
	if f.Risk != compat.Breaking || f.Uses != nil || !endsAction(f) {
		return false
	}
	old, new := c.places(change)
	if _, wasDeprecated := old.Settings().Deprecated[change.OldName]; !wasDeprecated {
		if _, isDeprecated := new.Settings().Deprecated[change.OldName]; isDeprecated {
			f.Help = "Merge its deprecation into " + c.Ref + " first"
		}
		return false
	}
	text := "this still mentions " + message.Quote(change.OldName) + ", which is retired"
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, mention := range f.Mentions {
		c.Notes = append(c.Notes, mention.File.Note(mention.Span, text))
	}
	return true
}

func endsAction(f *Finding) bool {
	return len(f.Path) == 1 && (f.Path[0] == format.Name.Name || f.Path[0] == format.State.Name)
}

// breaks reports whether a finding is about one of the reasons why a call fails, or gets another value.
// failing keeps the result of newlyFailing for each call.
func breaks(change *Change, f *Finding, call *plan.Call, failing map[*plan.Call]map[string]bool) bool {
	if endsAction(f) || f.Path[0] == format.Reusable.Name {
		return true
	}
	if f.Argument != "" && f.Path[len(f.Path)-1] == format.Default.Name {
		isPassed := func(arg plan.Arg) bool { return arg.Name == f.Argument || arg.Name == f.RenamedTo }
		return !slices.ContainsFunc(call.Args, isPassed)
	}
	if failing[call] == nil {
		failing[call] = newlyFailing(change.old.action(), change.new.action(), *call)
	}
	if f.Argument == "" {
		return failing[call][f.Subject]
	}
	return failing[call][f.Argument] || f.RenamedTo != "" && failing[call][f.RenamedTo]
}

// action returns nil unless the version loads.
func (v *version) action() *schema.Action {
	if definition := v.member.Facts.Definition(); definition != nil {
		return definition.Action
	}
	return nil
}

// newlyFailing returns the arguments and placeholders for which a call is refused now, and was not before.
func newlyFailing(before, after *schema.Action, call plan.Call) map[string]bool {
	failing := map[string]bool{}
	if before == nil || after == nil {
		return failing
	}
	for _, problem := range plan.New(after, call).Problems {
		failing[problem.Subject] = true
	}
	for _, problem := range plan.New(before, call).Problems {
		delete(failing, problem.Subject)
	}
	return failing
}

// relateUsers gives the findings of an actor or a profile the actions that name it, and the calls that break.
func (c *comparer) relateUsers(change *Change) {
	change.UsedBy = c.After.Index.Using(change.Kind, change.Name)
	for finding := range change.Findings() {
		name := change.Name
		if finding.Risk == compat.Breaking {
			name = change.OldName
		}
		users := c.After.Index.Using(change.Kind, name)
		for _, user := range users[:min(len(users), MostUses)] {
			definition := user.Definition()
			for _, use := range user.Uses {
				if definition != nil && use.Name() == name && index.KindOf(use.Key) == change.Kind {
					span := definition.Uses[use.Key]
					place := source.Related{File: definition.File, Span: span, Message: "named here"}
					finding.Uses = appendUse(finding.Uses, place)
				}
			}
		}
		if change.Kind == index.Profile && finding.Risk == compat.Breaking {
			for _, place := range c.calledProfiles()[name] {
				finding.Uses = appendUse(finding.Uses, place)
			}
		}
	}
}
