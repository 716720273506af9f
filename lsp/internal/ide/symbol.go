package ide

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/action/prose"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
	"github.com/cleveragents/actionlint/rules"
)

// Symbol is an argument with every place in its file that names it. Each span covers the name alone.
type Symbol struct {
	Name        string
	Declaration source.Span
	// Uses are in file order.
	Uses []source.Span
	// AtCursor is the declaration or the use that was asked about.
	AtCursor source.Span
	// IsShadowed says that an earlier argument has the same name, so that all uses belong to that one.
	IsShadowed bool

	mentions []mention // the declaration, then the uses
}

// mention is one place that names an argument.
type mention struct {
	name string
	// span covers the name. extent also covers the "$" and braces of a placeholder.
	span, extent source.Span
	node         *sketch.Node
}

// wholeNode returns the mention that a key or a scalar is.
func wholeNode(n *sketch.Node) mention { return mention{n.Text, n.Span, n.Span, n} }

// partOf returns a mention within a scalar's text.
func partOf(scalar *sketch.Node, name, extent source.Span) mention {
	return mention{name.In(scalar.Text), scalar.Within(name), scalar.Within(extent), scalar}
}

// SymbolAt returns the argument that is declared or used at an offset, or nil.
// It reads the sketch, so a syntax error elsewhere makes no difference.
func (d *Document) SymbolAt(cursor int) *Symbol {
	declarations, uses := d.mentions()
	for _, m := range slices.Backward(slices.Concat(declarations, uses)) { // between two, the later one wins
		if m.extent.Contains(source.At(cursor)) {
			return newSymbol(m, declarations, uses)
		}
	}
	return nil
}

// Symbol returns the argument with that name, or nil.
func (d *Document) Symbol(name string) *Symbol {
	declarations, uses := d.mentions()
	return newSymbol(mention{name: name}, declarations, uses)
}

func newSymbol(at mention, declarations, uses []mention) *Symbol {
	first := slices.IndexFunc(declarations, func(m mention) bool { return m.name == at.name })
	if first < 0 {
		return nil
	}
	symbol := &Symbol{Name: at.name, AtCursor: at.span, IsShadowed: slices.Index(declarations, at) > first}
	declaration := declarations[first]
	if symbol.IsShadowed {
		declaration = at
	}
	symbol.Declaration = declaration.span
	symbol.mentions = []mention{declaration}
	for _, use := range uses {
		if use.name == at.name && !symbol.IsShadowed {
			symbol.Uses = append(symbol.Uses, use.span)
			symbol.mentions = append(symbol.mentions, use)
		}
	}
	return symbol
}

// mentions returns the names of the arguments, and all that could refer to one.
func (d *Document) mentions() (declarations, uses []mention) {
	root := d.root()
	var names []string
	for _, item := range root.Child(format.Arguments.Name).Each(sketch.Item) {
		if name := valueOf(item, format.ArgumentName); name != nil && name.Text != "" && !name.Block {
			declarations = append(declarations, wholeNode(name))
			names = append(names, name.Text)
		}
	}
	mistakenIn := rules.MistakenPlaceholders(names)
	for _, scalar := range root.Scalars() {
		if !strings.ContainsAny(scalar.Text, "${") {
			continue
		}
		if key := d.proseKey(scalar); key != nil {
			uses = append(uses, d.placeholdersIn(scalar)...)
			for _, name := range mistakenIn(&loader.Value{Key: key, Text: scalar.Text}) {
				uses = append(uses, partOf(scalar, name, name))
			}
		}
	}
	if schema := keyOf(root, format.InputsSchema); schema != nil {
		uses = append(uses, propertyMentions(schema)...)
	}
	order.By(uses, func(m mention) int { return m.span.Start })
	return declarations, slices.CompactFunc(uses, func(a, b mention) bool { return a.span == b.span })
}

// proseKey returns the key whose free text a scalar is, or nil: in a name, a pattern or a $ref, a "$" means something
// else. A description of an argument or in inputs_schema counts as a long one, since each is documentation.
func (d *Document) proseKey(scalar *sketch.Node) *format.Key {
	owner := scalar.Parent
	if owner.Kind == sketch.Item {
		owner = owner.Parent
	}
	switch slot := d.slotOf(owner); slot.key {
	case format.Description, format.DefinitionOfDone, format.Invariants, format.Default:
		return slot.key
	case format.LongDescription, format.ArgumentDescription:
		return format.LongDescription
	case nil:
		if slices.Contains([]string{"", "description", "title", "$comment"}, slot.keyword.Name) {
			return format.LongDescription
		}
	}
	return nil
}

func (d *Document) placeholdersIn(scalar *sketch.Node) (found []mention) {
	for _, p := range python.Placeholders(scalar.Text) {
		_, isSet := d.File.Env(p.Name)
		isVariable := p.Braced && isSet
		isView := !p.Braced && !inTemplate(scalar) && prose.EndsInOracleView(scalar.Text[:p.Start])
		if !isVariable && !isView {
			start := p.Start + strings.Index(scalar.Text[p.Start:], p.Name)
			name := source.Span{Start: start, End: start + len(p.Name)}
			found = append(found, partOf(scalar, name, source.Span{Start: p.Start, End: p.End}))
		}
	}
	return found
}

// propertyMentions returns each place where inputs_schema names one of its top-level properties.
func propertyMentions(schema *sketch.Node) []mention {
	found := propertyNames(schema)
	for _, sample := range append(schema.Child("examples").Each(sketch.Item), schema.Child("default")) {
		for _, key := range sample.Each(sketch.Key) {
			found = append(found, wholeNode(key))
		}
	}
	for _, scalar := range schema.Scalars() {
		const prefix = "#/properties/"
		if rest, ok := strings.CutPrefix(scalar.Text, prefix); ok && scalar.Parent.Text == "$ref" {
			name, _, _ := strings.Cut(rest, "/")
			span := source.Span{Start: len(prefix), End: len(prefix) + len(name)}
			found = append(found, partOf(scalar, span, span))
		}
	}
	return found
}

// propertyNames returns the properties that a schema names, also in subschemas that apply to the same object.
func propertyNames(schema *sketch.Node) (found []mention) {
	for _, child := range schema.Children {
		if child.Kind == sketch.Item {
			if child.Value() != nil { // an item of required, or of a dependency
				found = append(found, wholeNode(child.Value()))
			}
			found = append(found, propertyNames(child)...)
			continue
		}
		switch child.Text {
		case "required", "allOf", "anyOf", "oneOf", "not", "if", "then", "else":
			found = append(found, propertyNames(child)...)
		case "properties", "dependentRequired", "dependentSchemas", "dependencies":
			for _, key := range child.Each(sketch.Key) {
				found = append(found, wholeNode(key))
				if child.Text != "properties" {
					found = append(found, propertyNames(key)...)
				}
			}
		}
	}
	return found
}
