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
// It returns the last result, and how many findings were fixed. If linted has more findings
// than it lists, its tree is huge, and is dropped once a fix has been applied.
func ApplyFixes(linted *Result, allowUnsafe bool, relint func(text string) *Result) (result *Result, fixed int) {
	f := fixer{relint: relint, attempts: min(max(attemptBytes/(len(linted.Text)+1), minAttempts), maxAttempts)}
	result = linted
	for result.Err == nil {
		// Safe fixes go first and alone, so that we can check that they change nothing that loads.
		next, applied := f.try(result, compatibleFixes(result, false, anyRule))
		if applied == 0 && allowUnsafe {
			next, applied = f.try(result, compatibleFixes(result, true, isFixedFirst))
		}
		if applied == 0 && allowUnsafe {
			next, applied = f.try(result, compatibleFixes(result, true, anyRule))
		}
		if applied == 0 {
			break
		}
		// One fix can remove several findings.
		fixed += max(applied, len(result.Diagnostics)-len(next.Diagnostics))
		if result.unfinished != nil {
			result.DropTree()
		}
		result = next
	}
	return result, fixed
}

func anyRule(*Rule) bool           { return true }
func isFixedFirst(rule *Rule) bool { return rule.Has(FixedFirst) }

// fixer applies the fixes of one file.
type fixer struct {
	relint   func(text string) *Result
	attempts int // how many more times the file may be linted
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

// compatibleFixes picks the best fix of each finding of some rules.
// It leaves for the next pass one that overlaps another.
func compatibleFixes(result *Result, allowUnsafe bool, isWanted func(*Rule) bool) (fixes []*Fix) {
	taken := make(claims, 2*len(result.Text)+2)
	pick := func(d *Diagnostic) {
		if fix := d.BestFix(allowUnsafe); fix != nil && taken.claim(fix.Edits) {
			fixes = append(fixes, fix)
		}
	}
	for i := range result.Diagnostics {
		if d := &result.Diagnostics[i]; isWanted(d.Rule) {
			pick(d)
		}
	}
	if pass := result.unfinished; pass != nil {
		for _, rule := range pass.stopped {
			if isWanted(rule) {
				visitUnlisted(*pass, rule, pick)
			}
		}
	}
	return fixes
}

// visitUnlisted runs a rule that was stopped at maxFindings again, and visits its later findings without
// keeping them. So one pass fixes them all, where otherwise each maxFindings would need a pass of their own.
func visitUnlisted(pass Pass, rule *Rule, visit func(*Diagnostic)) {
	const most = 20 * maxFindings // as many as the largest file has room for
	count := 0
	pass.divert = func(problem Problem) {
		count++
		if count > most {
			panic(tooManyFindings{})
		}
		if count > maxFindings {
			problem.Fixes = pass.usable(problem.Fixes)
			visit(&Diagnostic{Problem: problem})
		}
	}
	_ = pass.run([]*Rule{rule}) // a later pass reports the panic of a rule, once it lists that finding
}

// claims marks what the picked fixes edit. Each byte has two cells: the boundary before it, and the byte itself.
type claims []bool

// claim marks the edits, or returns false if one clashes with an earlier fix.
// Two replacements may touch, but an insertion has no settled order with an edit that it touches.
func (c claims) claim(edits []source.Edit) bool {
	for _, edit := range edits {
		if slices.Contains(c.around(edit.Span), true) {
			return false
		}
	}
	for _, edit := range edits {
		inside := c.inside(edit.Span)
		for i := range inside {
			inside[i] = true
		}
	}
	return true
}

// inside returns the cells that an edit changes. An insertion changes one boundary.
func (c claims) inside(span source.Span) []bool {
	if span.Empty() {
		return c[2*span.Start:][:1]
	}
	return c[2*span.Start+1 : 2*span.End]
}

// around returns the cells of inside, and one more at each end.
func (c claims) around(span source.Span) []bool {
	if span.Empty() {
		return c[max(2*span.Start-1, 0) : 2*span.End+2]
	}
	return c[2*span.Start : 2*span.End+1]
}
