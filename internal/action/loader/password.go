package loader

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/python"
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
		if len(f.YAML.Faults) > 0 {
			f.passwords.guess()
		}
	}
	return f.passwords
}

// isPassword reports whether node is a password, or shares its value with one through an alias.
func (f *File) isPassword(node *yamltree.Node) bool { return f.allPasswords().nodes[node.Target()] }

// passwordFinder collects the passwords of a document.
type passwordFinder struct {
	file  *File
	found []Password
	nodes map[*yamltree.Node]bool // those of found
}

// walk searches node, with aliases followed. If node is the value of a secret name, owner has that name.
func (w *passwordFinder) walk(node *yamltree.Node, owner Password) {
	if node.IsScalar() {
		w.add(node.Target(), owner)
		return
	}
	for _, item := range node.Items {
		w.walk(item, owner)
	}
	if pair, isArgument := node.Entry(format.ArgumentName.Name); isArgument {
		if name := strings.TrimSpace(w.file.Expand(pair.Value.Text)); secret.IsArgument(name) {
			owner.Name = name
		}
	}
	if _, hasChoices := node.Entry("enum"); hasChoices {
		owner.Name = "" // the value is one of several modes
	}
	for _, pair := range node.Entries() {
		w.walk(pair.Value, ownerUnder(pair.Key.Text, owner))
	}
	for _, repeat := range node.Repeats() {
		for _, pair := range repeat.Earlier {
			w.walk(pair.Value, ownerUnder(pair.Key.Text, owner))
		}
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
	case !strings.HasPrefix(key, format.Default.Name) && !slices.Contains(valueKeys, key):
		owner.Name = ""
	}
	return owner
}

// valueKeys lead from the description of a name to more of its values.
var valueKeys = []string{"value", "example", "examples", "items", "allOf", "anyOf", "oneOf"}

func (w *passwordFinder) add(node *yamltree.Node, password Password) {
	if password.Name == "" || node.Kind == yamltree.Bool || w.nodes[node] {
		return
	}
	password.Node = node
	password.Text = strings.TrimSpace(w.file.Expand(node.Text))
	password.span = w.file.YAML.Locate(node, 0, len(node.Text))
	meant := password.Text
	if cutOff, ok := yamledit.New(w.file.YAML).TrailingText(node); ok && node.Style == yamltree.Plain {
		password.span.End = cutOff.End
		meant = password.span.In(w.file.YAML.Source)
	} else if node.Kind == yamltree.Null {
		return
	}
	if !secret.IsDefault(password.Name, meant) {
		return
	}
	if w.nodes == nil {
		w.nodes = map[*yamltree.Node]bool{}
	}
	w.nodes[node] = true
	w.found = append(w.found, password)
}

// keyPattern matches a key that starts a line or an entry in braces, with the space after it.
var keyPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(?:^|[{,])[ \t-]*["']?([\w-]+)["']?:[ \t\x{a0}]*["']?`)
})

// guess reads a text that does not parse. It takes a default to belong to the last name before it,
// and a value to run to the end of its line.
func (w *passwordFinder) guess() {
	text := w.file.YAML.Source
	var name string
	var value source.Span
	for _, match := range keyPattern().FindAllStringSubmatchIndex(text, -1) {
		key := text[match[2]:match[3]]
		start := match[1]
		opensMapping := start == len(text) || strings.IndexByte("{\r\n", text[start]) >= 0
		switch {
		case start < value.End: // part of the last value
		case key == format.ArgumentName.Name:
			rest := text[start:]
			name = rest[:len(rest)-len(strings.TrimLeftFunc(rest, isNamePart))]
		case opensMapping:
			name = key
		default:
			if owner := ownerUnder(key, Password{Name: name}); secret.IsArgument(owner.Name) {
				value = source.Span{Start: start, End: source.LineEnd(text, start)}
				w.addGuess(owner.Name, value)
			}
		}
	}
}

func (w *passwordFinder) addGuess(name string, value source.Span) {
	text := strings.TrimRight(value.In(w.file.YAML.Source), `"' `)
	if secret.IsDefault(name, text) {
		// A message may quote the value as an alias, an anchor or a tag.
		w.found = append(w.found, Password{Name: name, Text: strings.Trim(text, "*&!}],"), span: value})
	}
}

func isNamePart(r rune) bool { return r == '-' || python.IsIdentifierPart(r) }
