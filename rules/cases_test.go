package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var linter = lint.New(All(), nil)

func lintText(text string) *lint.Result { return linter.Lint(lint.Input{Text: text}) }

func fixText(text string, unsafe bool) string {
	result, _ := lint.ApplyFixes(lintText(text), unsafe, lintText)
	return result.Text
}

// describe lists a result's findings with their places.
func describe(result *lint.Result) string {
	var out strings.Builder
	for _, d := range result.Diagnostics {
		fmt.Fprintf(&out, "%v %s: %s\n", result.Index().Range(d.Span), d.Rule.ID, d.Message())
	}
	return out.String()
}

func TestMarkedCases(t *testing.T) {
	for _, c := range marked.All(t) {
		t.Run(c.Title, func(t *testing.T) {
			result := lintText(c.Text)
			if result.Err != nil {
				t.Fatal(result.Err)
			}
			if !meetsMarks(result, c.Marks) {
				t.Errorf("want %v, got\n%s", c.Marks, describe(result))
			}
			for _, words := range c.Says {
				if !strings.Contains(describe(result), words) {
					t.Errorf("no message says %q:\n%s", words, describe(result))
				}
			}
			if got := fixText(c.Text, false); c.Fixed != "" && got != c.Fixed {
				t.Errorf("--fix wrote\n%s\nwant\n%s", got, c.Fixed)
			}
			if got := fixText(c.Text, true); c.FixedUnsafely != "" && got != c.FixedUnsafely {
				t.Errorf("--fix --unsafe-fixes wrote\n%s\nwant\n%s", got, c.FixedUnsafely)
			}
		})
	}
}

func meetsMarks(result *lint.Result, marks []marked.Mark) bool {
	left := slices.Clone(result.Diagnostics)
	for _, mark := range marks {
		i := slices.IndexFunc(left, func(d lint.Diagnostic) bool {
			at := result.Index().Range(d.Span)
			return d.Rule.ID == mark.Rule && at.Start.Line == mark.Line && (mark.Column == 0 ||
				at.Start.Column == mark.Column && at.End == source.Position{Line: mark.Line, Column: mark.EndColumn})
		})
		if i < 0 {
			return false
		}
		left = slices.Delete(left, i, i+1)
	}
	return len(left) == 0
}

func TestHowAFileIsSavedChangesNoFinding(t *testing.T) {
	ways := map[string]func(string) string{
		"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"CR":               func(text string) string { return strings.ReplaceAll(text, "\n", "\r") },
		"BOM":              func(text string) string { return source.BOM + text },
		"no final newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
		"other scripts":    strings.NewReplacer("The work is done.", "Работа 完了 🚀 تم.", "A sample", "Ein 見本🚀é").Replace,
	}
	for _, c := range marked.All(t) {
		if !utf8.ValidString(c.Text) || strings.ContainsAny(c.Text, "\r"+source.BOM) {
			continue
		}
		want := describe(lintText(c.Text))
		for name, save := range ways {
			if name == "other scripts" && strings.Contains(want, "A sample") {
				continue
			}
			if got := describe(lintText(save(c.Text))); got != want {
				t.Errorf("%s, saved with %s:\n%swant\n%s", c.Title, name, got, want)
			}
		}
	}
}

func TestExamplesAreClean(t *testing.T) {
	for _, text := range marked.Examples(t) {
		if found := describe(lintText(text)); found != "" {
			t.Errorf("%s\nhas findings:\n%s", text, found)
		}
	}
}

func TestADefaultPointsAtTheBoundThatItBreaks(t *testing.T) {
	for value, want := range map[string]string{"0": "min_value", "9": "max_value"} {
		text := "arguments: [{name: a, type: integer, min_value: 1, max_value: 5, default: " + value + "}]\n"
		if related := lintText(text + marked.Rest(text)).Diagnostics[0].Related; len(related) != 1 || related[0].Message != want {
			t.Errorf("the default %s has the related places %v", value, related)
		}
	}
}

func TestNoFixReplacesAVariableWithItsValue(t *testing.T) {
	text := "reusable: ${FLAG}\narguments:\n  - name: a\n    type: ${TYPE}\n"
	settings := lint.Settings{Env: map[string]string{"FLAG": "yes", "TYPE": "int"}}
	result := linter.Lint(lint.Input{Text: text + marked.Rest(text), Settings: settings})
	if slices.ContainsFunc(result.Diagnostics, lint.Diagnostic.HasSafeFix) {
		t.Errorf("one of these has a safe fix:\n%s", describe(result))
	}
}

func TestQuotesThatWouldHideAnotherMistakeAreNoSafeFix(t *testing.T) {
	for item, isSafe := range map[string]bool{
		"Coverage: at least 90%\n      - Docs build": false, "state: archived": false, "Docs: all\n      build": true,
	} {
		text := "invariants:\n  - " + item + "\n"
		text += marked.Rest(text)
		if isFixed := fixText(text, false) != text; isFixed != isSafe {
			t.Errorf("--fix changes %q: %t", item, isFixed)
		}
	}
}
