// Package compat compares two versions of an action, an automation profile or an actor.
//
// A comparison yields an [Edit] for every difference in meaning, and none for a difference in spelling.
// Some edits have a [Concern], which a rule reports. A change that cannot be shown to be harmless,
// such as one between two intricate patterns, is a concern too.
//
// The package reads no file and knows no position: a concern has a path into the new version.
package compat

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
)

// Risk says why an edit needs a decision.
type Risk uint8

// The risks.
const (
	Breaking  Risk = iota + 1 // a call that worked now fails, or gets another value
	Loosened                  // the agents may now do more, or with less oversight
	Weakened                  // a config now checks less
	Unchecked                 // the two versions could not be compared
)

// Edit is one difference in meaning.
type Edit struct {
	// Key names what changed for programs, such as "arguments.replicas.max_value".
	Key string
	// Label names it for people, such as "'max_value' of 'replicas'".
	Label string
	// Before and After can be encoded as JSON, and have their secrets redacted. Nil means absent.
	Before, After any
	// IsProse says that the values are texts that a word diff suits.
	IsProse bool
	// Concerns is empty for an edit that no rule objects to.
	Concerns []Concern
}

// Concern is what a rule reports about an edit.
type Concern struct {
	Risk Risk
	// Path is the keys and indexes of the new value. For something removed, it leads to what held it.
	// It is nil if the new version does not parse.
	Path []any
	// Subject says what changed, by names and not by positions.
	Subject string
	// Argument is the old name of the argument concerned, or "". RenamedTo is its new name, if that differs.
	Argument, RenamedTo string
	// Cause has the old and the new value, and Help says how to keep what worked.
	Cause, Help string
	// State is equal for two concerns of one Subject exactly when the change stands the same.
	// It is a hash of a value that may be a secret, so it is not for output.
	State string
	// Parts has a state for each thing that adds up to the concern, such as an entry that a list gained.
	// Different commits may have made them. It is nil for a concern that cannot be divided.
	Parts []string
	// IsElsewhere says that its edit is only the nearest one, and does not show the cause.
	IsElsewhere bool
	// IfSilenced says that the cause is an error in the new version, which another rule reports.
	// The concern is worth a finding only where that error is silenced.
	IfSilenced bool
}

// concern returns a list of one concern, for the judges to return.
func concern(risk Risk, cause, help string) []Concern {
	return []Concern{{Risk: risk, Cause: cause, Help: help}}
}

// about says where concerns are, and which new value they are about.
func about(concerns []Concern, subject string, value any, path ...any) []Concern {
	for i := range concerns {
		concerns[i].Subject = subject
		concerns[i].Path = path
		concerns[i].State = stateOf(concerns[i].Risk, value)
		if parts := concerns[i].Parts; parts != nil { // the same list may gain more, once the base has dropped some
			concerns[i].State = strings.Join(parts, " ")
		}
	}
	return concerns
}

func stateOf(risk Risk, value any) string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, risk, identity(value))))
}

// needsVariables is the concern for a change whose verdict depends on variables that have no value.
func needsVariables(what string, variables ...[]string) []Concern {
	names := message.QuoteEach(order.Unique(slices.Concat(variables...)))
	return concern(Unchecked,
		what+" changed, and cannot be compared without a value for "+message.And(names),
		"Give the value with --env, or under 'env' in the config on both sides")
}

// noLongerLoads is the concern for a part of an action that the new version has an error in.
func noLongerLoads(what string) []Concern {
	concerns := concern(Unchecked, what+" no longer loads, so it cannot be compared", "Correct the error in it")
	concerns[0].IfSilenced = true
	return concerns
}

// unparsedFile is the only edit of a file that no longer parses.
func unparsedFile(after string, concerns []Concern) []Edit {
	return []Edit{{Key: "file", Label: "file", After: "does not parse", Concerns: about(concerns, "file", after)}}
}
