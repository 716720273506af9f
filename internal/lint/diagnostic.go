package lint

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/phrase"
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

// Diagnostic is one finding. Its texts are one line each, and repeat no credential.
type Diagnostic struct {
	// Rule and Severity are set by the engine.
	Rule     *Rule
	Severity Severity
	Span     source.Span
	// Cause says what is wrong, and Help how to mend it. Each is a sentence with no full stop.
	Cause, Help string
	Related     []Related
	// Fixes are alternatives, the best first.
	Fixes []Fix
}

// Message returns the cause and the mend as one line.
func (d *Diagnostic) Message() string { return phrase.Sentences(d.Cause, d.Help) }

// BestFix returns the fix that --fix applies, or nil.
func (d *Diagnostic) BestFix(allowUnsafe bool) *Fix {
	for i := range d.Fixes {
		if d.Fixes[i].Safe || allowUnsafe {
			return &d.Fixes[i]
		}
	}
	return nil
}

// Related is another place that a finding involves.
type Related struct {
	Span    source.Span
	Message string
	// Elsewhere is set if the place is in another file. Span is then in that file.
	Elsewhere *Definition
}

// Fix is a change that removes its finding. A safe one leaves what the file loads as
// unchanged, or mends a refused file in the only way that its author can have meant.
type Fix struct {
	Title string
	Safe  bool
	// Edits are in file order and do not overlap. A fix with none is not offered.
	Edits []source.Edit
}

// Definition is all that other files see of an action: its name, and where that is written.
type Definition struct {
	Name  string
	Path  string
	Span  source.Span
	Range source.Range
}
