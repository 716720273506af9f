package calls

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// This file reads the lists of words in YAML. A container spreads one command over several.

// commandKeys are those of a container whose words make its command, in their order.
var commandKeys = []string{"entrypoint", "command", "args"}

// list reads a pair of a mapping whose value may be a list of words, such as a container's command.
func (r *treeReader) list(mapping *yamltree.Node, pair yamltree.Pair) {
	if !slices.ContainsFunc(pair.Value.Items, func(item *yamltree.Node) bool { return item.Text == "plan" }) {
		return
	}
	key := pair.Key.Text
	own := r.wordsOf(pair.Value, pair.Value)
	words := own
	if _, _, isWhole := findCommand(own); !isWhole {
		words = slices.Concat(r.wordsBeside(mapping, pair, -1), own)
	}
	more := r.wordsBeside(mapping, pair, +1)
	r.mark(r.part.locate(pair.Value.Span), partial)
	call := r.command(slices.Concat(words, more))
	if call == nil {
		return
	}
	if len(words) > len(own) { // the lists may stand in any order
		call.Span.Start = own[0].span.Start
		r.blocks = append(r.blocks, source.Span{Start: words[0].span.Start, End: max(call.Span.End, words[0].span.End)})
	}
	if more != nil {
		both := r.part.locate(pair.Span())
		both.End = max(both.End, call.Span.End)
		r.blocks = append(r.blocks, both)
		call.Span.End = own[len(own)-1].span.End
		call.wordStart = "" // the second list may have another style
	}
	if more != nil && key == "command" && !mapping.Shared { // one that merges it may have other args
		key = "args"
	}
	call.Open = call.Open || !isLastList(mapping, key)
}

// wordsBeside returns the words that a container puts before or after those of a pair. It leaves out a list
// that comes from an anchor, since a fix for one call would change the others.
func (r *treeReader) wordsBeside(mapping *yamltree.Node, pair yamltree.Pair, step int) []word {
	own := slices.Index(commandKeys, pair.Key.Text)
	if own < 0 || own+step < 0 || own+step == len(commandKeys) {
		return nil
	}
	list := entry(mapping, commandKeys[own+step])
	if list == nil || list.Alias != nil || !mapping.Span.Contains(list.Span) {
		return nil
	}
	return r.wordsOf(list, pair.Value)
}

// isLastList reports whether no words are added to those under a key. Anything may follow an entrypoint, and a
// chart adds its extraArgs.
func isLastList(mapping *yamltree.Node, key string) bool {
	addsWords := func(other yamltree.Pair) bool {
		return other.Key.Text != key && strings.HasSuffix(strings.ToLower(other.Key.Text), "args")
	}
	return (key == "command" || key == "args") && !slices.ContainsFunc(mapping.Entries(), addsWords)
}

// wordsOf returns the words of a list. own is the list that has their command's `plan`.
func (r *treeReader) wordsOf(list, own *yamltree.Node) (words []word) {
	for _, item := range list.Items {
		b := &builder{from: r.part}
		isLookup := item.Tagged && !strings.Contains(item.Text, "=") // such as !Ref Name, but not !Sub a=${B}
		if item.IsScalar() && !isLookup {
			b.from = r.textOf(item)
			appendLiteral(b, source.Span{End: len(item.Text)})
		} else {
			b.Put(manyWords, item.Span)
		}
		w := r.item(b.excerpt(), r.part.locate(item.Span))
		w.isShared = item.Shared && !own.Shared
		words = append(words, w)
	}
	return words
}
