// Package ide computes what an editor shows around the cursor: completions, hovers, symbols and
// renames. It works in byte offsets and knows nothing of the protocol.
//
// Each feature is a method of [Document]. Most start from a sketch of the text, which exists even
// while the YAML does not parse, and look up what the format expects at that place (its slot).
package ide

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Document is a text with the config and the project that it belongs to. It is not safe for concurrent use.
type Document struct {
	// File is the text as it loads. It need not parse.
	File     *loader.File
	Path     string
	Linter   *lint.Linter
	Settings lint.Settings
	// Elsewhere returns the actors or profiles of other actions that could be the key's value, the likeliest first.
	Elsewhere func(*format.Key) []string
}

func (d *Document) text() string { return d.File.YAML.Source }

// sketch is empty for a text past the size limit.
func (d *Document) sketch(cursor int) *sketch.Sketch {
	if len(d.text()) > yamltree.MaxBytes {
		return sketch.Read("", sketch.NoCursor)
	}
	return sketch.Read(d.text(), cursor)
}

// slot is what the format expects as the value of a key or an item. The zero slot means that nothing is known.
type slot struct {
	keys     format.Table        // a mapping with these keys
	key      *format.Key         // the value of this key
	isSchema bool                // a JSON Schema
	keyword  inputschema.Keyword // the value of this keyword, or an item of it
}

func slotOf(n *sketch.Node) slot {
	if n.Kind == sketch.Root {
		return slot{keys: format.ActionKeys}
	}
	outer, isKey := slotOf(n.Parent), n.Kind == sketch.Key
	switch holds := outer.keyword.Holds; {
	case isKey && outer.keys != nil:
		key := outer.keys.Lookup(n.Text)
		return slot{key: key, isSchema: key == format.InputsSchema}
	case isKey && outer.isSchema:
		keyword, _ := inputschema.Lookup(n.Text)
		return slot{keyword: keyword, isSchema: keyword.Holds == inputschema.Subschema}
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
	top := n
	for top.Parent.Kind != sketch.Root {
		top = top.Parent
	}
	key := format.ActionKeys.Lookup(top.Text)
	return top != n && key != nil && key.Templated
}

// valueOf returns the scalar that a mapping has for a key in either spelling, or nil.
func valueOf(mapping *sketch.Node, key *format.Key) *sketch.Node {
	for _, child := range mapping.Children {
		if child.Kind == sketch.Key && (format.Table{key}).Lookup(child.Text) != nil {
			return child.Value()
		}
	}
	return nil
}
