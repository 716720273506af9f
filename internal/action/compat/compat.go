// Package compat compares two versions of an action. It finds the changes after which a call that
// worked fails or gets another value, and those that let the action do more or with less oversight.
//
// It reads no file and knows no position: a change has a path into the new action. A change that
// cannot be shown to be harmless, such as one between two intricate patterns, counts as breaking.
package compat

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/schema"
)

// Kind says whom a change puts at risk.
type Kind uint8

// The kinds of change.
const (
	Breaking Kind = iota + 1 // a call that worked now fails, or gets another value
	Loosened                 // the action may now do more, or with less oversight
)

// Change is one difference that a reviewer should see.
type Change struct {
	Kind Kind
	// Path is the keys and indexes of the new value. For something removed, it leads to what held it.
	Path []any
	// Subject says what changed, by names and not by positions.
	Subject string
	// Argument is the old name of the argument concerned, or "". RenamedTo is its new name, if that differs.
	Argument, RenamedTo string
	// Cause has the old and the new value, and Help says how to keep what worked.
	Cause, Help string
}

// Compare returns the changes from one version of an action to the next, in a fixed order. It does not
// compare their names. Its texts quote both, so pass actions whose secrets are redacted.
func Compare(before, after *schema.Action) []Change {
	c := comparison{before: before, after: after}
	if before.State != schema.Archived { // otherwise no call worked
		c.availability()
		c.arguments()
		c.placeholders()
		c.inputsSchema()
	}
	c.safety()
	return c.changes
}

type comparison struct {
	before, after *schema.Action
	changes       []Change
}

// atKey records a change of a key at the top of the action.
func (c *comparison) atKey(kind Kind, key *format.Key, cause, help string) {
	c.changes = append(c.changes, Change{Kind: kind, Path: []any{key.Name}, Subject: key.Name, Cause: cause, Help: help})
}

func (c *comparison) availability() {
	if c.after.State == schema.Archived {
		c.atKey(Breaking, format.State, "'state' changed from 'available' to 'archived', so every call fails", "Move its callers to another action first")
	}
	if c.before.Reusable && !c.after.Reusable {
		c.atKey(Breaking, format.Reusable, "'reusable' changed from true to false, so every call after the first fails", "Keep it reusable while anything calls it more than once")
	}
}
