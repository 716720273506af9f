package ide

import (
	"cmp"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// schemaType returns the argument's type as JSON Schema names it.
func (a argument) schemaType() string {
	switch valueType, _ := format.ArgumentType.Canonical(a(format.ArgumentType)); valueType {
	case "float":
		return "number"
	case "list":
		return "array"
	default:
		return cmp.Or(valueType, "string")
	}
}

// distinctArguments returns the first argument with each valid name.
func (d *Document) distinctArguments(root *sketch.Node) (found []argument) {
	seen := map[string]bool{}
	for _, a := range d.arguments(root) {
		if name := a(format.ArgumentName); python.IsIdentifier(name) && !seen[name] {
			seen[name], found = true, append(found, a)
		}
	}
	return found
}

// schemaSkeleton offers a schema with a property for each argument, while inputs_schema is empty.
func (c *completer) schemaSkeleton() {
	if c.Kind != Action || c.slotOf(c.at.Parent).key != format.InputsSchema || len(c.at.Parent.Children) > 1 || !c.isBareWord() {
		return
	}
	indent := styleOf(c.root).key()
	lines, required := []string{"type: object", "properties:"}, []string{}
	for _, a := range c.distinctArguments(c.root) {
		name := yamledit.Scalar(a(format.ArgumentName), true)
		lines = append(lines, indent+name+":", indent+indent+"type: "+a.schemaType())
		if loader.MeansTrue(a(format.Required)) {
			required = append(required, name)
		}
	}
	if len(c.distinctArguments(c.root)) == 0 {
		lines = append(lines, indent+"${1:my_input}:", indent+indent+"type: ${2:string}")
	}
	if len(required) > 0 {
		lines = append(lines, "required: ["+strings.Join(required, ", ")+"]")
	}
	lines[len(lines)-1] += "$0"
	item := Item{Label: "schema", Kind: SnippetItem, Detail: "An object with properties"}
	c.setLines(&item, c.gap(), lines...)
	c.Items = append(c.Items, item)
}

// argumentProperties offers the arguments that the top-level properties of inputs_schema lack.
func (c *completer) argumentProperties() {
	if c.slotOf(c.at.Parent.Parent).key != format.InputsSchema {
		return
	}
	present, indent := c.keysIn(c.at.Parent), styleOf(c.root).key()
	for _, a := range c.distinctArguments(c.root) {
		name := a(format.ArgumentName)
		if present[name] {
			continue
		}
		item := Item{Label: name, Kind: ArgumentItem, Detail: a.signature(), describe: func() string { return c.describe(a) }}
		switch key := yamledit.Scalar(name, c.at.InFlow); {
		case c.at.Quote != 0:
			item.Text = name + c.closer()
		case c.at.Kind == sketch.Key:
			item.Text = key
		case c.at.InFlow:
			item.Text = key + ": {type: " + a.schemaType() + "}"
		default:
			c.setLines(&item, "", key+":", indent+"type: "+a.schemaType()+"$0")
		}
		c.Items = append(c.Items, item)
	}
}
