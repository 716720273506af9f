package lint

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/source"
)

// These bound how often one file is fixed and linted again, should two fixes undo each other.
const (
	minAttempts, maxAttempts = 8, 200
	attemptBytes             = 32 << 20
)

// ApplyFixes applies fixes in passes until none is left, and lints each new text with relint.
// It returns the last result, and how many findings were fixed.
func ApplyFixes(linted *Result, allowUnsafe bool, relint func(text string) *Result) (result *Result, fixed int) {
	f := fixer{relint: relint, attempts: min(max(attemptBytes/(len(linted.Text)+1), minAttempts), maxAttempts)}
	result = linted
	for result.Err == nil {
		// Safe fixes go first and alone, so that we can check that they change nothing that loads.
		next, applied := f.try(result, compatibleFixes(result, false))
		if applied == 0 && allowUnsafe {
			next, applied = f.try(result, compatibleFixes(result, true))
		}
		if applied == 0 {
			break
		}
		result, fixed = next, fixed+max(applied, len(result.Diagnostics)-len(next.Diagnostics)) // one fix can remove several findings
	}
	return result, fixed
}

type fixer struct {
	relint   func(text string) *Result
	attempts int // how many are left
}

// try applies the fixes, or if that does harm, a part of them that does none.
func (f *fixer) try(before *Result, fixes []*Fix) (after *Result, applied int) {
	if len(fixes) == 0 || f.attempts == 0 {
		return nil, 0
	}
	f.attempts--
	after = f.relint(source.Apply(before.Text, editsOf(fixes)))
	if isHarmless(before, after, fixes) {
		return after, len(fixes)
	}
	if half := len(fixes) / 2; half > 0 {
		if after, applied := f.try(before, fixes[:half]); applied > 0 {
			return after, applied
		}
		return f.try(before, fixes[half:])
	}
	return nil, 0
}

// isHarmless checks the fixes together, since two that are each right can still clash.
func isHarmless(before, after *Result, fixes []*Fix) bool {
	switch {
	case after.Err != nil || after.Text == before.Text:
		return false
	case before.File == nil: // a caller, whose fixes replace one word with another
		return true
	case slices.ContainsFunc(fixes, func(fix *Fix) bool { return !fix.Safe }):
		return keepsSyntax(before.File, after.File)
	}
	return keepsMeaning(before.File, after.File, fixes)
}

// compatibleFixes picks each finding's best fix, and leaves for the next pass one that overlaps another.
func compatibleFixes(result *Result, allowUnsafe bool) []*Fix {
	var fixes []*Fix
	var claimed []bool // two cells a byte: the boundary before it, and the byte itself
	for i := range result.Diagnostics {
		fix := result.Diagnostics[i].BestFix(allowUnsafe)
		if fix == nil {
			continue
		}
		if claimed == nil {
			claimed = make([]bool, 2*len(result.Text)+2)
		}
		cells := func(edit source.Edit) []bool {
			if edit.Span.Empty() { // an insertion has no settled order with an edit that touches it
				return claimed[max(2*edit.Span.Start-1, 0) : 2*edit.Span.End+2]
			}
			return claimed[2*edit.Span.Start+1 : 2*edit.Span.End]
		}
		if slices.ContainsFunc(fix.Edits, func(edit source.Edit) bool { return slices.Contains(cells(edit), true) }) {
			continue
		}
		for _, edit := range fix.Edits {
			for cell := range cells(edit) {
				cells(edit)[cell] = true
			}
		}
		fixes = append(fixes, fix)
	}
	return fixes
}
