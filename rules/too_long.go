package rules

import (
	"fmt"

	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/lint"
)

var tooLong = &lint.Rule{
	ID: "too-long", Severity: lint.Error,
	Doc: lint.Doc{
		Summary: "An argument's name over 64 characters, or its description over 500",
		Why:     "The loader refuses longer ones. It counts characters, not bytes, after stripping white space.",
		Bad:     "arguments:\n  - name: the_lowest_line_coverage_that_any_one_module_may_have_when_all_is_done",
		Good:    "arguments:\n  - name: min_coverage",
	},
	Check: func(p *lint.Pass) {
		for v := range judged(p, loader.TooLong) {
			length := v.Length()
			p.Report(lint.Problem{
				Span: v.Span(),
				Cause: fmt.Sprintf("An argument's %s can have at most %d characters, and this one has %d",
					v.Key.Name, v.Key.MaxLength, length),
				Help: "Shorten it by " + message.Count(length-v.Key.MaxLength, "character"),
			})
		}
	},
}
