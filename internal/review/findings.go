package review

import (
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/lint"
)

// finding is one message, and all the places that have it.
type finding struct {
	*lint.Diagnostic
	places []place
}

type place struct {
	file   *lint.Result
	offset int
}

// findingsOf returns the findings that are about no change, the most severe first.
func findingsOf(results []*lint.Result) (findings []*finding) {
	type key struct {
		rule, cause, help string
		severity          lint.Severity
	}
	known := map[key]*finding{}
	for _, result := range results {
		for i := range result.Diagnostics {
			d := &result.Diagnostics[i]
			if d.Rule.Has(lint.AboutChange) {
				continue
			}
			k := key{d.Rule.ID, d.Cause, d.Help, d.Severity}
			if known[k] == nil {
				known[k] = &finding{Diagnostic: d}
				findings = append(findings, known[k])
			}
			known[k].places = append(known[k].places, place{result, d.Span.Start})
		}
	}
	order.By(findings, func(f *finding) int { return -int(f.Severity) })
	return findings
}

func (p *page) findingCounts() (parts []string) {
	var counts [lint.Error + 1]int
	for _, f := range p.findings {
		counts[f.Severity] += len(f.places)
	}
	nouns := [...]string{lint.Info: "info finding", lint.Warning: "warning", lint.Error: "error"}
	for severity := lint.Error; severity >= lint.Info; severity-- {
		if counts[severity] > 0 {
			parts = append(parts, message.Count(counts[severity], nouns[severity]))
		}
	}
	return parts
}

func (p *page) findingList(room int) string {
	title := "\n### Other findings\n\n"
	if len(p.Changes) == 0 {
		title = "\n### Findings\n\n"
	}
	where := func(at place) string {
		return name(p.place(at.file.Path, at.file.Index().Position(at.offset).Line))
	}
	labels := [...]string{lint.Info: "Info", lint.Warning: "**Warning**", lint.Error: "**Error**"}
	return titled(title, fit(p.findings, room, "message", func(f *finding) string {
		return "- " + labels[f.Severity] + ": " + sentence(f.Message()) + "\\\n" +
			"  In " + some(f.places, lineRoom, where) + " · " + name(f.Rule.ID) + "\n"
	}))
}
