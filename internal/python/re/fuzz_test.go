package re

import (
	"errors"
	"testing"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/source"
)

func FuzzPattern(f *testing.F) {
	for _, c := range searchCases {
		f.Add(c.pattern, c.matching)
	}
	for _, c := range faultCases {
		f.Add(c.pattern, "a")
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		fault := Check(pattern)
		_, err := Search(pattern, text)
		if _, refused := errors.AsType[*Error](err); refused != (fault != nil) {
			t.Fatalf("Check gives %v, but Search gives %v", fault, err)
		}
		if fault != nil {
			checkWellFormed(t, pattern, fault)
		}
	})
}

// checkWellFormed checks what every Error promises.
func checkWellFormed(t *testing.T, pattern string, fault *Error) {
	t.Helper()
	if fault.Cause == "" || fault.Help == "" {
		t.Errorf("Check(%q) = %#v, which lacks a message or a hint", pattern, fault)
	}
	if fault.Span.Start < 0 || fault.Span.Start >= fault.Span.End || fault.Span.End > len(pattern) {
		t.Fatalf("Check(%q) points at %d-%d", pattern, fault.Span.Start, fault.Span.End)
	}
	if utf8.ValidString(pattern) && !utf8.ValidString(pattern[fault.Span.Start:fault.Span.End]) {
		t.Errorf("Check(%q) splits a character at %d-%d", pattern, fault.Span.Start, fault.Span.End)
	}
	for _, fix := range fault.Fixes {
		if fixed := source.Apply(pattern, fix.Edits); Check(fixed) != nil {
			t.Errorf("the edits turn %q into %q, which is still invalid", pattern, fixed)
		}
	}
}
