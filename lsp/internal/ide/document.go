// Package ide computes what an editor shows around the cursor: completions, hovers, symbols and
// renames. It works in byte offsets and knows nothing of the protocol.
//
// Each feature is a method of [Document]. Most start from a sketch of the text, which exists even
// while the YAML does not parse, and look up what the format expects at that place (its slot).
package ide

import (
	"cmp"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Document is a text with the config and the project that it belongs to. It is not safe for concurrent use.
type Document struct {
	Kind       Kind
	Path, Text string
	// File is the text as an action loads. It need not parse, and for another kind of document it is empty.
	File     *loader.File
	Linter   *lint.Linter
	Settings lint.Settings
	Project  Project

	sketched *sketch.Node // caches root
}

// Kind says what a document is.
type Kind uint8

// The kinds of document.
const (
	Other Kind = iota
	Action
	Config
	Caller
	Actor
	Profile
	Untitled // it has no name, and is not an action yet
)

// Project is what the other files know.
type Project interface {
	// Used returns the actors or profiles of other actions that could be the key's value, the most used first.
	Used(*format.Key) []string
	// Defined returns the names of the actions, actors or profiles that have a file, in order.
	Defined(Kind) []string
	// Action returns the file that defines an action, or nil.
	Action(name string) *Document
}

// Rules returns the built-in rules, and those that the config defines.
func (d *Document) Rules() []*lint.Rule { return d.Settings.WithOwn(d.Linter.Rules()) }

func (d *Document) rule(id string) *lint.Rule { return lint.Find(d.Rules(), id) }

// sketch returns the shape of the text, which is empty for a text past the size limit.
func (d *Document) sketch(cursor int) *sketch.Sketch {
	if len(d.Text) > yamltree.MaxBytes {
		return sketch.Read("", sketch.NoCursor)
	}
	return sketch.Read(d.Text, cursor)
}

// root returns the top of the sketch, for features that have no cursor.
func (d *Document) root() *sketch.Node {
	if d.sketched == nil {
		d.sketched = d.sketch(sketch.NoCursor).Root
	}
	return d.sketched
}

// slot is what the format expects as the value of a key or an item. The zero slot means that nothing is known.
type slot struct {
	keys     format.Table        // a mapping with these keys
	key      *format.Key         // the value of this key
	isSchema bool                // a JSON Schema
	keyword  inputschema.Keyword // the value of this keyword, or an item of it
	names    names               // in a config, a mapping or a list of such names
	rule     *lint.Rule          // in a config, the level of this rule
}

// slotOf returns what is expected as the value of n.
func (d *Document) slotOf(n *sketch.Node) slot {
	if n.Kind == sketch.Root && d.Kind == Config {
		return slot{keys: config.Keys}
	} else if n.Kind == sketch.Root {
		return slot{keys: format.ActionKeys}
	}
	outer := d.slotOf(n.Parent)
	if inner, ok := d.configSlot(outer, n); ok {
		return inner
	}
	isKey := n.Kind == sketch.Key
	switch holds := outer.keyword.Holds; {
	case isKey && outer.keys != nil:
		key := outer.keys.Lookup(n.Text)
		return slot{key: key, isSchema: key == format.InputsSchema}
	case isKey && outer.isSchema:
		keyword := cmp.Or(inputschema.Lookup(n.Text), &inputschema.Keyword{})
		return slot{keyword: *keyword, isSchema: keyword.Holds == inputschema.Subschema}
	case isKey:
		return slot{isSchema: holds == inputschema.SchemaMap}
	case outer.key == format.Arguments:
		return slot{keys: format.ArgumentKeys}
	case holds == inputschema.SchemaList || holds == inputschema.Subschema:
		return slot{isSchema: true}
	case holds == inputschema.Data:
		return slot{keyword: outer.keyword}
	}
	return slot{}
}

// inTemplate reports whether n is part of a text whose placeholders are filled in.
func inTemplate(n *sketch.Node) bool {
	key := format.ActionKeys.Lookup(n.Top().Text)
	return n.Top() != n && key != nil && key.Templated
}

// keyOf returns a mapping's key in either spelling, or nil.
func keyOf(mapping *sketch.Node, key *format.Key) *sketch.Node {
	for _, child := range mapping.Children {
		if child.Kind == sketch.Key && (format.Table{key}).Lookup(child.Text) != nil {
			return child
		}
	}
	return nil
}

// valueOf returns the scalar that a mapping has for a key, or nil.
func valueOf(mapping *sketch.Node, key *format.Key) *sketch.Node { return keyOf(mapping, key).Value() }
