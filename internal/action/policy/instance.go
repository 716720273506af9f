package policy

import (
	"slices"
	"strconv"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// instance returns a key of the action or of an argument as it loads, in a tree that has the
// places of the file. A value that is not known has the kind Invalid.
func (c *constraint) instance(f *loader.File, o *loader.Object, key *format.Key) *yamltree.Node {
	if v := o.Field(key); v != nil {
		return c.loaded(f, v)
	}
	n := &yamltree.Node{Span: o.Node.FirstKey(), Text: strings.Trim(key.Default, `"`)}
	switch {
	case key.Required || len(o.Unknown) > 0: // an unknown key may be this one, misspelt
	case key.Type == format.TextList || key.Type == format.ArgumentList:
		n.Kind, n.Style = yamltree.Sequence, yamltree.Flow
	case key.Nullable:
		n.Kind = yamltree.Null
	case key.Type == format.Boolean:
		n.Kind = yamltree.Bool
	default:
		n.Kind = yamltree.String
	}
	return n
}

func (c *constraint) loaded(f *loader.File, v *loader.Value) *yamltree.Node {
	n := &yamltree.Node{Span: v.Span(), Text: v.Text}
	switch key := v.Key; {
	case !v.Loads() || isUnknown(f, v):
	case v.Node.Kind == yamltree.Null && key != format.Invariants:
		n.Kind = yamltree.Null
	case key == format.InputsSchema:
		return expanded(f, v.Node)
	case key == format.Arguments:
		return c.arguments(f, v)
	case v.Role == loader.Whole && (key.Type == format.TextList || v.Node.IsList()):
		n.Kind, n.Style = yamltree.Sequence, yamltree.Flow
		n.Span = listSpan(v)
		for _, item := range v.Kept {
			n.Items = append(n.Items, c.loaded(f, item))
		}
	case key.Type == format.Boolean:
		n.Kind = yamltree.Bool
		n.Text = strconv.FormatBool(v.Bool)
	case key.Type == format.Number:
		return yamltree.Number(v.Number, n.Span)
	case v.Node.IsNumber() || v.Node.Kind == yamltree.Bool:
		return v.Node
	default:
		n.Kind = yamltree.String
		n.Text = strings.TrimSpace(v.Text)
	}
	return n
}

// proseKeys hold prose that is no template.
var proseKeys = []*format.Key{format.LongDescription, format.ArgumentDescription, format.Invariants}

// isUnknown reports whether a value is a secret, or is a name or a default that waits for a variable.
// Prose is checked as it is written, since a variable is only a small part of it.
func isUnknown(f *loader.File, v *loader.Value) bool {
	if v.Key.Templated || slices.Contains(proseKeys, v.Key) {
		return false
	}
	if v.Node.Kind == yamltree.String {
		for range f.Unset(v) {
			return true
		}
	}
	return v.Secret
}

func (c *constraint) arguments(f *loader.File, v *loader.Value) *yamltree.Node {
	list := &yamltree.Node{Kind: yamltree.Sequence, Style: yamltree.Flow, Span: listSpan(v)}
	for _, o := range f.Arguments {
		at := o.Node.FirstKey()
		argument := &yamltree.Node{Kind: yamltree.Mapping, Style: yamltree.Flow, Span: at}
		argument.Pairs = make([]yamltree.Pair, len(format.ArgumentKeys))
		keys := make([]yamltree.Node, len(format.ArgumentKeys))
		for i, key := range format.ArgumentKeys {
			keys[i] = yamltree.Node{Kind: yamltree.String, Text: key.Name, Span: at}
			if field := o.Field(key); field != nil {
				keys[i].Span = field.KeyNode.Span
			}
			value := c.instance(f, o, key)
			// An unknown value or a NaN keeps the validator from judging the list.
			// If the policy does not look at this key, plain text takes its place.
			if !slices.Contains(c.argumentKeys, key) && (value.Any(isUnreadable) || value.IsNaN()) {
				value = &yamltree.Node{Kind: yamltree.String, Span: value.Span, Text: value.Text}
			}
			argument.Pairs[i] = yamltree.Pair{Key: &keys[i], Value: value}
		}
		list.Items = append(list.Items, argument)
	}
	if len(f.Arguments) < len(v.Items) { // an item that is not a mapping
		list.Items = append(list.Items, &yamltree.Node{})
	}
	return list
}

// listSpan is the key of a list that takes several lines, so that a finding does not underline them all.
func listSpan(v *loader.Value) source.Span {
	if v.Node.Style == yamltree.Block && v.Node.Alias == nil {
		return v.KeyNode.Span
	}
	return v.Span()
}

// expanded returns a copy of a part of inputs_schema, with its variables substituted.
func expanded(f *loader.File, node *yamltree.Node) *yamltree.Node {
	switch {
	case node.Kind == yamltree.String:
		return &yamltree.Node{Kind: node.Kind, Span: node.Span, Text: f.Expand(node.Text)}
	case node.IsScalar():
		return node
	}
	n := &yamltree.Node{Kind: node.Kind, Style: yamltree.Flow, Span: node.Span}
	if node.Kind == yamltree.Mapping && node.Alias == nil {
		n.Span = node.FirstKey()
	}
	for _, item := range node.Items {
		n.Items = append(n.Items, expanded(f, item))
	}
	for _, pair := range node.Entries() {
		n.Pairs = append(n.Pairs, yamltree.Pair{Key: pair.Key, Value: expanded(f, pair.Value)})
	}
	return n
}
