package rules

import (
	"slices"

	"github.com/cleveragents/actionlint/internal/lint"
	"github.com/cleveragents/actionlint/internal/loader"
	"github.com/cleveragents/actionlint/internal/phrase"
	"github.com/cleveragents/actionlint/internal/yamltree"
)

var duplicateKey = &lint.Rule{
	ID: "duplicate-key", Severity: lint.Warning,
	Doc: lint.Doc{
		Summary: "A key given twice, or in both spellings",
		Why:     "The last one wins without a word, so a reader who stops at the first is misled. A key that overrides a merge key (`<<`) is no duplicate.",
		Bad:     "read_only: true\nreadOnly: false",
		Good:    "read_only: true",
		Fix:     "Unsafe: removes the one that loses.",
	},
	Check: func(p *lint.Pass) {
		if p.Top == nil {
			return
		}
		report := func(loser, winner yamltree.Pair, cause string) {
			p.Report(lint.Diagnostic{
				Span: winner.Key.Span, Cause: cause + ", and this value silently replaces the other", Help: "Keep one of them",
				Related: relatedTo(loser.Key.Span, "this one is ignored"),
				Fixes:   unsafeFix("Remove the ignored "+phrase.Quote(loser.Key.Text), p.Edit().RemovePair(loser)),
			})
		}
		for node := range p.Top.Node.All() {
			if node.Alias == nil {
				for _, repeat := range node.Repeats() {
					report(repeat.Earlier, repeat.Later, "The key "+phrase.Quote(repeat.Later.Key.Text)+" is given twice")
				}
			}
		}
		for o := range p.Objects() {
			for _, loser := range o.Overridden {
				if winner := o.Field(o.Keys.Lookup(loser.Key.Text)); isOwn(o, loser) {
					report(loser, winner.Pair(), phrase.Quote(winner.KeyNode.Text)+" and "+phrase.Quote(loser.Key.Text)+" are the same key")
				}
			}
		}
	},
}

// isDuplicate reports whether duplicate-key reports the value's key.
func isDuplicate(o *loader.Object, v *loader.Value) bool {
	return slices.ContainsFunc(o.Node.Repeats(), func(repeat yamltree.Repeat) bool { return repeat.Later.Key == v.KeyNode }) ||
		slices.ContainsFunc(o.Overridden, func(loser yamltree.Pair) bool { return loser.Key.Text == v.Key.Name && isOwn(o, loser) })
}
