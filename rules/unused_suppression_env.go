package rules

import (
	"slices"
	"sort"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// variableOffsets returns where each ${VAR} is written, in order. An alias of a text that has one counts too.
func variableOffsets(p *lint.Pass) (offsets []int) {
	isForEnv := func(name string) bool {
		return p.Argument(name) == nil || loader.IsCapitals(name) || isShadowed(p, name)
	}
	hasVariable := map[*yamltree.Node]bool{}
	for node := range p.Top.Node.All() {
		if node.Alias != nil {
			if hasVariable[node.Alias] || !node.IsScalar() && hasOffsetIn(offsets, node.Alias.Span) {
				offsets = append(offsets, node.Span.Start)
			}
			continue
		}
		for reference := range loader.References(node.Text) {
			if isForEnv(reference.Name) {
				offsets = append(offsets, node.Span.Start)
				hasVariable[node] = true
				break
			}
		}
	}
	return offsets
}

// hasOffsetIn reports whether one of the sorted offsets lies in span.
func hasOffsetIn(offsets []int, span source.Span) bool {
	i, _ := slices.BinarySearch(offsets, span.Start)
	return i < len(offsets) && offsets[i] < span.End
}

// dependsOnEnv reports whether other values of the variables could give the rule a finding for the comment to silence.
func dependsOnEnv(p *lint.Pass, s *lint.Suppression, id string, variables []int) bool {
	if id == envShadowsArgument.ID { // any argument's ${name} is a variable once that is set
		return s.WholeFile || strings.Contains(commentedEntry(p, s.Comment).In(p.YAML.Source), "${")
	}
	if len(variables) == 0 || p.Linter().Rule(id) == nil {
		return false
	}
	switch id {
	case "encoding", "syntax", "not-a-mapping", "not-an-action", "missing-key", "unknown-key", "domain-only-key",
		"too-large", "camel-case-key", "duplicate-key", "invisible-character", "truncated-value", "swallowed-key",
		"fused-item", "surprising-scalar", "backspace-in-pattern", "delimited-pattern", "doubled-backslash":
		return false // these look at the file as it is written
	case "unknown-placeholder", "optional-placeholder", "schema-conflict", "duplicate-argument":
		// These compare a place with the arguments, so a variable among those counts too.
		arguments := p.Top.Field(format.Arguments)
		if arguments != nil && hasOffsetIn(variables, arguments.Node.Span) {
			return true
		}
	}
	return s.WholeFile || hasOffsetIn(variables, commentedEntry(p, s.Comment))
}

// commentedEntry returns the argument, or else the top-level key with its value, that a comment is on or above.
func commentedEntry(p *lint.Pass, comment source.Span) source.Span {
	from := source.LineStart(p.YAML.Source, comment.Start)
	pairs := p.Top.Node.Pairs
	i := sort.Search(len(pairs), func(i int) bool { return pairs[i].Span().End >= from })
	if i == len(pairs) {
		return source.Span{}
	}
	items := pairs[i].Value.Items
	j := sort.Search(len(items), func(j int) bool { return items[j].Span.End >= from })
	if from > pairs[i].Key.Span.End && j < len(items) && pairs[i].Value.Style == yamltree.Block {
		return items[j].Span
	}
	return pairs[i].Span()
}
