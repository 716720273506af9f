package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

var duplicateKey = &lint.Rule{
	ID: "duplicate-key", Severity: lint.Warning, Traits: lint.FixedFirst,
	Doc: lint.Doc{
		Summary: "A key given twice, or in both spellings",
		Why: "The last one wins silently, so a reader who stops at the first is misled. " +
			"A key that overrides a merge key (`<<`) is not a duplicate.",
		Bad:  "read_only: true\nreadOnly: false",
		Good: "read_only: true",
		Fix: "Unsafe: removes the one that loses, or adds the dash that a second argument lacks. " +
			"Two different lists are left to you, " +
			"and so is a key that may belong to the argument or the key above it.",
	},
	Check: func(p *lint.Pass) {
		if p.Top == nil {
			return
		}
		checkRepeatedKeys(p)
		checkBothSpellings(p)
	},
}

// checkRepeatedKeys reports each key that is written twice in one mapping, at any depth.
func checkRepeatedKeys(p *lint.Pass) {
	if !p.YAML.HasRepeats {
		return
	}
	fused := map[*yamltree.Node]bool{}
	for _, argument := range p.Arguments {
		if reportFusedArguments(p, argument) {
			fused[argument.Node] = true
		}
	}
	isOfWrongType := map[*yamltree.Node]bool{} // such as a text whose lines have colons
	for _, v := range p.Values {
		isOfWrongType[v.Node] = v.Verdict == loader.WrongType
	}
	for node := range p.Top.Node.All() {
		if node.Alias != nil || fused[node] {
			continue
		}
		for _, repeat := range node.Repeats() {
			if key := repeat.Last.Key; !isFalselyIndented(key) {
				cause := "The key " + message.Quote(key.Text) + " is given " + times(len(repeat.Earlier)+1)
				d := duplicateProblem(p, repeat.Last, repeat.Earlier, cause)
				switch above := pairAbove(node, key); {
				case mayBeTwoMappings(node), isOfWrongType[node]:
					d.Fixes = source.Manual(d.Fixes)
				case node == p.Top.Node && mayBeOfLastArgument(above, key):
					d.Help = "If it belongs to the argument above, indent it. Otherwise keep one of them"
					d.Fixes = source.Manual(d.Fixes)
				case above.Value.Span.Empty() && above.Key.Text != key.Text && !key.InFlow:
					d.Help = "If it belongs under the key above, indent it. Otherwise keep one of them"
					d.Fixes = source.Manual(d.Fixes)
				}
				p.Report(d)
			}
		}
	}
}

// mayBeTwoMappings reports whether a mapping repeats its name and more, as two with nothing between them do.
func mayBeTwoMappings(mapping *yamltree.Node) bool {
	isName := func(repeat yamltree.Repeat) bool { return repeat.Last.Key.Text == format.ArgumentName.Name }
	return len(mapping.Repeats()) > 1 && slices.ContainsFunc(mapping.Repeats(), isName)
}

// pairAbove returns the pair before a key that is not the mapping's first.
func pairAbove(mapping, key *yamltree.Node) yamltree.Pair {
	i, _ := slices.BinarySearchFunc(mapping.Pairs, key.Start, func(pair yamltree.Pair, start int) int {
		return pair.Key.Start - start
	})
	return mapping.Pairs[max(i-1, 0)]
}

// mayBeOfLastArgument reports whether a top-level key is also an argument's, and comes straight after the arguments.
func mayBeOfLastArgument(above yamltree.Pair, key *yamltree.Node) bool {
	followsArguments := above.Key.Text == format.Arguments.Name && above.Value.Style == yamltree.Block
	return followsArguments && format.ArgumentKeys.Lookup(key.Text) != nil
}

// checkBothSpellings reports each key that is given in snake_case and in camelCase.
func checkBothSpellings(p *lint.Pass) {
	for o := range p.Objects() {
		for _, loser := range o.Overridden {
			if !isOwn(o, loser) {
				continue
			}
			winner := o.Field(o.Keys.Lookup(loser.Key.Text)).Pair()
			cause := message.Quote(winner.Key.Text) + " and " + message.Quote(loser.Key.Text) + " are the same key"
			d := duplicateProblem(p, winner, writtenAs(o, loser), cause)
			if !isOwn(o, winner) { // a merged value of the same spelling may take the place of a removed one
				d.Fixes = nil
			}
			p.Report(d)
		}
	}
}

