package rules

import (
	"cmp"
	"strings"

	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var delimitedPattern = &lint.Rule{
	ID: "delimited-pattern", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A pattern that still has the slashes or quotes of a program's literal",
		Why: "In `/^[a-z]+$/` and `r\"^[a-z]+$\"` the delimiters are part of the pattern. " +
			"Nothing can come before `^`, so it refuses every ordinary value.",
		Bad:  "arguments:\n  - name: branch\n    validation_pattern: /^[a-z]+$/",
		Good: "arguments:\n  - name: branch\n    validation_pattern: ^[a-z]+$",
		Fix:  "Unsafe: removes the delimiters, unless flags follow them or it joins several literals.",
	},
	Check: func(p *lint.Pass) {
		for pattern := range patterns(p) {
			if isDelimited(pattern) {
				reportDelimiters(p, pattern)
			}
		}
	},
}

// patternLiteral matches an anchored pattern as JavaScript or Python writes it. Its groups are the pattern between
// slashes, the flags after those, and the pattern between quotes.
var patternLiteral = lazy.Pattern(`^(?:/(\^.*)/([a-z]*)|r?["'](\^.*)["'])$`)

func isDelimited(pattern *yamltree.Node) bool {
	hasLateAnchor := strings.Index(pattern.Text, "^") > 0 // so that most runs compile no expression
	return hasLateAnchor && patternLiteral().MatchString(pattern.Text)
}

func reportDelimiters(p *lint.Pass, pattern *yamltree.Node) {
	groups := patternLiteral().FindStringSubmatch(pattern.Text)
	inner := cmp.Or(groups[1], groups[3])
	flags := groups[2]
	problem := lint.Problem{
		Span:  pattern.Span,
		Cause: "The slashes or quotes around this pattern are part of it, so it does not match what it seems to",
		Help:  "Remove them",
	}
	isSeveral := strings.Contains(inner, "/|/") // as in /^a/|/b/, which has more than the outer two
	if flags != "" {
		problem.Help = "Remove them, and the flags too. Python takes a flag at the start, as in (?i)"
	} else if !isSeveral {
		problem.Fixes = unsafeFix("Remove the delimiters", p.Edit().SetText(pattern, inner))
	}
	p.Report(problem)
}
