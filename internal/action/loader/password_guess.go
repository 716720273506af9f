package loader

import (
	"slices"
	"strings"

	"github.com/cleveragents/actionlint/internal/action/format"
	"github.com/cleveragents/actionlint/internal/lazy"
	"github.com/cleveragents/actionlint/internal/python"
	"github.com/cleveragents/actionlint/internal/secret"
	"github.com/cleveragents/actionlint/internal/source"
)

// keyPattern matches a key that starts a line or an entry in braces, with the space after it.
var keyPattern = lazy.Pattern(`(?m)(?:^|[{,])[ \t-]*["']?([\w-]+)["']?:[ \t\x{a0}]*["']?`)

// guessPasswords reads a text without parsing it. It takes a default to belong to the last name before it,
// and a value to run to the end of its line.
func guessPasswords(text string) (found []Password) {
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
		case opensMapping && key != format.Default.Name:
			if !secret.IsArgument(name) || !startsText(key) {
				name = key
			}
		default:
			if owner := ownerUnder(key, Password{Name: name}); secret.IsArgument(owner.Name) {
				value = source.Span{Start: start, End: source.LineEnd(text, start)}
				found = appendGuess(found, owner.Name, text, value)
			}
		}
	}
	return found
}

// startsText reports whether the lines below a key are likely its text or its list, and no mapping of a new name.
func startsText(key string) bool {
	isLabel := IsCapitals(key[:1]) && !secret.IsArgument(key) // as in "Example:"
	return isLabel || key == format.ArgumentDescription.Name || key == format.ArgumentType.Name
}

func appendGuess(found []Password, name, text string, value source.Span) []Password {
	written := strings.TrimRight(value.In(text), `"' `)
	if !secret.IsDefault(name, written) {
		return found
	}
	// A message may quote the value as an alias, an anchor or a tag.
	if end := strings.IndexAny(written, " ,"); end > 0 && strings.IndexAny(written, "*&!") == 0 {
		found = append(found, Password{Name: name, Text: strings.Trim(written[:end], "*&!"), span: value})
	}
	return append(found, Password{Name: name, Text: strings.Trim(written, "*&!}],"), span: value})
}

func isNamePart(r rune) bool { return r == '-' || python.IsIdentifierPart(r) }

// commentedKey is a quick test that most files fail, even those with comments.
var commentedKey = lazy.Pattern(`#.*:`)

// commentedPasswords guesses at the passwords on the lines that are commented out.
func commentedPasswords(text string) []Password {
	if !commentedKey().MatchString(text) || !secret.MayHaveName(text) {
		return nil
	}
	return slices.DeleteFunc(guessPasswords(strings.ReplaceAll(text, "#", " ")), func(p Password) bool {
		lead := text[source.LineStart(text, p.span.Start):p.span.Start]
		isComment := strings.HasPrefix(strings.TrimLeft(lead, " \t"), "#")
		isSentence := strings.Contains(p.Text, " ") && !strings.Contains(lead, format.Default.Name)
		return !isComment || isSentence
	})
}
