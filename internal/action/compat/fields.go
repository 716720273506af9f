package compat

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// This file reads an action key by key, so that a key that does not load hides no other.

// fields are the values of an action's or an argument's keys, with their defaults.
type fields map[*format.Key]value

func (r reader) fields(object *loader.Object, keys format.Table) fields {
	all := make(fields, len(keys))
	for _, key := range keys {
		if field := object.Field(key); field != nil {
			all[key] = r.loaded(field)
		} else if key.Required || isMisspelt(key, object) {
			all[key] = value{isBroken: true}
		} else {
			all[key] = defaultOf(key)
		}
	}
	return all
}

// isMisspelt reports whether one of the keys that the loader refuses was meant to be key.
func isMisspelt(key *format.Key, object *loader.Object) bool {
	return slices.ContainsFunc(object.Unknown, func(pair yamltree.Pair) bool {
		_, isNear := message.Closest(pair.Key.Text, []string{key.Name})
		return isNear || slices.Contains(key.Synonyms, pair.Key.Text)
	})
}

func defaultOf(key *format.Key) value {
	if key.Type == format.Boolean {
		return known(key.Default == "true")
	}
	if text := strings.Trim(key.Default, `"`); text != "" && text != key.Default {
		return known(text)
	}
	return value{}
}

// loaded reads a value as the loader judged it.
func (r reader) loaded(field *loader.Value) value {
	key := field.Key
	v := r.node(field.Node)
	switch {
	case field.Verdict == loader.NeedsEnv:
		v.unset = r.unsetIn(field.Node.Text, anyName)
	case !field.Loads():
		v.isBroken = true
	case field.Node.Kind == yamltree.Null || key.Type == format.Mapping:
	case key.Type == format.Boolean:
		v = known(field.Bool)
	case key.Type == format.Number:
		v = value{data: field.Number, shown: r.forOutput(field.Number)}
	case key.Type == format.Enum:
		v = known(field.Text)
	case field.Items != nil:
		v = r.list(field, v)
	case field.Node.Kind == yamltree.String || field.Node.Kind == yamltree.Binary:
		v = stripped(v, key)
	}
	if key == format.ValidationPattern { // which has no placeholders, so a name in any case is a variable
		v.unset = r.unsetIn(field.Node.Text, anyName)
	}
	v.isSecret = field.Secret
	if field.Secret && (key == format.Default || key.Type == format.Number) {
		v.shown = secret.Redacted
	}
	return v
}

// list reads a list of texts. The items of the arguments and the invariants are compared one by one instead.
func (r reader) list(field *loader.Value, written value) value {
	if field.Key == format.Arguments || field.Key == format.Invariants {
		return written
	}
	data, shown := []string{}, []string{}
	for _, kept := range field.Kept {
		item := r.loaded(kept)
		if item.isBroken {
			written.isBroken = true
			return written
		}
		data = append(data, item.text())
		shown = append(shown, item.shownText())
	}
	if len(data) == 0 && field.Key != format.Default {
		return value{}
	}
	return value{data: data, shown: shown, unset: written.unset}
}

// stripped removes the space around a text, as the loader does. An empty text is absent, unless it is a default.
func stripped(v value, key *format.Key) value {
	strip := strings.TrimSpace
	if key == format.Invariants {
		strip = python.Strip
	}
	if strip(v.text()) == "" && key.Type != format.AnyArgumentValue {
		return value{}
	}
	return value{data: strip(v.text()), shown: strip(v.shownText()), unset: v.unset}
}

// A version is one version of an action. The zero version is that of an action that does not exist yet.
type version struct {
	reader
	top        fields
	arguments  []argument
	invariants []item
	// brokenArguments and brokenInvariants count the items that are left out because they do not load.
	brokenArguments, brokenInvariants int
	// variables are the names of the variables that it needs, in order.
	variables []string
}

// An item is a value in a list, with its index there.
type item struct {
	value
	index int
}

// An argument has its index among the arguments that are mappings.
type argument struct {
	fields
	index int
}

func (a argument) name() string { return a.fields[format.ArgumentName].shownText() }

func (r reader) version() version {
	v := version{reader: r, top: r.fields(r.Top, format.TypedKeys)}
	if pair, found := r.Top.Node.Entry(format.SafetyProfile.Name); found { // the loader gives it no verdict
		v.top[format.SafetyProfile] = r.node(pair.Value)
	}
	if list := r.Top.Loaded(format.Arguments); list != nil {
		for i, object := range r.Arguments {
			if fields := r.fields(object, format.ArgumentKeys); !fields[format.ArgumentName].isBroken {
				v.arguments = append(v.arguments, argument{fields, i})
			}
		}
		v.brokenArguments = len(list.Items) - len(v.arguments)
	}
	if list := r.Top.Loaded(format.Invariants); list != nil {
		for i, kept := range list.Kept {
			if invariant := r.loaded(kept); !invariant.isBroken {
				v.invariants = append(v.invariants, item{invariant, i})
			}
		}
		v.brokenInvariants = len(list.Kept) - len(v.invariants)
	}
	for _, reference := range r.Variables() {
		v.variables = append(v.variables, reference.Name)
	}
	slices.Sort(v.variables)
	return v
}

// A change is the old and the new value of one key.
type change struct {
	// what names the key at the start of a sentence.
	what    string
	was, is value
}

func (c change) hasUnsetVariable() bool { return c.was.unset != nil || c.is.unset != nil }

func (c change) unchecked() []Concern { return needsVariables(c.what, c.was.unset, c.is.unset) }

// fromTo words the change.
func (c change) fromTo() string {
	return c.what + " changed from " + c.was.String() + " to " + c.is.String()
}

// judge asks rule for its concerns if the key loads on both sides. A repair is no concern.
func (c change) judge(rule func(change) []Concern) []Concern {
	switch {
	case c.was.isBroken:
		return nil
	case c.is.isBroken:
		return noLongerLoads(c.what)
	}
	return rule(c)
}
