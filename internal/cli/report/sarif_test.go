package report

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

type sarifLog struct{ Runs []sarifLogRun }

type sarifLogRun struct {
	Tool        struct{ Driver struct{ Rules []sarifRule } }
	Results     []sarifResult
	Invocations []struct {
		ExecutionSuccessful        bool
		ToolExecutionNotifications []sarifNotification
	}
}

func sarifOf(t *testing.T, run *Run) sarifLogRun {
	t.Helper()
	return decoded[sarifLog](t, json.Unmarshal, written(t, "sarif", run)).Runs[0]
}

func TestSARIFRulesHaveWhatGitHubAsks(t *testing.T) {
	run := runOver(completed("readOnly: true\n"))
	run.Rules = append(run.Rules, &lint.Rule{ID: "wordy", Severity: lint.Info, Doc: lint.Doc{Summary: "Wordy", Why: strings.Repeat("é", 2000)}})
	log := sarifOf(t, run)
	for i, want := range run.Rules {
		rule := log.Tool.Driver.Rules[i]
		length := utf8.RuneCountInString(rule.FullDescription.Text)
		if rule.ID != want.ID || rule.ShortDescription.Text == "" || length == 0 || length > 1000 || !strings.Contains(rule.Help.Text, want.Doc.Why) {
			t.Errorf("%s is described as %+v", want.ID, rule)
		}
	}
	if got := log.Tool.Driver.Rules[*log.Results[0].RuleIndex].ID; got != "camel-case-key" {
		t.Errorf("ruleIndex leads to %s", got)
	}
}

func TestSARIFKeepsTheMostSevereOfTooManyFindings(t *testing.T) {
	run := runOver("")
	found := func(severity lint.Severity, count int) []lint.Diagnostic {
		return slices.Repeat([]lint.Diagnostic{{Rule: run.Rules[0], Severity: severity, Problem: lint.Problem{Cause: "Wrong"}}}, count)
	}
	run.Results[0].Diagnostics = slices.Concat(found(lint.Info, 5), found(lint.Warning, 25_000), found(lint.Error, 2))
	log, levels := sarifOf(t, run), map[string]int{}
	for _, result := range log.Results {
		levels[result.Level]++
	}
	if diff := cmp.Diff(map[string]int{"error": 2, "warning": 24_998}, levels); diff != "" {
		t.Error(diff)
	}
	notifications := log.Invocations[0].ToolExecutionNotifications
	if len(notifications) != 1 || !strings.Contains(notifications[0].Message.Text, "25000 most severe of 25007") {
		t.Errorf("the notifications are %+v", notifications)
	}
}

func TestSARIFMessagesMakeNoLinks(t *testing.T) {
	for text, want := range map[string]string{
		`${NAME} in a[0]\n`: `${NAME} in a[0]\n`,
		`[here](there)`:     `\[here\](there)`,
		`\[here\](there)`:   `\\\[here\\\](there)`,
	} {
		if got := sarifMessage(text).Text; got != want {
			t.Errorf("%s becomes %s, want %s", text, got, want)
		}
	}
}

func TestSARIFOffersOneFix(t *testing.T) {
	fix := func(title string, safe bool) lint.Fix {
		return lint.Fix{Title: title, Safe: safe, Edits: []source.Edit{source.Insert(0, title)}}
	}
	for _, test := range []struct {
		text  string
		fixes []lint.Fix
		want  []string
	}{
		{"a", nil, nil},
		{"a", []lint.Fix{fix("A", false), fix("B", true), fix("C", true)}, []string{"B"}},
		{"a", []lint.Fix{fix("A", false), fix("B", false)}, []string{"A (unsafe)"}},
		{"\xff\xfea\x00", []lint.Fix{fix("A", true)}, nil},
	} {
		var got []string
		for _, fix := range newSARIFFixer(sarifArtifact{}, &lint.Result{Text: test.text}).fixes(&lint.Diagnostic{Problem: lint.Problem{Fixes: test.fixes}}) {
			got = append(got, fix.Description.Text)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("of %v in %q it offers %q, want %q", test.fixes, test.text, got, test.want)
		}
	}
}

func TestSARIFReplacements(t *testing.T) {
	replace := func(startLine, startColumn, endLine, endColumn int, text string) sarifReplacement {
		return sarifReplacement{sarifRegion{startLine, startColumn, endLine, endColumn}, sarifText{Text: text}}
	}
	long := strings.Repeat("-", mostRepeated)
	// Each x becomes Y.
	for _, test := range []struct {
		name, text string
		want       []sarifReplacement
	}{
		{"one edit", "é\na x é", []sarifReplacement{replace(2, 3, 2, 4, "Y")}},
		{"two edits", "a x\nb x c", []sarifReplacement{replace(1, 3, 2, 4, "Y\nb Y")}},
		{"after an emoji", "a\r\n🚀 x b\r\nc", []sarifReplacement{replace(2, 1, 2, 0, "🚀 Y b")}},
		{"after a BOM", source.BOM + "x b\n", []sarifReplacement{replace(1, 1, 1, 0, "Y b")}},
		{"a long line", "é x" + long, []sarifReplacement{replace(1, 3, 1, 4, "Y")}},
		{"far apart", "x\n" + long + "\nx", []sarifReplacement{replace(1, 1, 1, 2, "Y"), replace(3, 1, 3, 2, "Y")}},
		{"around a credential", "x\n" + sampleToken + "\nx", []sarifReplacement{replace(1, 1, 1, 2, "Y"), replace(3, 1, 3, 2, "Y")}},
	} {
		fix := lint.Fix{Safe: true}
		for i, c := range test.text {
			if c == 'x' {
				fix.Edits = append(fix.Edits, source.Edit{Span: source.Span{Start: i, End: i + 1}, Text: "Y"})
			}
		}
		run := runOver(test.text)
		run.Results[0].Diagnostics = []lint.Diagnostic{{Rule: run.Rules[0], Severity: lint.Error, Problem: lint.Problem{Fixes: []lint.Fix{fix}}}}
		if diff := cmp.Diff(test.want, sarifOf(t, run).Results[0].Fixes[0].ArtifactChanges[0].Replacements); diff != "" {
			t.Errorf("%s:\n%s", test.name, diff)
		}
	}
}
