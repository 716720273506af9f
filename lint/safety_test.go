package lint_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

// mistake makes the loader refuse a file, and has no safe fix.
const mistake = "no_such_key: 1\n"

func TestAFixThatWouldPullACommentIntoTextIsNotOffered(t *testing.T) {
	text := "invariants:\n  - Same\n  - >-\n    Folded\n  - Same\n      # why\n"
	for _, rest := range []string{"", mistake} {
		found := lint.New(rules.All(), nil).Lint(lint.Input{Text: text + rest + marked.Rest(text)}).Diagnostics
		if found[0].Rule.ID != "redundant-invariant" {
			t.Fatalf("the first finding is %s", found[0].Message())
		}
		for _, fix := range found[0].Fixes {
			if fixed := source.Apply(text, fix.Edits); strings.Contains(fixed, "Folded\n      # why") {
				t.Errorf("with %q, a fix gives\n%s", rest, fixed)
			}
		}
	}
}

func TestARefusedFileKeepsAFixThatRemovesALine(t *testing.T) {
	text := "invariants:\n  - Same\n  - Same\n" + mistake
	found := lint.New(rules.All(), nil).Lint(lint.Input{Text: text + marked.Rest(text)}).Diagnostics
	if found[0].Rule.ID != "redundant-invariant" || !found[0].HasSafeFix() {
		t.Errorf("the first finding is %s, with the fixes %v", found[0].Message(), found[0].Fixes)
	}
}

// Every consumer gets its fixes from Lint, and may apply any one of them alone.
func TestNoSafeFixChangesWhatLoadsOnceTheErrorsAreFixed(t *testing.T) {
	linter, random := lint.New(rules.All(), nil), rand.New(rand.NewPCG(1, 2))
	tried := 0
	for range 500 {
		text := randomAction(random)
		want := linter.Load(text, lint.Settings{}).Action()
		if want == nil {
			continue
		}
		for _, rest := range []string{"", mistake} {
			for _, d := range linter.Lint(lint.Input{Text: text + rest}).Diagnostics {
				fix := d.BestFix(false)
				if fix == nil {
					continue
				}
				tried++
				fixed := strings.TrimSuffix(source.Apply(text+rest, fix.Edits), rest)
				if got := linter.Load(fixed, lint.Settings{}).Action(); !reflect.DeepEqual(got, want) {
					t.Fatalf("the safe fix of %s turns\n%s\ninto\n%s", d.Rule.ID, text+rest, fixed)
				}
			}
		}
	}
	if tried < 1000 {
		t.Errorf("only %d fixes were tried", tried)
	}
}

// randomAction puts what has a safe fix beside block text, comments, blank lines and aliases.
func randomAction(random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	filler := func() string {
		return pick("", "", "\n", "# note\n", "  # note\n", "      # why\n", "# actionlint: ignore[empty-range]\n", "   # actionlint: ignore[syntax]\n")
	}
	text := pick("", "long_description: |+\n  Kept\n", "longDescription: >\n  Folded\n") + filler()
	text += pick("", "reusable: 'false'\n", "readOnly: &flag 1\nreusable: *flag\n", "state: Archived\n") + filler()
	text += pick("", "arguments:\n  - &a {name: a, type: int, minValue: '1'}\n  - {<<: *a, name: b, min_value: 2}\n")
	text += "invariants:\n"
	for range 1 + random.IntN(5) {
		text += "  - " + pick("Same", "Same", "'Same' # again", "''", "Other\n    line", ">-\n    Same", ">-\n    Folded", "|+\n    Kept") + "\n" + filler()
	}
	return text + marked.Rest(text)
}

func TestALargeFileKeepsItsSafeFixes(t *testing.T) {
	const repeats = 5000
	text := "invariants:\n" + strings.Repeat("  - Same\n", repeats+1)
	found := lint.New(rules.All(), nil).Lint(lint.Input{Text: text + marked.Rest(text)}).Diagnostics
	for _, d := range found {
		if d.BestFix(false) == nil {
			t.Fatalf("the finding at %v has no safe fix", d.Span)
		}
	}
	if len(found) != repeats {
		t.Errorf("got %d findings", len(found))
	}
}

func TestAFixInAHugeTreeIsTriedOnlyWhenItIsApplied(t *testing.T) {
	linter := lint.New([]*lint.Rule{{ID: "careless", Severity: lint.Warning, Check: func(p *lint.Pass) {
		p.Report(lint.Problem{Fixes: []lint.Fix{{Safe: true, Edits: []source.Edit{source.Insert(0, "# ")}}}})
	}}}, nil)
	lintText := func(text string) *lint.Result { return linter.Lint(lint.Input{Text: text}) }
	for items, wantOffered := range map[int]bool{10: false, 100_000: true} {
		linted := lintText("a: 1\nb: [" + strings.Repeat("x,", items) + "]\n")
		if offered := linted.Diagnostics[0].HasSafeFix(); offered != wantOffered {
			t.Errorf("with %d items, offered = %t", items, offered)
		}
		if _, fixed := lint.ApplyFixes(linted, false, lintText); fixed != 0 {
			t.Errorf("with %d items, a fix that hides a key was applied", items)
		}
	}
}

func TestNoBatchRunAppliesAManualFix(t *testing.T) {
	linter := lint.New([]*lint.Rule{{ID: "doubt", Severity: lint.Warning, Check: func(p *lint.Pass) {
		p.Report(lint.Problem{Fixes: []lint.Fix{{Manual: true, Edits: []source.Edit{source.Insert(0, "b")}}}})
	}}}, nil)
	lintText := func(text string) *lint.Result { return linter.Lint(lint.Input{Text: text}) }
	if result, fixed := lint.ApplyFixes(lintText("a: 1\n"), true, lintText); fixed != 0 || len(result.Diagnostics[0].Fixes) != 1 {
		t.Errorf("%d fixes gave %q", fixed, result.Text)
	}
}
