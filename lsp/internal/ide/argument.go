package ide

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// An argument has the text of each of its keys, or "" where the key is absent.
type argument map[*format.Key]string

func (a argument) name() string { return a[format.ArgumentName] }

func (a argument) isRequired() bool {
	required, _ := loader.LaxBool(a[format.Required])
	return required
}

// valueType returns the type by its usual name, or "" if there is no such type.
func (a argument) valueType() string {
	if name, known := format.ArgumentType.Canonical(cmp.Or(a[format.ArgumentType], "string")); known {
		return name
	}
	return ""
}

// signature returns the type, and whether the argument is required.
func (a argument) signature() string {
	valueType := cmp.Or(a.valueType(), "unknown type")
	if a.isRequired() {
		return valueType + ", required"
	}
	return valueType + ", optional"
}

// visible returns the text of a key, unless that is a password.
// It checks by itself, since File.Mask finds a password only in a file that parses.
func (a argument) visible(key *format.Key) string {
	if key == format.Default && secret.IsDefault(strings.ReplaceAll(a.name(), "-", "_"), a[key]) {
		return secret.Redacted
	}
	return a[key]
}

// arguments returns the loaded arguments, or those of the sketch while the file does not parse.
func (d *Document) arguments() (all []argument) {
	for _, object := range d.File.Arguments {
		a := argument{}
		for _, key := range format.ArgumentKeys {
			a[key] = valueText(object.Field(key))
		}
		if v := object.Field(format.Default); v != nil && v.Secret {
			a[format.Default] = secret.Redacted
		}
		all = append(all, a)
	}
	if d.File.Top == nil {
		for _, item := range d.root().Child(format.Arguments.Name).Each(sketch.Item) {
			all = append(all, sketchedArgument(item))
		}
	}
	return all
}

// argumentsByName returns the first argument with each name.
func (d *Document) argumentsByName() map[string]argument {
	byName := map[string]argument{}
	for _, a := range slices.Backward(d.arguments()) {
		byName[a.name()] = a
	}
	delete(byName, "")
	return byName
}

// usableArguments returns the first argument with each valid name, in file order.
func (d *Document) usableArguments() (usable []argument) {
	seen := map[string]bool{}
	for _, a := range d.arguments() {
		if python.IsIdentifier(a.name()) && !seen[a.name()] {
			seen[a.name()] = true
			usable = append(usable, a)
		}
	}
	return usable
}

func sketchedArgument(item *sketch.Node) argument {
	a := argument{}
	for _, key := range format.ArgumentKeys {
		a[key] = valueOf(item, key).Content()
	}
	return a
}

func valueText(v *loader.Value) string {
	switch {
	case v == nil || v.Node.Kind == yamltree.Null:
		return ""
	case v.Node.IsScalar():
		return cmp.Or(v.Text, v.Node.Text)
	}
	items := make([]string, len(v.Items))
	for i, item := range v.Items {
		items[i] = cmp.Or(item.Text, item.Node.Text)
	}
	return "[" + strings.Join(items, ", ") + "]"
}

// aboutArgument returns Markdown about one of the document's arguments.
func (d *Document) aboutArgument(a argument) string {
	var lines []string
	for _, key := range format.ArgumentKeys {
		if a[key] != "" {
			lines = append(lines, key.Name+": "+d.shown(a.visible(key)))
		}
	}
	return "Argument: " + a.signature() + ".\n\n" + codeBlock(lines...)
}

// argumentItem returns the completion that inserts text for one of the document's arguments.
func (d *Document) argumentItem(a argument, text string) Item {
	return Item{
		Label: a.name(), Kind: ArgumentItem, Detail: a.signature(), Text: text,
		describe: func() string { return d.aboutArgument(a) },
	}
}
