package secret

import (
	"strings"

	"github.com/cleveragents/actionlint/internal/source"
)

const quotes = "\"'`"

// findAssigned returns the value of each name=value and ${name:-value} whose name looks like a secret's.
func findAssigned(text string) (found []Credential) {
	if !strings.Contains(text, "=") && !strings.Contains(text, "${") {
		return nil
	}
	for at := 0; at < len(text); at++ {
		if text[at] != '=' && text[at] != ':' {
			continue
		}
		name := lastName(text[:at])
		if !IsArgument(name) {
			continue
		}
		value := assignedValue(text, at-len(name), at)
		if IsDefault(name, value.In(text)) {
			found = append(found, Credential{Span: value})
		}
		at = max(at, value.End-1)
	}
	return found
}

// lastName returns the letters, digits, hyphens and underscores that text ends with.
func lastName(text string) string {
	start := len(text)
	for start > 0 && isToken(text[start-1]) {
		start--
	}
	return text[start:]
}

// assignedValue returns what the "=" or ":" at sign gives to the name that starts at name.
// The span is empty if the sign gives it nothing.
func assignedValue(text string, name, sign int) source.Span {
	start := sign + 1
	rest := text[start:]
	switch {
	case strings.HasSuffix(text[:name], "${") && !strings.HasPrefix(rest, "?"): // after ":?" comes an error message
		value := strings.TrimLeft(rest, "-=+")
		start = len(text) - len(value)
		return source.Span{Start: start, End: start + len(before(value, "}\r\n"))}
	case text[sign] == ':' || strings.HasPrefix(rest, "="):
		return source.At(start)
	}
	var open byte
	if name > 0 && isQuote(text[name-1]) { // as in "name=two words"
		open = text[name-1]
	}
	word := strings.TrimRight(shellWord(rest, open), quotes+",;)]")
	value := strings.TrimLeft(word, `"'`)
	end := start + len(word)
	return source.Span{Start: end - len(value), End: end}
}

// shellWord returns text up to the first space that is neither quoted nor escaped, or to the end of its line.
// The text starts inside the quote open, unless that is 0.
func shellWord(text string, open byte) string {
	for i := range len(text) {
		switch c := text[i]; {
		case c == '\n' || c == '\r':
			return text[:i]
		case open != 0:
			if c == open {
				open = 0
			}
		case c <= ' ' && !strings.HasSuffix(text[:i], `\`):
			return text[:i]
		case isQuote(c) && (i == 0 || i+1 < len(text) && isToken(text[i+1])): // otherwise it ends a quotation
			open = c
		}
	}
	return text
}

func isQuote(c byte) bool { return strings.IndexByte(quotes, c) >= 0 }
