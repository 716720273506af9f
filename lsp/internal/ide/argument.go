package ide

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// An argument is a function from each of its keys to that key's text, or "" if the key is absent.
type argument func(*format.Key) string

// arguments returns the loaded arguments, or those of the sketch while the file does not parse.
func (d *Document) arguments(root *sketch.Node) (all []argument) {
	for _, object := range d.File.Arguments {
		all = append(all, func(key *format.Key) string { return valueText(object.Field(key)) })
	}
	if d.File.Top == nil {
		for _, item := range root.Child(format.Arguments.Name).Each(sketch.Item) {
			all = append(all, sketched(item))
		}
	}
	return all
}

func sketched(item *sketch.Node) argument {
	return func(key *format.Key) string {
		switch value := valueOf(item, key); {
		case value == nil:
			return ""
		case value.Block:
			return strings.TrimSpace(value.Text[source.LineEnd(value.Text, 0):])
		default:
			return value.Text
		}
	}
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

// signature returns the type, and whether the argument is required.
func (a argument) signature() string {
	valueType, known := format.ArgumentType.Canonical(cmp.Or(a(format.ArgumentType), "string"))
	if !known {
		valueType = "unknown type"
	}
	if loader.MeansTrue(a(format.Required)) {
		return valueType + ", required"
	}
	return valueType + ", optional"
}

// describe returns Markdown about an argument. Text from the file goes in a code block so that it is
// not rendered. Each line starts with a key, so none can close the block.
func (d *Document) describe(a argument) string {
	var lines []string
	for _, key := range format.ArgumentKeys {
		text := a(key)
		if key == format.Default && secret.IsDefault(strings.ReplaceAll(a(format.ArgumentName), "-", "_"), text) {
			text = secret.Redacted // File.Mask knows it only while the file parses
		}
		if text != "" {
			lines = append(lines, key.Name+": "+d.shown(text))
		}
	}
	return "Argument: " + a.signature() + ".\n\n" + codeBlock(strings.Join(lines, "\n"))
}

func codeBlock(text string) string { return "```text\n" + text + "\n```\n" }

// shown returns text from the file on one line, of a bounded length and without credentials.
func (d *Document) shown(text string) string {
	longest := format.ArgumentDescription.MaxLength
	// Redact more than is shown, so that a credential that straddles the cut is still recognised.
	characters := []rune(d.File.Mask(text[:min(len(text), 2*longest*utf8.UTFMax)]))
	if len(characters) > longest {
		characters = append(characters[:longest], '…')
	}
	return message.Escape(strings.Join(strings.Fields(string(characters)), " "))
}
