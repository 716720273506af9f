package ide

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// Symbol is an argument with every place that names it. Each span covers the name alone.
type Symbol struct {
	Name        string
	Declaration source.Span
	// Uses are the placeholders, in file order.
	Uses []source.Span
	// AtCursor is the declaration or the use that was asked about.
	AtCursor source.Span

	declared *loader.Value
}

// SymbolAt returns the argument that is declared or used at an offset, or nil.
func (d *Document) SymbolAt(cursor int) *Symbol {
	argument, span := d.argumentAt(source.At(cursor))
	if argument == nil {
		return nil
	}
	name := argument.Field(format.ArgumentName)
	symbol := &Symbol{Name: name.Text, Declaration: d.declaration(name), AtCursor: span, declared: name}
	if d.File.Argument(name.Text).Field(format.ArgumentName).Node != name.Node {
		return symbol // the placeholders belong to the first argument with this name
	}
	for _, p := range d.File.Placeholders() {
		if span, ok := d.use(p); ok && p.Name == name.Text {
			symbol.Uses = append(symbol.Uses, span)
		}
	}
	slices.SortFunc(symbol.Uses, func(a, b source.Span) int { return a.Start - b.Start })
	symbol.Uses = slices.Compact(symbol.Uses)
	return symbol
}

func (d *Document) argumentAt(cursor source.Span) (argument *loader.Object, name source.Span) {
	for _, p := range d.File.Placeholders() {
		// Between two adjacent placeholders, the later one wins.
		if span, ok := d.use(p); ok && d.writtenAt(p.In, source.Span{Start: p.Start, End: p.End}).Contains(cursor) {
			argument, name = d.File.Argument(p.Name), span
		}
	}
	for _, candidate := range d.File.Arguments {
		field := candidate.Field(format.ArgumentName)
		if argument == nil && field != nil && field.Text != "" && field.Node.Kind == yamltree.String && field.Node.Span.Contains(cursor) {
			return candidate, d.declaration(field)
		}
	}
	return argument, name
}

func (d *Document) declaration(name *loader.Value) source.Span {
	return d.File.Locate(name, 0, len(name.Text))
}

// use returns where a placeholder's name is written, or false if it comes from the value of a variable.
func (d *Document) use(p loader.Placeholder) (source.Span, bool) {
	name := p.NameRange()
	if _, exact := p.In.Written(name.Start, name.End); !exact || p.In.Node.Kind != yamltree.String {
		return source.Span{}, false
	}
	return d.writtenAt(p.In, name), true
}

// writtenAt is File.Locate, but follows an alias to the text that it stands for.
func (d *Document) writtenAt(v *loader.Value, part source.Span) source.Span {
	part, _ = v.Written(part.Start, part.End)
	return d.File.YAML.Locate(v.Node.Target(), part.Start, part.End)
}

// Renamable returns why the argument cannot be renamed, or nil.
func (s *Symbol) Renamable() error {
	if s.declared.Substituted() {
		return errors.New("this argument's name comes from the environment")
	}
	return nil
}

// Rename returns the edits that give the argument a new name, in file order.
func (d *Document) Rename(symbol *Symbol, name string) ([]source.Edit, error) {
	if err := symbol.Renamable(); err != nil || name == symbol.Name {
		return nil, err
	}
	quoted := message.Quote(name)
	switch longest := format.ArgumentName.MaxLength; {
	case !python.IsIdentifier(name):
		return nil, fmt.Errorf("%s is not a valid name: use letters, digits and underscores, with no digit first", quoted)
	case utf8.RuneCountInString(name) > longest:
		return nil, fmt.Errorf("an argument's name has at most %d characters", longest)
	case d.File.Argument(name) != nil:
		return nil, fmt.Errorf("another argument is already called %s", quoted)
	case len(symbol.Uses) > 0 && !fitsPlaceholder(name):
		return nil, fmt.Errorf("a placeholder cannot name %s: use ASCII letters, digits and underscores", quoted)
	}
	if _, isSet := d.File.Env(name); isSet {
		return nil, fmt.Errorf("%s is a variable of the config, which would take the argument's place", quoted)
	}
	edits := yamledit.New(d.File.YAML).SetText(symbol.declared.Node, name)
	for _, use := range symbol.Uses {
		edits = append(edits, source.Edit{Span: use, Text: name})
	}
	edits = source.Sorted(edits)
	if !d.renames(edits, symbol, name) {
		return nil, errors.New("this argument cannot be renamed safely: an alias, a tag or a variable is involved")
	}
	return edits, nil
}

// renames applies the edits and checks the result, because aliases and variables can make an edit reach too far or not far enough.
func (d *Document) renames(edits []source.Edit, symbol *Symbol, name string) bool {
	for i := 1; i < len(edits); i++ {
		if edits[i].Span.Start < edits[i-1].Span.End {
			return false
		}
	}
	after := d.Linter.Load(source.Apply(d.text(), edits), d.Settings)
	ownsUses := d.File.Argument(symbol.Name).Field(format.ArgumentName).Node == symbol.declared.Node
	return after.Argument(name) != nil && (after.Loads() || !d.File.Loads()) &&
		slices.EqualFunc(d.File.Placeholders(), after.Placeholders(), func(was, is loader.Placeholder) bool {
			if was.Name == symbol.Name && ownsUses {
				return is.Name == name
			}
			return is.Name == was.Name
		})
}
