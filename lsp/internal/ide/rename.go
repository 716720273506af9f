package ide

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// Renamable returns why the argument cannot be renamed, or nil.
func (s *Symbol) Renamable() error {
	if strings.Contains(s.Name, "${") {
		return errors.New("this argument's name comes from the environment")
	}
	return nil
}

// Rename returns the edits that give the argument a new name, in file order.
func (d *Document) Rename(symbol *Symbol, name string) ([]source.Edit, error) {
	if err := symbol.Renamable(); err != nil || name == symbol.Name {
		return nil, err
	}
	if err := d.checkNewName(symbol, name); err != nil {
		return nil, err
	}
	var edits []source.Edit
	for _, m := range symbol.mentions {
		edit := source.Edit{Span: m.span, Text: name}
		if m.span == m.node.Span && m.node.Quote == 0 {
			edit.Text = yamledit.Scalar(name, m.node.InFlow) // a name such as "on" needs quotes
		}
		edits = append(edits, edit)
	}
	edits = source.Sorted(edits)
	if d.File.Top != nil && !d.isRenameExact(edits, symbol, name) {
		return nil, errors.New("this argument cannot be renamed safely: " +
			"an alias, a tag, an escape or a variable is involved")
	}
	return edits, nil
}

func (d *Document) checkNewName(symbol *Symbol, name string) error {
	quoted := message.Quote(name)
	_, isVariable := d.File.Env(name)
	inPlaceholder := func(m mention) bool { return m.extent != m.span }
	// Two keys of one mapping cannot share a name.
	collides := func(m mention) bool { return m.node.Kind == sketch.Key && m.node.Parent.Child(name) != nil }
	switch longest := format.ArgumentName.MaxLength; {
	case !python.IsIdentifier(name):
		return fmt.Errorf("%s is not a valid name: use letters, digits and underscores, with no digit first", quoted)
	case utf8.RuneCountInString(name) > longest:
		return fmt.Errorf("an argument's name has at most %d characters", longest)
	case d.File.Argument(name) != nil || d.Symbol(name) != nil:
		return fmt.Errorf("another argument is already called %s", quoted)
	case slices.ContainsFunc(symbol.mentions, collides):
		return fmt.Errorf("'inputs_schema' already has a property called %s", quoted)
	case slices.ContainsFunc(symbol.mentions, inPlaceholder) && !fitsPlaceholder(name):
		return fmt.Errorf("a placeholder cannot name %s: use ASCII letters, digits and underscores", quoted)
	case isVariable:
		return fmt.Errorf("%s is a variable of the config, which would take the argument's place", quoted)
	case loader.IsCapitals(name) && strings.Contains(d.Text, "${"+name+"}"):
		return fmt.Errorf("the file has a variable called %s, which could not be told from the argument", quoted)
	}
	return nil
}

// isRenameExact loads the edited text and checks the result, because aliases and variables
// can make an edit reach too far or not far enough.
func (d *Document) isRenameExact(edits []source.Edit, symbol *Symbol, name string) bool {
	if d.sharesInSchema(symbol) {
		return false
	}
	after := d.Linter.Load(source.Apply(d.Text, edits), d.Settings)
	if after.Argument(name) == nil || d.File.Loads() && !after.Loads() {
		return false
	}
	return slices.EqualFunc(d.File.Placeholders(), after.Placeholders(), func(was, is loader.Placeholder) bool {
		if was.Name == symbol.Name && !symbol.IsShadowed {
			return is.Name == name
		}
		return is.Name == was.Name
	})
}

// sharesInSchema reports whether an alias or a merge in inputs_schema repeats an argument's name.
// An edit could then miss a place, or reach one where the name is another object's.
func (d *Document) sharesInSchema(symbol *Symbol) bool {
	schema := d.File.Top.Loaded(format.InputsSchema)
	if schema == nil {
		return false
	}
	isName := func(n *yamltree.Node) bool { return n.Text == symbol.Name }
	return schema.Node.Any(func(n *yamltree.Node) bool {
		return n.Shared && isName(n) || n.Alias != nil && n.Alias.Any(isName)
	})
}