// reportFusedArguments reports a second name after an argument's other keys, where a dash was forgotten.
// The other keys that repeat are part of that one mistake.
func reportFusedArguments(p *lint.Pass, o *loader.Object) bool {
	item := o.Node
	name := o.Field(format.ArgumentName)
	if name == nil || item.Style != yamltree.Block || isMarked(item) || !isRepeated(o, name.KeyNode) {
		return false
	}
	text := p.YAML.Source
	names := writtenAs(o, name.Pair())
	second := names[1].Key
	dash := text[item.Lead:item.Span.Start]
	looksLikeTwo := names[0] == item.Pairs[0] && names[1] != item.Pairs[1]
	if !looksLikeTwo || strings.Trim(dash, " ") != "-" || !source.StartsLine(text, second.Start) {
		return false
	}
	d := lint.Problem{
		Span: second.Span, Subject: "name",
		Cause:   "The key 'name' is given again, so two arguments load as one",
		Help:    "Put '- ' before it to start a new argument",
		Related: relatedTo(names[0].Key.Span, "this one is ignored"),
		Fixes:   unsafeFix("Start a new argument here", overwrite(between(second.Start-len(dash), second.Start), dash)),
	}
	if repeatsBefore(item, second) { // the second argument starts with another key
		d.Help = "Put '- ' before the first key of the second argument"
		d.Fixes = nil
	}
	p.Report(d)
	return true
}

// repeatsBefore reports whether a mapping has some key twice before it comes to another.
func repeatsBefore(mapping, key *yamltree.Node) bool {
	return slices.ContainsFunc(mapping.Repeats(), func(repeat yamltree.Repeat) bool {
		return repeat.Last.Key.Span.Start < key.Span.Start
	})
}

// duplicateProblem returns the finding for a pair whose value loads in the place of the losers' values.
func duplicateProblem(p *lint.Pass, winner yamltree.Pair, losers []yamltree.Pair, cause string) lint.Problem {
	d := lint.Problem{
		Span: winner.Key.Span, Subject: winner.Key.Text,
		Cause: cause + ", and only this value loads",
		Help:  "Keep one of them",
		Fixes: removal(p, "Remove the ignored "+message.Quote(losers[0].Key.Text), losers...),
	}
	// Two lists were most likely meant as one, and the finding is the only sign that the first is lost.
	hasOtherItems := func(loser yamltree.Pair) bool {
		return len(loser.Value.Items) > 0 && loser.Value.Span.In(p.YAML.Source) != winner.Value.Span.In(p.YAML.Source)
	}
	if winner.Value.IsList() && slices.ContainsFunc(losers, hasOtherItems) {
		d.Help = "Join the lists, or keep one of them"
		d.Fixes = source.Manual(d.Fixes)
	}
	for _, loser := range losers[:min(len(losers), mostRelated)] {
		d.Related = append(d.Related, relatedTo(loser.Key.Span, "this one is ignored")...)
	}
	return d
}

// writtenAs returns every pair of the mapping that spells its key as pair does.
func writtenAs(o *loader.Object, pair yamltree.Pair) []yamltree.Pair {
	isOther := func(other yamltree.Pair) bool { return other.Key.Text != pair.Key.Text }
	return slices.DeleteFunc(slices.Clone(o.Node.Pairs), isOther)
}

func times(count int) string {
	if count == 2 {
		return "twice"
	}
	return message.Count(count, "time")
}

// isDuplicate reports whether duplicate-key reports the value's key.
func isDuplicate(o *loader.Object, v *loader.Value) bool {
	return isRepeated(o, v.KeyNode) || slices.ContainsFunc(o.Overridden, func(loser yamltree.Pair) bool {
		return loser.Key.Text == v.Key.Name && isOwn(o, loser)
	})
}

// isRepeated reports whether key is the last of several equal keys in the mapping.
func isRepeated(o *loader.Object, key *yamltree.Node) bool {
	return slices.ContainsFunc(o.Node.Repeats(), func(repeat yamltree.Repeat) bool { return repeat.Last.Key == key })
}
