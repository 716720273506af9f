package ide

import (
	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/manual"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/lint"
	"github.com/cleveragents/actionlint/lsp/internal/ide/sketch"
)

// names says which names a config takes as keys or as list items, where no table of keys lists them.
type names uint8

const (
	noNames names = iota
	ruleIDs
	policyNames
	conditions        // the keys of an action, under a policy's when or require
	deprecatedActions // the actions under deprecated
	actorName
	profileName
)

// namesUnder says which names are the keys below each of a config's keys.
var namesUnder = map[string]names{
	"rules": ruleIDs, "policies": policyNames, "when": conditions, "require": conditions,
	"deprecated": deprecatedActions,
}

// itemsOf says which names are the items of each of a config's lists.
var itemsOf = map[string]names{"actors": actorName, "profiles": profileName}

var levelHelp = map[string]string{
	"error":   "Findings are errors.",
	"warning": "Findings are warnings.",
	"info":    "Findings are shown, and fail no run by default.",
	lint.Off:  "The rule does not run.",
}

// configSlot returns the slot of n, where that differs from what it would be in an action.
func (d *Document) configSlot(outer slot, n *sketch.Node) (slot, bool) {
	if d.Kind != Config {
		return slot{}, false
	}
	isKey := n.Kind == sketch.Key
	switch {
	case isKey && outer.keys != nil:
		if key := outer.keys.Lookup(n.Text); key != nil {
			return slot{key: key, names: namesUnder[key.Name]}, true
		}
	case isKey && outer.names == ruleIDs:
		return slot{rule: d.rule(n.Text)}, true
	case isKey && outer.names == policyNames:
		return slot{keys: config.PolicyKeys}, true
	case isKey && outer.names == conditions:
		return slot{key: format.ActionKeys.Lookup(n.Text), isSchema: true}, true
	case isKey || outer.key == nil:
	case outer.isSchema: // a list of the values that a condition allows
		return slot{key: outer.key}, true
	case outer.key.Name == "overrides":
		return slot{keys: config.OverrideKeys}, true
	default:
		return slot{names: itemsOf[outer.key.Name]}, true
	}
	return slot{}, false
}

func (c *completer) configItems(wanted slot) {
	present := c.keysIn(c.at.Parent)
	addKey := func(name, detail string, describe func() string) {
		if !present[name] {
			item := c.keyItem(c.gap(), name, "")
			item.Detail = detail
			item.describe = describe
			c.add(item)
		}
	}
	switch wanted.names {
	case noNames:
		for _, level := range config.Levels {
			c.add(Item{Label: level, Kind: ValueItem, Docs: levelHelp[level], Text: c.gap() + level + c.closer()})
		}
	case ruleIDs:
		for _, rule := range c.Rules() {
			addKey(rule.ID, rule.Severity.String(), func() string { return manual.Rule(rule) })
		}
	case conditions:
		for _, key := range format.ActionKeys {
			addKey(key.Name, key.Type.String(), func() string { return manual.Key(key) })
		}
	case deprecatedActions:
		for _, name := range c.Project.Defined(Action) {
			addKey(name, "action", nil)
		}
	case actorName:
		c.addValues(known(nil, c.Project.Defined(Actor), nil, c.Project.Used(format.StrategyActor)))
		c.dropListed(c.at.Parent.Parent)
	case profileName:
		c.addValues(known(nil, c.Project.Defined(Profile), nil, c.Project.Used(format.AutomationProfile)))
		c.dropListed(c.at.Parent.Parent)
	}
}
