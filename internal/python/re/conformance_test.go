//go:build conformance

package re

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"os"
	"os/exec"
	"testing"
)

var seed = flag.String("seed", "1", "seed of the generated patterns")

func TestAgreesWithPython(t *testing.T) {
	generator := exec.Command("python3", "../../../testdata/conformance/patterns.py", *seed)
	generator.Stderr = os.Stderr
	lines, err := generator.Output()
	if err != nil {
		t.Fatalf("generating patterns: %v", err)
	}
	var valid, invalid, searches, timeouts int
	for line := range bytes.Lines(lines) {
		var c struct {
			Pattern, Error string
			Found          map[string]bool
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		fault := Check(c.Pattern)
		switch {
		case (fault == nil) != (c.Error == ""):
			t.Errorf("Check(%q) = %v, but Python says %q", c.Pattern, fault, c.Error)
		case fault != nil:
			invalid++
			checkWellFormed(t, c.Pattern, fault)
		default:
			valid++
			searches += len(c.Found)
			for text, want := range c.Found {
				if !compareSearch(t, c.Pattern, text, want) {
					timeouts++
				}
			}
		}
	}
	t.Logf("%d valid patterns, %d invalid, %d searches, %d timeouts", valid, invalid, searches, timeouts)
	// Now and then a generated pattern backtracks exponentially.
	if timeouts > 5 {
		t.Error("too many timeouts")
	}
	if min(valid, invalid) < 5000 {
		t.Error("too few patterns of one kind")
	}
}

// compareSearch reports false if a timeout left it nothing to compare.
func compareSearch(t *testing.T, pattern, text string, want bool) bool {
	got, err := Search(pattern, text)
	if errors.Is(err, ErrTooSlow) {
		return false
	}
	if got != want || err != nil {
		t.Errorf("Search(%q, %q) = %v, %v, but Python says %v", pattern, text, got, err, want)
	}
	return true
}
