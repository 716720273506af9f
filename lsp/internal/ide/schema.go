package ide

import (
	"cmp"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// schemaType returns the argument's type as JSON Schema names it.
func (a argument) schemaType() string {
	switch a.valueType() {
	case "float":
		return "number"
	case "list":
		return "array"
	default:
		return cmp.Or(a.valueType(), "string")
	}
}

// schemaSkeleton offers a schema with a property for each argument, while inputs_schema is empty.
func (c *completer) schemaSkeleton() {
	isEmptySchema := c.slotOf(c.at.Parent).key == format.InputsSchema && len(c.at.Parent.Children) == 1
	if c.Kind != Action || !isEmptySchema || !c.isBareWord() {
		return
	}
	indent := styleOf(c.top).key()
	lines := []string{"type: object", "properties:"}
	var required []string
	arguments := c.usableArguments()
	for _, a := range arguments {
		name := yamledit.Scalar(a.name(), true)
		lines = append(lines, indent+name+":", indent+indent+"type: "+a.schemaType())
		if a.isRequired() {
			required = append(required, name)
		}
	}
	if len(arguments) == 0 {
		lines = append(lines, indent+"${1:my_input}:", indent+indent+"type: ${2:string}")
	}
	if len(required) > 0 {
		lines = append(lines, "required: ["+strings.Join(required, ", ")+"]")
	}
	lines[len(lines)-1] += "$0"
	item := Item{Label: "schema", Kind: SnippetItem, Detail: "An object with properties"}
	c.setLines(&item, c.gap(), lines...)
	c.add(item)
}

// argumentProperties offers the arguments that the top-level properties of inputs_schema lack.
func (c *completer) argumentProperties() {
	if c.slotOf(c.at.Parent.Parent).key != format.InputsSchema {
		return
	}
	present := c.keysIn(c.at.Parent)
	indent := styleOf(c.top).key()
	for _, a := range c.usableArguments() {
		name := a.name()
		if present[name] {
			continue
		}
		item := c.argumentItem(a, name+c.closer())
		switch key := yamledit.Scalar(name, c.at.InFlow); {
		case c.at.Quote != 0: // the name alone is right
		case c.at.Kind == sketch.Key:
			item.Text = key
		case c.at.InFlow:
			item.Text = key + ": {type: " + a.schemaType() + "}"
		default:
			c.setLines(&item, "", key+":", indent+"type: "+a.schemaType()+"$0")
		}
		c.add(item)
	}
}
