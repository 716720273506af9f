package rules

import (
	"slices"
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
	if mapping.Kind != yamltree.Mapping || isMarked(mapping) || mapping.Repeats() != nil {
		return nil
	}
	// In `name: string` it is an argument that is called name.
	name, found := mapping.Entry(format.ArgumentName.Name)
	if found && name.Value.Kind == yamltree.String && !suits(format.ArgumentType, name.Value) {
		return wrapInList(p.YAML.Source, mapping)
	}
	for _, pair := range mapping.Pairs {
		if !namesArgument(p.YAML.Source, pair) {
			return nil
		}
		end, item := argumentToItem(p.YAML.Source, pair)
		replaced := between(pair.Key.Span.Start, end)
		if item == "" || p.Edit().HasComment(replaced) {
			return nil
		}
		edits = append(edits, overwrite(replaced, item)...)
	}
	if mapping.Style == yamltree.Flow {
		start, end := mapping.Span.Start, mapping.Span.End
		return slices.Concat(edits, overwrite(between(start, start+1), "["), overwrite(between(end-1, end), "]"))
	}
	return edits
}

// wrapInList makes a mapping the one item of a list.
func wrapInList(text string, mapping *yamltree.Node) []source.Edit {
	if mapping.Style == yamltree.Flow {
		return []source.Edit{source.Insert(mapping.Span.Start, "["), source.Insert(mapping.Span.End, "]")}
	}
	edits := []source.Edit{source.Insert(mapping.Span.Start, "- ")}
	for line := range laterLines(text, mapping.Span) {
		if !line.Empty() {
			edits = append(edits, source.Insert(line.Start, "  "))
		}
	}
	return edits
}

// namesArgument reports whether a pair reads as an argument's name with its keys or its type,
// and is written plainly enough for argumentToItem.
func namesArgument(text string, pair yamltree.Pair) bool {
	key, value := pair.Key, pair.Value
	_, hasName := value.Entry(format.ArgumentName.Name)
	isArgumentsKey := value.IsScalar() && format.ArgumentKeys.Lookup(key.Text) != nil // such as `required: true`
	// Nothing stands before the key or the value, such as an anchor or a tag, or between the key and its colon.
	keyIsBare := key.Kind == yamltree.String && key.Lead == key.Span.Start && startsWith(text[key.Span.End:], ":")
	valueIsBare := value.Start == value.Span.Start && value.Alias == nil
	return keyIsBare && valueIsBare && !hasName && !isArgumentsKey
}

// argumentToItem turns `service: …` into an item that starts with `name: service`. The item takes
// the place of the text from the start of the key to end. It is "" if the pair cannot be turned.
func argumentToItem(text string, pair yamltree.Pair) (end int, item string) {
	key, value := pair.Key, pair.Value
	name := "name: " + yamledit.Scalar(key.Text, true)
	opening := "{" + name
	if !key.InFlow {
		opening = "- " + opening
	}
	switch {
	case value.Kind == yamltree.Mapping && value.Style == yamltree.Block:
		// The name lines up with the keys below it, if they leave room for the dash.
		if gap := source.Column(text, value.Span.Start) - source.Column(text, key.Span.Start); gap >= len("- ") {
			return key.Span.End + len(":"), "-" + strings.Repeat(" ", gap-1) + name
		}
	case value.Kind == yamltree.Mapping && len(value.Pairs) > 0:
		return value.Span.Start + len("{"), opening + ", "
	case value.Kind == yamltree.Null || value.Kind == yamltree.Mapping:
		return pair.Span().End, opening + "}"
	case suits(format.ArgumentType, value) && value.Style == yamltree.Plain && !strings.Contains(value.Text, "$"):
		return value.Span.End, opening + ", type: " + value.Text + "}"
	}
	return 0, "" // other text could be a description or a default
}
