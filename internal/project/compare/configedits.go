package compare

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/order"
	"github.com/cleveragents/actionlint/internal/project/config"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// This file lists the settings that differ between two texts of a config, without their secrets.

// setting is one value of a config, at the depth at which a reviewer wants to see it.
type setting struct {
	label string
	value any
	span  source.Span
}

func configEdits(old, new *version) (edits []*Edit) {
	before := settingsOf(old)
	after := settingsOf(new)
	keys := slices.Concat(slices.Collect(maps.Keys(before)), slices.Collect(maps.Keys(after)))
	mask := secret.NewMasker(slices.Concat(passwordsIn(before), passwordsIn(after)))
	for _, key := range order.Unique(keys) {
		was, is := before[key], after[key]
		if !reflect.DeepEqual(was.value, is.value) {
			edits = append(edits, &Edit{
				Key: secret.Mask(key), Label: cmp.Or(is.label, was.label),
				Before: redact(key, was.value, mask), After: redact(key, is.value, mask), span: is.span,
			})
		}
	}
	return edits
}

// settingsOf returns the settings of a version, which may be nil, by their dotted keys.
func settingsOf(v *version) map[string]setting {
	settings := map[string]setting{}
	if v == nil {
		return settings
	}
	root := yamltree.Parse(v.text).Root
	if root == nil {
		return settings
	}
	for _, top := range root.Entries() {
		key := top.Key.Text
		if top.Value.Kind != yamltree.Mapping {
			settings[key] = setting{message.Quote(key), plain(top.Value), top.Key.Span}
		}
		for _, entry := range top.Value.Entries() {
			label := cmp.Or(settingLabels[key], key) + " " + message.Quote(entry.Key.Text)
			settings[key+"."+entry.Key.Text] = setting{label, plain(entry.Value), entry.Key.Span}
		}
	}
	return settings
}

var settingLabels = map[string]string{
	"rules": "level of", "policies": "policy", "env": "variable", "deprecated": "deprecation of",
}

// plain returns a node as data in which each scalar is its text, so that `off` does not become false.
func plain(node *yamltree.Node) any {
	switch node.Kind {
	case yamltree.Mapping:
		entries := map[string]any{}
		for _, entry := range node.Entries() {
			entries[entry.Key.Text] = plain(entry.Value)
		}
		return entries
	case yamltree.Sequence:
		var items []any
		for _, item := range node.Items {
			items = append(items, plain(item))
		}
		return items
	}
	return node.Text
}

// redact returns a setting's value without its secrets. name is the key that holds it.
func redact(name string, value any, mask func(string) string) any {
	switch value := value.(type) {
	case map[string]any:
		entries := map[string]any{}
		for key, entry := range value {
			entries[secret.Mask(key)] = redact(name+"."+key, entry, mask)
		}
		return entries
	case []any:
		var items []any
		for _, item := range value {
			if word, isText := item.(string); isText { // such as NAME=value
				item = secret.MaskWord(word)
			}
			items = append(items, redact(name, item, mask))
		}
		return items
	case string:
		if isPassword(name, value) {
			return secret.Redacted
		}
		return mask(value)
	}
	return nil
}

// isPassword goes by the name in env at any depth, and in an unknown key, which may be meant for env. Elsewhere a name
// such as exposed-secret is a rule's or an action's.
func isPassword(key, value string) bool {
	top, _, _ := strings.Cut(key, ".")
	_, name, isInEnv := strings.Cut("."+key, ".env.")
	mayBeVariable := isInEnv || config.Keys.Lookup(top) == nil
	variable := strings.ReplaceAll(cmp.Or(name, key), ".", "_")
	return mayBeVariable && (secret.IsDefault(variable, value) || secret.IsAuthorization(variable, value))
}

// passwordsIn returns the values of the secret variables, which an alias may repeat under another name.
func passwordsIn(settings map[string]setting) (passwords []string) {
	for key, s := range settings {
		if text, _ := s.value.(string); isPassword(key, text) {
			passwords = append(passwords, text)
		}
	}
	return passwords
}
