package baseline

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/project/disk"
	"github.com/cleveragents/actionlint/internal/project/index"
	"github.com/cleveragents/actionlint/lint"
)

const stored = `{
  "version": 1,
  "findings": [
    {"file":"a.yaml","action":"local/a","rule":"camel-case-key","fingerprint":"f9dfca88c5032df5","count":2},
    {"file":"run.sh","rule":"invalid-call","fingerprint":"0000000000000001","count":1}
  ]
}
`

func TestWhatIsNotABaselineSaysWhy(t *testing.T) {
	wide := strings.Join(strings.Split(stored, ""), "\x00")
	latin1 := strings.Replace(stored, ".yaml", "\xe9.yaml", 1)
	for text, want := range map[string]string{
		"":                                  "not valid JSON at line 1",
		stored[:60]:                         "not valid JSON at line 4",
		"\xff\xfe" + wide:                   "saved as UTF-16",
		"\x00" + wide:                       "saved as UTF-16",
		latin1:                              "not saved as UTF-8",
		"{\n<<<<<<< HEAD\n":                 "merge conflict at line 2",
		`{"version": 2, "findings": "new"}`: "format version 2",
		`{"version": "1", "findings": []}`:  "not a baseline",
		`{"version": 1}`:                    "not a baseline",
		`[]`:                                "not a baseline",
		`{"version": 1, "findings": [{}]}`:  "entry 1 of the baseline lacks",
	} {
		if err := Empty(nil, "baseline.json").parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestABaselineKeepsItsLineBreaks(t *testing.T) {
	text := strings.ReplaceAll(stored, "\n", "\r\n")
	b := Empty(disk.View, filepath.Join(t.TempDir(), "baseline.json"))
	if err := errors.Join(b.parse(text), b.write(b.Entries)); err != nil {
		t.Fatal(err)
	}
	if written, _ := os.ReadFile(b.Path); string(written) != text {
		t.Errorf("got %q", written)
	}
}

func TestSalvageReadsEntriesThatAFormatterSpread(t *testing.T) {
	text := strings.Replace(stored, "a.yaml", `{a}\".yaml`, 1)
	spread := strings.NewReplacer(`,"`, ",\n      \"", `{"`, "{\n      \"").Replace(text)
	path := filepath.Join(t.TempDir(), "baseline.json")
	if err := os.WriteFile(path, []byte("<<<<<<< HEAD\n"+spread+"=======\n"+spread+">>>>>>> main\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	b, err := Salvage(disk.View, path)
	if err != nil || len(b.Entries) != 2 || b.Entries[1].File != `{a}".yaml` || b.Entries[1].Count != 2 {
		t.Errorf("got %+v, %v", b, err)
	}
}

func TestAnEntryHidesNoRefusalAndNoExemptRule(t *testing.T) {
	for name, c := range map[string]struct {
		rule                  *lint.Rule
		isRefused, wantHidden bool
	}{
		"a warning in a refused file": {&lint.Rule{Severity: lint.Warning}, true, true},
		"the error that refuses it":   {&lint.Rule{Severity: lint.Error}, true, false},
		"a secret":                    {&lint.Rule{Severity: lint.Warning, Traits: lint.NeverBaselined}, false, false},
		"a change":                    {&lint.Rule{Severity: lint.Warning, Traits: lint.AboutChange}, false, false},
	} {
		b := Empty(disk.View, filepath.Join(t.TempDir(), "baseline.json"))
		if err := b.parse(stored); err != nil {
			t.Fatal(err)
		}
		c.rule.ID = "camel-case-key"
		result := &lint.Result{Refused: c.isRefused, Diagnostics: []lint.Diagnostic{{Rule: c.rule, Anchor: 0xf9dfca88c5032df5}}}
		b.Matcher().Mark(Linted{b.Absolute("a.yaml"), &index.Facts{Name: "local/a"}, result})
		if got := result.Diagnostics[0].Baselined; got != c.wantHidden {
			t.Errorf("%s: hidden is %v", name, got)
		}
	}
}

// FuzzReadAndWrite checks that whatever is read hides the same findings once it is written again.
func FuzzReadAndWrite(f *testing.F) {
	f.Add(stored)
	f.Add("\uFEFF" + strings.ReplaceAll(stored, "\n", "\r\n"))
	f.Add(strings.Replace(stored, `"count":2`, `"count":9223372036854775807`, 1))
	counts := func(b *Baseline) map[Entry]int {
		all := map[Entry]int{}
		for _, e := range b.Entries {
			all[Entry{File: e.File, Key: e.Key}] += e.Count
		}
		return all
	}
	path := filepath.Join(f.TempDir(), "baseline.json")
	f.Fuzz(func(t *testing.T, text string) {
		b := Empty(disk.View, path)
		err := b.parse(text)
		if err != nil {
			return
		}
		if err := b.Matcher().Prune(func(string, string, string) bool { return false }); err != nil {
			t.Fatal(err)
		}
		again, err := Read(disk.View, path)
		if err != nil || !reflect.DeepEqual(counts(again), counts(b)) {
			written, _ := os.ReadFile(path)
			t.Fatalf("%q was written as %q, which gives %v", text, written, err)
		}
	})
}
