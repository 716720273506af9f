package lint

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
)

// Severity says how much a finding matters. A greater one matters more.
type Severity uint8

// The severities.
const (
	Info    Severity = iota + 1 // worth knowing
	Warning                     // it loads, and will not do what its author meant
	Error                       // the loader refuses the file
)

var severityNames = []string{"", "info", "warning", "error"}

func (s Severity) String() string { return severityNames[s] }

// ParseSeverity returns the severity with that name.
func ParseSeverity(name string) (Severity, bool) {
	i := slices.Index(severityNames, name)
	return Severity(max(i, 0)), i > 0
}

// What a rule reports. They are named here so that a rule needs only this package.
type (
	Problem = source.Problem
	Related = source.Related
	Fix     = source.Fix
)

// Diagnostic is a problem that a rule reported. Its texts are one line each, and hold no credential.
type Diagnostic struct {
	Problem
	Rule     *Rule
	Severity Severity
	// Baselined says that a baseline hides the finding. It stands next to Severity to save padding.
	Baselined bool
	// Anchor identifies the finding among those of its rule in its file, whatever line it is on.
	Anchor uint64
	// OtherAnchor is a second anchor that a baseline may have for the finding. For one about a whole list or
	// mapping, it is the Anchor in the other style, block or flow. For any other it is the Anchor with no secret
	// redacted, as stored before the secret was recognised. It may be a hash of a secret, so it is never written.
	OtherAnchor uint64
}

// Message returns the cause and the help as one line.
func (d *Diagnostic) Message() string { return message.Sentences(d.Cause, d.Help) }

// HasSafeFix reports whether --fix applies a fix to d.
func (d Diagnostic) HasSafeFix() bool { return d.BestFix(false) != nil }

// BestFix returns the fix that --fix applies, or nil.
func (d *Diagnostic) BestFix(allowUnsafe bool) *Fix {
	for i := range d.Fixes {
		if d.Fixes[i].Safe || allowUnsafe && !d.Fixes[i].Manual {
			return &d.Fixes[i]
		}
	}
	return nil
}
