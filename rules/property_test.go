package rules

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/marked"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the generated files")
	files = flag.Int("files", 3000, "how many files to generate")
)

func TestPropertiesOfGeneratedFiles(t *testing.T) {
	texts := marked.Texts(t)
	for _, text := range texts {
		checkProperties(t, text)
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	for i := 0; i < *files; i++ {
		checkProperties(t, marked.Mutate(random, texts))
	}
}

func FuzzLintAndFix(f *testing.F) {
	for _, text := range marked.Texts(f) {
		f.Add(text)
	}
	f.Fuzz(checkProperties)
}

func checkProperties(t *testing.T, text string) {
	result := lintText(text)
	if result.Err != nil {
		t.Errorf("%q: %v", text, result.Err)
		return
	}
	if problem := cmp.Or(checkVerdict(result), checkSpans(result), checkFixes(result), checkFixing(result)); problem != "" {
		t.Errorf("%s\nin %q", problem, text)
	}
}

// checkVerdict checks that there is an error, or needs-env, exactly where the loader refuses the file.
func checkVerdict(result *lint.Result) string {
	refused := slices.ContainsFunc(result.Diagnostics, func(d lint.Diagnostic) bool { return d.Severity == lint.Error || d.Rule == needsEnv })
	if refused == result.File.Loads() && !strings.Contains(result.Text, "actionlint:") {
		return fmt.Sprintf("loads: %t, with the findings\n%s", result.File.Loads(), describe(result))
	}
	return ""
}

func checkSpans(result *lint.Result) string {
	text := result.Text
	isBoundary := func(at int) bool { return at == len(text) || utf8.RuneStart(text[at]) || !utf8.ValidString(text) }
	for _, d := range result.Diagnostics {
		spans := []source.Span{d.Span}
		for _, related := range d.Related {
			spans = append(spans, related.Span)
		}
		for _, fix := range d.Fixes {
			for i, edit := range fix.Edits {
				spans = append(spans, edit.Span)
				if i > 0 && edit.Span.Start < fix.Edits[i-1].Span.End {
					return "the edits overlap in: " + fix.Title
				}
			}
		}
		for _, span := range spans {
			if span.Start < 0 || span.Start > span.End || span.End > len(text) || !isBoundary(span.Start) || !isBoundary(span.End) {
				return fmt.Sprintf("%s has the span %v", d.Rule.ID, span)
			}
		}
		if d.Help == "" || strings.ContainsAny(d.Message(), "\r\n") || !utf8.ValidString(d.Message()) {
			return fmt.Sprintf("%s has the message %q", d.Rule.ID, d.Message())
		}
	}
	return ""
}

// checkFixes applies each offered fix alone.
func checkFixes(before *lint.Result) string {
	for _, d := range before.Diagnostics {
		for _, fix := range d.Fixes {
			after := lintText(source.Apply(before.Text, fix.Edits))
			was, is := before.File.YAML, after.File.YAML
			switch {
			case after.Err != nil:
				return after.Err.Error()
			case was.Root == nil && d.Rule == encoding: // the converted text has its own faults
			case len(is.Problems) > len(was.Problems) || is.Root == nil && was.Root != nil || d.Rule == syntax && len(is.Problems) > 0:
				return fmt.Sprintf("%s (%s) leaves %q, which does not parse", d.Rule.ID, fix.Title, after.Text)
			case survives(d, fix, after):
				return fmt.Sprintf("%s (%s) leaves its finding in %q", d.Rule.ID, fix.Title, after.Text)
			case fix.Safe && before.File.Loads() && !loadsAlike(before, after):
				return fmt.Sprintf("%s (%s) is not safe: %q", d.Rule.ID, fix.Title, after.Text)
			}
		}
	}
	return ""
}

// survives reports whether the finding is still there, with the same words on the same text.
func survives(d lint.Diagnostic, fix lint.Fix, after *lint.Result) bool {
	start := d.Span.Start
	for _, edit := range fix.Edits {
		if !edit.Span.Empty() && edit.Span.Contains(d.Span) && edit.Text == "" {
			return false
		}
		if edit.Span.End <= d.Span.Start {
			start += len(edit.Text) - (edit.Span.End - edit.Span.Start)
		}
	}
	return slices.ContainsFunc(after.Diagnostics, func(other lint.Diagnostic) bool {
		return other.Rule == d.Rule && other.Span.Start == start && other.Cause == d.Cause
	})
}

func loadsAlike(a, b *lint.Result) bool {
	show := func(result *lint.Result) string {
		action := result.File.Action()
		if text, err := json.Marshal(action); err == nil {
			return string(text)
		}
		return fmt.Sprint(action.Name, action.Invariants, len(action.Arguments)) // JSON has no NaN
	}
	return show(a) == show(b)
}

func checkFixing(result *lint.Result) string {
	for _, unsafe := range []bool{false, true} {
		once := fixText(result.Text, unsafe)
		if twice := fixText(once, unsafe); twice != once {
			return fmt.Sprintf("fixed once it is %q, and twice %q", once, twice)
		}
	}
	return ""
}
