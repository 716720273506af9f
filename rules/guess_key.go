package rules

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/action/inputschema"
	"github.com/cleveragents/actionlint/internal/action/loader"
	"github.com/cleveragents/actionlint/internal/message"
	"github.com/cleveragents/actionlint/internal/yaml/yamltree"
)

// keyGuess is the key that an unknown one was meant to be.
type keyGuess struct {
	key *format.Key // nil if unknown
	// elsewhere is set for a key at the wrong level: an argument's key at the top, or the reverse.
	elsewhere *format.Key
	// glued says that the value touches the colon, as in {name:a}.
	glued bool
	// isName says that the key is an argument's name, as in `- target: string`.
	isName bool
}

// guessKey works out what an unknown key of a mapping was meant to be. The surest readings come first.
func guessKey(o *loader.Object, pair yamltree.Pair) keyGuess {
	word := pair.Key.Text
	if name, _, found := strings.Cut(word, ":"); found && o.Keys.Lookup(name) != nil {
		return keyGuess{key: o.Keys.Lookup(name), glued: true}
	}
	other := format.ArgumentKeys
	if !isAction(o) {
		other = format.ActionKeys
	}
	if key := other.Lookup(word); key != nil {
		return keyGuess{elsewhere: key}
	}
	if key := keyMeaning(o.Keys, word); key != nil {
		return keyGuess{key: key}
	}
	var absent, present []string // of two keys that are equally near, one that is absent is the likelier
	for _, key := range o.Keys {
		if o.Field(key) == nil {
			absent = append(absent, key.Name)
		} else {
			present = append(present, key.Name)
		}
	}
	if name, ok := message.Meant(word, append(absent, present...)); ok {
		return keyGuess{key: o.Keys.Lookup(name)}
	}
	_, isType := format.ArgumentType.Canonical(pair.Value.Text)
	describesArgument := isType || pair.Value.Kind == yamltree.Mapping || strings.Contains(word, ":")
	if describesArgument && len(o.Node.Pairs) == 1 && !isAction(o) {
		return keyGuess{key: format.ArgumentName, isName: true}
	}
	if key := keyMeaning(other, word); key != nil && suits(key, pair.Value) {
		return keyGuess{elsewhere: key}
	}
	return keyGuess{}
}

// isAction reports whether o is the top-level mapping, and not an argument.
func isAction(o *loader.Object) bool { return o.Keys[0] == format.ActionKeys[0] }

// keyMeaning finds word among the names and synonyms, whatever its case and hyphens.
func keyMeaning(keys format.Table, word string) *format.Key {
	folded := message.Fold(word)
	equal := func(name string) bool { return strings.ReplaceAll(name, "_", "") == folded }
	for _, key := range keys {
		if equal(key.Name) || slices.ContainsFunc(key.Synonyms, equal) {
			return key
		}
	}
	return nil
}

// canRename reports whether renaming the key is all that the pair needs.
func (g keyGuess) canRename(o *loader.Object, pair yamltree.Pair) bool {
	if g.key == nil || g.glued || g.isName || g.isBoundOfText(o) {
		return false
	}
	return o.Field(g.key) == nil && !isRepeated(o, pair.Key) && g.suits(pair)
}

// isBoundOfText recognises a min or a max on what is declared a string or a list, where a length is meant.
func (g keyGuess) isBoundOfText(o *loader.Object) bool {
	if g.key == nil || g.key.Type != format.Number || o.Field(format.ArgumentType) == nil {
		return false
	}
	argumentType, settled := typeOf(o)
	return settled && !isNumeric(argumentType)
}

// isSchemaBody recognises a keyword that stands level with an empty inputs_schema above it.
func isSchemaBody(o *loader.Object, pair yamltree.Pair) bool {
	field := o.Field(format.InputsSchema)
	isBelowEmpty := field != nil && field.Node.Span.Empty() && field.KeyNode.Start < pair.Key.Start
	return isBelowEmpty && inputschema.Lookup(pair.Key.Text) != nil
}

// suits reports whether the value fits the guessed key. Under a key that is only misspelt, a value
// of the right type is enough, since its own mistake is reported once the key is right.
func (g keyGuess) suits(pair yamltree.Pair) bool {
	if _, isWord := requirement(pair.Value); isWord && g.key == format.Required {
		return true
	}
	return suits(g.key, pair.Value) ||
		message.IsTypo(pair.Key.Text, g.key.Name) && loader.Judge(g.key, pair.Value) != loader.WrongType
}

// help says what to do about the unknown key.
func (g keyGuess) help(o *loader.Object, pair yamltree.Pair) string {
	switch {
	case g.glued:
		return "Put a space after the colon"
	case g.isName:
		name, _, _ := strings.Cut(pair.Key.Text, ":")
		return "Write " + message.Quote("- name: "+name) + ", with 'type' and the other keys lined up under 'name'"
	case isAction(o) && wrapsAction(pair):
		return "Remove this line, and move the keys under it to the top level"
	case isSchemaBody(o, pair):
		return "It looks like a part of 'inputs_schema': indent it under that key"
	case g.isBoundOfText(o):
		return "Only a number has bounds. Limit a length in 'inputs_schema', or a text's length with a pattern"
	case g.key == format.SchemaVersion && !g.suits(pair):
		return "An action has no version of its own, and 'schema_version' is that of the file format: " +
			"remove it, or keep it as a comment"
	case g.key != nil && o.Field(g.key) != nil:
		return "It looks like " + message.Quote(g.key.Name) + ", which is already given: keep one of them"
	case g.key != nil && !g.suits(pair):
		example := strings.Join(strings.Fields(g.key.Example), " ")
		return message.DidYouMean(g.key.Name) + " Its value would have to change too, as in " + message.Quote(example)
	case g.key != nil:
		return message.DidYouMean(g.key.Name)
	case g.elsewhere != nil && isAction(o):
		return message.Quote(g.elsewhere.Name) + " belongs to an argument: indent it under an item of 'arguments'"
	case g.elsewhere != nil:
		return message.Quote(g.elsewhere.Name) + " belongs to the action: move it to the top level"
	case isAfterComma(pair):
		return commaEndsValue
	case isAction(o):
		return "Remove it, or keep it as a comment. 'actionlint schema' lists the keys"
	case listsChoices(pair) && !isString(o):
		return "Only a string can have a pattern of choices. List them under 'enum' in 'inputs_schema'"
	case listsChoices(pair):
		return "List the choices in a pattern, as in validation_pattern: '^(a|b)$'"
	}
	return "An argument can have " + message.Or(o.Keys.Names())
}

const commaEndsValue = "In braces a comma ends a value: put a text in quotes, and a list in brackets"

// isAfterComma reports whether a key in braces has no colon, as the rest of {description: one, two} does.
func isAfterComma(pair yamltree.Pair) bool {
	return pair.Key.InFlow && pair.Value.Kind == yamltree.Null && pair.Value.Span.End <= pair.Key.Span.End
}

// wrapsAction recognises a whole action that is written under one key.
func wrapsAction(pair yamltree.Pair) bool {
	return slices.ContainsFunc(pair.Value.Entries(), func(inner yamltree.Pair) bool {
		return format.ActionKeys.Lookup(inner.Key.Text) == format.StrategyActor
	})
}
