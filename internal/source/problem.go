package source

import "slices"

// Problem is a mistake at a place in a file. The YAML reader, the schema checks, the config
// parser and the rules all describe what they find with it.
type Problem struct {
	Span Span
	// Subject is the key, argument, name or value that the problem is about, or "".
	// Fingerprints and baselines use it, so it must not change when the message is reworded.
	Subject string
	// Cause says what is wrong, and Help how to fix it. Each is one sentence with no full stop.
	Cause, Help string
	Related     []Related
	// Fixes are alternatives, the best first.
	Fixes []Fix
}

// Related is another place that a problem involves.
type Related struct {
	Span    Span
	Message string
	// File is the file that holds Span, or nil if that is the problem's own.
	File *NamedText
}

// Fix is a change that removes its problem.
type Fix struct {
	Title string
	// Safe says that the fix leaves what the file loads as unchanged, or repairs a refused
	// file in the only way that its author can have meant.
	Safe bool
	// Manual marks one of several likely readings of a mistake. An editor offers it, and no batch
	// run applies it. It is never Safe.
	Manual bool
	// Edits are in file order and do not overlap. A fix with none is not offered.
	Edits []Edit
}

// Manual leaves the choice among fixes to the author, for a mistake that has two likely readings.
func Manual(fixes ...[]Fix) []Fix {
	all := slices.Concat(fixes...)
	for i := range all {
		all[i].Safe = false
		all[i].Manual = true
	}
	return all
}
