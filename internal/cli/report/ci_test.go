package report

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/project/run"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/rules"
)

var (
	ciFormats = []string{"sarif", "github", "gitlab", "junit"}
	// sampleToken is in two parts, so that no scanner takes this file for a leak.
	sampleToken = "ghp_" + "A1b2C3d4E5f6G7h8I9j0K1l2M3n4O5p6Q7r8"
)

// runOver lints texts as the files 0.yaml, 1.yaml and so on.
func runOver(texts ...string) *Run {
	run := &Run{Report: run.Report{Rules: rules.All()}}
	linter := lint.New(run.Rules, nil)
	for i, text := range texts {
		run.Results = append(run.Results, linter.Lint(lint.Input{Path: fmt.Sprint(i, ".yaml"), Text: text}))
	}
	return run
}

// completed adds the required keys that text leaves out.
func completed(text string) string { return text + marked.Rest(text) }

func written(t testing.TB, name string, run *Run) string {
	t.Helper()
	var out strings.Builder
	if format, known := Lookup(name); !known {
		t.Fatalf("no format %s", name)
	} else if err := format.Write(&out, run); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func decoded[T any](t testing.TB, unmarshal func([]byte, any) error, text string) (value T) {
	t.Helper()
	if err := unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return value
}

// entriesIn counts the findings and failures that a reader of the format sees.
func entriesIn(t *testing.T, format, report string) int {
	t.Helper()
	switch format {
	case "sarif":
		run := decoded[sarifLog](t, json.Unmarshal, report).Runs[0]
		return len(run.Results) + len(run.Invocations[0].ToolExecutionNotifications)
	case "gitlab":
		return len(decoded[[]gitLabIssue](t, json.Unmarshal, report))
	case "junit":
		suites := decoded[struct {
			Failures []string `xml:"testsuite>testcase>failure"`
			Errors   []string `xml:"testsuite>testcase>error"`
		}](t, xml.Unmarshal, report)
		return len(suites.Failures) + len(suites.Errors)
	}
	return strings.Count(report, "\n")
}

func TestCIFormatsHaveEveryFindingOfTheMarkedCases(t *testing.T) {
	var texts []string
	for _, c := range marked.All(t) {
		texts = append(texts, c.Text)
	}
	run, want := runOver(texts...), 0
	for range run.findings() {
		want++
	}
	for _, format := range ciFormats {
		if got := entriesIn(t, format, written(t, format, run)); got != want {
			t.Errorf("%s has %d findings, want %d", format, got, want)
		}
	}
}

func TestCIFormatsDoNotCallARunOverNothingClean(t *testing.T) {
	for _, format := range ciFormats {
		report := written(t, format, &Run{Report: run.Report{Failures: []source.Note{run.NoActions}}})
		if entriesIn(t, format, report) != 1 || !strings.Contains(report, "no action file found") {
			t.Errorf("%s:\n%s", format, report)
		}
	}
}

var logCommand = regexp.MustCompile(`##(vso|teamcity)?\[`)

// FuzzCIFormatsKeepTextAsText puts text in a file's name, in a key and in a failure.
func FuzzCIFormatsKeepTextAsText(f *testing.F) {
	for _, seed := range []string{
		"a\n::error::b", "a\r::error::b", "%0A::error::", "a,line=9::b", "##[error]a", "###[[", "]]><&\"'",
		"\x01\x1b[2J", "\xff\xfe", "\ufffe\uffff", "\u2028\u0085", `C:\a`, "##vso[task.complete]", "##teamcity[message]",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		run := runOver(completed(fmt.Sprintf("%+q: 1\n", "x"+text)))
		run.Results[0].Path = text + ".yaml"
		run.Failures = []source.Note{{Path: text, Position: source.Position{Line: 1, Column: 1}, Text: text}}
		for _, format := range ciFormats {
			report := written(t, format, run)
			if got, want := entriesIn(t, format, report), len(run.Results[0].Diagnostics)+1; got != want {
				t.Errorf("%s has %d entries, want %d:\n%s", format, got, want, report)
			}
			if !utf8.ValidString(report) || strings.ContainsAny(report, "\r\x1b\u2028") || logCommand.MatchString(report) {
				t.Errorf("%s has text that a log would obey: %q", format, report)
			}
			for line := range strings.Lines(report) {
				if isCommand := strings.HasPrefix(strings.TrimSpace(line), "::"); isCommand != (format == "github") {
					t.Errorf("%s has the line %q", format, line)
				}
			}
		}
	})
}

func TestCIFormatsRepeatNoCredential(t *testing.T) {
	run := runOver(
		completed(sampleToken+": 1\n"),
		completed("arguments: [{name: a, description: 🚀 "+sampleToken+", minValue: 1, type: integer}]\n"),
		completed("description: "+sampleToken[:12]+"\u200b"+sampleToken[12:]+"\n"),
	)
	run.Failures = []source.Note{{Path: "a.yaml", Text: "cannot read " + sampleToken}}
	for _, format := range ciFormats {
		if report := written(t, format, run); strings.Contains(report, sampleToken[12:]) {
			t.Errorf("%s repeats the credential:\n%s", format, report)
		}
	}
}

// BenchmarkCIFormatsOnOneLine shows that ten times the findings take ten times as long.
func BenchmarkCIFormatsOnOneLine(b *testing.B) {
	for _, count := range []int{2_000, 20_000} {
		var arguments strings.Builder
		for i := range count {
			fmt.Fprintf(&arguments, "{name: a%d, description: é, type: integer, minValue: 1}, ", i)
		}
		benchmarkCIFormats(b, count, runOver(completed("arguments: ["+arguments.String()+"]\n")))
	}
}

func BenchmarkCIFormatsOnManyFolders(b *testing.B) {
	for _, count := range []int{1_000, 10_000} {
		run := runOver(completed("readOnly: true\n"))
		for i := 1; i < count; i++ {
			result := *run.Results[0]
			result.Path = fmt.Sprintf("actions/%d/a.yaml", i)
			run.Results = append(run.Results, &result)
		}
		benchmarkCIFormats(b, count, run)
	}
}

func benchmarkCIFormats(b *testing.B, count int, run *Run) {
	for _, name := range ciFormats {
		format, _ := Lookup(name)
		b.Run(fmt.Sprint(name, "/", count), func(b *testing.B) {
			for b.Loop() {
				if err := format.Write(io.Discard, run); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
