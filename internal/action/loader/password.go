package loader

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
	"github.com/cleveragents/actionlint/internal/yaml/yamledit"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// A Password is a value that is never printed, because it belongs to a name that looks like a secret's.
type Password struct {
	Name, Text string
	// Node is where the value is written. It is nil for a guess in a file that does not parse.
	Node *yamltree.Node
	// IsDefault says that the value is a default or a const, and not an example or a label.
	IsDefault bool

	span source.Span // what to redact: the value without its quotes, and whatever a " #" cut off it
}

// SchemaPasswords returns the passwords in inputs_schema.
func (f *File) SchemaPasswords() []Password {
	inputs := f.Top.Loaded(format.InputsSchema)
	if inputs == nil {
		return nil
	}
	finder := passwordFinder{file: f}
	finder.walk(inputs.Node, Password{})
	return finder.found
}

// allPasswords finds the passwords of the whole file, those of unknown, repeated and misspelt keys too.
func (f *File) allPasswords() *passwordFinder {
	if f.passwords == nil {
		f.passwords = &passwordFinder{file: f}
		if f.YAML.Root != nil {
			f.passwords.walk(f.YAML.Root, Password{})
		}
		if len(f.YAML.Problems) > 0 {
			f.passwords.found = append(f.passwords.found, guessPasswords(f.YAML.Source)...)
		}
	}
	return f.passwords
}

// IsPassword reports whether node is a password, or shares its value with one through an alias.
func (f *File) IsPassword(node *yamltree.Node) bool { return f.allPasswords().nodes[node.Target()] }

// passwordFinder collects the passwords of a document.
type passwordFinder struct {
	file  *File
	found []Password
	nodes map[*yamltree.Node]bool // those of found
	// above is the name of a secret argument whose mapping has just ended, with no key since.
	above string
}

// walk searches node, with aliases followed. If node is the value of a secret name, owner has that name.
func (w *passwordFinder) walk(node *yamltree.Node, owner Password) {
	switch {
	case node.IsScalar():
		w.add(node.Target(), owner)
	case node.Items != nil:
		for _, item := range node.Items {
			w.walk(item, owner)
		}
	case owner.Name != "" && owner.IsDefault:
		w.walkWhole(node, Password{Name: owner.Name})
	default:
		w.walkMapping(node, owner)
	}
}

// walkWhole takes every value in a mapping for a password. It takes a key with no value too, since YAML
// reads a password in braces, such as {hunter2}, as that key.
func (w *passwordFinder) walkWhole(mapping *yamltree.Node, owner Password) {
	for _, pair := range mapping.Entries() {
		if pair.Value.Span.Empty() {
			w.walk(pair.Key, owner)
		}
		pair.Value.Any(func(node *yamltree.Node) bool {
			w.add(node.Target(), owner)
			return false
		})
	}
}

// walkMapping searches a mapping that describes owner, or an argument that has its own name.
func (w *passwordFinder) walkMapping(mapping *yamltree.Node, owner Password) {
	var argument string
	nameKey, isNamed := nameEntry(mapping)
	if isNamed {
		if name := strings.TrimSpace(w.file.Expand(nameKey.Value.Text)); secret.IsArgument(name) {
			argument = name
			owner.Name = name
		}
	}
	if _, hasChoices := mapping.Entry("enum"); hasChoices {
		owner.Name = "" // the value is one of several modes
	}
	// A default with too little indentation, or a dash before it, is meant for the name above.
	takesStray := !isNamed || mapping == w.file.YAML.Root
	mayHoldValues := secret.IsPlural(owner.Name)
	holdsValues := mayHoldValues && !slices.ContainsFunc(mapping.Entries(), describes)
	for i, pair := range mapping.Entries() {
		key := nameIn(pair)
		under := ownerUnder(key, owner)
		isRandom := mayHoldValues && !describes(pair) && secret.IsCredential(owner.Name, pair.Value.Text)
		if (holdsValues || isRandom) && under.Name == "" && !pair.Value.IsNumber() { // as in credentials: {openai: …}
			under = owner
		}
		if secret.IsAuthorization(headerOf(mapping, key), pair.Value.Text) {
			under = Password{Name: "token"}
		}
		if takesStray && key == format.Default.Name {
			under.Name = cmp.Or(w.above, propertyAbove(mapping, i), under.Name)
		}
		w.above = ""
		w.addAfterComma(pair)
		w.addGlued(pair.Key, under.Name)
		w.walk(pair.Value, under)
	}
	for _, repeat := range mapping.Repeats() {
		for _, pair := range repeat.Earlier {
			w.walk(pair.Value, ownerUnder(pair.Key.Text, owner))
		}
	}
	w.above = cmp.Or(argument, w.above)
}

// nameIn returns a key without the no-break spaces that indent it. Over a mapping, "API Key" is a name and no sentence.
func nameIn(pair yamltree.Pair) string {
	key := strings.TrimSpace(pair.Key.Text)
	if pair.Value.Pairs != nil {
		return strings.ReplaceAll(key, " ", "_")
	}
	return key
}

