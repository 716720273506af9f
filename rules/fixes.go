package rules

import (
	"slices"
	"sort"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// This file holds the fix builders that several rules share. The engine drops a fix with no edits.

// unsafeFix offers edits that are a good guess at what the author meant.
func unsafeFix(title string, edits []source.Edit) []lint.Fix {
	return []lint.Fix{{Title: title, Edits: edits}}
}

// safeFix offers edits to node that are safe, unless an alias carries them somewhere else.
func safeFix(p *lint.Pass, node *yamltree.Node, title string, edits []source.Edit) []lint.Fix {
	return []lint.Fix{{Title: title, Safe: p.Confined(node), Edits: edits}}
}

// replacement offers edits that put word in the place of a wrong one.
func replacement(word string, edits []source.Edit) []lint.Fix {
	return unsafeFix("Replace with "+message.Quote(word), edits)
}

// replaceWith offers to set a value to text, unless the value comes from the environment or from an anchor.
func replaceWith(p *lint.Pass, v *loader.Value, text string) []lint.Fix {
	if hasReference(v) || v.Node.Alias != nil {
		return nil
	}
	return replacement(text, p.Edit().SetText(v.Node, text))
}

// overwrite puts text in the place of a span of the file, with no regard for YAML's quoting.
func overwrite(span source.Span, text string) []source.Edit {
	return []source.Edit{{Span: span, Text: text}}
}

// splice replaces a range of a value's Text, unless it comes from the environment.
func splice(p *lint.Pass, v *loader.Value, at source.Span, text string) []source.Edit {
	written, exact := v.Written(at.Start, at.End)
	if !exact {
		return nil
	}
	return p.Edit().Splice(v.Node, written.Start, written.End, text)
}

// removeKey offers to delete a pair, unless it is the only one, or the same key would then take its place.
func removeKey(p *lint.Pass, o *loader.Object, pair yamltree.Pair) []lint.Fix {
	mayReturn := isRepeated(o, pair.Key) || len(o.Overridden) > 0 ||
		slices.ContainsFunc(o.Node.Pairs, yamltree.Pair.IsMerge)
	if mayReturn || len(o.Node.Pairs) == 1 {
		return nil
	}
	fixes := removal(p, "Remove "+message.Quote(pair.Key.Text), pair)
	if o.Node.Shared { // a mapping that merges this one may need the key
		return source.Manual(fixes)
	}
	return fixes
}

// removal offers to delete pairs. It is manual if one has an ignore comment, which would then cover the next key.
func removal(p *lint.Pass, title string, pairs ...yamltree.Pair) []lint.Fix {
	text := p.YAML.Source
	hasComment := func(pair yamltree.Pair) bool {
		start := source.LineStart(text, pair.Key.Span.Start)
		for start > 0 {
			above := source.LineStart(text, len(strings.TrimRight(text[:start], "\r\n")))
			if !startsWith(strings.TrimLeft(text[above:start], " "), "#") {
				break
			}
			start = above
		}
		return hasIgnoreComment(p, between(start, source.LineEnd(text, pair.Span().End)))
	}
	fixes := unsafeFix(title, p.Edit().RemovePairs(pairs...))
	if len(p.Suppressions) > 0 && slices.ContainsFunc(pairs, hasComment) {
		return source.Manual(fixes)
	}
	return fixes
}

// hasIgnoreComment reports whether one starts in a span of the file.
func hasIgnoreComment(p *lint.Pass, span source.Span) bool {
	next := sort.Search(len(p.Suppressions), func(i int) bool { return p.Suppressions[i].Span.Start >= span.Start })
	return next < len(p.Suppressions) && p.Suppressions[next].Span.Start < span.End
}

// setKey gives a key a value, written as YAML. An absent key goes to its usual place.
func setKey(p *lint.Pass, o *loader.Object, key *format.Key, yaml string) []source.Edit {
	if field := o.Field(key); field != nil && isOwn(o, field.Pair()) {
		return p.Edit().SetYAML(field.Node, yaml)
	}
	// It goes after the last key that the format lists before it. A huge mapping is searched only in part.
	earlier := o.Keys[:slices.Index(o.Keys, key)]
	after := -1
	for i, pair := range o.Node.Pairs[:min(len(o.Node.Pairs), 2*len(o.Keys))] {
		if pair.IsMerge() || slices.Contains(earlier, o.Keys.Lookup(pair.Key.Text)) {
			after = i
		}
	}
	return p.Edit().AddField(o.Node, after, yamledit.Field{Key: key.Name, Value: yaml})
}

// rewrite offers to replace a range of a value's Text.
func rewrite(p *lint.Pass, v *loader.Value, at source.Span, text string) []lint.Fix {
	return unsafeFix("Write "+message.Brief(text), splice(p, v, at, text))
}
