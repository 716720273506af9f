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

// knownName is an actor or a profile, with where it was found.
type knownName struct{ name, origin string }

func (c *completer) keyValues(key *format.Key) {
	for _, choice := range key.Choices {
		if key == format.AutomationProfile {
			choice.Help = aboutProfile(choice.Value)
		}
		c.addValue(choice.Value, "", choice.Help)
	}
	switch {
	case key.Type == format.Boolean:
		c.booleans()
	case key == format.Default:
		if valueType, _ := format.ArgumentType.Canonical(sketched(c.at.Parent.Parent)(format.ArgumentType)); valueType == "boolean" {
			c.booleans()
		}
	case key.IsActor():
		c.addNames(c.actors(key))
	case key == format.AutomationProfile:
		c.addNames(known(c.Settings.Profiles, c.Project.Defined(Profile), nil, c.Project.Used(key)))
	}
}

func (c *completer) addNames(names []knownName) {
	for _, known := range names {
		c.addValue(known.name, known.origin, "")
	}
}

func (c *completer) actors(wanted *format.Key) []knownName {
	var own []string
	for _, node := range c.root.Each(sketch.Key) {
		if key := format.ActionKeys.Lookup(node.Text); key != nil && key.IsActor() && node.Value() != nil && node.Value() != c.at {
			own = append(own, node.Value().Text)
		}
	}
	return known(c.Settings.Actors, c.Project.Defined(Actor), own, c.Project.Used(wanted))
}

// known lists each valid name once. If the config has an allow list, other names are left out, as they would be reported.
func known(listed, defined, own, others []string) (names []knownName) {
	seen := map[string]bool{}
	add := func(origin string, candidates []string) {
		for _, name := range candidates {
			if !seen[name] && format.IsNamespaced(name) && (len(listed) == 0 || config.Allows(listed, name)) {
				seen[name], names = true, append(names, knownName{name, origin})
			}
		}
	}
	add("used in another action", others)
	add("used in this action", own)
	add("defined in a file", defined)
	add("in "+config.FileName, listed)
	return names
}

func (c *completer) keywordValues(keyword inputschema.Keyword) {
	switch {
	case keyword.Name == "type":
		for _, t := range inputschema.Types() {
			c.addValue(t.Name, "", t.Help)
		}
	case keyword.Name == "format":
		for _, name := range inputschema.Formats() {
			c.addValue(name, "", "")
		}
	case keyword.Name == "required" && c.at.Parent.Kind == sketch.Item:
		for _, property := range c.at.Parent.Parent.Parent.Child("properties").Each(sketch.Key) {
			c.addValue(property.Text, "property", "")
		}
	case keyword.IsFlag() || keyword.Holds == inputschema.Subschema && strings.HasSuffix(keyword.Name, "Properties"):
		c.booleans()
	}
	if c.at.Parent.Kind == sketch.Item {
		c.dropListed(c.at.Parent.Parent)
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
	c.Items = slices.DeleteFunc(c.Items, func(item Item) bool { return listed[item.Label] })
}

func (c *completer) booleans() {
	if c.at.Quote == 0 {
		for _, word := range []string{"true", "false"} {
			c.Items = append(c.Items, Item{Label: word, Kind: ValueItem, Text: c.gap() + word})
		}
	}
}

// addValue offers a text, in quotes if it needs them and has none yet.
func (c *completer) addValue(text, detail, docs string) {
	if text == "" || strings.ContainsAny(text, "\"'\\") {
		return
	}
	inserted := text + c.closer()
	if c.at.Quote == 0 {
		inserted = c.gap() + yamledit.Scalar(text, c.at.InFlow)
	}
	c.Items = append(c.Items, Item{Label: text, Kind: ValueItem, Detail: detail, Docs: docs, Text: inserted})
}
