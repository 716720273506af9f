//go:build conformance

package python

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"reflect"
	"strconv"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
)

var seed = flag.String("seed", "1", "seed of the generated inputs")

type results struct {
	Int, Float                     *string
	Repr, List, Strip, Substituted string
	Identifier                     bool
	Placeholders                   []Placeholder
}

func TestAgreesWithPython(t *testing.T) {
	generator := exec.Command("python3", "../../testdata/conformance/builtins_cases.py", *seed)
	generator.Stderr = os.Stderr
	lines, err := generator.Output()
	if err != nil || len(lines) == 0 {
		t.Fatalf("generating cases: %v", err)
	}
	for line := range bytes.Lines(lines) {
		var c struct {
			Kind, Input string
			Want        results
		}
		if err := json.Unmarshal(line, &c); err != nil {
			t.Fatal(err)
		}
		var got results
		switch c.Kind {
		case "characters":
			checkCharacters(t, c.Input)
		case "float":
			f, err := strconv.ParseFloat(c.Input, 64)
			if err != nil {
				t.Fatal(err)
			}
			got.Repr = Str(f)
		default:
			got = resultsFor(c.Input)
		}
		if !reflect.DeepEqual(c.Want, got) {
			t.Errorf("%q (-Python +Go):\n%s", c.Input, cmp.Diff(c.Want, got))
		}
	}
}

func resultsFor(text string) results {
	values := map[string]string{"a": "<$b>", "ab": "", "_": "$$"}
	return results{
		Int:          converted(Int(text)),
		Float:        converted(Float(text)),
		Repr:         Repr(text),
		List:         Str([]any{text, []any{nil, true, -1}}),
		Strip:        Strip(text),
		Identifier:   IsIdentifier(text),
		Placeholders: Placeholders(text),
		Substituted:  SafeSubstitute(text, lookupIn(values)),
	}
}

func converted(value any, ok bool) *string {
	if !ok {
		return nil
	}
	return new(Repr(value))
}

// checkCharacters compares every code point with its byte of traits.
func checkCharacters(t *testing.T, traits string) {
	for i, want := range []byte(traits) {
		r := rune(i)
		if !utf8.ValidRune(r) {
			continue
		}
		got := byte('0')
		if IsIdentifier(string(r)) {
			got++
		}
		if IsIdentifierPart(r) {
			got += 2
		}
		if r == '\\' || Repr(string(r))[1] != '\\' {
			got += 4
		}
		if unassigned := want == '-'; unassigned && got != '0' || !unassigned && (got != want || IsTooNew(r)) {
			t.Errorf("%U has the traits %c, want %c", r, got, want)
		}
	}
}
