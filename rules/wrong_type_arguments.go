package rules

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
)

// argumentsToList turns a mapping under `arguments` into a list: either one argument that
// lacks its dash, or a mapping from each argument's name to its keys or its type.
func argumentsToList(p *lint.Pass, mapping *yamltree.Node) (edits []source.Edit) {
	if mapping.Kind != yamltree.Mapping || mapping.Alias != nil || mapping.Anchored || mapping.Tagged || mapping.Repeats() != nil {
		return nil
	}
	isFlow := mapping.Style == yamltree.Flow
	if name, found := mapping.Entry(format.ArgumentName.Name); found && name.Value.Kind == yamltree.String && !suits(format.ArgumentType, name.Value) {
		return wrapInList(p.YAML.Source, mapping)
	}
	for _, pair := range mapping.Pairs {
		item := argumentToItem(p, pair)
		if item == nil {
			return nil
		}
		edits = append(edits, item...)
	}
	if isFlow {
		edits = append(edits,
			source.Edit{Span: source.Span{Start: mapping.Span.Start, End: mapping.Span.Start + 1}, Text: "["},
			source.Edit{Span: source.Span{Start: mapping.Span.End - 1, End: mapping.Span.End}, Text: "]"})
	}
	return edits
}

func wrapInList(text string, mapping *yamltree.Node) []source.Edit {
	if mapping.Style == yamltree.Flow {
		return []source.Edit{source.Insert(mapping.Span.Start, "["), source.Insert(mapping.Span.End, "]")}
	}
	edits := []source.Edit{source.Insert(mapping.Span.Start, "- ")}
	for line := source.NextLine(text, mapping.Span.Start); line < mapping.Span.End; line = source.NextLine(text, line) {
		if source.LineEnd(text, line) > line {
			edits = append(edits, source.Insert(line, "  "))
		}
	}
	return edits
}

// argumentToItem turns `service: …` into an item that starts with `name: service`.
func argumentToItem(p *lint.Pass, pair yamltree.Pair) []source.Edit {
	key, value, text := pair.Key, pair.Value, p.YAML.Source
	_, hasName := value.Entry(format.ArgumentName.Name)
	if hasName || key.Kind != yamltree.String || key.Lead != key.Span.Start || value.Start != value.Span.Start || value.Alias != nil ||
		!strings.HasPrefix(text[key.Span.End:], ":") || value.IsScalar() && format.ArgumentKeys.Lookup(key.Text) != nil {
		return nil
	}
	name, dash := "name: "+yamledit.Scalar(key.Text, true), "- "
	if key.InFlow {
		dash = ""
	}
	replace := func(end int, with string) []source.Edit {
		if span := (source.Span{Start: key.Span.Start, End: end}); !p.Edit().HasComment(span) {
			return []source.Edit{{Span: span, Text: with}}
		}
		return nil
	}
	switch {
	case value.Kind == yamltree.Mapping && value.Style == yamltree.Block:
		if gap := column(text, value.Span.Start) - column(text, key.Span.Start); gap >= len(dash) { // the name lines up with the keys below it
			return replace(key.Span.End+len(":"), "-"+strings.Repeat(" ", gap-1)+name)
		}
	case value.Kind == yamltree.Mapping && len(value.Pairs) > 0:
		return replace(value.Span.Start+len("{"), dash+"{"+name+", ")
	case value.Kind == yamltree.Null || value.Kind == yamltree.Mapping:
		return replace(pair.Span().End, dash+"{"+name+"}")
	case suits(format.ArgumentType, value) && value.Style == yamltree.Plain && !strings.Contains(value.Text, "$"):
		return replace(value.Span.End, dash+"{"+name+", type: "+value.Text+"}")
	}
	return nil // other text could be a description or a default
}