// headerOf returns the name that a key's value has as an HTTP header, also in {name: Authorization, value: …}.
func headerOf(mapping *yamltree.Node, key string) string {
	if key != "value" {
		return key
	}
	if name, isNamed := mapping.Entry("name"); isNamed {
		return name.Value.Text
	}
	return key
}

// nameEntry returns the pair that names an argument. One with a secret's name counts even if its key is misspelt,
// or is repeated because the next argument lacks its dash.
func nameEntry(mapping *yamltree.Node) (yamltree.Pair, bool) {
	for _, repeat := range mapping.Repeats() {
		for _, pair := range repeat.Earlier {
			if pair.Key.Text == format.ArgumentName.Name && secret.IsArgument(pair.Value.Text) {
				return pair, true
			}
		}
	}
	if pair, found := mapping.Entry(format.ArgumentName.Name); found {
		return pair, true
	}
	for _, pair := range mapping.Entries() {
		if secret.IsArgument(pair.Value.Text) {
			if _, isNear := message.Closest(pair.Key.Text, []string{format.ArgumentName.Name, "arg_name"}); isNear {
				return pair, true
			}
		}
	}
	return yamltree.Pair{}, false
}

// propertyAbove returns the name of a secret property that stands before an entry which is no schema itself, or "".
func propertyAbove(mapping *yamltree.Node, entry int) string {
	entries := mapping.Entries()
	if entry == 0 || entries[entry].Value.Pairs != nil {
		return ""
	}
	if above := entries[entry-1]; above.Value.Pairs != nil && secret.IsArgument(above.Key.Text) {
		return above.Key.Text
	}
	return ""
}

// describes reports whether a pair shows that its mapping is an argument or a schema, and not plain data.
func describes(pair yamltree.Pair) bool {
	key := pair.Key.Text
	return format.ArgumentKeys.Lookup(key) != nil || slices.Contains(schemaKeys, key) || strings.HasPrefix(key, "$")
}

// schemaKeys are the usual keywords that an argument lacks, and that have text in them.
var schemaKeys = []string{"title", "pattern", "format", "properties"}

// addAfterComma adds a key that is the rest of the last password, as the b of {default: a,b} is.
func (w *passwordFinder) addAfterComma(pair yamltree.Pair) {
	if len(w.found) == 0 || !pair.Key.InFlow || !pair.Value.Span.Empty() {
		return
	}
	if last := w.found[len(w.found)-1]; pair.Key.Span.Start == last.span.End+len(",") {
		w.add(pair.Key, Password{Name: last.Name})
	}
}

// addGlued adds the password of a name that YAML takes for a part of its key, as in {default:a}.
func (w *passwordFinder) addGlued(key *yamltree.Node, name string) {
	text, isGlued := strings.CutPrefix(key.Text, format.Default.Name+":")
	if isGlued && secret.IsDefault(name, text) {
		span := w.file.YAML.Locate(key, len(key.Text)-len(text), len(key.Text))
		w.found = append(w.found, Password{Name: name, Text: text, span: span})
	}
}

// ownerUnder returns whose value stands under a key, in a mapping that describes owner.
func ownerUnder(key string, owner Password) Password {
	switch {
	case secret.IsArgument(key) && !strings.Contains(key, " "): // a sentence can end in "token:" too
		owner.Name = key
	case key == format.Default.Name || key == "const":
		owner.IsDefault = true
	case key == "properties": // the name before it was a property's, even if that is "default"
		return Password{}
	case owner.Name != "" && !isValueKey(key):
		owner.Name = ""
	}
	return owner
}

// isValueKey reports whether a key leads from the description of a name to more of its values, even if misspelt.
func isValueKey(key string) bool {
	_, isNear := message.Closest(key, valueKeys)
	return isNear || strings.HasPrefix(key, format.Default.Name)
}

var valueKeys = []string{"default", "const", "value", "examples", "items", "allOf", "anyOf", "oneOf"}

// add records a scalar as the password of a name, unless it has no name or is plainly no secret.
func (w *passwordFinder) add(node *yamltree.Node, password Password) {
	if password.Name == "" || !node.IsScalar() || node.Kind == yamltree.Bool || w.nodes[node] {
		return
	}
	password.Node = node
	password.Text = strings.TrimSpace(w.file.Expand(node.Text))
	password.span = w.file.YAML.Locate(node, 0, len(node.Text))
	meant := password.Text
	if cutOff, ok := yamledit.New(w.file.YAML).TrailingText(node); ok && node.Style == yamltree.Plain {
		password.span.End = cutOff.End
		meant = password.span.In(w.file.YAML.Source)
	} else if node.Anchored && !node.Shared && node.Span.Empty() { // YAML took a password for an anchor
		password.span.Start = node.Start
		meant = password.span.In(w.file.YAML.Source)
	} else if node.Kind == yamltree.Null {
		return
	}
	isPermission := slices.Contains([]string{"allow", "ask", "deny"}, meant) // for a tool such as delete_secret
	if isPermission || !secret.IsDefault(password.Name, meant) {
		return
	}
	if w.nodes == nil {
		w.nodes = map[*yamltree.Node]bool{}
	}
	w.nodes[node] = true
	w.found = append(w.found, password)
}
