package ide

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

func (c *completer) keyValues(key *format.Key) {
	switch {
	case key == format.AutomationProfile:
		c.addValues(c.profiles())
	case key.IsActor():
		c.addValues(c.actors(key))
	case key.Type == format.Boolean:
		c.booleans()
	case key == format.Default && sketchedArgument(c.at.Parent.Parent).valueType() == "boolean":
		c.booleans()
	default:
		for _, choice := range key.Choices {
			c.addValue(Item{Label: choice.Value, Docs: choice.Help})
		}
	}
}

// profiles returns the built-in profiles, and then those of the project.
func (c *completer) profiles() (items []Item) {
	for _, name := range format.AutomationProfile.Values() {
		items = append(items, Item{Label: name, Docs: aboutProfile(name)})
	}
	used := c.Project.Used(format.AutomationProfile)
	return append(items, known(c.Settings.Profiles, c.Project.Defined(Profile), nil, used)...)
}

func (c *completer) actors(wanted *format.Key) []Item {
	var own []string
	for _, name := range c.Names() {
		if name.Kind == Actor && !name.Span.Contains(c.Span) {
			own = append(own, name.Text)
		}
	}
	return known(c.Settings.Actors, c.Project.Defined(Actor), own, c.Project.Used(wanted))
}

// known returns each valid name of an actor or a profile once, with where it was found.
// If the config lists the allowed names, the others are left out, because they would be reported.
func known(allowed, defined, own, others []string) (items []Item) {
	seen := map[string]bool{}
	add := func(origin string, candidates []string) {
		for _, name := range candidates {
			isAllowed := len(allowed) == 0 || config.Allows(allowed, name)
			if !seen[name] && format.IsNamespaced(name) && isAllowed {
				seen[name] = true
				items = append(items, Item{Label: name, Detail: origin})
			}
		}
	}
	add("used in another action", others)
	add("used in this action", own)
	add("defined in a file", defined)
	add("in "+config.FileName, allowed)
	return items
}

func (c *completer) keywordValues(keyword inputschema.Keyword) {
	switch {
	case keyword.Name == "type":
		for _, t := range inputschema.Types() {
			c.addValue(Item{Label: t.Name, Docs: t.Help})
		}
	case keyword.Name == "format":
		for _, name := range inputschema.Formats() {
			c.addValue(Item{Label: name})
		}
	case keyword.Name == "required" && c.at.Parent.Kind == sketch.Item:
		for _, name := range propertiesAt(c.at.Parent.Parent.Parent) {
			c.addValue(Item{Label: name, Detail: "property"})
		}
	case keyword.IsFlag() || keyword.Holds == inputschema.Subschema && strings.HasSuffix(keyword.Name, "Properties"):
		c.booleans()
	}
	if c.at.Parent.Kind == sketch.Item {
		c.dropListed(c.at.Parent.Parent)
	}
}

// propertiesAt returns the properties of a schema, and of those around it that are about the same object.
func propertiesAt(schema *sketch.Node) (names []string) {
	for {
		for _, property := range schema.Child("properties").Each(sketch.Key) {
			if !slices.Contains(names, property.Text) {
				names = append(names, property.Text)
			}
		}
		if schema.Kind == sketch.Item {
			schema = schema.Parent
		}
		if keyword := inputschema.Lookup(schema.Text); keyword == nil || !keyword.AppliesInPlace() {
			return names
		}
		schema = schema.Parent
	}
}

// dropListed removes the items that the list already contains.
func (c *completer) dropListed(list *sketch.Node) {
	listed := map[string]bool{}
	for _, item := range list.Each(sketch.Item) {
		if value := item.Value(); value != nil && value != c.at {
			listed[value.Text] = true
		}
	}
	c.drop(func(item Item) bool { return listed[item.Label] })
}

func (c *completer) booleans() {
	if c.at.Quote == 0 {
		for _, word := range []string{"true", "false"} {
			c.add(Item{Label: word, Kind: ValueItem, Text: c.gap() + word})
		}
	}
}

// addValue offers an item's label as a value, in quotes if it needs them and has none yet.
func (c *completer) addValue(item Item) {
	if item.Label == "" || strings.ContainsAny(item.Label, "\"'\\") {
		return
	}
	item.Kind = ValueItem
	item.Text = item.Label + c.closer()
	if c.at.Quote == 0 {
		item.Text = c.gap() + yamledit.Scalar(item.Label, c.at.InFlow)
	}
	c.add(item)
}

func (c *completer) addValues(items []Item) {
	for _, item := range items {
		c.addValue(item)
	}
}
