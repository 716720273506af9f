package re

import (
	"errors"
	"slices"
	"testing"
	"unicode/utf8"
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
		found, err := Search(pattern, text)
		if _, refused := errors.AsType[*Error](err); refused != (fault != nil) {
			t.Fatalf("Check gives %v, but Search gives %v", fault, err)
		}
		if fault != nil {
			checkWellFormed(t, pattern, fault)
			return
		}
		if translated, otherErr := searchTranslated(pattern, text); err == nil && otherErr == nil && translated != found {
			t.Errorf("Search gives %v, but regexp2 gives %v", found, translated)
		}
	})
}

// checkWellFormed checks what every Error promises.
func checkWellFormed(t *testing.T, pattern string, fault *Error) {
	t.Helper()
	if fault.Message == "" || fault.Hint == "" {
		t.Errorf("Check(%q) = %#v, which lacks a message or a hint", pattern, fault)
	}
	if fault.Start < 0 || fault.Start >= fault.End || fault.End > len(pattern) {
		t.Fatalf("Check(%q) points at %d-%d", pattern, fault.Start, fault.End)
	}
	if utf8.ValidString(pattern) && !utf8.ValidString(pattern[fault.Start:fault.End]) {
		t.Errorf("Check(%q) splits a character at %d-%d", pattern, fault.Start, fault.End)
	}
	if mended := applyEdits(pattern, fault.Edits); fault.Edits != nil && Check(mended) != nil {
		t.Errorf("the edits turn %q into %q, which is still invalid", pattern, mended)
	}
}

func applyEdits(pattern string, edits []Edit) string {
	for _, edit := range slices.Backward(edits) {
		pattern = pattern[:edit.Start] + edit.Text + pattern[edit.End:]
	}
	return pattern
}
