package report

import (
	"strings"
	"testing"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lint"
)

func TestAManualFixIsMarkedAndComesLast(t *testing.T) {
	edits := []source.Edit{source.Insert(0, "x")}
	manual, unsafe := lint.Fix{Title: "One", Manual: true, Edits: edits}, lint.Fix{Title: "Two", Edits: edits}
	for _, c := range []struct {
		format string
		fixes  []lint.Fix
		want   string
	}{
		{"json", []lint.Fix{manual}, `"title":"One","safe":false,"manual":true,"edits"`},
		{"json", []lint.Fix{unsafe}, `"title":"Two","safe":false,"edits"`},
		{"sarif", []lint.Fix{manual}, `"One (manual)"`},
		{"sarif", []lint.Fix{manual}, `"properties":{"safe":false,"manual":true}`},
		{"sarif", []lint.Fix{manual, unsafe}, `"properties":{"safe":false}`},
		{"text", []lint.Fix{manual}, "fix: One (if that is what you meant; by hand or in an editor)"},
		{"text", []lint.Fix{manual, unsafe}, "fix: Two (--fix --unsafe-fixes)"},
	} {
		run := runOver("a: 1\n")
		run.Results[0].Diagnostics = []lint.Diagnostic{{Rule: run.Rules[0], Severity: lint.Error, Problem: lint.Problem{Fixes: c.fixes}}}
		format, _ := Lookup(c.format)
		var out strings.Builder
		if err := format.Write(&out, run); err != nil || !strings.Contains(out.String(), c.want) {
			t.Errorf("%s lacks %s (%v):\n%s", c.format, c.want, err, &out)
		}
	}
}
