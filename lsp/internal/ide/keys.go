package ide

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/manual"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// siblings returns the other keys of the mapping at the cursor.
func (c *completer) siblings() map[string]bool {
	names := map[string]bool{}
	for _, key := range c.at.Parent.Each(sketch.Key) {
		if key != c.at {
			names[key.Text] = true
		}
	}
	return names
}

func (c *completer) formatKeys(keys format.Table) {
	present, typed, style := c.siblings(), c.typed(), styleOf(c.root)
	openings := map[format.Type]string{format.TextList: style.item(), format.ArgumentList: style.item(), format.Mapping: style.key()}
	for _, required := range []bool{true, false} {
		for _, key := range keys {
			if key.Required != required || present[key.Name] || key.Alias != "" && present[key.Alias] {
				continue
			}
			item := c.keyItem(key.Name, openings[key.Type])
			item.Detail, item.Docs = key.Type.String(), manual.Key(key)
			if required {
				item.Detail += ", required"
			}
			// Some editors match by prefix alone, and would not find strategy_actor from strategyA.
			if strings.HasPrefix(key.Alias, typed) && !strings.HasPrefix(key.Name, typed) {
				item.Filter = key.Alias
			}
			c.Items = append(c.Items, item)
		}
	}
}

func (c *completer) keywords() {
	present, style := c.siblings(), styleOf(c.root)
	openings := map[inputschema.Holds]string{inputschema.SchemaMap: style.key(), inputschema.SchemaList: style.item()}
	for _, keyword := range inputschema.Keywords() {
		if !present[keyword.Name] {
			item := c.keyItem(keyword.Name, openings[keyword.Holds])
			item.Detail, item.Docs = "JSON Schema", keyword.Help
			c.Items = append(c.Items, item)
		}
	}
}

// keyItem returns the item for a key. opening starts its value on the next line, or is "" for a value on the same line.
func (c *completer) keyItem(name, opening string) Item {
	item := Item{Label: name, Kind: KeyItem}
	switch {
	case c.at.Kind == sketch.Key || c.at.Quote != 0:
		item.Text = name + c.closer()
	case opening == "" || c.at.InFlow:
		item.Text = c.gap() + name + ": "
	default:
		c.setLines(&item, escapeSnippet(name)+":", opening+"$0")
	}
	return item
}
