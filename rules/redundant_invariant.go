package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var redundantInvariant = &lint.Rule{
	ID: "redundant-invariant", Severity: lint.Info,
	Doc: lint.Doc{
		Summary: "A blank or repeated invariant",
		Why:     "The loader drops it. A repeat is often a copy that was meant to be edited.",
		Bad:     "invariants:\n  - Tests pass\n  - Tests pass",
		Good:    "invariants:\n  - Tests pass",
		Fix: "Safe: removes the item. It is unsafe beside an ignore comment, which might then cover another, " +
			"before a comment such as `# 12`, and in brackets for what may be a part of a sentence that commas split.",
	},
	Check: func(p *lint.Pass) {
		list := p.Top.Loaded(format.Invariants)
		if list == nil || !slices.ContainsFunc(list.Items, func(v *loader.Value) bool { return v.Dropped }) {
			return
		}
		// Texts are compared as written: what is redundant in one environment only is not a mistake.
		first := map[string]*loader.Value{}
		isFragment := sentenceFragments(list)
		for i, v := range list.Items {
			if !v.Loads() || isCutShort(p, v.Node) { // what was cut off may tell two apart
				continue
			}
			text := python.Strip(v.Node.Text)
			d := lint.Problem{
				Span:  v.Span(),
				Cause: "This invariant is blank, so the loader drops it",
				Help:  "Remove it",
			}
			if text != "" {
				earlier := first[text]
				if earlier == nil || !v.Dropped {
					first[text] = v
					continue
				}
				d.Cause = "This invariant repeats an earlier one, so the loader drops it"
				d.Related = relatedTo(earlier.Span(), "first given here")
			}
			if isFragment[v] {
				d.Help = "In brackets a comma ends an item: put the whole sentence in quotes, or else remove the repeat"
			}
			d.Fixes = unsafeFix("Remove the invariant", p.Edit().RemoveItem(list.Node, v.Node))
			isShared := v.Node.Shared || list.Node.Target().Shared
			mayLoseWords := isFragment[v] || isBeforeNumberSign(p, v.Node)
			d.Fixes[0].Safe = !isShared && !mayLoseWords && !isBesideIgnoreComment(p, list, i)
			p.Report(d)
		}
	},
}

// sentenceFragments finds the items that may go on with the sentence before them, as in [Never skip lint, test].
func sentenceFragments(list *loader.Value) map[*loader.Value]bool {
	isFragment := map[*loader.Value]bool{}
	isSentence := map[string]bool{}
	isInSentence := false
	for _, v := range list.Items {
		text := python.Strip(v.Node.Text)
		// In lower case, nothing tells a new sentence from more of the last one, unless it has stood alone before.
		mayStart := startsUpper(text) || !isInSentence || isSentence[text]
		if mayStart && strings.Contains(text, " ") {
			isSentence[text] = true
			isInSentence = v.Node.InFlow && isPlain(v.Node)
		} else if isInSentence && text != "" {
			isFragment[v] = true
		}
	}
	return isFragment
}

// isBeforeNumberSign recognises the "Keep PR" of "Keep PR # 12", which YAML ends at a comment.
func isBeforeNumberSign(p *lint.Pass, node *yamltree.Node) bool {
	return isPlain(node) && numberSign().MatchString(p.YAML.Source[node.Span.End:])
}

var numberSign = lazy.Pattern(`^ +# \d`)

// isBesideIgnoreComment reports whether one stands between an item of a list and its neighbours.
func isBesideIgnoreComment(p *lint.Pass, list *loader.Value, item int) bool {
	start := list.KeyNode.Span.End
	if item > 0 {
		start = list.Items[item-1].Node.Span.End
	}
	var end int
	if item+1 < len(list.Items) {
		end = list.Items[item+1].Node.Lead
	} else {
		end = source.LineEnd(p.YAML.Source, list.Items[item].Node.Span.End)
	}
	return hasIgnoreComment(p, between(start, end))
}
