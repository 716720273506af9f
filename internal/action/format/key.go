// Package format describes the keys of the action format as data. The loader, the rules,
// completion, hover, the reference page and the JSON Schema all read this table.
package format

import (
	"fmt"
	"strings"
)

// Type is what a key's value must be.
type Type uint8

// The types of value.
const (
	Text       Type = iota
	Namespaced      // text of the form namespace/name
	Identifier      // text that is a Python identifier
	Enum            // text that is one of the key's Choices
	Boolean
	Number
	TextList
	ArgumentList
	AnyArgumentValue // text, a number, a boolean or a list of text
	Mapping
)

// String names the type for a reader, with its article.
func (t Type) String() string {
	return [...]string{
		"text", "text of the form namespace/name", "a Python identifier", "text", "a boolean", "a number",
		"a list of text", "a list of arguments", "text, a number, a boolean or a list of text", "a mapping",
	}[t]
}

// Key describes one key of an action or of an argument.
type Key struct {
	Name string
	// Alias is the deprecated camelCase spelling, if there is one.
	Alias    string
	Type     Type
	Required bool
	Nullable bool
	// Default is the value of an absent key, written as YAML that is also JSON.
	Default   string
	NonEmpty  bool
	MaxLength int // in characters; 0 for no limit
	// Choices are the allowed values of an Enum, and otherwise the usual ones.
	Choices []Choice
	// Templated says that $name and ${name} are filled in from the arguments.
	Templated bool
	// Synonyms are what people write when they mean this key.
	Synonyms []string
	// Help is Markdown. Example is the key with a value, as YAML.
	Help, Example string
}

// Choice is one value of a key.
type Choice struct {
	Value string
	// Legacy is a short form that only the domain model is known to take.
	Legacy string
	// Synonyms are what people write when they mean this value.
	Synonyms []string
	Help     string
}

// IsActor reports whether the key names an actor.
func (k *Key) IsActor() bool { return k.Type == Namespaced && k != Name }

// Values returns the value of each choice.
func (k *Key) Values() []string {
	values := make([]string, len(k.Choices))
	for i, choice := range k.Choices {
		values[i] = choice.Value
	}
	return values
}

// Choice returns the choice with that value.
func (k *Key) Choice(value string) (Choice, bool) {
	for _, choice := range k.Choices {
		if choice.Value == value {
			return choice, true
		}
	}
	return Choice{}, false
}

// Canonical returns the choice that value names in any letter case, or in its legacy form.
func (k *Key) Canonical(value string) (string, bool) {
	for _, choice := range k.Choices {
		if equalASCIIFold(value, choice.Value) || choice.Legacy != "" && equalASCIIFold(value, choice.Legacy) {
			return choice.Value, true
		}
	}
	return "", false
}

// equalASCIIFold is strings.EqualFold for ASCII alone. It compares lengths, since Unicode folds
// some longer characters to ASCII.
func equalASCIIFold(a, b string) bool { return len(a) == len(b) && strings.EqualFold(a, b) }

// Limits describes what the key asks of a value beyond its type, or returns "".
func (k *Key) Limits() string {
	switch {
	case k.Type == Enum:
		return "one of `" + strings.Join(k.Values(), "`, `") + "`"
	case k.Type == Namespaced:
		return "matches `" + NamespacedPattern + "`"
	case k.NonEmpty && k.MaxLength > 0:
		return fmt.Sprintf("1 to %d characters", k.MaxLength)
	case k.MaxLength > 0:
		return fmt.Sprintf("at most %d characters", k.MaxLength)
	case k.NonEmpty:
		return "not blank"
	}
	return ""
}

// Table is the keys of one kind of mapping, in the order in which they are best written.
type Table []*Key

// Lookup returns the key with that name in either spelling, or nil.
func (t Table) Lookup(name string) *Key {
	for _, key := range t {
		if key.Name == name || key.Alias == name && name != "" {
			return key
		}
	}
	return nil
}

// NamespacedPattern is what an action's or an actor's name must match.
const NamespacedPattern = `^[a-z0-9][a-z0-9_-]*/[a-z0-9][a-z0-9_-]*$`

// IsNamespaced reports whether name matches NamespacedPattern.
func IsNamespaced(name string) bool {
	namespace, short, _ := strings.Cut(name, "/")
	return IsNamePart(namespace) && IsNamePart(short)
}

// IsNamePart reports whether part is valid on one side of the slash.
func IsNamePart(part string) bool {
	for i := range len(part) {
		c := part[i]
		isAlphanumeric := 'a' <= c && c <= 'z' || '0' <= c && c <= '9'
		isInnerMark := i > 0 && (c == '-' || c == '_')
		if !isAlphanumeric && !isInnerMark {
			return false
		}
	}
	return part != ""
}

// Names returns the name of each key.
func (t Table) Names() []string {
	names := make([]string, len(t))
	for i, key := range t {
		names[i] = key.Name
	}
	return names
}
