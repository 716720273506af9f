package ide

import (
	"slices"
	"sort"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// keys offers the keys that a mapping lacks. lead is the white space that each needs before it.
func (c *completer) keys(mapping *sketch.Node, lead string) {
	switch wanted := c.slotOf(mapping); {
	case wanted.keys != nil:
		c.formatKeys(wanted.keys, c.keysIn(mapping), lead)
	case wanted.isSchema:
		c.keywords(c.keysIn(mapping), lead)
	}
}

// keysIn returns the keys of a mapping, except the one at the cursor.
func (c *completer) keysIn(mapping *sketch.Node) map[string]bool {
	names := map[string]bool{}
	for _, key := range mapping.Each(sketch.Key) {
		if key != c.at {
			names[key.Text] = true
		}
	}
	return names
}

func (c *completer) formatKeys(keys format.Table, present map[string]bool, lead string) {
	style := styleOf(c.top)
	openings := map[format.Type]string{
		format.TextList: style.item(), format.ArgumentList: style.item(), format.Mapping: style.key(),
	}
	for _, key := range requiredFirst(keys, func(key *format.Key) bool { return key.Required }) {
		if present[key.Name] || key.Alias != "" && present[key.Alias] {
			continue
		}
		item := c.keyItem(lead, key.Name, openings[key.Type])
		item.describe = func() string { return c.aboutFormatKey(key) }
		item.OpensValues = item.OpensValues && hasSuggestions(key)
		item.Detail = c.detailOf(key)
		// Some editors match by prefix alone, and would not find strategy_actor from strategyA.
		if strings.HasPrefix(key.Alias, c.typed()) && !strings.HasPrefix(key.Name, c.typed()) {
			item.Filter = key.Alias
		}
		c.add(item)
	}
}

func (c *completer) detailOf(key *format.Key) string {
	var parts []string
	if c.Kind != Config { // the types have the names that suit an action
		parts = append(parts, key.Type.String())
	}
	if key.Required {
		parts = append(parts, "required")
	}
	return strings.Join(parts, ", ")
}

func hasSuggestions(key *format.Key) bool {
	switch key.Type {
	case format.Boolean, format.ArgumentList, format.Mapping:
		return true
	}
	return len(key.Choices) > 0 || key.IsActor()
}

func (c *completer) keywords(present map[string]bool, lead string) {
	style := styleOf(c.top)
	openings := map[inputschema.Holds]string{
		inputschema.SchemaMap: style.key(), inputschema.SchemaList: style.item(),
	}
	for _, keyword := range inputschema.Keywords() {
		if !present[keyword.Name] {
			item := c.keyItem(lead, keyword.Name, openings[keyword.Holds])
			item.Detail = "JSON Schema"
			item.Docs = keyword.Help
			hasChoices := keyword.IsFlag() || keyword.Name == "type" || keyword.Name == "format"
			item.OpensValues = item.OpensValues && hasChoices
			c.add(item)
		}
	}
}

// keyItem returns the item for a key.
// opening starts its value on the next line, or is "" for a value on the same line.
func (c *completer) keyItem(lead, name, opening string) Item {
	item := Item{Label: name, Kind: KeyItem, OpensValues: true}
	switch {
	case c.at.Kind == sketch.Key || c.at.Quote != 0:
		item.Text = name + c.closer()
		item.OpensValues = false
	case opening == "" || c.at.InFlow:
		item.Text = lead + name + ": "
	default:
		c.setLines(&item, lead, escapeSnippet(name)+":", opening+"$0")
	}
	return item
}

// startsLine reports whether the cursor is on a line of its own, with at most one word.
func (c *completer) startsLine() bool {
	return c.isBareWord() && source.StartsLine(c.Text, c.Span.Start)
}

// keysOfItemAbove offers the keys of a list's item while the cursor is below its dash,
// which is where Enter leaves it after the item's first line.
func (c *completer) keysOfItemAbove() {
	i := slices.Index(c.at.Parent.Children, c.at)
	if i < 1 || !c.startsLine() {
		return
	}
	item := c.at.Parent.Children[i-1]
	if item.Kind == sketch.Key && len(item.Children) > 0 { // a list at its key's own column
		item = c.lastAbove(item.Children)
	}
	keys := item.Each(sketch.Key)
	isBlockMapping := len(keys) > 0 && !keys[0].InFlow
	if item.Kind == sketch.Item && item.Column == c.at.Column && isBlockMapping {
		c.addNew(func() { c.keys(item, spaces(keys[0].Column-c.at.Column)) })
	}
}

// lastAbove returns the last of some nodes that starts above the cursor, or else the first.
func (c *completer) lastAbove(nodes []*sketch.Node) *sketch.Node {
	above := sort.Search(len(nodes), func(i int) bool { return nodes[i].Span.Start > c.cursor })
	return nodes[max(above-1, 0)]
}

// hasRoomForKey is false below a mapping in braces, and between the items of a list that is at its key's column.
func (c *completer) hasRoomForKey() bool {
	siblings := c.at.Parent.Children
	i := slices.Index(siblings, c.at)
	if i < 1 || c.at.InFlow {
		return true
	}
	above := siblings[i-1]
	items := above.Each(sketch.Item)
	if len(items) == 0 || c.typed() != "" { // a key that is being typed may own the items below
		return !above.InFlow
	}
	last := items[len(items)-1]
	splitsList := items[0].Span.Start < c.cursor && c.cursor < last.Span.Start
	return !splitsList || last.Column != c.at.Column
}

// outdented offers what may follow a list's item, since Enter leaves the cursor indented as if the item went on.
func (c *completer) outdented() {
	list := c.at.Top()
	key := c.slotOf(list).key
	if key == nil || len(list.Each(sketch.Item)) == 0 || !c.startsLine() {
		return
	}
	item := c.at.Parent
	endsItem := item.Parent == list && len(item.Children) > 1 && item.Extent().End == c.Span.End
	if key == format.Arguments && endsItem {
		c.addAt(item.Column, func() { c.argumentSnippet(style{dashWidth: dashWidth(item)}.dash()) })
	}
	if list.Extent().End == c.Span.End {
		c.addAt(list.Column, func() { c.keys(c.top, "") })
	}
}

// addAt runs offer as addNew does, and makes each new item remove the indentation back to column.
func (c *completer) addAt(column int, offer func()) {
	added := c.addNew(offer)
	for i := range added {
		added[i].Outdent = source.Span{Start: c.Span.Start - max(c.at.Column-column, 0), End: c.Span.Start}
	}
}

// addNew runs offer, keeps those of its items whose label is not offered yet, and returns them.
func (c *completer) addNew(offer func()) []Item {
	earlier := c.Items
	c.Items = nil
	offer()
	c.drop(func(item Item) bool {
		return slices.ContainsFunc(earlier, func(other Item) bool { return other.Label == item.Label })
	})
	c.Items = append(earlier, c.Items...)
	return c.Items[len(earlier):]
}
