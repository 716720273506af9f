// Package loader repeats the steps of the CleverAgents loader, and keeps the position of every
// value: camelCase keys are renamed, ${VAR} is substituted, blank and repeated invariants are
// dropped, and each value gets the verdict that pydantic would give it.
//
// Load returns a File, whose Objects are its mappings and whose Values carry the verdicts.
// The package writes no messages: the rules report what it decided.
package loader

import (
	"iter"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Options are what a file is loaded with.
type Options struct {
	// Env is the whole environment for ${VAR}.
	Env map[string]string
	// DomainKeys lets the keys of format.DomainKeys load.
	DomainKeys bool
}

// File is one file after the loader's steps. It is not safe for concurrent use.
type File struct {
	YAML *yamltree.Document
	// Top is the action's mapping. It is nil if the file does not parse or holds no mapping.
	Top *Object
	// Arguments are the items of `arguments` that are mappings.
	Arguments []*Object
	// Values holds every judged value: those of known keys, and the items of their lists.
	Values []*Value

	options Options

	// The rest is worked out on first use.
	byName       map[string]*Object
	inCapitals   map[string]bool // the arguments' names
	passwords    *passwordFinder
	masker       func(string) string
	texts        []*Value
	placeholders []Placeholder
	schemaShares *bool // whether inputs_schema takes part in an alias
}

// Object is the action's mapping or an argument's, with its keys in their snake_case form.
type Object struct {
	Node *yamltree.Node
	Keys format.Table
	// Fields are the values of the known keys that the loader uses.
	Fields []*Value
	// Unknown are the pairs whose keys the loader forbids.
	Unknown []yamltree.Pair
	// Overridden are the pairs that lose to the same key in its other spelling.
	Overridden []yamltree.Pair
}

// Load reads text. It always returns a File, with as much in it as could be read.
func Load(text string, options Options) *File {
	f := &File{YAML: yamltree.Parse(text), options: options}
	if root := f.YAML.Root; root != nil && root.Kind == yamltree.Mapping {
		f.Values = make([]*Value, 0, 4*len(root.Pairs))
		f.Top = f.object(root, format.ActionKeys)
	}
	return f
}

// object sorts the pairs of a mapping into known, unknown and overridden keys, and judges the known ones.
func (f *File) object(node *yamltree.Node, keys format.Table) *Object {
	entries := node.Entries()
	values := make([]Value, min(len(entries), len(keys)+len(format.DomainKeys))) // one allocation for all fields
	object := &Object{Node: node, Keys: keys, Fields: make([]*Value, 0, len(values))}
	for _, pair := range entries {
		key := f.lookup(keys, pair.Key)
		switch earlier := object.Field(key); {
		case key == nil:
			object.Unknown = append(object.Unknown, pair)
		case earlier != nil:
			object.Overridden = append(object.Overridden, earlier.Pair())
			earlier.KeyNode, earlier.Node = pair.Key, pair.Value
		case key != format.SafetyProfile: // no document gives it a type
			v := &values[len(object.Fields)]
			v.Key, v.KeyNode, v.Node, v.Parent = key, pair.Key, pair.Value, node
			object.Fields = append(object.Fields, v)
			f.Values = append(f.Values, v)
		}
	}
	for _, field := range object.Fields {
		f.judge(field)
	}
	f.markSecretDefault(object)
	return object
}

func (f *File) lookup(keys format.Table, node *yamltree.Node) *format.Key {
	if node.Kind != yamltree.String {
		return nil
	}
	key := keys.Lookup(node.Text)
	isTop := keys[0] == format.ActionKeys[0]
	if key == nil && isTop && f.options.DomainKeys {
		return format.DomainKeys.Lookup(node.Text)
	}
	return key
}

// Field returns the value of key, or nil if the key is absent or o is nil.
func (o *Object) Field(key *format.Key) *Value {
	if o != nil {
		for _, field := range o.Fields {
			if field.Key == key {
				return field
			}
		}
	}
	return nil
}

// Loaded returns the value of key if it is given, loads and is not null; and otherwise nil.
func (o *Object) Loaded(key *format.Key) *Value {
	if field := o.Field(key); field != nil && field.Loads() && field.Node.Kind != yamltree.Null {
		return field
	}
	return nil
}

// Missing yields the required keys that are absent.
func (o *Object) Missing() iter.Seq[*format.Key] {
	return func(yield func(*format.Key) bool) {
		for _, key := range o.Keys {
			if key.Required && o.Field(key) == nil && !yield(key) {
				return
			}
		}
	}
}

// Objects yields the action's mapping and then each argument's.
func (f *File) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		if f.Top == nil || !yield(f.Top) {
			return
		}
		for _, argument := range f.Arguments {
			if !yield(argument) {
				return
			}
		}
	}
}

// Texts returns the values that load as text, once each however many arguments share them.
func (f *File) Texts() []*Value {
	if f.texts == nil {
		f.texts = make([]*Value, 0, len(f.Values))
		seen := map[*yamltree.Node]bool{}
		for _, v := range f.Values {
			if v.Verdict != Valid || v.Node.Kind != yamltree.String || seen[v.Node] {
				continue
			}
			f.texts = append(f.texts, v)
			if v.Node.Shared {
				seen[v.Node] = true
			}
		}
	}
	return f.texts
}

// Argument returns the first argument with that name, valid or not, or nil.
func (f *File) Argument(name string) *Object {
	const few = 8 // a search of so few is quicker than building a map
	if len(f.Arguments) <= few {
		for _, argument := range f.Arguments {
			if field := argument.Field(format.ArgumentName); field != nil && field.Text == name {
				return argument
			}
		}
		return nil
	}
	if f.byName == nil {
		f.byName = make(map[string]*Object, len(f.Arguments))
		for _, argument := range f.Arguments {
			if field := argument.Field(format.ArgumentName); field != nil && f.byName[field.Text] == nil {
				f.byName[field.Text] = argument
			}
		}
	}
	return f.byName[name]
}

// Confined reports whether a change to a key or a scalar value changes only that key,
// in every argument that shares it.
func (f *File) Confined(n *yamltree.Node) bool {
	if !n.Shared {
		return true
	}
	if f.schemaShares == nil {
		f.schemaShares = new(false)
		if inputs := f.Top.Field(format.InputsSchema); inputs != nil {
			for node := range inputs.Node.All() {
				*f.schemaShares = *f.schemaShares || node.Shared || node.Alias != nil
			}
		}
	}
	return !n.Anchored && !*f.schemaShares
}

// Loads reports whether the loader accepts the file in the given environment.
func (f *File) Loads() bool {
	if f.Top == nil || len(f.YAML.Problems) > 0 {
		return false
	}
	for object := range f.Objects() {
		for range object.Missing() {
			return false
		}
		if len(object.Unknown) > 0 {
			return false
		}
	}
	for _, value := range f.Values {
		if !value.Loads() {
			return false
		}
	}
	return true
}
