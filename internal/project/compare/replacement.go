package compare

import (
	"slices"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/compat"
	"github.com/cleveragents/actionlint/internal/project/index"
)

// This file finds the actor or profile whose place another one takes, so that a copy cannot do what an edit may not.

// reference is the name of an action, an actor or a profile.
type reference struct {
	kind index.Kind
	name string
}

// indexOlds records what the files that differ defined at the base.
func (c *comparer) indexOlds(olds []*version) {
	c.lasting = sync.OnceValue(c.readLasting)
	c.previous = map[reference]*version{}
	for _, old := range slices.Backward(olds) {
		if old.name != "" {
			c.previous[reference{old.kind, old.name}] = old
		}
	}
}

// indexRenames records the new name of each action, and the actors that actions now have in the place of others.
func (c *comparer) indexRenames() {
	c.renames = map[string]string{}
	c.replaces = map[reference][]string{}
	for _, change := range c.Changes {
		if change.Kind != index.Action || change.old == nil {
			continue
		}
		c.renames[change.OldName] = change.Name
		if change.new == nil || change.old.member == nil {
			continue
		}
		for _, use := range change.new.member.Facts.Uses {
			// Another profile is a finding of the action itself.
			if old := change.old.member.Facts.NameAt(use.Key); use.Key.IsActor() && old != "" && old != use.Name() {
				actor := reference{index.Actor, use.Name()}
				if !slices.Contains(c.replaces[actor], old) {
					c.replaces[actor] = append(c.replaces[actor], old)
				}
			}
		}
	}
}

// baseDefinition returns a file that defined an actor or a profile at the base, or nil.
func (c *comparer) baseDefinition(kind index.Kind, name string) *version {
	if old := c.previous[reference{kind, name}]; old != nil || name == "" {
		return old
	}
	return c.lasting()[reference{kind, name}]
}

// readLasting returns the old version of each actor and profile that is still there, also outside the project.
func (c *comparer) readLasting() map[reference]*version {
	found := map[reference]*version{}
	for _, place := range slices.Backward(c.After.Found.Places) {
		if c.Before.At(place.ID) == nil {
			continue
		}
		if member, _ := c.After.Member(place); member.Is(index.Actor) || member.Is(index.Profile) {
			if old, _ := c.readBoth(place.ID); old != nil {
				found[reference{old.kind, old.name}] = old
			}
		}
	}
	return found
}

// replacedBy returns the other files whose place an actor or a profile takes. If another file had its name at the
// base, it is that file, since CleverAgents may load either. If the name is new, it is each actor that an action had
// instead.
func (c *comparer) replacedBy(change *Change) (replaced []*version) {
	if change.Kind == index.Action || change.old != nil && change.old.name == change.new.name {
		return nil
	}
	names := []string{change.new.name}
	if c.baseDefinition(change.Kind, change.new.name) == nil {
		names = c.replaces[reference{change.Kind, change.new.name}]
	}
	for _, name := range names {
		if old := c.baseDefinition(change.Kind, name); old != nil {
			replaced = append(replaced, old)
		}
	}
	return replaced
}

func hasConcern(edit compat.Edit) bool { return edit.Concerns != nil }
