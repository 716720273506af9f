package loader

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// SpanAt returns the place of what a path of keys and indexes leads to in the loaded action.
// Where the path ends early it is the first key of the mapping reached, or the value reached.
func (f *File) SpanAt(path []any) source.Span {
	node := f.Top.Node
	object := f.Top  // set while node is the action or an argument, whose keys have two spellings
	var value *Value // set while node is a judged value, whose list may have dropped items
	for _, step := range path {
		key, _ := step.(string)
		index, isIndex := step.(int)
		switch pair, found := entryAt(node, key); {
		case object != nil && object.Field(object.Keys.Lookup(key)) != nil:
			value = object.Field(object.Keys.Lookup(key))
			node, object = value.Node, nil
		case isIndex && value != nil && index >= 0 && index < len(value.Kept):
			if value.Key == format.Arguments {
				object = f.Arguments[index]
			}
			value = value.Kept[index]
			node = value.Node
		case isIndex && value == nil && index >= 0 && index < len(node.Items):
			node = node.Items[index]
		case found && !isIndex:
			node, value = pair.Value, nil
		default:
			return node.FirstKey()
		}
	}
	if value != nil {
		return value.Span()
	}
	if len(path) == 0 {
		return node.FirstKey()
	}
	return node.Span
}

// entryAt finds a key as the loaded action spells it, which has "true" for on.
func entryAt(mapping *yamltree.Node, key string) (yamltree.Pair, bool) {
	if pair, found := mapping.Entry(key); found {
		return pair, true
	}
	for _, pair := range mapping.Entries() {
		if KeyText(pair.Key) == key {
			return pair, true
		}
	}
	return yamltree.Pair{}, false
}
