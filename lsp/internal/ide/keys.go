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
	present, typed := c.siblings(), c.typed()
	for _, required := range []bool{true, false} {
		for _, key := range keys {
			if key.Required != required || present[key.Name] || key.Alias != "" && present[key.Alias] {
				continue
			}
			item := c.keyItem(key.Name, c.opening(key))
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

// opening returns what starts the key's value on the next line, or "" for a value on the key's own.
func (c *completer) opening(key *format.Key) string {
	switch key.Type {
	case format.TextList, format.ArgumentList:
		style := styleOf(c.root)
		return spaces(style.listIndent) + style.dash()
	case format.Mapping:
		return spaces(styleOf(c.root).indent)
	}
	return ""
}

func (c *completer) keywords() {
	present, style := c.siblings(), styleOf(c.root)
	for _, keyword := range inputschema.Keywords() {
		if present[keyword.Name] {
			continue
		}
		opening := ""
		switch keyword.Holds {
		case inputschema.SchemaMap:
			opening = spaces(style.indent)
		case inputschema.SchemaList:
			opening = spaces(style.listIndent) + style.dash()
		}
		item := c.keyItem(keyword.Name, opening)
		item.Detail, item.Docs = "JSON Schema", keyword.Help
		c.Items = append(c.Items, item)
	}
}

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
